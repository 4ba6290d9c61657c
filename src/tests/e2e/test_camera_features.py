"""Snapping, the compass, following and riding, photographs and shaking."""

import math

import numpy as np
from pytest import approx

from home import STILL_PICTURE
from interface import middle
from picture import around, changed_share
from player import RIGHT
from playground import MEADOW, TOWN
from playing import LEVEL_TILES, turn

COMPASS = (775, 46)
WATCH = ["wait frames 1", f"camera project {MEADOW[0]} {MEADOW[1]}"]


def eye_of(camera):
    yaw, pitch = math.radians(camera["yaw"]), math.radians(camera["pitch"])
    x, y, z = camera["target"]
    level = camera["distance"] * math.cos(pitch)
    return x + level * math.cos(yaw), y + level * math.sin(yaw), z * LEVEL_TILES + camera["distance"] * math.sin(pitch)


def test_a_snapped_camera_turns_in_quarters_and_stays_on_its_grid_and_ladder(play):
    game = play(settings={"gui.three_d_projection": "dimetric", "gui.three_d_snap": True, "gui.three_d_snap_grid": 16})
    for key, yaw in (("period", 135), ("period", 225), ("comma", 135)):
        game.player.key(key)
        assert game.rest()["yaw"] == approx(yaw)
    for reach, yaw in ((60, 135), (200, 45)):
        game.player.drag((300, 300), (300 + reach, 340), steps=2)
        assert (game.rest()["yaw"], game.camera()["pitch"]) == approx((yaw, 30))
    before = game.camera()
    game.player.drag((300, 300), (450, 333), RIGHT, steps=3)
    game.player.wheel((200, 200), 1)
    after = game.rest()
    assert after["target"] != before["target"]
    assert all(part == round(part) for part in after["target"][:2])
    assert after["distance"] == approx(before["distance"] / 2)


def test_custom_axes_set_the_steps_on_screen(play):
    game = play(settings={"gui.three_d_projection": "custom"})
    game.do("camera axes -3 1 2 1 1")
    game.look(MEADOW, yaw=45, pitch=30)
    along_x, along_y = (np.subtract(game.project(*np.add(MEADOW, step)), game.centre) for step in ((1, 0), (0, 1)))
    assert [*along_x, *along_y] / along_x[1] == approx([-3, 1, 2, 1], abs=0.001)


def test_the_compass_points_north_resets_and_explains(play):
    game = play()
    for yaw in (45, 135, 250):
        game.look(MEADOW, yaw=yaw, pitch=85)
        red, green, _ = around(game.grab(), *COMPASS, 16).astype(int).transpose(2, 0, 1)
        rows, columns = np.nonzero(red > green + 100)
        north_x, north_y = np.subtract(game.project(MEADOW[0] - 1, MEADOW[1] - 1), game.centre)
        needle = math.atan2(rows.mean() - 16, columns.mean() - 16)
        assert abs(turn(math.degrees(needle), math.degrees(math.atan2(north_y, north_x)))) < 20
    game.player.click(COMPASS)
    assert (game.rest()["yaw"], game.camera()["pitch"]) == approx((45, 30))

    count = len(game.ui.windows())
    game.set(hover_delay_ms=50)
    game.player.move_by(-6, 0)
    game.until(lambda: len(game.ui.windows()) == count + 1)
    game.player.move(game.centre)
    assert len(game.ui.windows()) == count


def test_the_map_menu_switches_between_2d_and_3d(play):
    game = play("off")
    for mode in ("orbit", "off"):
        game.ui.choose("Open map", 0.92)
        assert game.rest()["mode"] == mode


