"""Screenshots show the 3D view, whatever their kind and size and whichever blitter is in use."""

import math
import platform

import numpy as np
import pytest
from PIL import Image

from game import NewMap
from home import STILL_PICTURE
from picture import changed_share, likeness
from playground import SETTINGS, TOWN

SIZE = (640, 480)
WORLD = np.s_[80:440, :]  # Clear of the toolbars and the compass.
TILE_WIDTH, BAND_ROWS = 2048, 512

#: The GL shaders, the CPU's picture shown through GL, and then the tilted mode under each blitter.
SETUPS = [
    ("shaders", "sdl-opengl", "40bpp-anim"),
    ("orbit", "sdl-opengl", "40bpp-anim"),
    ("orbit", "sdl-opengl", "32bpp-anim"),
    ("orbit", "sdl-opengl", "32bpp-optimized"),
    ("tilted", "sdl-opengl", "40bpp-anim"),
    ("tilted", "sdl-opengl", "8bpp-optimized"),
    *(("tilted", "sdl", f"8bpp-{name}") for name in ("simple", "optimized")),
    *(("tilted", "sdl", f"32bpp-{name}") for name in ("simple", "optimized", "anim")),
]
if platform.machine() == "x86_64":
    SETUPS += [("tilted", "sdl", f"32bpp-{name}") for name in ("sse2", "ssse3", "sse4", "sse2-anim", "sse4-anim")]


def start(play, mode="orbit", size=SIZE, **options):
    settings = {**STILL_PICTURE, "gui.three_d_always_gl": mode == "shaders"}
    game = play(mode.replace("shaders", "orbit"), settings, size=size, **options)
    game.look(TOWN, distance=16)
    return game


def read(path, size=None):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB").resize(size or image.size, Image.BOX))


def shoot(game, arguments, size=None):
    game.do(f"screenshot {arguments} shot")
    game.player.key("Delete")  # The message that it was saved.
    return read(game.home / "screenshot/shot.png", size)


@pytest.mark.parametrize(("mode", "driver", "blitter"), SETUPS)
def test_each_kind_shows_what_is_on_screen(play, mode, driver, blitter):
    game = start(play, mode, driver=driver, blitter=blitter)
    assert game.camera()["mode"] == mode.replace("shaders", "orbit")
    screen = game.grab()
    assert screen[WORLD].std(axis=(0, 1)).min() > 20
    assert likeness(screen, shoot(game, "viewport")) > 0.98
    assert likeness(screen[WORLD], shoot(game, "normal")[WORLD]) > 0.98
    assert changed_share(screen, game.grab()) < 0.01
    assert likeness(screen[WORLD], shoot(game, "big size 1280 960", SIZE)[WORLD]) > 0.85
    assert likeness(screen, game.grab()) > 0.98  # The land keeps the finer pictures that it got for that one.


@pytest.mark.parametrize(("mode", "driver", "blitter"), SETUPS)
def test_the_kinds_that_show_the_map_hold_all_of_it(play, mode, driver, blitter):
    game = start(play, mode, world=NewMap(64), driver=driver, blitter=blitter, size=(640, 240))
    red, green, blue = shoot(game, "giant", SIZE).astype(int).transpose(2, 0, 1)
    land = (green > blue + 20) & (green > red)
    assert land.mean() > 0.05
    assert not any(edge.any() for edge in (land[0], land[-1], land[:, 0], land[:, -1]))
    for kind in ("minimap", "heightmap"):
        assert shoot(game, kind).std(axis=(0, 1)).min() > 5


def test_the_keys_take_screenshots_too(play):
    game = start(play)
    screen = game.grab()
    for chord, scale in (("ctrl+s", 1), ("ctrl+p", 4)):
        game.player.key(chord, "Delete")
        (path,) = game.home.glob("screenshot/*.png")
        assert read(path).shape[:2] == (SIZE[1] * scale, SIZE[0] * scale)
        assert likeness(screen[WORLD], read(path, SIZE)[WORLD]) > 0.85
        path.unlink()


@pytest.mark.parametrize("mode", ["shaders", "tilted"])
def test_a_picture_of_many_tiles_has_no_seams(play, mode):
    game = start(play, mode)
    width, height = TILE_WIDTH + 200, BAND_ROWS + 100
    picture = shoot(game, f"normal size {width} {height}")
    # The same rays with a margin all round, so that the tiles meet in other places.
    left, top = (16384 - width) // 2, 100
    game.camera(fov=2 * math.degrees(math.atan(math.tan(math.radians(35 / 2)) * (height + 2 * top) / height)))
    other = shoot(game, f"normal size 16384 {height + 2 * top}")[top:-top, left:-left]
    for seam in (np.s_[:, TILE_WIDTH - 1 : TILE_WIDTH + 1], np.s_[BAND_ROWS - 1 : BAND_ROWS + 1]):
        assert changed_share(picture[seam], other[seam], tolerance=24) < 0.03


def test_a_giant_picture_wider_than_a_texture_has_all_of_a_mast_on_the_far_peak(play, gl_faults, tmp_path):
    """OpenRCT2 4927."""
    x, y = np.indices((128, 128))
    Image.fromarray(np.clip(24 - x - y, 1, 16).astype(np.uint8)).save(tmp_path / "peak.png")
    settings = {**SETTINGS, **STILL_PICTURE, "gui.three_d_always_gl": True, "gui.three_d_projection": "dimetric"}
    world, env = NewMap(128, heightmap=tmp_path / "peak.png"), {**gl_faults, "GL_FAULT_SIDE": "4096"}
    game = play(world=world, settings=settings, size=(1000, 400), env=env, arguments=["-e"])
    game.player.key("F5")
    game.ui.press("Found town in random location")  # An object has to belong to one.
    game.player.key("Delete")
    game.look((1.5, 1.5), yaw=45, pitch=30)
    bare = shoot(game, "giant")
    game.player.key("F4", "o")
    left, top, _, _ = game.ui.buttons("Select class of the object")[0]["rect"]
    game.player.click((left + 20, top + 21))  # Transmitters.
    game.click_on((1.5, 1.5))
    game.player.key("Delete")
    assert game.tile((1, 1))["kind"] == "object"
    picture = shoot(game, "giant")
    assert picture.shape[1] > 4096
    rows = np.flatnonzero((picture != bare)[: len(picture) // 8].any(axis=(1, 2)))  # Clear of the growing town.
    assert rows[0] > 0
    assert len(rows) == rows[-1] + 1 - rows[0] > 40


def test_too_large_a_size_is_refused(play):
    game = start(play)
    for size in ("16385 100", "100 4000000000"):
        assert "at most 16384" in " ".join(game.run(f"screenshot normal size {size} shot"))
    assert not list(game.home.glob("screenshot/*"))
