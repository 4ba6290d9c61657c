"""A game with infrastructure to look at: tunnels, bridges, stations, depots, a harbour, airports and NewGRFs' objects.

The land comes from a heightmap, and the game script in yard_script/ builds on it. Vehicles are numbered in the order
of building: the trains of the two tunnels, the upper and the lower one of the flyover, those of the two
halls, and after those of the other stations the ship.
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
#: The middles of the first platforms of two roofed stations, which run along the named axis.
HALL_X, HALL_Y = (20, 90), (40, 90)
GORGE, STATIONS, TRAMWAY, OBJECTS = (50, 30), (10, 44), (30, 44), (10, 62)
#: Depots for trains, road vehicles and trams, in rows two tiles apart. Each row has a door to each side.
DEPOTS = (30, 52)
AIRPORTS = (64, 10)
#: The north tile of a lake at sea level, and the one where its ship passes under a low bridge to an island.
LAKE, STRAIT = (70, 70), (71, 76)
PLACES = {name: value for name, value in dict(globals()).items() if name.isupper() and isinstance(value, tuple)}


def _heights() -> NDArray[np.uint8]:
    heights = np.full((SIZE, SIZE), PLAIN)
    for x, y in (HILL_X, HILL_Y):
        heights[x - 1 : x + 3, y - 1 : y + 3] += 1
    for depth in range(3):
        heights[GORGE[0] - 2 + depth : GORGE[0] + 3 - depth, GORGE[1] - 4 + depth : GORGE[1] + 30 - depth] -= 1
    for level in reversed(range(PLAIN)):
        shore = level + 5 * (level > 0)  # Room for a lock and its canal.
        heights[LAKE[0] - shore : LAKE[0] + 20 + shore, LAKE[1] - shore : LAKE[1] + 20 + shore] = level
    heights[STRAIT[0] + 3 : STRAIT[0] + 6, STRAIT[1] - 1 : STRAIT[1] + 3] = 1
    return heights.astype(np.uint8)


def build_yard(home: Path, newgrfs: Sequence[Path] = ()) -> Path:
    """Make the game in an empty folder, and return its save. To load it, the same NewGRFs are needed."""
    install_script(home, "yard", PLACES)
    Image.fromarray(_heights()).save(home / "land.png")
    settings = {key: value for key, value in SETTINGS.items() if not key.startswith("game_scripts.")}
    settings |= {"game_scripts.Yard": "", "vehicle.never_expire_vehicles": True, "gui.three_d_camera": "tilted"}
    settings |= {"vehicle.smoke_amount": 0, "station.never_expire_airports": True, "economy.station_noise_level": True}
    world = NewMap(SIZE, seed=1, year=2010, heightmap=home / "land.png")
    with Game(world, settings=settings, newgrfs=newgrfs, paused=False, size=(640, 480), home=home) as game:
        game.camera(x=FLYOVER[0] + 8, y=FLYOVER[1] + 8)
        game.until(lambda: any(label["kind"] == "sign" for label in game.json("camera labels")["labels"]))
        game.do("pause", "save yard")
        game.until(lambda: any(home.rglob("yard.sav")))
    return next(home.rglob("yard.sav"))
