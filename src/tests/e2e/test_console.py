"""The console's `camera` and `wait` commands."""

import json
import math
import subprocess

import pytest
from pytest import approx

import plain
from game import COMMAND_TIMEOUT_S, NewMap
from home import environment
from paths import BINARY
from playground import HILLS_X, MEADOW, PLAIN, RIDGE_Y, install_script
from playing import LEVEL_TILES, turn

#: What each refusal must name.
REFUSALS = {
    "camera sett x=1": "sett",
    "camera set": "KEY=VALUE",
    "camera set yaw": "yaw",
    "camera set yaw=": "yaw",
    "camera set x=3 roll=1": "roll",
    "camera set x=3 pitch=nan": "pitch",
    "camera set yaw=10 distance=inf": "distance",
    "camera set fov=1e999": "fov",
    "camera set y=4tiles": "4tiles",
    "camera set strength=0": "tilted",
    "camera spin": "DEGREES",
    "camera spin fast": "DEGREES",
    "camera project 1": "X Y",
    "camera project 1 2 nan": "Z",
    "camera pick 1 2 3": "PX PY",
    "camera pick -1 5": "PX",
    "camera pick 800 5": "PX",
    "camera pick 5 600": "PY",
    "camera follow 9999": "ID",
    "camera follow 0.5": "ID",
    "camera follow 0 roof": "cab",
    "camera axes 1 1 1 1": "XX XY YX YY Z",
    "camera axes 2 1 2 1 1": "invertible",
    "camera axes -2 1 2 2 1": "equal",
    "camera shake -1": "AMOUNT",
    "camera tile 127 3": "X",
    "camera aim 3 600": "PY",
    "wait": "frames",
    "wait frames -1": "N",
    "wait ticks 1.5": "N",
    "wait ticks 1": "paused",
}


def test_a_refusal_names_the_argument_and_changes_nothing(play):
    game = play()
    before = game.look(MEADOW)
    for command, name in REFUSALS.items():
        assert name in game.json(command)["error"], command
        assert game.camera() == before, command
    game.set(three_d_camera="off")
    assert game.camera()["mode"] == "off"
    for command in ("set x=1", "spin 1", "project 1 1", "pick 1 1", "follow 0", "shake 1", "labels"):
        assert "three_d_camera" in game.json(f"camera {command}")["error"]


def test_a_bad_setting_is_named_and_changes_nothing(play):
    game = play(settings={"gui.three_d_projection": "custom"})
    game.look(MEADOW)
    before = game.camera(), game.project(MEADOW[0] + 2, MEADOW[1])
    for name, value, cause in [
        ("camera", "orbt", "'orbt' is not a valid value"),
        ("camera", "7", "'7' is not a valid value"),
        ("projection", "-1", "'-1' is not a valid value"),
        ("snap", "perhaps", "'perhaps' is not a valid value"),
        ("axes", '"1 1 1"', "five numbers"),
        ("axes", '"-3 1 2 1 1 1"', "five numbers"),
        ("axes", '"2 1 2 1 1"', "invertible"),
    ]:
        assert cause in " ".join(game.run(f"setting gui.three_d_{name} {value}", "wait ready"))
        assert (game.camera(), game.project(MEADOW[0] + 2, MEADOW[1])) == before
    game.set(three_d_axes='"-3 1 2 1 1"')
    assert game.project(MEADOW[0] + 2, MEADOW[1]) != before[1]


def test_a_bad_setting_in_the_configuration_is_named(play):
    game = play("Orbit", world=None)
    assert game.camera()["mode"] == "off"
    assert "'Orbit' for 'gui.three_d_camera'" in game.log()
    assert game.ui.captions()[0] == "Message"


def test_set_places_the_camera_and_clamps(play):
    game = play()
    camera = game.camera(x=HILLS_X, y=RIDGE_Y[0] + 3, yaw=-30, pitch=40, distance=12.5, fov=50)
    wanted = {"mode": "orbit", "projection": "perspective", "yaw": 330, "pitch": 40, "distance": 12.5, "fov": 50}
    assert camera == {**camera, **wanted, "target": [HILLS_X, RIDGE_Y[0] + 3, PLAIN + 2]}
    assert game.camera(z=9)["target"] == [HILLS_X, RIDGE_Y[0] + 3, 9]
    camera = game.camera(x=-50, y=1e9, pitch=200, distance=0)
    assert (camera["target"][:2], camera["pitch"], camera["distance"]) == ([1, 127], 85, 2)


