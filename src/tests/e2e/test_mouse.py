"""Moving the camera with the mouse."""

import math

import pytest
from pytest import approx

from player import LEFT, MIDDLE, RIGHT
from playground import HILLS_X, MEADOW, RIDGE_Y, TOWN
from playing import turn

HILLS = (HILLS_X, RIDGE_Y[0])
GRIP, RELEASE = (300, 380), (420, 420)
SKY = (400, 60)
STAYS_PX = 2


def ground_at(game, pixel):
    return game.pick(pixel)["ground"]


def miss_px(game, place, pixel):
    return math.dist(game.project(*place), (pixel[0] + 0.5, pixel[1] + 0.5))


def assert_orbits(game, button, keys=()):
    before, place = game.look(HILLS), ground_at(game, GRIP)
    game.player.drag(GRIP, RELEASE, button, keys, steps=3)
    after = game.rest()
    assert turn(before["yaw"], after["yaw"]) == approx(-48)
    assert (after["pitch"], after["distance"]) == approx((before["pitch"] + 10, before["distance"]))
    assert miss_px(game, place, GRIP) <= STAYS_PX


def assert_pans(game, button):
    before, place = game.look(HILLS), ground_at(game, GRIP)
    game.player.drag(GRIP, RELEASE, button, steps=3)
    after = game.rest()
    assert miss_px(game, place, RELEASE) <= STAYS_PX
    assert all(after[key] == before[key] for key in ("yaw", "pitch", "distance"))


@pytest.mark.parametrize("projection", ["perspective", "dimetric"])
def test_each_button_orbits_or_pans(play, projection):
    game = play(settings={"gui.three_d_projection": projection})
    assert_orbits(game, LEFT)
    assert_pans(game, RIGHT)
    assert_pans(game, MIDDLE)
    game.set(three_d_middle_orbits=1)
    assert_orbits(game, MIDDLE)


def test_controls_work_on_every_save(play, save):
    game = play(world=save)
    game.player.key("Delete")
    game.camera(yaw=200, pitch=50, distance=20)
    place = ground_at(game, GRIP)
    game.player.drag(GRIP, RELEASE, steps=2)
    game.player.wheel(GRIP, 1)
    assert game.rest()["yaw"] == approx(152)
    assert miss_px(game, place, GRIP) <= STAYS_PX
    game.player.drag(GRIP, RELEASE, RIGHT, steps=2)
    assert miss_px(game, place, RELEASE) <= STAYS_PX


def test_a_tool_keeps_the_left_button_and_ctrl_still_orbits(play):
    game = play()
    game.player.key("d")
    assert_orbits(game, RIGHT, ["ctrl"])
    assert_orbits(game, MIDDLE, ["ctrl"])
    before = game.camera()
    game.player.drag(GRIP, RELEASE, steps=2)
    assert game.rest() == before


def test_orbiting_stops_at_the_limits_of_pitch(play):
    game = play()
    game.look(MEADOW)
    game.player.drag((400, 300), (400, 570), steps=2)
    assert game.rest()["pitch"] == 85
    game.look(MEADOW)
    game.player.drag((400, 300), (400, 30), steps=2)
    assert game.rest()["pitch"] == 5


def test_the_wheel_zooms_toward_the_cursor(play):
    game = play()
    game.look(HILLS)
    place = ground_at(game, GRIP)
    game.player.wheel(GRIP, 1)
    assert game.rest()["distance"] == approx(20 / 1.1)
    game.player.wheel(GRIP, -4)
    assert game.rest()["distance"] > 20 * 1.1**3 - 0.01
    assert miss_px(game, place, GRIP) <= STAYS_PX

    game.look(HILLS)
    game.display.xdotool("click", "--repeat", 8, "--delay", 0, 5)
    game.settle()
    assert game.rest()["distance"] > 20 * 1.1**8.5

    game.camera(distance=2.1)
    game.player.wheel(GRIP, 2)
    assert game.rest()["distance"] == 2


def test_sideways_scrolling_turns_and_the_wheel_can_pan_or_be_off(play):
    game = play()
    before = game.look(MEADOW)
    game.player.move(GRIP)
    game.player.scroll_sideways(1)
    assert abs(turn(before["yaw"], game.rest()["yaw"])) == approx(6)

    game.set(scrollwheel_scrolling=1)
    game.look(MEADOW)
    game.player.wheel(GRIP, 1)
    assert game.rest()["distance"] == before["distance"]
    assert game.project(*MEADOW) == approx((400, 350), abs=5)

    game.set(scrollwheel_scrolling=2)
    game.look(MEADOW)
    game.player.wheel(GRIP, 1)
    assert game.rest() == before


def test_a_short_press_clicks_and_a_longer_one_only_orbits(play):
    game = play()
    before = game.look(TOWN)
    x, y, width, _ = game.ui.labels("town")[0]["rect"]
    game.player.drag((x + 10, y + 5), (x + 16, y + 5), steps=2)
    assert game.rest()["yaw"] != before["yaw"]
    assert not game.ui.captions()

    game.look(TOWN)
    game.player.drag((x + width - 1, y + 5), (x + width + 3, y + 5), steps=2)
    assert game.rest() == before
    assert game.ui.window("Playtown")


def test_a_double_click_resets_on_bare_ground_and_sky_but_not_on_a_house(play):
    game = play()
    for pitch, pixel in ((50, GRIP), (8, SKY)):
        game.look(MEADOW, pitch=pitch)
        game.player.double_click(pixel)
        after = game.rest()
        assert (after["yaw"], after["pitch"], after["distance"]) == approx((45, 30, 20))
    before = game.look(TOWN)
    game.player.double_click(next((x, 330) for x in range(300, 500, 10) if game.pick((x, 330))["object"]))
    assert game.rest() == before


def test_gestures_over_the_sky_stay_in_proportion(play):
    game = play()
    before = game.look(MEADOW, pitch=8)
    assert ground_at(game, SKY) is None
    for button in (LEFT, RIGHT):
        game.player.drag(SKY, (440, 70), button, steps=2)
    game.player.wheel(SKY, 1)
    after = game.rest()
    assert after["yaw"] == approx(184)
    assert 0 < math.dist(before["target"][:2], after["target"][:2]) < 5


@pytest.mark.parametrize("scroll_mode", range(4))
def test_every_scroll_mode_orbits_pans_and_lets_go_outside_the_window(play, scroll_mode):
    game = play(settings={"gui.scroll_mode": scroll_mode})
    orbit, pan = (RIGHT, LEFT) if scroll_mode == 3 else (LEFT, RIGHT)
    assert_orbits(game, orbit)

    game.look(MEADOW)
    place = ground_at(game, game.centre)
    game.player.drag(game.centre, (460, 300), pan, steps=3)
    assert game.project(*place) == approx((340 if scroll_mode == 0 else 460, 300), abs=STAYS_PX)

    for button in (orbit, pan):
        game.player.move((780, 300))
        with game.player.pressing(button):
            game.player.move((800, 300))
        let_go = game.rest()
        game.player.move((700, 200))
        game.player.move((600, 300))
        assert game.rest() == let_go


def test_the_edge_of_the_window_pans_relative_to_the_view(play):
    game = play(settings={"gui.auto_scrolling": 2})
    game.player.move(game.centre)
    game.look(MEADOW)
    game.player.move((795, 300))
    game.until(lambda: game.project(*MEADOW)[0] < 350)
    game.player.move(game.centre)
    assert game.project(*MEADOW)[1] == approx(300, abs=1)
