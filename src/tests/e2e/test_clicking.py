"""A click opens what is seen at that pixel."""

import math

import pytest

from interface import middle
from playground import HILLS_X, LINE, PLAIN, RAILWAY, RIDGE_Y, ROAD, SIGN, TOWN
from playing import centre_of

VEHICLE_CAPTIONS = {"train": "Train #1", "road": "Road Vehicle #1", "ship": "Ship #1", "aircraft": "Aircraft #1"}
BRIDGE_X = RAILWAY[0] + LINE // 2


def tallest_in_sight(game):
    """A pixel on a roof, and the pick there."""
    pixels = [(x, y) for x in range(300, 500, 20) for y in range(200, 400, 10)]
    picks = zip(pixels, game.reports([f"camera pick {x} {y}" for x, y in pixels]), strict=True)
    return max((pick for pick in picks if pick[1]["object"]), key=lambda pick: pick[1]["object"]["at"][2])


@pytest.mark.parametrize("mode", ["orbit", "tilted"])
def test_land_information_opens_on_the_tile_that_was_clicked(play, mode):
    game = play(mode)
    tile = (HILLS_X + 2, RIDGE_Y[0] + 1)
    game.look((HILLS_X, RIDGE_Y[0]), yaw=250, pitch=25)
    assert game.query(game.project(*centre_of(tile))) == tile


def test_the_camera_stays_and_clicks_hit_at_every_interface_scale(play):
    game = play(size=(1000, 900))
    before = game.look(TOWN)
    height = game.ui.labels("town")[0]["rect"][3]
    for scale in (200, 150, 100):
        game.player.key("F2")
        game.ui.press("Choose graphics settings")
        x, y, width, _ = game.ui.buttons("set interface size")[0]["rect"]
        game.player.click((x + 3 + (width - 6) * (scale - 100) / 400, y + 5))
        game.player.key("Delete")
        assert game.rest() == before
        x, y, width, new_height = game.ui.labels("town")[0]["rect"]
        assert new_height == pytest.approx(height * scale / 100, abs=2)
        game.player.click((x + width - 2, y + new_height - 2))
        assert game.ui.window("Playtown")
        game.player.key("Delete")


def test_a_roof_gives_its_building_unless_that_is_transparent(play):
    game = play()
    game.look(TOWN, pitch=20)
    pixel, pick = tallest_in_sight(game)
    behind = tuple(map(int, pick["ground"][:2]))
    house = game.query(pixel)
    assert math.dist(house, behind) > 2
    assert game.tile(house)["kind"] == "house"
    assert math.dist(centre_of(house), pick["object"]["at"][:2]) < 1.5

    game.look(TOWN, pitch=20)
    game.player.key("x")
    game.do()
    assert game.query(pixel) == behind


def test_a_span_gives_its_bridge(play):
    game = play()
    span = (BRIDGE_X + 0.5, RAILWAY[1] + 0.5, PLAIN + 1)
    game.look(span, pitch=30, distance=10)
    assert game.query(game.project(*span)) == (BRIDGE_X, RAILWAY[1] - 2)


def test_labels_open_their_windows(play):
    game = play()
    for kind, place, caption in (("town", TOWN, "Playtown"), ("sign", SIGN, "Edit sign"), ("station", ROAD, None)):
        game.look(place)
        label = game.ui.labels(kind)[0]
        assert abs(middle(label["rect"])[0] - 400) < 1 or kind == "station"
        game.player.click(middle(label["rect"]))
        assert game.ui.window(caption or label["text"].strip())
        game.player.key("Escape", "Delete")


@pytest.mark.parametrize("mode", ["orbit", "tilted"])
def test_each_kind_of_vehicle_opens_its_window(play, mode):
    game = play(mode)
    for kind, caption in VEHICLE_CAPTIONS.items():
        game.open_vehicle(kind)
        assert game.ui.captions() == [caption]
        game.player.key("Delete")


def test_a_vehicle_that_drives_off_during_the_press_still_opens(play):
    game = play()
    train = game.vehicle("train")
    game.look(train["at"], distance=12)
    game.player.move(game.pixel_of(train))
    with game.player.pressing():
        game.do("unpause", "wait ticks 40")
        assert math.dist(game.vehicle("train")["at"], train["at"]) > 1
    assert game.ui.captions() == ["Train #1"]


def test_a_train_wins_over_the_bridge_above_it(play):
    game = play()
    game.look((BRIDGE_X + 0.5, RAILWAY[1] + 0.5), pitch=85, distance=10)

    def creep_under():
        away = abs(game.vehicle("train")["at"][0] - BRIDGE_X - 0.5)
        if away > 0.15:
            game.run("unpause", f"wait ticks {max(1, int(away * 5))}", "pause")
        return away <= 0.15

    game.until(creep_under)
    game.do()
    assert game.pick(game.centre)["object"]["kind"] == "tile"
    game.player.click(game.centre)
    assert game.ui.captions() == ["Train #1"]


def test_a_depot_clones_the_train_that_is_clicked(play):
    game = play()
    train = game.vehicle("train")
    game.look(centre_of(RAILWAY), yaw=90, pitch=30, distance=16)
    game.player.click(game.project(*centre_of(RAILWAY), PLAIN + 1.5))
    game.ui.move("Train Depot", (0, 400))
    game.ui.press("Buy a copy of a train")
    game.player.click(game.pixel_of(train))
    assert game.vehicle("train")["id"] != train["id"]
