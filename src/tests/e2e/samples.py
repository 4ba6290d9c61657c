"""The saves and NewGRFs to test with. Only the engine's title game is always there."""

from pathlib import Path

from paths import TEST_DATA, TITLE_GAME

#: Where there is most to see, by the name of the save.
BUSY_TILES = {
    "title-1.4-temperate": (104, 104),
    "title-1.7-temperate": (88, 72),
    "title-1.5-arctic": (88, 120),
    "title-1.1-tropic": (40, 40),
    "mundstone-cities": (104, 232),
    "coop-pzsg5-2522-trains": (472, 488),
    "tiny-64": (32, 32),
}

REAL_SAVES = sorted(TEST_DATA.glob("saves/*.sav"))
NEWGRFS = sorted(TEST_DATA.glob("newgrf/*.grf"))
ALL_SAVES = [TITLE_GAME, *REAL_SAVES]


def busy_tile(save: Path) -> tuple[int, int] | None:
    return BUSY_TILES.get(save.stem)
