"""What stands in front hides what is behind it: hills, bridges and buildings."""

import itertools
import math

import numpy as np
import pytest

from home import STILL_PICTURE
from paths import TITLE_GAME
from picture import around, changed_share
from playing import LEVEL_TILES, centre_of
from yard import DEPOTS, FLYOVER, GORGE, HALL_X, HALL_Y, HILL_X, HILL_Y, PLAIN, STRAIT, build_yard

PLAIN_TRACK = {**STILL_PICTURE, "gui.show_track_reservation": False}


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    return build_yard(tmp_path_factory.mktemp("yard"))


def vehicles(game):
    return [vehicle["at"] for vehicle in game.json("camera vehicles")["vehicles"]]


def step_until(game, condition):
    for _ in range(1000):
        if condition(vehicles(game)):
            return
        game.run("unpause", "wait ticks 2", "pause", "wait frames 1")
    pytest.fail("no vehicle came")


def patches(game, point, yaws, radius=4):
    """The few pixels at a point, from each yaw."""
    pictures = []
    for yaw in yaws:
        game.camera(x=point[0], y=point[1], z=point[2], yaw=yaw, pitch=60, distance=8)
        pictures.append(around(game.grab(), *game.project(*point), radius))
    return pictures


def changes(before, after):
    return [changed_share(*pair) > 0 for pair in zip(before, after, strict=True)]


@pytest.mark.parametrize(("axis", "hill"), [(0, HILL_X), (1, HILL_Y)], ids="xy")
def test_a_train_does_not_show_through_a_tunnel_portal(play, yard, axis, hill):
    game = play(world=yard, settings=PLAIN_TRACK, size=(400, 300))
    middle, yaws = centre_of(hill), range(20, 360, 90)

    def place(offset, height):
        return middle[0] + offset * (axis == 0), middle[1] + offset * (axis == 1), PLAIN + height

    def wait_at(offset):
        step_until(game, lambda at: abs(at[axis][axis] - middle[axis] - offset) < 0.12)

    roofs, track = {side: place(1.6 * side, 1) for side in (1, -1)}, place(3.5, 0.3)
    wait_at(0)
    empty = {point: patches(game, point, yaws) for point in (*roofs.values(), track)}
    wait_at(1.6)
    assert not any(changes(empty[roofs[1]], patches(game, roofs[1], yaws)))
    wait_at(3.5)
    assert all(changes(empty[track], patches(game, track, yaws)))
    wait_at(-1.6)
    assert not any(changes(empty[roofs[-1]], patches(game, roofs[-1], yaws)))


@pytest.mark.parametrize(("axis", "hall"), [(0, HALL_X), (1, HALL_Y)], ids="xy")
def test_a_train_shows_only_between_the_bars_of_a_station_roof(play, yard, axis, hall):
    """OpenTTD 2970."""
    game = play(world=yard, settings=PLAIN_TRACK, size=(400, 300))
    middle, yaws, radius = centre_of(hall), range(20, 360, 90), 12

    def place(offset):
        return middle[0] + offset * (axis == 0), middle[1] + offset * (axis == 1), PLAIN + 0.5

    def wait_between(low, high):
        step_until(game, lambda at: low < at[4 + axis][axis] - middle[axis] < high)

    def bars():
        """Where a pick finds the roof, in the patch at the middle of the picture."""
        pixels = itertools.product(*(range(centre - radius, centre + radius + 1) for centre in reversed(game.centre)))
        hits = [pick["object"] for pick in game.reports([f"camera pick {x} {y}" for y, x in pixels])]
        return np.array([hit is not None and hit["at"][2] > PLAIN + 1.5 for hit in hits])

    wait_between(-6, -2.2)
    ends = (-1.2, 1.2)
    empty = {(end, yaw): (*patches(game, place(end), [yaw], radius), bars()) for end in ends for yaw in yaws}
    for end in ends:
        wait_between(end - 0.12, end + 0.12)
        for yaw, picture in zip(yaws, patches(game, place(end), yaws, radius), strict=True):
            before, roof = empty[end, yaw]
            changed = (picture != before).any(axis=2).ravel()
            assert roof.mean() > 0.1
            assert changed[roof].mean() < 0.05
            assert changed[~roof].mean() > 0.2


