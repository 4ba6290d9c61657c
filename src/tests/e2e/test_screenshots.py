"""Screenshots show the 3D view, whatever their kind and size and whichever blitter is in use."""

import math
import platform

import numpy as np
import pytest
from PIL import Image

from game import NewMap
from home import STILL_PICTURE
from picture import changed_share, likeness
from playground import TOWN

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


def start(play, mode="orbit", **options):
    settings = {**STILL_PICTURE, "gui.three_d_always_gl": mode == "shaders"}
    game = play(mode.replace("shaders", "orbit"), settings, size=SIZE, **options)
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
    assert likeness(screen[WORLD], shoot(game, "big size 1280 960", SIZE)[WORLD]) > 0.85
    assert changed_share(screen, game.grab()) < 0.01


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


def test_a_giant_screenshot_holds_the_whole_map(play):
    picture = shoot(start(play, world=NewMap(64)), "giant", SIZE)
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    land = (green > blue + 20) & (green > red)
    assert land.mean() > 0.05
    assert not any(edge.any() for edge in (land[0], land[-1], land[:, 0], land[:, -1]))


def test_too_large_a_size_is_refused(play):
    game = start(play)
    for size in ("16385 100", "100 4000000000"):
        assert "at most 16384" in " ".join(game.run(f"screenshot normal size {size} shot"))
    assert not list(game.home.glob("screenshot/*"))
