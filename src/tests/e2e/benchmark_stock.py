"""Time the game with the camera off against stock OpenTTD: redrawing the whole screen, and running the simulation."""

import argparse
import re
import resource
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import plain
from benchmark import NORMAL_ZOOM, SIZE
from builders import NO_LINK_GRAPHS, configure_builders
from paths import BINARY, STOCK_BINARY, TITLE_GAME
from samples import busy_tile

#: The engine's shortest average is of 64 frames, and each of them has to be a redraw.
REDRAW_SECONDS = 2
KEY_DELAY_MS = 2
TICKS = 20_000


def time_redraw(save: Path, program: Path, home: Path) -> float:
    """Stock has no `camera bench`, so Ctrl+R is hammered, and the engine's own `fps` is read from its console."""
    tile = busy_tile(save)
    script = [f"zoomto {NORMAL_ZOOM}", *([f"scrollto instant {tile[0]} {tile[1]}"] if tile else []), "script fps.log"]
    with plain.on_screen(program, home, save, "32bpp-anim", SIZE, {"gui.refresh_rate": 1000}, script) as display:
        # Text that is typed before the console has opened is lost.
        display.xdotool("key", "grave", "sleep", 2, "key", "--delay", 200, *"fps")
        repeats = REDRAW_SECONDS * 1000 // KEY_DELAY_MS
        display.xdotool(
            *f"keydown ctrl key --delay {KEY_DELAY_MS} --repeat {repeats} r keyup ctrl key Return".split(),
        )
        display.xdotool("key", "--delay", 200, *"script", "Return")  # Closes the log.
        log = home / "fps.log"
        plain.wait_for(lambda: "Drawing times" in log.read_text(), "the frame times")
    return float(re.findall(r"Drawing times: ([\d.]+)ms", log.read_text())[0])


def time_tick(program: Path, home: Path) -> float:
    """Processor time on the builders' map, with the start spread over the ticks."""
    arguments = configure_builders(home, NO_LINK_GRAPHS)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    plain.run_headless(program, home, arguments, TICKS)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000 / TICKS


def compare(name: str, time_ms: Callable[[Path, Path], float], rounds: int) -> None:
    """The two take turns, and the median of the pairs' ratios counts, since a machine's speed drifts."""
    times: dict[Path, list[float]] = {STOCK_BINARY: [], BINARY: []}
    for _ in range(rounds):
        for program, taken in times.items():
            with tempfile.TemporaryDirectory(prefix="openttd-3d-") as home:
                taken.append(time_ms(program, Path(home)))
    ratios = [ours / stock for stock, ours in zip(*times.values(), strict=True)]
    cells = (f"{statistics.median(row):.3f} ({min(row):.3f} to {max(row):.3f})" for row in (*times.values(), ratios))
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="autotest.py bench-stock", description=__doc__)
    parser.add_argument("save", nargs="?", type=Path, default=TITLE_GAME, help="to redraw; default: the title game")
    parser.add_argument("--rounds", type=int, default=15, help="default: %(default)s")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not options.save.is_file():
        parser.error(f"{options.save} is not a file")
    print("| What | Stock, ms | Camera off, ms | Ratio |\n|---|--:|--:|--:|")
    compare("Redraw", partial(time_redraw, options.save), options.rounds)
    compare("Tick", time_tick, options.rounds)


if __name__ == "__main__":
    main()
