"""Moving the camera with the keyboard, and switching between 2D and 3D."""

import math

import pytest
from pytest import approx

from home import STILL_PICTURE
from picture import changed_share
from playground import MEADOW, TOWN
from playing import turn

ARROWS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}  # Where each sends the ground on screen.


def after_key(game, *chords):
    game.player.key(*chords)
    return game.rest()


def test_keys_turn_tilt_zoom_and_reset(play):
    game = play()
    game.look(MEADOW)
    assert after_key(game, "period")["yaw"] == approx(225)
    assert after_key(game, "comma", "comma")["yaw"] == approx(135)
    assert after_key(game, "Prior")["pitch"] == approx(45)
    assert after_key(game, "Next", "Next")["pitch"] == approx(25)
    assert after_key(game, "equal")["distance"] == approx(10)
    assert after_key(game, "minus", "KP_Subtract")["distance"] == approx(40)
    after = after_key(game, "ctrl+f")
    assert (after["yaw"], after["pitch"], after["distance"], *after["target"][:2]) == approx((45, 30, 40, *MEADOW))
    game.player.move((500, 400))
    place = game.pick((500, 400))["ground"]
    after = after_key(game, "z")
    assert (*after["target"], after["distance"]) == approx((*place, 2), abs=0.1)
    game.set(three_d_projection="isometric")
    assert after_key(game, "Prior", "ctrl+f")["pitch"] == approx(35.264, abs=0.001)


def test_the_zoom_buttons_halve_and_double_the_distance_beyond_the_2d_limits(play):
    game = play()
    game.look(MEADOW, distance=5)
    game.ui.press("Zoom in")
    assert game.rest()["distance"] == approx(2.5)
    game.camera(distance=300)
    game.ui.press("Zoom out")
    assert game.rest()["distance"] == approx(600)


def test_arrows_pan_relative_to_the_view_and_orbit_with_ctrl(play):
    game = play()
    for key, direction in ARROWS.items():
        game.look(MEADOW)
        with game.player.holding(key):
            game.until(lambda: math.dist(game.camera()["target"][:2], MEADOW) > 0.2)
        x, y = game.project(*MEADOW)
        assert math.dist(direction, [part / math.hypot(x - 400, y - 300) for part in (x - 400, y - 300)]) < 0.02

    before = game.look(MEADOW)
    with game.player.holding("ctrl", "Right", "Up"):
        game.until(lambda: game.camera()["pitch"] > before["pitch"])
    after = game.rest()
    assert turn(before["yaw"], after["yaw"]) != 0
    assert after["target"] == before["target"]


def test_typing_does_not_move_the_camera(play):
    game = play()
    before = game.look(MEADOW)
    game.player.key("grave", "comma", "period", "period", "minus", "Prior", "grave")
    assert game.rest() == before


@pytest.mark.parametrize("mode", ["orbit", "tilted"])
def test_ctrl_g_keeps_the_place_and_the_scale(play, mode):
    game = play("off", {**STILL_PICTURE, "gui.three_d_last_camera": 1 if mode == "tilted" else 2})
    game.do(f"scrollto instant {TOWN[0]} {TOWN[1]}")
    flat, picture = game.camera(), game.grab()
    solid = after_key(game, "ctrl+g")
    assert (solid["mode"], solid["yaw"], solid["pitch"]) == (mode, 45, 30)
    x, y, z = solid["target"]
    assert (x, y) == approx((TOWN[0] + 0.5, TOWN[1] + 0.5), abs=0.05)
    assert game.project(x - 0.5, y + 0.5, z) == approx((432, 300), abs=0.1)  # Half a tile of normal zoom.
    assert after_key(game, "ctrl+g") == flat
    assert changed_share(picture, game.grab()) < 0.001

    game.player.key("ctrl+g")
    game.look(MEADOW, distance=solid["distance"] * 2)
    flat = after_key(game, "ctrl+g")
    assert (flat["mode"], flat["distance"]) == ("off", approx(solid["distance"] * 2))
    assert flat["target"][:2] == approx(MEADOW, abs=0.05)


def test_keys_can_be_rebound(play, tmp_path):
    (tmp_path / "hotkeys.cfg").write_text("[three_d]\nturn_right = N\nreset = GLOBAL+CTRL+J\n")
    game = play(home=tmp_path)
    game.look(MEADOW)
    assert after_key(game, "period", "ctrl+f")["yaw"] == 200
    assert after_key(game, "n")["yaw"] == approx(225)
    assert after_key(game, "ctrl+j")["yaw"] == approx(45)
