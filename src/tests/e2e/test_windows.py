"""The windows that show the world or move the camera, and what survives a restart."""

import itertools
import math

import numpy as np
from pytest import approx

from game import NewMap
from home import STILL_PICTURE
from interface import middle
from picture import around, changed_share, likeness
from player import RIGHT
from playground import HILLS_X, LAKE, LINE, MEADOW, PLAIN, RIDGE_Y, ROAD, TOWN
from playing import centre_of

OUTLINE_COLOUR = (252, 252, 192)


def inside(picture, rect):
    x, y, width, height = rect
    return picture[y : y + height, x : x + width]


def placement(camera):
    return (*camera["target"], camera["yaw"], camera["pitch"])


def test_an_extra_viewport_has_its_own_camera_and_copies_carry_the_angle(play):
    game = play()
    main = game.look(TOWN)
    game.player.move(game.centre)
    game.player.key("v")

    def extra():
        game.do()
        return game.ui.window("Viewport")["camera"]

    assert placement(extra()) == approx(placement(main), abs=1)
    x, y = middle(game.ui.window("Viewport")["viewport"])
    before = extra()
    game.player.drag((x, y), (x + 50, y + 20), steps=2)
    game.player.drag((x, y), (x - 40, y), RIGHT, steps=2)
    game.player.wheel((x, y), 1)
    moved = extra()
    assert (moved["yaw"], moved["pitch"], moved["distance"]) == approx((180, 40, before["distance"] / 1.1))
    assert game.camera() == main

    game.ui.press("of this viewport to the main view")
    assert placement(game.rest()) == approx(placement(moved))
    main = game.look(MEADOW, yaw=10, pitch=60)
    game.ui.press("of the main view to this viewport")
    assert placement(extra()) == approx(placement(main))