def test_a_low_bridge_hides_the_train_and_signal_under_it(play, yard):
    game = play(world=yard, settings=PLAIN_TRACK, size=(400, 300))
    middle, yaws = centre_of(FLYOVER), range(0, 360, 45)
    deck = (*middle, PLAIN + 1)

    def wait_for(upper, lower):
        def holds(train, here):
            distance = math.dist(train[:2], middle)
            return here is None or (distance < 0.15 if here else distance > 1.6)

        step_until(game, lambda at: holds(at[2], upper) and holds(at[3], lower))
        return patches(game, deck, yaws, radius=9)

    empty = wait_for(upper=False, lower=False)
    assert not any(changes(empty, wait_for(upper=False, lower=True)))
    assert all(changes(empty, wait_for(upper=True, lower=None)))


def test_a_low_bridge_hides_the_ship_under_it(play, yard):
    game = play(world=yard, settings=PLAIN_TRACK, size=(400, 300))
    middle, yaws = centre_of(STRAIT), range(0, 360, 90)
    deck, water = (*middle, 1), (middle[0], middle[1] - 1, 0.5)

    def ship_at(offset):
        step_until(game, lambda at: abs(at[-1][1] - middle[1] - offset) < 0.1)
        return patches(game, deck, yaws, radius=6), patches(game, water, yaws)

    empty_deck, empty_water = ship_at(-3)
    assert all(changes(empty_water, ship_at(-1)[1]))
    for offset in (-0.5, 0, 0.5):  # Its bow, its middle and its deckhouse.
        assert not any(changes(empty_deck, ship_at(offset)[0]))


@pytest.mark.parametrize("row", [0, 2], ids=["rail", "road"])
def test_a_depot_is_dark_inside_its_door_and_closed_at_the_back(play, yard, row):
    game = play(world=yard, settings={**PLAIN_TRACK, "gui.three_d_projection": "dimetric"}, size=(400, 300))
    for place, door_yaw in enumerate((180, 90, 0, 270)):
        x, y = centre_of((DEPOTS[0] + 2 * place, DEPOTS[1] + row))
        for yaw in (door_yaw, door_yaw + 180):
            wall = (x + 0.42 * math.cos(math.radians(yaw)), y + 0.42 * math.sin(math.radians(yaw)), PLAIN + 0.5)
            game.camera(x=x, y=y, yaw=yaw, pitch=30, distance=4)
            brightest = around(game.grab(), *game.project(*wall), 2).max(axis=2)
            assert (brightest.mean() < 30) == (yaw == door_yaw)


def tallest_building(game):
    """The highest point that a pick from above finds on a building, and the ground's height there."""
    game.camera(pitch=85, distance=40)
    picks = game.reports([f"camera pick {x} {y}" for x, y in itertools.product(range(0, 800, 8), range(24, 580, 8))])
    roofs = [pick["object"]["at"] for pick in picks if pick["object"] and pick["object"]["kind"] != "vehicle"]
    grounds = game.reports([f"camera tile {x} {y}" for x, y, _ in roofs])
    houses = [(roof, tile["z"]) for roof, tile in zip(roofs, grounds, strict=True) if tile["kind"] == "house"]
    return max(houses, key=lambda house: house[0][2] - house[1])


def test_a_tall_building_hides_what_is_behind_it_and_has_faces_of_its_own(play):
    game = play(world=TITLE_GAME, settings={**STILL_PICTURE, "gui.three_d_projection": "dimetric"})
    (x, y, top), ground = tallest_building(game)
    tile = [int(x), int(y)]
    point = (*centre_of(tile), (ground + top) / 2)
    assert (top - ground) * LEVEL_TILES > 1
    walls, faces = [], {}
    for yaw in range(0, 360, 45):
        game.camera(x=point[0], y=point[1], z=point[2], yaw=yaw, pitch=45, distance=8)
        pick = game.pick(game.project(*point))
        assert pick["object"]["tile"] == tile
        assert [int(value) for value in pick["ground"][:2]] != tile
        walls.append(pick["object"]["at"])
        faces[yaw] = around(game.grab(), *game.project(*point), 20)
    assert math.dist(walls[0][:2], walls[4][:2]) > 0.2  # A billboard has no depth.
    assert changed_share(faces[0], faces[90], tolerance=8) > 0.3


def test_no_two_faces_fight_for_the_same_depth(play, yard):
    """A turn by a fiftieth of a pixel moves a few edges. Faces in one plane would swap whole patches."""
    game = play(world=yard, settings=STILL_PICTURE)
    for step, yaw in enumerate(range(17, 360, 30)):
        game.camera(x=GORGE[0], y=GORGE[1] + 2 * step, yaw=yaw, pitch=35, distance=7)
        before = game.grab()
        game.camera(yaw=yaw + 0.0015)
        changed = (np.abs(before.astype(int) - game.grab()) > 16).any(axis=2)
        assert changed.reshape(60, 10, 80, 10).mean(axis=(1, 3)).max() <= 0.2, yaw
