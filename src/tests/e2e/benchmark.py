"""Time the 3D view against a full 2D redraw of the same place, in the same run."""

import argparse
import json
import math
import platform
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import benchmark_costs as costs
from benchmark_chart import draw_chart
from game import Game, NewMap
from paths import CHARTS, TITLE_GAME
from samples import REAL_SAVES, busy_tile

SIZE = (1920, 1080)
GENERATED_SIZES = (1024, 4096)
NORMAL_ZOOM = 2
SPIN_DEGREES_PER_S = 10
WARM_UP_FRAMES = 20
SLOW_TIMEOUT_S = 1800
#: More tiles than any map has. The camera clamps a target to the map, which tells the map's size.
BEYOND_THE_MAP = 100_000

#: The mode, the video driver, and the blitter that the game chooses with it.
ORBIT = ("orbit", "sdl-opengl", "40bpp-anim")
TILTED = ("tilted", "sdl", "32bpp-sse2-anim" if platform.machine() == "x86_64" else "32bpp-anim")

#: Pitch and distance.
VIEWS = {"street": (20, 8), "town": (35, 45), "horizon": (10, 45)}
MAP_PITCH = 60
ALL_VIEWS = (*VIEWS, "map", "cab", "flight")
PAN_PX_PER_S = 100
#: A screen and a half a second, but on a small map slowly enough not to reach its far side.
FLIGHT_PX_PER_S, FLIGHT_PX_PER_TILE = 3000, 16

HEADINGS = ("View", "ms", "Frames/s", "Ratio to 2D", "p99/median", "Lock/2D", "Draw calls", "Triangles", "Resident MB")


@dataclass(frozen=True)
class Timing:
    """Medians, but for the 99th percentile of the time between frames."""

    frame_ms: float
    p99_ms: float
    lock_ms: float
    resident_mb: float
    frames_ms: Sequence[float]

    @staticmethod
    def of(frame_ms: Sequence[float], lock_ms: Sequence[float], resident_mb: float) -> "Timing":
        p99_ms = float(np.percentile(frame_ms, 99))
        return Timing(statistics.median(frame_ms), p99_ms, statistics.median(lock_ms), resident_mb, frame_ms)


def cells(view: str, timing: Timing, flat: Timing, stats: dict[str, float] | None = None) -> list[str]:
    """One row under HEADINGS. The 2D row has no stats."""
    return [
        view,
        f"{timing.frame_ms:.1f}",
        f"{1000 / timing.frame_ms:.0f}",
        f"{timing.frame_ms / flat.frame_ms:.2f}",
        f"{timing.p99_ms / timing.frame_ms:.2f}",
        f"{timing.lock_ms / flat.frame_ms:.2f}",
        *(f"{stats[name]:,.0f}" if stats else "-" for name in ("draw_calls", "triangles")),
        f"{timing.resident_mb:.0f}",
    ]


