"""When OpenGL falls short, the orbit camera loses detail, or the game says so once and goes on with the tilted one."""

import pytest

from home import STILL_PICTURE
from paths import TITLE_GAME
from picture import likeness
from playground import TOWN
from playing import Play

WARNING = "the tilted one is used"
WORLD = slice(80, 420)
SHADERS = {**STILL_PICTURE, "gui.three_d_always_gl": True}
SMALLEST_ATLAS = 4096 * 1024


@pytest.fixture(scope="module")
def tilted_picture(playground):
    with Play(playground, "tilted", STILL_PICTURE) as game:
        game.look(TOWN)
        return game.grab()[WORLD]


def assert_fell_back(game, cause, tilted_picture):
    game.until(lambda: game.camera()["mode"] == "tilted")
    assert game.ui.captions() == ["Message"]
    game.player.key("Delete", "ctrl+g", "ctrl+g")
    game.do("unpause", "wait ticks 2", "pause")
    assert game.look(TOWN)["mode"] == "tilted"
    assert likeness(tilted_picture, game.grab()[WORLD]) > 0.98
    (warning,) = (line for line in game.log().splitlines() if WARNING in line)
    assert cause in warning
    game.close()
    assert "three_d_camera = orbit" in (game.home / "openttd.cfg").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"driver": "sdl", "blitter": "32bpp-anim"}, "no OpenGL"),
        ({"driver": "", "blitter": "", "env": {"MESA_GL_VERSION_OVERRIDE": "2.1"}}, "could not be started"),
        ({"env": {"MESA_GL_VERSION_OVERRIDE": "3.2"}}, "3.3"),
        ({"env": {"MESA_GLSL_VERSION_OVERRIDE": "150", "MESA_GL_VERSION_OVERRIDE": "3.3"}}, "shader"),
        ({"blitter": "8bpp-optimized"}, "256 colours"),
    ],
    ids=["no-gl", "gl-2.1", "gl-3.2", "shader", "8bpp"],
)
def test_orbit_cannot_start(play, tmp_path, tilted_picture, options, cause):
    assert_fell_back(play(settings=STILL_PICTURE, home=tmp_path, **options), cause, tilted_picture)


@pytest.mark.parametrize(("error", "cause"), [("0x0502", "0x0502"), ("0x0505", "no memory")], ids=["error", "memory"])
def test_gl_fails_in_the_middle_of_a_game(play, tmp_path, gl_faults, tilted_picture, error, cause):
    trigger = tmp_path / "fail"
    game = play(settings=SHADERS, home=tmp_path, env={**gl_faults, "GL_FAULT_FILE": str(trigger), "GL_FAULT": error})
    assert game.look(TOWN)["mode"] == "orbit"
    trigger.touch()
    assert_fell_back(game, cause, tilted_picture)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"GL_FAULT_SIDE": "2048"}, "with 2048"), ({"GL_FAULT_TEXELS": str(SMALLEST_ATLAS - 1)}, "no memory")],
    ids=["side", "memory"],
)
def test_gl_has_no_room_for_the_smallest_atlas(play, tmp_path, gl_faults, tilted_picture, fault, cause):
    assert_fell_back(play(settings=SHADERS, home=tmp_path, env=gl_faults | fault), cause, tilted_picture)


def test_a_city_is_orbited_with_a_tiny_atlas(play, gl_faults):
    """OpenRCT2 15006."""
    roomy = play(world=TITLE_GAME, settings=SHADERS)
    tight = play(world=TITLE_GAME, settings=SHADERS, env={**gl_faults, "GL_FAULT_TEXELS": str(SMALLEST_ATLAS)})
    for yaw, distance in [(20, 40), (110, 40), (200, 40), (290, 40), (20, 120), (200, 400)]:
        for game in (roomy, tight):
            assert game.camera(yaw=yaw, pitch=25, distance=distance)["mode"] == "orbit"
        assert likeness(roomy.grab(), tight.grab()) > 0.7  # The town may lie flat, as distant land does.
    assert tight.json("camera stats")["memory_mb"] < roomy.json("camera stats")["memory_mb"]
    assert tight.ui.captions() == []
