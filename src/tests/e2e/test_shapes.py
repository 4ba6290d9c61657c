"""How well shapes fit the real graphics, by `camera shapes`."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game import NewMap
from paths import TITLE_GAME
from samples import NEWGRFS

SMALL = {"size": (400, 300)}
CELL_PX = 128


def test_the_base_set_fits_in_all_climates(start_game):
    groups = []
    for landscape in ("temperate", "arctic", "tropic", "toyland"):
        groups.append(start_game(NewMap(landscape=landscape), **SMALL).json("camera shapes")["base_set"])
    count = sum(group["count"] for group in groups)
    assert count > 250
    assert sum(group["overlap"] * group["count"] for group in groups) / count >= 0.92
    assert sum(group["billboards"] for group in groups) / count <= 0.05


@pytest.mark.parametrize("houses", [pytest.param(path, id=path.stem) for path in NEWGRFS if "houses" in path.stem])
def test_a_house_set_fits(start_game, houses):
    report = start_game(NewMap(256), newgrfs=[houses], **SMALL).json("camera shapes")
    assert report["buildings"]["count"] > report["base_set"]["count"]
    assert report["buildings"]["overlap"] >= 0.88


def test_a_contact_sheet_shows_each_thing_from_several_sides(start_game):
    report = start_game(TITLE_GAME, **SMALL).json("camera shapes title")
    assert all(group["sheets"] and all(Path(path).is_file() for path in group["sheets"]) for group in report.values())
    row = np.asarray(Image.open(report["base_set"]["sheets"][0]))[:CELL_PX]
    cells = [row[:, left : left + CELL_PX] for left in range(0, 7 * CELL_PX, CELL_PX)]
    assert all((cell != row[0, 0]).any() for cell in cells)
    assert len({cell.tobytes() for cell in cells[1:]}) == 6
