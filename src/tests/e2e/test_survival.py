"""Rough treatment, mostly under sanitizers. A finding ends the game with a status that fails the test."""

import json
import random
import re
import resource
import shutil
from pathlib import Path

import pytest

import plain
from empty_newgrf import write_empty_newgrf
from game import START_TIMEOUT_S, NewMap
from home import STILL_PICTURE
from monkey import FIELDS, ODD_WORDS, rampage
from paths import ASAN_BINARY, TITLE_GAME, TSAN_BINARY
from picture import changed_share
from sanitizers import SANITIZER_ENV, findings

ORBIT = {"gui.three_d_camera": "orbit"}
ALWAYS_GL = {"gui.three_d_always_gl": True}
SMALL = (640, 480)
#: A few pixels on the edges of triangles depend on the order of drawing, and so on the order of building.
STRAY_SHARE = 0.0003


@pytest.fixture
def start_sanitised(start_game):
    games = []

    def start(world, settings, env=None, size=SMALL, **options):
        env = {**SANITIZER_ENV, **(env or {})}
        games.append(start_game(world, settings=settings, program=ASAN_BINARY, env=env, size=size, **options))
        return games[-1]

    yield start
    assert [line for game in games for line in findings(game.log())] == []


@pytest.mark.parametrize(("program", "seconds"), [(ASAN_BINARY, 60), (TSAN_BINARY, 20)], ids=["asan", "tsan"])
def test_the_monkey_finds_no_fault(program, seconds):
    assert rampage(program, seed=1, seconds=seconds) > 0


@pytest.mark.parametrize("camera", ["orbit", "tilted", "off"])
def test_every_command_answers_or_refuses_odd_arguments(start_sanitised, playground, camera):
    game = start_sanitised(playground, {"gui.three_d_camera": camera}, size=(320, 240))
    usages = re.findall(r"Usage: '((?:camera|wait) [a-z_]+)(.*)'", "\n".join(game.run("help camera", "help wait")))
    assert len(usages) >= 20
    chance = random.Random(1)
    # Lines run one after another, so counts that would make a command take long are left out.
    words = [word for word in ODD_WORDS if word not in ("90", "4096", "65535", "0x10")]
    commands = [f"camera set {field}={word}" for field in FIELDS for word in ODD_WORDS]
    for name, parameters in usages:
        counts = [len(parameters.split())] * 4 + list(range(7))
        if name != "camera shapes":  # It takes any word as the name of files to write.
            commands += [" ".join([name, *chance.choices(words, k=count)]) for count in counts * 3]
    chance.shuffle(commands)
    lines = game.run(*(line for command in commands for line in (command, "camera")))
    reports = [json.loads(line) for line in lines]
    cameras = [report for report in reports if "mode" in report]
    assert len(cameras) == len(commands)
    assert all(report["mode"] == camera and 5 <= report["pitch"] <= 85 for report in cameras)
    assert all(None not in (*report["target"], report["yaw"], report["distance"]) for report in cameras)
    assert sum("error" in report for report in reports) > len(commands) / 3


def test_loading_two_saves_in_turn_and_then_a_new_game(start_sanitised):
    """OpenTTD 8825."""
    game = start_sanitised(NewMap(), ORBIT | ALWAYS_GL, paused=False)
    shutil.copyfile(TITLE_GAME, game.home / "save/title.sav")
    game.run("save small")
    for command in ["load title.sav", "load small.sav"] * 10 + ["newgame 2"]:
        assert not any("cannot be found" in line for line in game.run(command, "camera", "wait frames 2"))
    game.do()
    assert game.json("camera stats")["triangles"] > 0


def test_quitting_during_a_newgrf_scan(start_sanitised):
    """OpenTTD 8833. The scan would read 100 GB, so it is still under way when the signal comes."""
    game = start_sanitised(NewMap(), ORBIT | ALWAYS_GL | {"gui.autosave_on_exit": True})  # So it does not ask.
    for number in range(5000):
        write_empty_newgrf(game.home / f"newgrf/{number}.grf", padding_bytes=20_000_000)
    game.run("debug_level grf=1", "rescan_newgrf")
    plain.wait_for(lambda: "Scanning for NewGRFs" in game.log(), "the scan to start")
    game.process.terminate()
    assert game.process.wait(START_TIMEOUT_S) == 0


def test_the_far_corner_of_the_largest_map_on_a_4k_screen(start_sanitised):
    """OpenTTD 6566. The map is bare, since that is many times quicker to generate."""
    bare = {
        "difficulty.number_towns": 4,
        "difficulty.industry_density": 0,
        "game_creation.custom_town_number": 1,
        "game_creation.tree_placer": 0,
        "game_creation.amount_of_rivers": 0,
        "game_creation.land_generator": 0,
    }
    game = start_sanitised(NewMap(4096), bare, size=(3840, 2160))
    for camera, always_gl in [("orbit", "false"), ("orbit", "true"), ("tilted", "false")]:
        game.run(f"setting gui.three_d_camera {camera}", f"setting gui.three_d_always_gl {always_gl}")
        for distance in (2, 1e6):
            game.run(f"camera set x=4096 y=4096 yaw=45 pitch=0 distance={distance}", "wait frames 2")
            assert game.camera()["mode"] == camera
            assert game.pick((1920, 1070))["ground"] is not None


