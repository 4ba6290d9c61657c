"""The picture itself: against the 2D game, and between the back ends."""

from home import STILL_PICTURE
from paths import TITLE_GAME
from picture import changed_share, likeness
from samples import NEWGRFS, busy_tile
from yard import GORGE, LAKE, OBJECTS, STATIONS, TRAMWAY, build_yard

NORMAL_ZOOM = 2
GOALS = {"solids": 0.95, "snapped": 0.98, "in": 0.98, "out": 0.93, "tilted": 0.98}


def classic(start_game, save, **settings):
    """In 2D at the save's busy tile. The settings are those of the 3D view, without their prefix."""
    three_d = {f"gui.three_d_{name}": value for name, value in settings.items()}
    game = start_game(save, settings={**STILL_PICTURE, **three_d})
    tile = busy_tile(save)
    game.do(f"zoomto {NORMAL_ZOOM}", *([f"scrollto instant {tile[0]} {tile[1]}"] if tile else []))
    return game


def picture_with(game, **settings):
    game.do(*(f"setting gui.three_d_{name} {value}" for name, value in settings.items()))
    return game.grab()


def test_the_classic_view_is_like_2d(start_game, save):
    game = classic(start_game, save, projection="dimetric")
    flat = game.grab()
    solids = picture_with(game, camera="orbit")
    assert changed_share(flat, solids) > 0
    scores = {"solids": likeness(flat, solids), "snapped": likeness(flat, picture_with(game, snap="true"))}
    for name, zoom in (("in", NORMAL_ZOOM - 1), ("out", NORMAL_ZOOM + 1)):
        game.do("setting gui.three_d_camera off", f"zoomto {zoom}")
        scores[name] = likeness(game.grab(), picture_with(game, camera="orbit"))
    assert {name: score for name, score in scores.items() if score < GOALS[name]} == {}


def test_the_classic_view_of_the_yard_with_all_newgrfs_is_like_2d(start_game, tmp_path):
    settings = {**STILL_PICTURE, "gui.three_d_projection": "dimetric"}
    game = start_game(build_yard(tmp_path, NEWGRFS), settings=settings, newgrfs=NEWGRFS)
    for x, y in (STATIONS, OBJECTS, GORGE, TRAMWAY, LAKE):
        game.do("setting gui.three_d_camera off", f"zoomto {NORMAL_ZOOM}", f"scrollto instant {x + 4} {y + 4}")
        assert likeness(game.grab(), picture_with(game, camera="orbit")) >= 0.99, (x, y)  # Most of it is grass.


def test_tilted_without_perspective_is_like_2d(start_game, save):
    game = classic(start_game, save, perspective=0)
    flat = game.grab()
    game.do("setting gui.three_d_camera tilted")
    assert game.camera(pitch=30)["mode"] == "tilted"
    assert likeness(flat, game.grab()) >= GOALS["tilted"]


def test_tilted_is_like_the_shaders_with_billboards(start_game):
    game = classic(start_game, TITLE_GAME, objects="billboards", always_gl=True, perspective=100)
    pictures = []
    for mode in ("orbit", "tilted"):
        game.do(f"setting gui.three_d_camera {mode}")
        assert game.camera(yaw=45, pitch=25, distance=25)["mode"] == mode
        pictures.append(game.grab())
    assert likeness(*pictures) >= 0.9


def test_the_cpu_and_the_shaders_draw_the_same_solids(start_game):
    game = classic(start_game, TITLE_GAME, camera="orbit", quality="low")
    game.camera(yaw=200, pitch=25, distance=20)
    on_cpu = game.grab()
    game.run("setting gui.three_d_always_gl true", "camera spin 10", "wait frames 5")
    assert game.json("camera stats")["draw_calls"] > 1  # The CPU's picture takes one.
    game.do("camera spin 0")
    game.camera(yaw=200)
    assert likeness(on_cpu, game.grab()) >= 0.9


def test_higher_quality_adds_to_the_same_picture(start_game):
    game = classic(start_game, TITLE_GAME, camera="orbit", quality="low")
    game.camera(yaw=200, pitch=25, distance=20)
    low = game.grab()
    for quality in ("medium", "high"):
        picture = picture_with(game, quality=quality)
        assert changed_share(low, picture) > 0.1
        assert likeness(low, picture) > 0.6


def test_windows_and_the_pointer_leave_no_marks_on_the_tilted_picture(start_game):
    """It is drawn straight into the game's screen, under what the game has there and later puts back."""
    settings = {**STILL_PICTURE, "gui.three_d_camera": "tilted"}
    game = start_game(TITLE_GAME, settings=settings, driver="sdl", blitter="32bpp-anim")
    game.camera(pitch=20, distance=20)
    clean = game.grab()
    game.camera(pitch=40)
    game.player.move((900, 600))
    game.player.key("F4")
    game.camera(pitch=20)
    assert changed_share(clean, game.grab()) > 0.05
    game.player.key("Delete")
    game.player.park()
    assert changed_share(clean, game.grab()) == 0


def test_the_picture_is_never_stale(start_game):
    """After the world has run on and the options have changed, it is that of a view that starts afresh."""
    game = classic(start_game, TITLE_GAME, camera="orbit")
    view = {"yaw": 200, "pitch": 40, "distance": 20}
    view |= dict(zip("xyz", game.camera()["target"], strict=True))
    game.camera(**view)

    def fresh_picture():
        """Land that has been seen from nearer keeps its finer pictures, so both start from this view alone."""
        game.do("setting gui.three_d_camera off")
        game.do("setting gui.three_d_camera orbit")
        game.camera(**view)
        return game.grab()

    first = fresh_picture()
    game.do("unpause", "wait ticks 100", "pause")
    game.player.key("ctrl+2")  # Transparent trees.
    game.player.key("ctrl+3")  # Transparent houses.
    kept = game.grab()
    assert changed_share(first, kept) > 0.05
    assert changed_share(kept, fresh_picture()) < 0.001
