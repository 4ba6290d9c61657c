"""Building with the mouse from a turned view."""

import pytest
from pytest import approx

from home import STILL_PICTURE
from interface import middle
from picture import around, changed_share
from playground import HILLS_X, LAKE, MEADOW, PLAIN, RAILWAY, RIDGE_Y, TOWN, VALLEY_Y
from playing import centre_of

DEPOT_Y, NEAR_STATION_Y, SIGNAL_Y, FAR_STATION_Y = 5, 7, 18, 30
SOUTH_EAST = 1  # Among a picker's buttons, which go NE, SE, SW and NW.


def on_line(y):
    return centre_of((HILLS_X, y))


def build_line(game):
    """From a depot along y: a station, a bridge over the valley, a signal, a tunnel and another station."""
    game.look((HILLS_X - 2, 18), yaw=200, pitch=25, distance=40)
    game.player.key("a")
    for start, end in ((DEPOT_Y + 1, VALLEY_Y[0] - 1), (VALLEY_Y[1] + 1, RIDGE_Y[0] - 1), (RIDGE_Y[1] + 1, 32)):
        game.drag_over((HILLS_X + 0.5, start + 0.1), (HILLS_X + 0.5, end + 0.9))
    game.player.key("b")
    game.drag_over(on_line(VALLEY_Y[0]), on_line(VALLEY_Y[1]))
    game.ui.press_row("Bridge selection")
    game.player.key("t")
    game.click_on(on_line(RIDGE_Y[0]))
    game.player.key("s")
    game.click_on(on_line(SIGNAL_Y))
    game.player.key("7")
    game.ui.press("depot orientation", SOUTH_EAST)
    game.click_on(on_line(DEPOT_Y))
    game.player.key("9")
    game.ui.press("station orientation", 1)
    game.ui.move("Rail Station", (330, 330))
    for y in (NEAR_STATION_Y, FAR_STATION_Y):
        game.drag_over(on_line(y), on_line(y + 1))
    game.player.key("Delete")


def test_a_railway_is_built_and_a_train_sent_along_it(play):
    game = play(settings={"gui.station_dragdrop": True, "gui.new_nonstop": True}, size=(1024, 640))
    build_line(game)
    tiles = {y: game.tile(on_line(y)) for y in range(DEPOT_Y, FAR_STATION_Y + 2)}
    assert [tiles[y]["kind"] for y in (NEAR_STATION_Y, FAR_STATION_Y + 1)] == ["station"] * 2
    assert [tiles[y]["kind"] for y in (*VALLEY_Y, *RIDGE_Y)] == ["tunnel_or_bridge"] * 4
    assert tiles[VALLEY_Y[0] + 2]["under_bridge"]
    assert tiles[SIGNAL_Y]["signals"] == ["y"]

    game.player.click(game.project(*on_line(DEPOT_Y), PLAIN + 1.5))
    game.ui.press("Buy new train")
    game.ui.press_row("Train vehicle selection list")
    game.ui.press("Buy the highlighted train")
    for caption in ("New Rail", "Train Depot"):
        x, y, _, _ = game.ui.window(caption)["rect"]
        game.player.click((x + 5, y + 5))
    game.ui.move("Train #2", (0, 420))
    game.ui.press("Show train's orders")
    game.ui.move("(Orders)", (300, 480))
    for y in (FAR_STATION_Y, NEAR_STATION_Y):
        game.player.key("g")
        game.click_on(on_line(y))
    game.ui.press("click to stop/start train")
    assert game.camera()["yaw"] == 200
    game.do(f"camera follow {game.vehicle('train')['id']} cab", "unpause")

    def has_stopped():
        train = game.vehicle("train")
        return train["speed"] == 0 and train["at"][1] > NEAR_STATION_Y

    # Without its orders, the train would stop at the near station first.
    game.until(has_stopped)
    assert game.vehicle("train")["at"][1] == approx(FAR_STATION_Y + 1, abs=1)
    assert game.camera()["follow"]["view"] == "cab", "The ride has lasted from the depot and through the tunnel."


