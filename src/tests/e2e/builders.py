"""A map on which copies of the AI in builder_ai keep building."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import plain
from game import NewMap
from home import Settings

MAP = NewMap(size=128)
AI_COUNT = 3
#: For an exact number of ticks: when a link graph falls due, the game pauses for as long as its thread takes.
NO_LINK_GRAPHS: Settings = {"linkgraph.recalc_time": 9000}


def configure_builders(home: Path, settings: Settings, newgrfs: Sequence[Path] = ()) -> list[str]:
    """The arguments for a game in `home` to generate the map. It finds only the one AI, so it starts that."""
    shutil.copytree(Path(__file__).with_name("builder_ai"), home / "ai/builder")
    own = {
        "difficulty.max_no_competitors": AI_COUNT,
        "difficulty.competitors_interval": 0,
        "difficulty.competitor_speed": 4,
        "difficulty.terrain_type": 0,
        "difficulty.infinite_money": True,  # Or they are bankrupt within the year.
    }
    return [*plain.configure(home, {**MAP.settings(), **own, **settings}, [], newgrfs), "-G", str(MAP.seed), "-g"]