def test_a_town_window_shows_the_town_turned_like_the_main_view(play):
    game = play(settings={"misc.display_opt": "SHOW_TOWN_NAMES|FULL_DETAIL"})
    game.look(TOWN)
    game.player.click(middle(game.ui.labels("town")[0]["rect"]))
    game.player.park()
    game.look(MEADOW, yaw=300, pitch=50)
    window = game.ui.window("Playtown")
    inset = inside(game.grab(), window["viewport"])
    assert placement(window["camera"]) == approx((TOWN[0] + 0.5, TOWN[1] + 0.5, PLAIN, 300, 50), abs=0.6)

    game.ui.press("Centre the main view on town")
    assert game.rest()["target"][:2] == approx((TOWN[0] + 0.5, TOWN[1] + 0.5), abs=0.1)

    game.player.key("Delete")
    game.player.park()
    _, _, width, height = window["viewport"]
    x, y, _ = window["camera"]["target"]
    distance = window["camera"]["distance"]
    fov = 2 * math.degrees(math.atan(math.tan(math.radians(window["camera"]["fov"] / 2)) * 600 / height))
    game.camera(x=x, y=y, distance=distance, fov=fov)
    assert likeness(inside(game.grab(), (400 - width // 2, 300 - height // 2, width, height)), inset) > 0.8


def assert_window_turns_and_locates(game, tiles, tooltip):
    """The one window with a picture in it shows one of the tiles, and its location button goes to one."""

    def inset():
        game.do()
        (window,) = (window for window in game.ui.windows()[:-1] if "camera" in window)
        return window["camera"], inside(game.grab(), window["viewport"])

    game.player.park()
    _, before = inset()
    game.look((30, 30), yaw=300, pitch=50)
    camera, after = inset()
    assert (camera["yaw"], camera["pitch"]) == (300, 50)
    assert min(math.dist(camera["target"][:2], centre_of(tile)) for tile in tiles) < 0.75
    assert changed_share(before, after) > 0.2
    game.ui.press(tooltip)
    assert tuple(map(int, game.rest()["target"][:2])) in tiles


def test_an_industry_opens_a_window_that_shows_it(play):
    game = play(world=NewMap(), settings=STILL_PICTURE)
    tiles = list(itertools.product(range(1, 63), repeat=2))
    reports = game.reports([f"camera tile {x} {y}" for x, y in tiles])
    works = [tile for tile, report in zip(tiles, reports, strict=True) if report["kind"] == "industry"]
    game.look(works[0], pitch=80)
    game.click_on(centre_of(works[0]))
    nearby = [tile for tile in works if math.dist(tile, works[0]) < 6]
    assert_window_turns_and_locates(game, nearby, "Centre the main view on industry")


def test_a_waypoints_label_opens_a_window_that_shows_it(play):
    game = play()
    buoy = (LAKE[0] + LINE, LAKE[1])
    game.look(buoy)
    (label,) = game.ui.labels("station")
    game.player.click(middle(label["rect"]))
    assert game.ui.captions() == [label["text"]]
    assert_window_turns_and_locates(game, [buoy], "on buoy location")


def test_the_settings_window_chooses_the_camera(play):
    game = play()
    game.ui.choose("Options and settings", 0.12)
    game.player.type("Show the game flat")  # From the setting's help text.
    x, y, _, _ = max((widget["rect"] for widget in game.ui.window("Settings")["widgets"]), key=lambda rect: rect[3])
    row = 16  # Interface, 3D view, and then the setting, whose list opens below it.
    game.player.click((x + 46, y + 2.5 * row))
    game.player.click((x + 50, y + 4.2 * row))
    game.until(lambda: game.camera()["mode"] == "tilted", timeout_s=5)


def test_a_vehicle_window_follows_its_vehicle(play):
    game = play()
    game.open_vehicle("train")
    game.do("unpause", "wait ticks 20", "pause")
    camera = game.ui.window("Train #1")["camera"]
    assert placement(camera) == approx((*game.vehicle("train")["at"], 200, 35), abs=0.3)


def test_a_news_window_shows_its_vehicle_and_takes_the_camera_there(play):
    game = play(settings={"news_display.arrival_player": "full"})
    game.look(TOWN)

    def insets():
        return [window for window in game.ui.windows()[:-1] if "camera" in window]

    game.do("unpause")
    game.until(lambda: insets() and sum(insets()[0]["rect"][1::2]) <= game.size[1])
    game.do("pause")
    aircraft = game.vehicle("aircraft")["at"]
    assert placement(insets()[0]["camera"]) == approx((*aircraft, 200, 35), abs=0.3)
    x, y, width, _ = insets()[0]["viewport"]
    game.player.click((x + width // 2, y - 20))  # The headline.
    assert game.rest()["target"] == approx(aircraft, abs=0.3)


def test_the_minimap_outlines_the_view_and_moves_it(play):
    game = play(settings=STILL_PICTURE)
    game.look((64, 64), yaw=45, pitch=25)
    game.player.key("m")
    rect = max((widget["rect"] for widget in game.ui.window("Map")["widgets"]), key=lambda rect: rect[3])

    def widening():
        """How much wider the top quarter of the outline is than its bottom quarter."""
        rows, columns = np.nonzero((inside(game.grab(), rect) == OUTLINE_COLOUR).all(axis=2))
        quarter = np.ptp(rows) / 4
        return np.ptp(columns[rows < rows.min() + quarter]) - np.ptp(columns[rows > rows.max() - quarter])

    assert widening() > 10
    game.camera(yaw=225)
    game.until(lambda: widening() < -10)

    x, y = middle(rect)
    game.player.click((x + 40, y))
    after = game.rest()
    assert after["yaw"] == 225
    assert after["target"][1] - after["target"][0] == approx(20, abs=4)


def test_the_cargo_flow_lies_between_its_stations(play):
    game = play(settings=STILL_PICTURE)
    stops = [(ROAD[0] + step, ROAD[1]) for step in (2, 8)]
    between = (ROAD[0] + 5, ROAD[1])
    plain = {}
    for yaw in (200, 310):
        game.look((between[0], between[1] + 1), yaw=yaw, distance=24)
        plain[yaw] = game.grab()
    game.ui.choose("Open map", 0.5)
    wide = [widget["rect"] for widget in game.ui.window("Cargo Flow")["widgets"] if widget["rect"][2] > 40]
    for all_companies_or_cargoes in (wide[-4], wide[-2]):
        game.player.click(middle(all_companies_or_cargoes))
    game.player.park()
    for yaw, before in plain.items():
        game.camera(yaw=yaw)
        after = game.grab()
        for place, drawn in (*((place, True) for place in (*stops, between)), ((between[0], between[1] + 2), False)):
            at = game.project(*place)
            assert (changed_share(around(before, *at, 4), around(after, *at, 4)) > 0.1) == drawn, (yaw, place)


def test_sounds_come_from_their_side_and_fade_with_distance(play):
    game = play()
    command = f"camera hear {MEADOW[0] - 3} {MEADOW[1] + 3}"
    heard = {}
    for yaw, distance in ((45, 20), (225, 20), (45, 80)):
        game.look(MEADOW, yaw=yaw, distance=distance)
        heard[yaw, distance] = game.json(command)
    assert heard[45, 20]["pan"] > 0.6
    assert heard[225, 20]["pan"] < 0.4
    assert 0 < heard[45, 80]["volume"] < heard[45, 20]["volume"]


def test_a_loaded_game_opens_where_it_was_saved_and_the_angle_survives_a_restart(play, tmp_path):
    game = play(home=tmp_path)
    game.look((HILLS_X + 0.5, RIDGE_Y[0] + 3.5), yaw=123, pitch=47)
    game.do("zoomto 2", "camera axes -3 1 2 1 1", "save kept")
    saved = game.camera()
    game.close()

    game = play(
        world=tmp_path / "save/kept.sav", home=tmp_path, configure=False, arguments=["-c", f"{tmp_path}/openttd.cfg"]
    )
    assert placement(game.camera()) == approx(placement(saved), abs=0.05)
    assert game.camera()["distance"] == approx(saved["distance"])
    assert "'-3 1 2 1 1'" in game.run("setting gui.three_d_axes")[0]


def test_the_title_screen_is_drawn_in_3d_and_ignores_the_mouse(play):
    game = play(world=None)
    game.player.drag((60, 500), (160, 540), steps=2)
    camera = game.rest()
    assert (camera["mode"], camera["yaw"], camera["pitch"]) == ("orbit", 45, 30)
    assert game.json("camera stats")["triangles"] > 0
    game.player.key("ctrl+g")
    assert game.rest()["mode"] == "off"