@pytest.mark.parametrize(("mode", "driver"), [("orbit", "sdl-opengl"), ("tilted", "sdl")])
def test_autorail_lays_the_piece_under_the_cursor(play, mode, driver):
    game = play(mode, driver=driver, blitter="32bpp-anim")
    x, y = MEADOW
    game.look((x + 2, y), distance=14)
    game.player.key("a")
    pieces = {"north": (0.15, 0.15), "west": (0.85, 0.15), "south": (0.85, 0.85), "east": (0.15, 0.85)}
    for step, (piece, (dx, dy)) in enumerate(pieces.items()):
        game.click_on((x + step + dx, y + dy))
        assert game.tile((x + step, y))["tracks"] == [piece]
    game.drag_over((x + 0.1, y + 2.5), (x + 3.9, y + 2.5))
    assert [game.tile((x + step, y + 2))["tracks"] for step in range(-1, 5)] == [[], *[["x"]] * 4, []]

    game.click_on((x + 0.85, y + 0.85))
    game.player.key("s")
    game.click_on((x + 0.8, y + 0.8))
    assert game.tile((x, y))["signals"] == ["south"]


def test_terraforming_takes_the_corner_and_the_area_under_the_cursor(play):
    game = play()
    x, y = MEADOW
    game.look(MEADOW, yaw=290)
    game.player.key("w")
    game.click_on((x + 0.8, y + 0.2))
    assert game.tile(MEADOW)["slope"] == 1  # The west corner.
    game.player.key("e")
    game.drag_over((x + 1, y, PLAIN + 1), (x + 3, y + 2))
    assert [game.tile((x + step, y + 1))["z"] for step in range(5)] == [PLAIN, *[PLAIN + 1] * 3, PLAIN]


def test_roads_docks_canals_airports_and_demolition(play):
    game = play()
    x, y = MEADOW
    game.look((x, y + 2), pitch=50, distance=30)
    game.player.key("shift+F8", "3")
    game.drag_over((x + 0.2, y + 0.5), (x + 2.8, y + 0.5))
    assert [game.tile((x + step, y))["kind"] for step in range(4)] == [*["road"] * 3, "clear"]
    game.player.key("d")
    game.drag_over(centre_of((x + 1, y)), centre_of((x + 2, y + 1)))
    assert [game.tile((x + step, y))["kind"] for step in range(3)] == ["road", "clear", "clear"]
    game.player.key("Delete", "shift+F10", "1")
    game.click_on(centre_of((x, y + 3)))
    assert [game.tile((x, y + step))["kind"] for step in (2, 3)] == ["clear", "station"]
    game.player.key("Delete", "shift+F9", "1")
    game.click_on(centre_of((x - 2, y)))
    assert game.tile((x - 2, y))["kind"] == "water"
    shore = (LAKE[0] + 10, LAKE[1] - 5)
    game.look(shore)
    game.player.key("5")
    game.click_on(centre_of(shore))
    assert game.tile(shore)["kind"] == "station"


def test_a_tool_does_nothing_over_the_sky_and_a_drag_keeps_its_last_tile(play):
    game = play()
    game.look((122, 90), yaw=180, pitch=20, distance=14)
    sky = (400, 100)
    assert game.json("camera aim 400 100")["at"] is None
    game.player.key("a")
    game.player.click(sky)
    assert game.ui.captions() == ["Railway Construction"]

    game.player.move(game.project(120.1, 90.5))
    with game.player.pressing():
        game.player.move(game.project(123.9, 90.5))
        game.player.move(sky)
    assert [game.tile((x, 90))["tracks"] for x in range(119, 127)] == [[], *[["x"]] * 4, [], [], []]