def print_row(row: Sequence[str]) -> None:
    widths = (max(len(heading), len("horizon")) for heading in HEADINGS)
    print("|", " | ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)), "|", flush=True)


def time_frames(game: Game, frames: int, pan_px_per_s: float = 0, warm_up: bool = True) -> Timing:
    if warm_up:
        game.json(f"camera bench {WARM_UP_FRAMES} {pan_px_per_s}", SLOW_TIMEOUT_S)
    times = game.json(f"camera bench {frames} {pan_px_per_s}", SLOW_TIMEOUT_S)
    return Timing.of(times["frame_ms"], times["lock_ms"], game.resident_mb())


def map_size(game: Game) -> tuple[float, float]:
    game.run(f"camera set x={BEYOND_THE_MAP} y={BEYOND_THE_MAP}")
    width, height, _ = game.camera()["target"]
    return width, height


def look(game: Game, place: Sequence[float], pitch: float, distance: float, yaw: float = 45) -> None:
    command = f"camera set x={place[0]} y={place[1]} yaw={yaw} pitch={pitch} distance={distance}"
    game.do("camera follow off", "camera spin 0", command, timeout_s=SLOW_TIMEOUT_S)


def time_turning(game: Game, frames: int) -> Timing:
    """The tilted camera cannot turn, and pans instead."""
    game.run(f"camera spin {SPIN_DEGREES_PER_S}")
    return time_frames(game, frames, PAN_PX_PER_S if game.camera()["mode"] == "tilted" else 0)


def time_view(game: Game, view: str, place: Sequence[float], frames: int) -> Timing | None:
    """None when the game has nothing to ride."""
    width, height = map_size(game)
    if view == "cab":
        moving = [vehicle for vehicle in game.json("camera vehicles")["vehicles"] if vehicle["speed"] > 0]
        if not moving or game.camera()["mode"] == "tilted":
            return None
        nearest = min(moving, key=lambda vehicle: (vehicle["kind"] != "train", math.dist(vehicle["at"][:2], place[:2])))
        game.do(f"camera follow {nearest['id']} cab", timeout_s=SLOW_TIMEOUT_S)
        return time_frames(game, frames)
    if view == "flight":
        # From inland of the west corner toward the east one, which no other view has seen from close by.
        look(game, (width * 7 / 8, height / 8), *VIEWS["town"])
        return time_frames(game, frames, min(FLIGHT_PX_PER_S, FLIGHT_PX_PER_TILE * width), warm_up=False)
    if view == "map":
        distance = math.hypot(width, height) / 2 / math.sin(math.radians(game.camera()["fov"]) / 2)
        look(game, (width / 2, height / 2), MAP_PITCH, distance)
    else:
        look(game, place, *VIEWS[view])
    return time_turning(game, frames)


def measure(game: Game, mode: str, views: Sequence[str], frames: int) -> dict[str, Timing]:
    """2D goes first, so that its memory is that of a game that has never drawn in 3D."""
    timings = {"2D": time_frames(game, frames)}
    print_row(cells("2D", timings["2D"], timings["2D"]))
    first_ms = json.loads(game.run(f"setting gui.three_d_camera {mode}", "camera bench 1")[-1])["frame_ms"][0]
    start = game.camera()
    if start["mode"] != mode:
        raise SystemExit(f"The 3D view did not start:\n{game.log()}")
    for view in views:
        if timing := time_view(game, view, start["target"], frames):
            timings[view] = timing
            print_row(cells(view, timing, timings["2D"], game.json("camera stats")))
    print(f"\n- First 3D frame: {first_ms:.0f} ms, or {first_ms / timings['2D'].frame_ms:.1f} redraws in 2D")
    look(game, start["target"], *VIEWS["town"])
    return timings


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="autotest.py bench", description=__doc__)
    parser.add_argument("saves", nargs="*", type=Path, metavar="SAVE", help="default: known saves and generated maps")
    parser.add_argument(
        "--generate", action="append", default=[], type=int, choices=[2**bits for bits in range(6, 13)], help="map size"
    )
    parser.add_argument("--view", action="append", choices=ALL_VIEWS, help="only this; may be repeated")
    parser.add_argument("--frames", type=int, default=200, help="frames to time in each view (default: %(default)s)")
    parser.add_argument("--tilted", action="store_true", help="time the tilted camera, under the plain sdl driver")
    parser.add_argument("--always-gl", action="store_true", help="draw with the GL shaders on software GL too")
    parser.add_argument("--fly", type=float, default=0, metavar="MINUTES", help="then fly about, and watch the memory")
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("--frames must be at least 1")
    for save in options.saves:
        if not save.is_file():
            parser.error(f"{save} is not a file")
    if not options.saves and not options.generate:
        options.saves, options.generate = REAL_SAVES or [TITLE_GAME], GENERATED_SIZES
    return options


def run(world: Path | NewMap, options: argparse.Namespace) -> None:
    name, tile = (world.stem, busy_tile(world)) if isinstance(world, Path) else (f"generated {world.size}²", None)
    print(f"\n{name}\n")
    print_row(HEADINGS)
    print_row(["--:"] * len(HEADINGS))
    mode, driver, blitter = TILTED if options.tilted else ORBIT
    settings = {"gui.refresh_rate": 1000, "gui.three_d_always_gl": options.always_gl}
    with Game(world, size=SIZE, paused=False, settings=settings, driver=driver, blitter=blitter) as game:
        game.do(f"zoomto {NORMAL_ZOOM}", *([f"scrollto instant {tile[0]} {tile[1]}"] if tile else []))
        timings = measure(game, mode, options.view or ALL_VIEWS, options.frames)
        chart = CHARTS / f"{name}-{mode}.png"
        draw_chart({view: timing.frames_ms for view, timing in timings.items()}, chart)
        print(f"- Frame times: {chart}")
        if not options.view:
            costs.report_picks(game)
            costs.report_windows(game, lambda: time_turning(game, options.frames).frame_ms)
            costs.report_load(game, mode)
        if options.fly:
            costs.report_flight(game, options.fly, FLIGHT_PX_PER_S)


def main() -> None:
    options = parse_arguments()
    for world in (*options.saves, *map(NewMap, options.generate)):
        run(world, options)


if __name__ == "__main__":
    main()
