"""A small game with everything to play with at known places: every slope, hills, a town and each kind of vehicle.

The land comes from a heightmap, and the game script in playground_script/ builds on it.
"""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game import COMMAND_TIMEOUT_S, Game, NewMap
from home import environment, write_config
from paths import BINARY

SIZE = 128
PLAIN = 2  # The level of the flat land.

#: The heights of the west, south, east and north corners, by the engine's number for the slope.
SLOPES = {
    **{slope: tuple(slope >> corner & 1 for corner in range(4)) for slope in range(15)},
    **{27: (2, 1, 0, 1), 23: (1, 2, 1, 0), 30: (0, 1, 2, 1), 29: (1, 0, 1, 2)},
}
CORNER_OFFSETS = ((1, 0), (1, 1), (0, 1), (0, 0))

#: The gallery has each slope bare, under a straight track, under a track across a corner, and under a bridge head.
BARE = [(3 + 21 * (index % 3), 3 + 4 * (index // 3)) for index in range(len(SLOPES))]
STRAIGHTS, CORNERS, HEADS = ([(x + step, y) for x, y in BARE] for step in (4, 8, 12))
SPAN = 4

#: Where the lines start. They run along x, and a road bridge crosses the middle of the railway.
RAILWAY, ROAD, LAKE, AIRPORT = (6, 40), (6, 46), (8, 55), (6, 68)
LINE = 24
TOWN, SIGN, MEADOW = (84, 60), (50, 44), (50, 54)
HEADQUARTERS = (110, 110)  # Built last.

#: Unbuilt hills. Going along y at this x, there is a valley between two slopes, and then a ridge between two more.
HILLS_X, VALLEY_Y, RIDGE_Y = 84, (12, 16), (21, 26)

TICKS = 980  # Until the bus has linked its stops, and the aircraft is about to make its first arrival.

SETTINGS = {
    "game_creation.heightmap_rotation": 1,  # Rows are x, and columns y.
    "game_creation.heightmap_height": 255,  # A shade of grey is a level.
    "game_creation.tree_placer": 0,
    "game_creation.amount_of_rivers": 0,
    "game_creation.custom_town_number": 1,
    "difficulty.number_towns": 4,
    "difficulty.industry_density": 0,
    "difficulty.vehicle_breakdowns": 0,
    "difficulty.town_council_tolerance": 3,
    "economy.town_growth_rate": 0,
    "construction.extra_tree_placement": 0,
    "construction.command_pause_level": 3,
    "vehicle.plane_crashes": 0,
    "game_scripts.Playground": "",
}


def _heights() -> NDArray[np.uint8]:
    x, y = np.indices((SIZE, SIZE))
    heights = np.full((SIZE, SIZE), PLAIN)

    def heap(at_x: int, at_y: int, levels: int) -> None:
        np.maximum(heights, np.where(levels > 0, PLAIN + levels - abs(x - at_x) - abs(y - at_y), 0), out=heights)

    for corners, *places in zip(SLOPES.values(), BARE, STRAIGHTS, CORNERS, HEADS, strict=True):
        for (dx, dy), levels in zip(CORNER_OFFSETS, corners, strict=True):
            for at_x, at_y in places:
                heap(at_x + dx, at_y + dy, levels)
            heap(places[-1][0] + SPAN + 1 - dx, places[-1][1] + dy, levels)
    for at_x in range(HILLS_X - 4, HILLS_X + 6):
        for at_y in range(RIDGE_Y[0] + 2, RIDGE_Y[1]):
            heap(at_x, at_y, 2)
    heap(HILLS_X + 9, 6, 7)
    heap(HILLS_X - 9, 31, 5)
    heights[HILLS_X - 4 : HILLS_X + 5, VALLEY_Y[0] + 1 : VALLEY_Y[1] + 1] = PLAIN - 1
    heights[LAKE[0] - 4 : LAKE[0] + LINE + 6, LAKE[1] - 4 : LAKE[1] + 9] = 0
    return heights.astype(np.uint8)


def install_script(home: Path, name: str, places: Mapping[str, object]) -> None:
    """Put the game script of the folder NAME_script where the game finds it, with the places that it builds at."""
    folder = shutil.copytree(Path(__file__).parent / f"{name}_script", home / "game" / name)
    text = "".join(f"{key} <- {value};\n" for key, value in places.items())
    (folder / "places.nut").write_text(text.translate(str.maketrans("()", "[]")))


def _build(home: Path) -> Path:
    names = "STRAIGHTS CORNERS HEADS SPAN RAILWAY ROAD LAKE AIRPORT LINE TOWN SIGN HEADQUARTERS"
    install_script(home, "playground", {name: globals()[name] for name in names.split()})
    Image.fromarray(_heights()).save(home / "land.png")
    with Game(NewMap(SIZE, heightmap=home / "land.png"), settings=SETTINGS, size=(640, 480), home=home) as game:
        game.until(lambda: game.json(f"camera tile {HEADQUARTERS[0]} {HEADQUARTERS[1]}")["kind"] == "object")
        game.do("save built")
    return next(home.rglob("built.sav"))


def _set_going(home: Path, save: Path) -> Path:
    """Without a screen the game runs an exact number of ticks, so the result is always the same."""
    config = write_config(home, {"gui.autosave_on_exit": True}, [], paused=False)
    command = [str(BINARY), "-c", str(config), "-g", str(save), *f"-v null:ticks={TICKS} -s null -m null".split()]
    subprocess.run(command, env=environment(home, ""), check=True, timeout=COMMAND_TIMEOUT_S)
    return next(home.rglob("exit.sav"))


def build_playground(folder: Path) -> Path:
    """Make the game in an empty folder, and return its save."""
    return _set_going(folder / "going", _build(folder / "built"))
