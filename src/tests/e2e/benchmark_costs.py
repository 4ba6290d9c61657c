"""What the benchmark measures besides frames: picks, windows, the load on the game and the machine, and memory."""

import math
import time
from collections.abc import Callable

import numpy as np

from game import Game

PICKS = 5000
WINDOWS = 4
SAMPLE_S = 2
#: After a pause, vehicles glide to where the game has them.
GLIDE_S = 3
ORDINARY_REFRESH_RATE = 60
#: A flight turns by this much a second, which takes it over new land for a long time.
FLIGHT_TURN_DEGREES = 2.5


def report_picks(game: Game) -> None:
    times = game.json(f"camera bench_pick {PICKS}")["pick_us"]
    print(f"- A pick: {np.median(times):.1f} µs, and {np.percentile(times, 99):.1f} µs at the 99th percentile")


def report_windows(game: Game, time_frame: Callable[[], float]) -> None:
    """Opens the windows by clicking vehicles, as a player does."""
    start = game.camera()
    back = "camera set x={} y={} z={} ".format(*start["target"]) + f"yaw=45 pitch=35 distance={start['distance']}"
    before_ms = time_frame()
    game.do("camera spin 0", "pause")
    opened, windows_before = 0, len(game.json("camera windows")["windows"])
    vehicles = [vehicle for vehicle in game.json("camera vehicles")["vehicles"] if not vehicle["hidden"]]
    for vehicle in sorted(vehicles, key=lambda vehicle: math.dist(vehicle["at"][:2], start["target"][:2])):
        x, y, z = vehicle["at"]
        game.camera(x=x, y=y, z=z, pitch=85, distance=6)
        if opened < WINDOWS and (game.pick(game.centre)["object"] or {}).get("kind") == "vehicle":
            game.player.click(game.centre)
            opened = len(game.json("camera windows")["windows"]) - windows_before
        if opened == WINDOWS:
            break
    game.player.park()
    game.do(back, "unpause")
    if opened:
        print(f"- {opened} vehicle windows: {time_frame() / before_ms - 1:+.0%} on the frame time")
        game.player.key("Delete")
    game.do("camera spin 0", back)


def _sample(game: Game) -> tuple[float, float]:
    """Ticks a second, and the share of a core."""

    def read() -> tuple[float, float, float]:
        return game.json("camera stats")["tick"], game.cpu_s(), time.monotonic()

    game.do()
    before = read()
    time.sleep(SAMPLE_S)
    ticks, cpu_s, elapsed_s = np.subtract(read(), before)
    return ticks / elapsed_s, cpu_s / elapsed_s


def report_load(game: Game, mode: str) -> None:
    """Beside the 2D game as it is played: at the usual refresh rate, redrawing only what changes."""
    game.do(f"setting gui.refresh_rate {ORDINARY_REFRESH_RATE}")
    for name in ("off", mode):
        game.do(f"setting gui.three_d_camera {name}")
        ticks, running = _sample(game)
        with game.player.holding("Tab"):
            fast_ticks, _ = _sample(game)
        game.do("pause")
        time.sleep(GLIDE_S)
        _, paused = _sample(game)
        game.do("unpause")
        print(
            f"- Camera {name}, still: {ticks:.1f} ticks/s, {fast_ticks:.0f} in fast forward;"
            f" {running:.0%} of a core, {paused:.0%} paused"
        )


def report_flight(game: Game, minutes: float, px_per_s: float) -> None:
    game.run(f"camera spin {FLIGHT_TURN_DEGREES}")
    start_s, resident_mb = time.monotonic(), []
    while (elapsed_s := time.monotonic() - start_s) < 60 * minutes:
        # Changing the speed changes the circle's size.
        game.json(f"camera bench 100 {px_per_s * (0.6 + 0.4 * np.cos(elapsed_s / 37))}")
        resident_mb.append(game.resident_mb())
    fifths = " ".join(f"{max(part):.0f}" for part in np.array_split(resident_mb, 5) if part.size)
    print(f"- Peak resident MB in each fifth of {minutes:g} minutes' flight: {fifths}")
