"""With the camera off the game is stock OpenTTD, and with it on the game's state still is."""

import json
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image

import multiplayer
import plain
from builders import NO_LINK_GRAPHS, configure_builders
from home import environment
from paths import BINARY, STOCK_BINARY, TITLE_GAME
from savegame import UNCOMPRESSED, chunks, differences

ORBIT = {"gui.three_d_camera": "orbit", **UNCOMPRESSED}
LABELS_BUT_NO_ANIMATION = {"misc.display_opt": "SHOW_TOWN_NAMES|SHOW_STATION_NAMES|SHOW_SIGNS|FULL_DETAIL|WAYPOINTS"}


def show_alike(displays, before):
    """Wait until every screen shows the same new picture, and has stopped changing."""
    seen = [before]

    def alike():
        seen[1:] = [*seen[1:][-len(displays) :], *(display.grab() for display in displays)]
        same = len(seen) > 1 + len(displays) and all(np.array_equal(seen[1], other) for other in seen[2:])
        return same and not np.array_equal(before, seen[1])

    plain.wait_for(alike, "both games to show the same picture")
    return seen[1]


@pytest.mark.parametrize("blitter", ["8bpp-optimized", "32bpp-optimized", "32bpp-anim"])
def test_with_the_camera_off_every_pixel_is_as_in_stock(tmp_path, blitter):
    homes = {STOCK_BINARY: tmp_path / "stock", BINARY: tmp_path / "ours"}
    with ExitStack() as stack:
        displays = [
            stack.enter_context(
                plain.on_screen(program, home, TITLE_GAME, blitter, (800, 600), LABELS_BUT_NO_ANIMATION, [])
            )
            for program, home in homes.items()
        ]
        picture = show_alike(displays, np.zeros((600, 800, 3)))
        # See-through buildings and labels, two more zoom levels, a second viewport, the map and the town list.
        for key in ["x", "minus", "minus", "v", "m", "F5"]:
            for display in displays:
                display.xdotool("key", key)
            picture = show_alike(displays, picture)
    # Without the status bar, which says at first whether a thread of the game has yet finished the link graph.
    shots = [np.asarray(Image.open(home / "screenshot/started.png").convert("RGB"))[:-12] for home in homes.values()]
    assert np.array_equal(*shots)


def test_the_engines_own_unit_and_regression_tests_pass(tmp_path):
    result = subprocess.run(
        ["ctest", "--parallel", "2", "--output-on-failure", "--no-tests=error"],
        cwd=BINARY.parent,
        env=environment(tmp_path, ""),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "regression_regression" in result.stdout


@pytest.fixture(scope="module")
def busy_save(tmp_path_factory):
    """Made by stock."""
    home = tmp_path_factory.mktemp("busy")
    arguments = configure_builders(home, {**NO_LINK_GRAPHS, "gui.autosave_on_exit": True})
    plain.run_headless(STOCK_BINARY, home, arguments, ticks=3000)
    return home / "save/autosave/exit.sav"


def save_of(game, name):
    game.run("pause", f"save {name}")
    return game.home / f"save/{name}.sav"


def test_saves_go_to_stock_and_back(start_game, busy_save, tmp_path):
    game = start_game(busy_save, settings=ORBIT, paused=False, size=(640, 480))
    game.camera(yaw=200, pitch=15)
    ours = save_of(game, "ours")

    arguments = plain.configure(tmp_path, UNCOMPRESSED, ["save stock"]) + plain.load(tmp_path, ours)
    plain.run_headless(STOCK_BINARY, tmp_path, arguments)
    stock = tmp_path / "save/stock.sav"
    assert chunks(ours).keys() == chunks(stock).keys()
    assert differences(ours, stock) == set()

    back = start_game(stock, settings=ORBIT, size=(640, 480))
    assert back.camera()["mode"] == "orbit"
    assert differences(stock, save_of(back, "back")) == set()


def test_the_same_ticks_with_3d_on_and_off_give_the_same_game(start_game, busy_save, tmp_path):
    """OpenTTD 4063. Only the null driver stops on an exact tick, so the game with no 3D goes second."""
    deep = start_game(busy_save, settings={**ORBIT, "gui.three_d_shake": True}, size=(640, 480))
    start = deep.json("camera stats")["tick"]
    vehicle = deep.json("camera vehicles")["vehicles"][0]["id"]
    deep.run("unpause", "camera spin 90")
    for command in [
        "camera pick 320 240",
        f"camera follow {vehicle} cab",
        "setting gui.three_d_objects billboards",
        "setting gui.three_d_camera tilted",
        "setting gui.three_d_camera orbit",
        "camera set pitch=5 distance=200",
    ]:
        deep.run(command, "wait ticks 30")
    ticks = json.loads(deep.run("save on", "camera stats")[-1])["tick"] - start

    arguments = plain.configure(tmp_path, {**UNCOMPRESSED, "gui.autosave_on_exit": True}, ["unpause"])
    plain.run_headless(STOCK_BINARY, tmp_path, arguments + plain.load(tmp_path, busy_save), ticks)
    assert differences(deep.home / "save/on.sav", tmp_path / "save/autosave/exit.sav") == set()


def test_a_client_in_3d_stays_in_step_with_a_stock_server():
    vehicles = multiplayer.play(days=len(multiplayer.CHANGES))
    assert vehicles["road"] > 0
    assert vehicles["train"] > 0