def test_every_kind_of_vehicle_can_be_ridden_from_its_window(play):
    game = play()
    for kind in ("train", "road", "ship", "aircraft"):
        vehicle = game.open_vehicle(kind)
        before = game.camera()
        game.ui.press("Ride along")
        chase = game.rest()
        assert chase["follow"] == {"id": vehicle["id"], "view": "chase"}
        assert chase["target"] == approx(vehicle["at"], abs=0.3)
        assert chase["distance"] < 6

        game.ui.press("Ride along")
        game.do("unpause", "wait ticks 3", "pause")
        cab = game.rest()
        x, y, z = game.vehicle(kind)["at"]
        assert cab["follow"]["view"] == "cab"
        assert math.dist(eye_of(cab), (x, y, z * LEVEL_TILES)) < 1
        assert math.dist(cab["target"][:2], vehicle["at"][:2]) > math.dist(cab["target"][:2], (x, y)) - 0.01

        game.player.key("Escape")
        after = game.rest()
        assert after["follow"] is None
        assert (after["pitch"], after["distance"], after["fov"]) == approx((35, before["distance"], 35))
        game.player.key("Delete")


def test_a_ride_becomes_plain_following_in_the_tilted_mode(play):
    game = play()
    game.do("camera follow 1 cab")
    game.set(three_d_camera="tilted")
    assert (game.camera()["follow"], game.camera()["yaw"]) == ({"id": 1, "view": "target"}, 45)
    assert "orbit" in game.json("camera follow 1 chase")["error"]


def test_orbiting_and_zooming_keep_following_and_panning_ends_it_in_place(play):
    game = play()
    train = game.open_vehicle("train")
    game.camera(distance=100)
    game.player.double_click(middle(game.ui.buttons("Double click to follow")[0]["rect"]))
    game.player.key("Delete")
    game.do("unpause")
    game.player.drag((300, 400), (350, 420), steps=2)
    game.player.wheel((300, 400), 2)
    game.player.key("equal", "period")
    game.do("pause")
    following = game.rest()
    assert following["follow"] == {"id": train["id"], "view": "target"}
    assert following["target"] == approx(game.vehicle("train")["at"], abs=0.3)
    assert following["distance"] < 50

    game.player.drag((300, 400), (302, 400), RIGHT, steps=1)
    game.do("unpause", "wait ticks 10")
    assert game.camera()["follow"] is None
    assert game.camera()["target"] == approx(following["target"], abs=0.2)

    game.do(f"camera follow {train['id']}", "camera follow off")
    assert game.camera()["follow"] is None


def test_one_key_hides_the_interface_for_a_photograph(play):
    game = play(settings={"misc.display_opt": "SHOW_TOWN_NAMES|FULL_DETAIL"})
    game.look(TOWN)
    game.player.key("v")
    game.player.move((600, 400))
    shown = game.grab()
    game.player.key("ctrl+h")
    hidden = game.grab()
    game.player.key("Escape")
    assert changed_share(shown, game.grab()) < 0.002
    game.close()

    clean = play(settings=STILL_PICTURE)
    clean.look(TOWN)
    clean.player.key("v")  # It looks from nearer, and the land keeps the finer pictures.
    clean.do()
    clean.player.key("Delete")
    assert changed_share(clean.grab()[70:580], hidden[70:580]) < 0.0001
    assert changed_share(shown[:20, 100:700], hidden[:20, 100:700]) > 0.9


def test_a_question_brings_the_hidden_interface_back(play):
    game = play()
    game.look(TOWN)
    game.player.key("ctrl+h")
    assert not game.ui.labels()
    game.player.key("ctrl+w")
    assert game.ui.labels()


def test_a_shake_moves_the_picture_a_little_and_dies_away(play):
    game = play(settings={"gui.three_d_shake": True})
    before = game.look(MEADOW)
    offsets = [math.dist(report["pixel"], game.centre) for report in game.reports(["camera shake 99", *WATCH * 6])]
    assert 1 < max(offsets) < 20
    assert game.camera() == before
    game.until(lambda: game.project(*MEADOW) == [400, 300])


def test_an_explosion_shakes_only_when_the_setting_is_on(play):
    game = play(paused=False)
    x, y = MEADOW
    game.look(MEADOW, distance=10)
    game.player.key("d")
    for on in (False, True):
        game.set(three_d_shake=int(on))
        game.drag_over((x + 0.5, y + 0.5), (x + 1.5, y + 1.5))
        assert any(report["pixel"] != [400, 300] for report in game.reports(WATCH * 8)) == on
