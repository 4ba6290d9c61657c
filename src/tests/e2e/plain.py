"""Running a game without `--console`, so that stock OpenTTD and ours can be treated exactly alike."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from console import GameError
from display import Display
from home import Settings, environment, write_config

TIMEOUT_S = 300
SILENT = ("-s", "null", "-m", "null")


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT_S
    while not condition():
        if time.monotonic() > deadline:
            raise GameError(f"waited in vain for {what}")
        time.sleep(0.05)


def configure(home: Path, settings: Settings, script: Sequence[str], newgrfs: Sequence[Path] = ()) -> list[str]:
    """The arguments for a game that lives in `home`, and runs `script` when it has a map."""
    config = write_config(home, settings, newgrfs, paused=False)
    (home / "scripts/game_start.scr").write_text("".join(f"{line}\n" for line in script))
    return ["-c", str(config)]


def load(home: Path, save: Path) -> list[str]:
    """The arguments that open a save, whatever its suffix."""
    link = home / "opened.sav"
    link.symlink_to(save.resolve(strict=True))
    return ["-g", str(link)]


def run_headless(program: Path, home: Path, arguments: Sequence[str], ticks: int = 5) -> str:
    """Run some ticks with no window, and return what the game printed."""
    command = [str(program), "-v", f"null:ticks={ticks}", *SILENT, *arguments]
    result = subprocess.run(
        command, env=environment(home, ""), cwd=home, capture_output=True, text=True, timeout=TIMEOUT_S
    )
    if result.returncode:
        raise GameError(f"{command} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout + result.stderr


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def on_screen(
    program: Path,
    home: Path,
    save: Path,
    blitter: str,
    size: tuple[int, int],
    settings: Settings,
    script: Sequence[str],
) -> Iterator[Display]:
    """A save, paused, on `-v sdl`. It has run `script` and drawn a frame, and has the keyboard."""
    arguments = configure(home, settings, ["pause", *script, "screenshot viewport no_con started"]) + load(home, save)
    command = [str(program), "-v", "sdl", "-b", blitter, "-r", f"{size[0]}x{size[1]}", *SILENT, *arguments]
    with ExitStack() as stack:
        log = stack.enter_context((home / "game.log").open("w"))
        display = Display(size, home, log)
        stack.callback(display.close)
        stack.enter_context(running(command, env=environment(home, display.name), cwd=home, stdout=log, stderr=log))
        wait_for((home / "screenshot/started.png").exists, f"{program} to start")
        display.focus_game()
        yield display