@pytest.mark.parametrize("camera", ["orbit", "tilted"])
def test_refused_allocations_never_end_the_game(start_sanitised, tmp_path, camera):
    odds = tmp_path / "odds"
    game = start_sanitised(NewMap(), {}, env={"THREE_D_SCARCE_MEMORY": str(odds)}, paused=False)
    shutil.copyfile(TITLE_GAME, game.home / "save/title.sav")
    game.do("load title.sav")
    for one_in in (1, 2, 3, 5, 10, 30, 100):
        odds.write_text(str(one_in))
        game.run("setting gui.three_d_camera off", f"setting gui.three_d_camera {camera}", "wait frames 6")
        game.run("camera pick 320 240", "camera set distance=300", "wait frames 3", "camera set distance=8")
    odds.unlink()
    game.do("setting gui.three_d_camera off", f"setting gui.three_d_camera {camera}", "camera set distance=8")
    assert game.camera()["mode"] == camera
    assert game.json("camera stats")["triangles"] > 0


def leave(game, megabytes):
    used = int(Path(f"/proc/{game.process.pid}/statm").read_text().split()[0]) * resource.getpagesize()
    resource.prlimit(game.process.pid, resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))


def test_3d_gives_way_when_the_system_has_little_memory_left(start_game):
    game = start_game(TITLE_GAME, size=SMALL)
    leave(game, 24)
    game.do("setting gui.three_d_camera orbit")
    assert game.camera()["mode"] == "off"
    assert game.log().count("not enough memory") == 1

    leave(game, 4000)
    game.player.key("ctrl+g")
    game.do()
    assert game.camera()["mode"] == "orbit"

    leave(game, 100)
    game.until(lambda: game.camera()["mode"] == "off")
    assert game.log().count("not enough memory") == 2


@pytest.mark.parametrize(
    "greedy", ["setting gui.three_d_render_scale 200", "screenshot normal size 16384 600"], ids=["array", "vector"]
)
def test_3d_gives_way_when_the_memory_goes_all_at_once(start_game, greedy):
    # With one arena, glibc has no address space set aside for other threads to fall back on.
    game = start_game(NewMap(), settings=ORBIT, size=(1920, 1080), env={"MALLOC_ARENA_MAX": "1"})
    leave(game, 12)
    game.do(greedy)
    game.until(lambda: game.camera()["mode"] == "off")
    assert game.log().count("not enough memory") == 1
    game.do("unpause", "wait ticks 5", "save kept")
    assert (game.home / "save/kept.sav").stat().st_size > 0


def test_changed_zoom_limits_give_the_picture_of_a_fresh_start(start_game, tmp_path):
    """OpenTTD 8977 and 11618."""
    settings = ORBIT | STILL_PICTURE | {"gui.newgrf_developer_tools": True}

    def picture(game):
        game.camera(x=32, y=35, yaw=70, pitch=50, distance=8)  # No water, which a reload moves on by a step.
        return game.grab()

    game = start_game(NewMap(), settings=settings, size=SMALL)
    for zoom_min, sprite_zoom_min in [(2, 2), (1, 0), (0, 1)]:
        limits = {"gui.zoom_min": zoom_min, "gui.sprite_zoom_min": sprite_zoom_min}
        with start_game(NewMap(), settings=settings | limits, size=SMALL) as fresh:
            expected = picture(fresh)
        game.do(*(f"setting {name} {value}" for name, value in limits.items()))
        assert changed_share(expected, picture(game)) < STRAY_SHARE
        game.do("reload_newgrfs")
        assert changed_share(expected, picture(game)) < STRAY_SHARE


def on_window(game, *action):
    game.display.xdotool("search", "--name", "OpenTTD", *action)


def test_the_picture_comes_back_from_full_screen_and_from_hiding(start_game):
    """OpenTTD 8775."""
    game = start_game(NewMap(), settings=ORBIT | STILL_PICTURE, size=SMALL)
    game.camera(x=32, y=32, yaw=70, pitch=35, distance=12)
    before = game.grab()
    for _ in range(10):
        game.player.key("alt+Return")
        game.display.focus_game()
    on_window(game, "windowsize", *SMALL)  # With no window manager, nothing else gives the old size back.
    game.until(lambda: changed_share(before, game.grab()) < STRAY_SHARE)
    camera = game.camera()

    game.player.move((300, 300))
    with game.player.pressing():
        game.player.move((340, 300))
        on_window(game, "windowunmap", "--sync")
        game.settle()
    on_window(game, "windowmap", "--sync")
    game.display.focus_game()
    game.settle()
    let_go = game.camera()
    game.player.move((400, 350))
    game.player.move((450, 380))
    assert game.camera() == let_go != camera

    x, y, z = camera["target"]
    game.camera(x=x, y=y, z=z, **{name: camera[name] for name in ("yaw", "pitch", "distance")})
    game.player.park()
    assert changed_share(before, game.grab()) < STRAY_SHARE