def test_project_and_pick_follow_the_documented_geometry(play):
    game = play()
    game.look(MEADOW, yaw=200, pitch=35, distance=20)
    yaw, pitch = math.radians(200), math.radians(35)
    offset = (2.25, -1.5, 3 * LEVEL_TILES)
    toward_eye = (math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch))
    right = (-math.sin(yaw), math.cos(yaw), 0)
    up = (-math.sin(pitch) * math.cos(yaw), -math.sin(pitch) * math.sin(yaw), math.cos(pitch))
    near, x, y = (sum(a * b for a, b in zip(offset, axis, strict=True)) for axis in (toward_eye, right, up))
    scale = 300 / math.tan(math.radians(35 / 2)) / (20 - near)
    assert game.project(MEADOW[0] + 2.25, MEADOW[1] - 1.5, PLAIN + 3) == approx((400 + x * scale, 300 - y * scale))
    assert game.project(MEADOW[0] - 40, MEADOW[1] - 15) is None

    pick = game.pick((123, 456))
    assert pick["object"] is None
    assert game.project(*pick["ground"]) == approx((123.5, 456.5), abs=0.01)
    game.camera(pitch=5)
    assert game.pick((400, 0)) == {"ground": None, "object": None}


def test_spin_wait_and_stats(play):
    game = play()
    before = game.look(MEADOW)
    game.do("camera spin 5", "wait frames 5")
    assert turn(before["yaw"], game.camera()["yaw"]) > 0
    game.do("camera spin 0")
    stopped = game.camera()
    game.settle()
    assert game.camera() == stopped

    game.do("unpause")
    first, second = game.reports(["camera stats", "wait ticks 10", "camera stats"])
    assert second["tick"] >= first["tick"] + 10
    assert all(second[key] > 0 for key in ("lock_ms", "draw_ms", "draw_calls", "triangles", "chunks", "memory_mb"))


def test_waiting_for_ticks_ends_in_the_editor(play):
    game = play(world=None, arguments=["-e"], settings=NewMap().settings(), paused=False)
    assert "editor" in game.json("wait ticks 1")["error"]


def test_waiting_for_ticks_ends_when_a_game_script_pauses(play, tmp_path):
    install_script(tmp_path, "pausing", {})
    game = play(world=NewMap(), settings={"game_scripts.Pausing": ""}, home=tmp_path, paused=False)
    assert "game script" in game.json("wait ticks 100000")["error"]


line_ends = pytest.mark.parametrize(
    ("ending", "encoding"),
    [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\n\t", "utf-8")],
    ids=["lf", "crlf-and-bom", "cr", "indented"],
)


@line_ends
def test_each_line_of_standard_input_is_done_once(tmp_path, ending, encoding):
    lines = ["# Turn", "", "camera set yaw=x", "wait frames 1", "echo\tlast", "quit"]
    command = [BINARY, "--console", "-v", "sdl", *plain.SILENT, *plain.configure(tmp_path, {}, [])]
    result = subprocess.run(
        command,
        input=ending.join(lines).encode(encoding),
        env={**environment(tmp_path, ""), "SDL_VIDEODRIVER": "dummy"},
        stdout=subprocess.PIPE,
        timeout=COMMAND_TIMEOUT_S,
        check=True,
    )
    error = """{"error":"yaw must be a finite number, not 'x'"}"""
    assert result.stdout.decode().splitlines()[-9:] == ["", "done", "done", error, *["done"] * 2, "last", *["done"] * 2]


@line_ends
def test_a_script_runs_in_order_across_its_waits(play, tmp_path, ending, encoding):
    inner, outer = tmp_path / "inner.scr", tmp_path / "outer.scr"
    inner.write_bytes(ending.join(["wait frames 1", "camera set yaw=20", "camera", ""]).encode(encoding))
    lines = ["# Turn", "", "camera set yaw=10", "wait frames 2", "", "camera", f'exec "{inner}"', "camera set yaw=x"]
    outer.write_bytes(ending.join([*lines, "wait ready", "camera set yaw=30", "camera"]).encode(encoding))
    reports = [json.loads(line) for line in play().run(f'exec "{outer}"')]
    assert [report.get("yaw") for report in reports] == [10, 20, None, 30]


def test_the_in_game_console_takes_the_commands(play):
    game = play()
    game.player.key("grave")
    game.player.type("camera set yaw=123")
    game.player.key("Return")
    assert game.rest()["yaw"] == 123
