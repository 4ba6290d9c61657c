"""A tool aims at the same spot in 3D as in 2D, on every slope, foundation and bridge head."""

import math

import pytest

from playground import BARE, CORNERS, HEADS, SLOPES, STRAIGHTS
from playing import centre_of

UNITS = 16
#: In world units, one in each corner's track piece. All are off the diagonals, where a half-tile has its wall.
SPOTS = ((2, 4), (13, 4), (13, 11), (2, 11))
TILES = [*BARE, *STRAIGHTS, *CORNERS, *HEADS]
YAWS = range(20, 380, 45)


def known_points(game):
    """Each with its height, which comes from the engine."""
    places = [(x + (dx + 0.5) / UNITS, y + (dy + 0.5) / UNITS) for x, y in TILES for dx, dy in SPOTS]
    tiles = game.reports([f"camera tile {x} {y}" for x, y in places])
    return [(*place, tile["z"]) for place, tile in zip(places, tiles, strict=True)]


def meaning(place):
    """The tile, and the corner that terraforming, signals and the corner pieces of autorail go by."""
    return [math.floor(2 * part) for part in place]


def aims_in_2d(game, points):
    game.do("zoomto 1")
    aims = []
    for index, (tile_x, tile_y) in enumerate(TILES):
        _, camera = game.reports([f"scrollto instant {tile_x} {tile_y}", "wait frames 1", "camera stats", "camera"])
        commands = []
        for point in points[index * len(SPOTS) :][: len(SPOTS)]:
            x, y, z = (part - origin for part, origin in zip(point, camera["target"], strict=True))
            commands.append(f"camera aim {int(400 + 64 * (y - x))} {int(300 + 32 * (x + y) - 16 * z)}")
        aims += [report["at"] for report in game.reports(commands)]
    return aims


def aims_in_3d(game, points, yaw, pitch):
    def each(commands):
        lines = []
        for index, tile in enumerate(TILES):
            x, y = centre_of(tile)
            lines.append(f"camera set x={x} y={y} yaw={yaw} pitch={pitch} distance=6")
            lines += commands[index * len(SPOTS) :][: len(SPOTS)]
        return game.reports(lines)

    pixels = [report["pixel"] for report in each([f"camera project {x} {y} {z}" for x, y, z in points])]
    return [report["at"] for report in each([f"camera aim {int(x)} {int(y)}" for x, y in pixels])]


def test_the_gallery_has_every_slope_and_foundations(play):
    game = play("off")
    assert [game.tile(tile)["slope"] for tile in BARE] == list(SLOPES)
    heights = [point[2] for point in known_points(game)]
    bare, *built = (heights[start:][: len(heights) // 4] for start in range(0, len(heights), len(heights) // 4))
    assert all(sum(raised > low for raised, low in zip(group, bare, strict=True)) >= 15 for group in built)


@pytest.mark.parametrize("mode", ["orbit", "tilted"])
def test_known_points_give_what_2d_gives(play, mode):
    game = play("off")
    points = known_points(game)
    flat = aims_in_2d(game, points)
    agreed = [meaning(aim) == meaning(point[:2]) for aim, point in zip(flat, points, strict=True)]
    # Near the back of a foundation, the 2D game itself slips through to the ground behind it.
    assert all(agreed[: len(BARE) * len(SPOTS)])
    assert sum(agreed) > 0.9 * len(points)

    game.set(three_d_camera=mode)
    for yaw in YAWS if mode == "orbit" else [45]:
        for aim, point in zip(aims_in_3d(game, points, yaw, pitch=70), points, strict=True):
            assert meaning(aim) == meaning(point[:2]), (yaw, point)
            assert math.dist(aim, point[:2]) < 1.5 / UNITS, (yaw, point)
