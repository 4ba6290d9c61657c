"""The game keeps a configuration of its own, and shares everything else with the player's OpenTTD."""

import os
import shutil
from pathlib import Path

import pytest

import plain
from empty_newgrf import write_empty_newgrf
from game import NewMap
from paths import BINARY, STOCK_BINARY, TITLE_GAME

OWN = ".config/openttd-3d"
LAUNCHER = {"OPENTTD_3D_LAUNCHER": "1"}
SMALL = (640, 480)

STOCK_FILES = {
    "openttd.cfg": """[version]
ini_version = 7
[gui]
autosave_on_exit = true
newgrf_developer_tools = true
window_snap_radius = 17
[game_creation]
map_x = 6
map_y = 6
[newgrf]
empty.grf =
[preset-Mine]
empty.grf =
""",
    "private.cfg": "[network]\nclient_name = Somebody\nparticipate_survey = no\n",
    "hotkeys.cfg": "[maintoolbar]\nfastforward = CTRL+J\n",
}

#: Where a player's OpenTTD has its configuration and its data, and the variables that say so.
LAYOUTS = {
    "classic": (".openttd", ".openttd", {}),
    "xdg": (".config/openttd", ".local/share/openttd", {}),
    "moved": ("my config/openttd", "my data/openttd", {"XDG_CONFIG_HOME": "my config", "XDG_DATA_HOME": "my data"}),
}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def furnish(config, data):
    """Fill the folders as a player of stock OpenTTD would have."""
    for folder in (config, data / "save/autosave", data / "baseset"):
        folder.mkdir(parents=True, exist_ok=True)
    for name, text in STOCK_FILES.items():
        (config / name).write_text(text)
    for name in ("mine.sav", "autosave/exit.sav", "autosave/autosave0.sav"):
        shutil.copyfile(TITLE_GAME, data / "save" / name)
    write_empty_newgrf(data / "newgrf/empty.grf")
    music = (BINARY.parent / "baseset/no_music.obm").read_text()
    (data / "baseset/mine.obm").write_text(music.replace("NoMusic", "MyMusic").replace("NULL", "MINE"))


@pytest.fixture
def start_at_home(start_game, tmp_path):
    return lambda world=None, **options: start_game(world, home=tmp_path, configure=False, size=SMALL, **options)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_takes_over_the_players_things_and_changes_none(start_at_home, tmp_path, layout):
    config, data, variables = LAYOUTS[layout]
    furnish(tmp_path / config, tmp_path / data)
    before = contents(tmp_path)

    env = {**LAUNCHER, **{name: str(tmp_path / folder) for name, folder in variables.items()}}
    game = start_at_home(NewMap(), env=env, arguments=["-M", "MyMusic"])
    assert game.camera()["mode"] == "orbit"
    assert "'17'" in game.run("setting gui.window_snap_radius")[0]
    assert "empty.grf" in "".join(game.run("newgrf_profile list"))
    assert Path(game.run("pwd")[0]) == tmp_path / data / "save"  # The Load window's folder too.
    assert "mine" in "".join(game.run("list_saves"))
    game.run("setting gui.window_snap_radius 5")
    game.close()

    after = contents(tmp_path)
    assert {name: after[name] for name in before} == before
    own = tmp_path / variables.get("XDG_CONFIG_HOME", ".config") / "openttd-3d"
    autosaves = tmp_path / data / "save/autosave-3d"
    assert {(tmp_path / name).parent for name in after.keys() - before.keys()} == {own, autosaves}
    assert "[preset-Mine]" in (own / "openttd.cfg").read_text()
    assert "window_snap_radius = 5" in (own / "openttd.cfg").read_text()
    assert "fastforward = CTRL+J" in (own / "hotkeys.cfg").read_text()
    assert "client_name = Somebody" in (own / "private.cfg").read_text()


def test_only_the_first_start_copies(tmp_path):
    plain.run_headless(BINARY, tmp_path, [])
    furnish(tmp_path / ".openttd", tmp_path / ".openttd")
    plain.run_headless(BINARY, tmp_path, [])
    assert "preset-Mine" not in (tmp_path / OWN / "openttd.cfg").read_text()


@pytest.mark.parametrize("arguments", [["-c", "./openttd.cfg"], ["-X"]], ids=["c", "X"])
def test_c_and_x_leave_the_same_files_as_in_stock(tmp_path, arguments):
    listings = []
    for program in (STOCK_BINARY, BINARY):
        home = tmp_path / program.name
        # With -X the system's base sets are not found.
        shutil.copytree(
            "/usr/share/games/openttd/baseset/opengfx", home / ".local/share/openttd/content_download/baseset"
        )
        plain.run_headless(program, home, arguments)
        listings.append({path.relative_to(home) for path in home.rglob("*")})
    assert listings[0] == listings[1]


def test_the_launcher_chooses_orbit_once_and_then_the_players_choice_holds(start_at_home):
    for env, mode, choice in [
        ({}, "off", "off"),
        (LAUNCHER, "orbit", "off"),
        (LAUNCHER, "off", "tilted"),
        (LAUNCHER, "tilted", "tilted"),
    ]:
        game = start_at_home(env=env)
        assert game.camera()["mode"] == mode
        game.run(f"setting gui.three_d_camera {choice}")
        game.close()


def test_after_dying_while_starting_3d_it_starts_in_2d_once_and_says_so(start_at_home, tmp_path):
    trap = tmp_path / "trap.scr"
    os.mkfifo(trap)
    game = start_at_home()
    # One write, so one frame: the game hangs on the pipe with OpenGL set up and nothing drawn yet.
    game.run(f"setting gui.three_d_camera orbit\nsaveconfig\nexec {trap}")
    with trap.open("w"):
        game.kill()

    game = start_at_home()
    assert game.camera()["mode"] == "off"
    assert "died while starting the 3D view" in game.log()
    game.player.key("ctrl+g")
    game.grab()
    assert game.camera()["mode"] == "orbit"
    game.kill()

    assert start_at_home().camera()["mode"] == "orbit"  # Dying later on is no reason to give up 3D.