def test_ctrl_arrows_turn_the_view_in_the_middle_of_a_drag(play):
    game = play()
    x, y = MEADOW
    game.look(MEADOW)
    game.player.key("a")
    game.player.move(game.project(x + 0.1, y + 0.5))
    with game.player.pressing():
        with game.player.holding("ctrl", "Left"):
            game.until(lambda: game.camera()["yaw"] != 200)
        game.player.wheel(game.centre, 2)
        game.do()
        game.player.move(game.project(x + 2.9, y + 0.5))
    assert [game.tile((x + step, y))["tracks"] for step in range(4)] == [*[["x"]] * 3, []]
    assert game.rest()["distance"] == 20


def changed_tiles(game, before, tiles):
    """Those whose outline has changed, judged just inside one edge."""
    after = game.grab()
    pixels = {(x, y): game.project(x + 0.5, y + 0.08) for x, y in tiles}
    return {tile for tile, at in pixels.items() if changed_share(around(before, *at, 3), around(after, *at, 3)) > 0.1}


def test_the_catchment_lies_on_the_ground_and_leaves_no_trace(play):
    game = play(settings={**STILL_PICTURE, "gui.station_show_coverage": True}, size=(1024, 640))
    x, y = MEADOW
    game.look((x, y - 3), pitch=60, distance=26)
    before = game.grab()
    game.player.key("shift+F8", "6")
    game.player.move(game.project(*centre_of(MEADOW)))
    row = [(x + step, y + 2) for step in range(-5, 6)]
    assert changed_tiles(game, before, row) == set(row[2:-2])
    game.player.key("Delete")
    game.player.park()
    assert changed_share(before, game.grab()) == 0


def test_the_tile_that_stops_terraforming_is_marked(play):
    game = play(settings=STILL_PICTURE)
    x, y = RAILWAY[0] + 20, RAILWAY[1]
    game.look((x, y), pitch=60, distance=12)
    before = game.grab()
    game.player.key("w")
    game.click_on((x + 0.1, y - 0.1))
    game.player.key("Escape")
    game.player.park()
    assert len(changed_tiles(game, before, [(x - 1, y), (x, y), (x + 1, y)])) == 1


def test_a_picker_shows_which_way_a_depot_will_face(play):
    game = play(settings=STILL_PICTURE)
    game.player.key("a", "7")
    buttons = [middle(button["rect"]) for button in game.ui.buttons("depot orientation")]

    def previews(yaw):
        game.look(MEADOW, yaw=yaw, pitch=60, distance=8)
        return [around(game.grab(), *button, 18) for button in buttons]

    # A quarter turn brings the south-east to where the south-west was. Button 0 is lowered, so it is left out.
    classic, turned = previews(45), previews(135)
    assert changed_share(classic[2], turned[1]) == 0
    assert changed_share(classic[1], turned[1]) > 0.2

    def arrow(button):
        game.ui.press("depot orientation", button)
        game.player.move(game.project(*centre_of(MEADOW)))
        return around(game.grab(), *game.project(*centre_of(MEADOW)), 90)

    assert changed_share(arrow(0), arrow(2)) > 0.01


def test_a_house_that_hides_the_cursor_fades(play):
    game = play(settings=STILL_PICTURE)
    game.look(TOWN, pitch=20)
    picks = {x: game.pick((x, 280)) for x in range(300, 500, 10)}
    x = max(picks, key=lambda x: picks[x]["object"]["at"][2] if picks[x]["object"] else 0)
    game.player.key("d")
    game.player.move((x, 280))
    game.do()
    assert game.pick((x, 280))["object"] is None
    assert game.json(f"camera aim {x} 280")["at"] == approx(picks[x]["ground"][:2], abs=1 / 16)


def test_the_scenario_editor_is_worked_in_3d(play):
    game = play(world=None, arguments=["-e"], settings={"game_creation.map_x": 6, "game_creation.map_y": 6})
    assert game.look((30, 30))["mode"] == "orbit"
    level = game.tile((30, 30))["z"]
    game.player.key("F4", "w")
    game.click_on((30.1, 30.1))
    assert game.tile((30, 30))["z"] == level + 1
    game.player.key("Delete")
    game.ui.choose("Open map", 0.95)
    assert game.rest()["mode"] == "off"
