"""A game with infrastructure to look at: tunnels, a flyover, every type of bridge, stations, and what NewGRFs add.

The land comes from a heightmap, and the game script in yard_script/ builds on it. Vehicles are numbered in the order
of building: the trains of the two tunnels, then the upper and the lower one of the flyover.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game import Game, NewMap
from playground import SETTINGS, install_script

SIZE = 128
PLAIN = 4  # The level of the flat land.

#: The middles of two hills, each with a tunnel along the named axis. A portal is on the second tile from there.
HILL_X, HILL_Y = (20, 12), (40, 12)
FLYOVER = (20, 30)
GORGE, STATIONS, TRAMWAY, OBJECTS = (50, 30), (10, 44), (30, 44), (10, 62)
PLACES = {name: globals()[name] for name in ("HILL_X", "HILL_Y", "FLYOVER", "GORGE", "STATIONS", "TRAMWAY", "OBJECTS")}


def _heights() -> NDArray[np.uint8]:
    heights = np.full((SIZE, SIZE), PLAIN)
    for x, y in (HILL_X, HILL_Y):
        heights[x - 1 : x + 3, y - 1 : y + 3] += 1
    for depth in range(3):
        heights[GORGE[0] - 2 + depth : GORGE[0] + 3 - depth, GORGE[1] - 4 + depth : GORGE[1] + 30 - depth] -= 1
    return heights.astype(np.uint8)


def build_yard(home: Path, newgrfs: Sequence[Path] = ()) -> Path:
    """Make the game in an empty folder, and return its save. To load it, the same NewGRFs are needed."""
    install_script(home, "yard", PLACES)
    Image.fromarray(_heights()).save(home / "land.png")
    settings = {key: value for key, value in SETTINGS.items() if not key.startswith("game_scripts.")}
    settings |= {"game_scripts.Yard": "", "vehicle.never_expire_vehicles": True, "gui.three_d_camera": "tilted"}
    settings["vehicle.smoke_amount"] = 0
    world = NewMap(SIZE, seed=1, year=2010, heightmap=home / "land.png")
    with Game(world, settings=settings, newgrfs=newgrfs, paused=False, size=(640, 480), home=home) as game:
        game.camera(x=FLYOVER[0] + 8, y=FLYOVER[1] + 8)
        game.until(lambda: any(label["kind"] == "sign" for label in game.json("camera labels")["labels"]))
        game.do("pause", "save yard")
        game.until(lambda: any(home.rglob("yard.sav")))
    return next(home.rglob("yard.sav"))
