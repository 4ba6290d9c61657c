"""Time the 3D view against a full 2D redraw of the same place, in the same run."""

import argparse
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game import Game, NewMap
from paths import TITLE_GAME
from samples import REAL_SAVES, busy_tile

SIZE = (1920, 1080)
GENERATED_SIZES = (1024, 4096)
NORMAL_ZOOM = 2
SPIN_DEGREES_PER_S = 10
WARM_UP_FRAMES = 20
SLOW_TIMEOUT_S = 1800
#: More tiles than any map has. The camera clamps a target to the map, which tells the map's size.
BEYOND_THE_MAP = 100_000

#: Pitch and distance. With no distance, the view holds the whole map.
VIEWS: dict[str, tuple[float, float | None]] = {
    "street": (20, 8),
    "town": (35, 45),
    "horizon": (10, 45),
    "map": (60, None),
}

HEADINGS = ("View", "ms", "Frames/s", "Ratio to 2D", "p99/median", "Lock/2D", "Draw calls", "Triangles", "Resident MB")


@dataclass(frozen=True)
class Timing:
    """Medians, but for the 99th percentile of the time between frames."""

    frame_ms: float
    p99_ms: float
    lock_ms: float
    resident_mb: float

    @staticmethod
    def of(frame_ms: Sequence[float], lock_ms: Sequence[float], resident_mb: float) -> "Timing":
        p99_ms = float(np.percentile(frame_ms, 99))
        return Timing(statistics.median(frame_ms), p99_ms, statistics.median(lock_ms), resident_mb)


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


def time_frames(game: Game, frames: int) -> Timing:
    game.json(f"camera bench {WARM_UP_FRAMES}", SLOW_TIMEOUT_S)
    times = game.json(f"camera bench {frames}", SLOW_TIMEOUT_S)
    return Timing.of(times["frame_ms"], times["lock_ms"], game.resident_mb())


def whole_map(game: Game) -> tuple[float, float, float]:
    """The middle of the map, and a distance from which all of it is in view at any yaw."""
    game.run(f"camera set x={BEYOND_THE_MAP} y={BEYOND_THE_MAP}")
    camera = game.camera()
    width, height, _ = camera["target"]
    return width / 2, height / 2, math.hypot(width, height) / 2 / math.sin(math.radians(camera["fov"]) / 2)


def measure(game: Game, tile: tuple[int, int] | None, views: Sequence[str], frames: int) -> Iterator[list[str]]:
    """2D goes first, so that its memory is that of a game that has never drawn in 3D."""
    game.do("setting gui.three_d_camera off", f"zoomto {NORMAL_ZOOM}")
    if tile:
        game.do(f"scrollto instant {tile[0]} {tile[1]}")
    flat = time_frames(game, frames)
    yield cells("2D", flat, flat)

    game.do("setting gui.three_d_camera orbit", timeout_s=SLOW_TIMEOUT_S)
    camera = game.camera()
    if camera["mode"] != "orbit":
        raise SystemExit(f"The 3D view did not start:\n{game.log()}")
    for view in views:
        pitch, distance = VIEWS[view]
        x, y, distance = whole_map(game) if distance is None else (*camera["target"][:2], distance)
        game.do(
            f"camera set x={x} y={y} yaw=45 pitch={pitch} distance={distance}",
            f"camera spin {SPIN_DEGREES_PER_S}",
            timeout_s=SLOW_TIMEOUT_S,
        )
        yield cells(view, time_frames(game, frames), flat, game.json("camera stats"))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="autotest.py bench", description=__doc__)
    parser.add_argument("saves", nargs="*", type=Path, metavar="SAVE", help="default: known saves and generated maps")
    parser.add_argument(
        "--generate", action="append", default=[], type=int, choices=[2**bits for bits in range(6, 13)], help="map size"
    )
    parser.add_argument("--view", action="append", choices=VIEWS, help="may be repeated; default: all")
    parser.add_argument("--frames", type=int, default=200, help="frames to time in each view (default: %(default)s)")
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("--frames must be at least 1")
    for save in options.saves:
        if not save.is_file():
            parser.error(f"{save} is not a file")
    if not options.saves and not options.generate:
        options.saves, options.generate = REAL_SAVES or [TITLE_GAME], GENERATED_SIZES
    return options


def main() -> None:
    options = parse_arguments()
    for world in (*options.saves, *map(NewMap, options.generate)):
        name, tile = (world.stem, busy_tile(world)) if isinstance(world, Path) else (f"generated {world.size}²", None)
        print(f"\n{name}\n")
        print_row(HEADINGS)
        print_row(["--:"] * len(HEADINGS))
        with Game(world, size=SIZE, paused=False, settings={"gui.refresh_rate": 1000}) as game:
            for row in measure(game, tile, options.view or list(VIEWS), options.frames):
                print_row(row)


if __name__ == "__main__":
    main()
