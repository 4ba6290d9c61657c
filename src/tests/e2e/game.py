"""The real game on an X server of its own, driven through its console, mouse and keyboard.

with Game(TITLE_GAME, settings={"gui.three_d_camera": "orbit"}) as game:
    game.camera(yaw=90, pitch=20)
    game.player.drag((400, 300), (500, 300))
    game.screenshot("turned.png")
"""

import json
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from console import Console, GameError
from display import Display
from home import Settings, environment, write_config
from paths import BINARY, FAILURES
from picture import Picture, save_picture
from player import Pixel, Player

COMMAND_TIMEOUT_S = 120
START_TIMEOUT_S = 600  # Generating a 4096² map takes minutes.


@dataclass(frozen=True)
class NewMap:
    """A square map for the engine to generate."""

    size: int = 64
    seed: int = 1
    landscape: str = "temperate"
    year: int = 1990
    heightmap: Path | None = None

    def settings(self) -> Settings:
        bits = self.size.bit_length() - 1
        values = {"map_x": bits, "map_y": bits, "landscape": self.landscape, "starting_year": self.year}
        return {f"game_creation.{name}": value for name, value in values.items()}


def _world_arguments(world: Path | NewMap | None, folder: Path) -> list[str]:
    if world is None:
        return []
    if isinstance(world, NewMap):
        return ["-G", str(world.seed), "-g", *([str(world.heightmap)] if world.heightmap else [])]
    link = folder / f"{world.stem}.sav"  # The engine goes by the suffix, and the title game has another.
    link.symlink_to(world.resolve(strict=True))
    return ["-g", str(link)]


class Game:
    """Starts when created and is ready on return. Close it, or use it in a `with` statement.

    world:     A save, a map to generate, or None for the title screen.
    settings:  Added to the pinned ones, by "section.name". NewGRFs and game settings only reach a new map.
    env:       Added to the pinned environment.
    home:      The game's HOME, to prepare or to keep between starts. A temporary one by default.
    configure: False leaves out `-c`, and with it `settings`, `newgrfs` and `paused`: the game finds its own files.
    program:   Another build of the game, or an installed one.
    """

    #: Every game that is open, for whoever has to report a failure.
    running: ClassVar[list["Game"]] = []

    def __init__(
        self,
        world: Path | NewMap | None = None,
        *,
        settings: Settings | None = None,
        newgrfs: Sequence[Path] = (),
        paused: bool = True,
        size: tuple[int, int] = (1024, 768),
        driver: str = "sdl-opengl",
        blitter: str = "40bpp-anim",
        env: Mapping[str, str] | None = None,
        arguments: Sequence[str] = (),
        home: Path | None = None,
        configure: bool = True,
        program: Path = BINARY,
    ) -> None:
        self.size = size
        self.centre = (size[0] // 2, size[1] // 2)
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="openttd-3d-")))
            self.home = home or folder / "home"
            self.home.mkdir(parents=True, exist_ok=True)
            self._log_path = folder / "game.log"
            log = stack.enter_context(self._log_path.open("a", buffering=1))

            command = [str(program), "--console", "-v", driver, "-b", blitter, "-s", "null", "-m", "null"]
            command += ["-r", f"{size[0]}x{size[1]}", *arguments]
            if configure:
                values = {**(world.settings() if isinstance(world, NewMap) else {}), **(settings or {})}
                command += ["-c", str(write_config(self.home, values, newgrfs, paused))]
            command += _world_arguments(world, folder)

            self.display = Display(size, folder, log)
            stack.callback(self.display.close)
            self._console = Console(command, {**environment(self.home, self.display.name), **(env or {})}, folder, log)
            stack.callback(self._console.kill)
            self.process = self._console.process
            self.player = Player(self.display, self.settle)

            Game.running.append(self)
            stack.callback(Game.running.remove, self)
            stack.push(self._on_close)
            self.run("wait ready", timeout_s=START_TIMEOUT_S)
            if not driver.startswith("null"):
                self._take_controls(world)
            self._resources = stack.pop_all()

    def _take_controls(self, world: Path | NewMap | None) -> None:
        self.display.focus_game()
        if isinstance(world, NewMap):
            self.player.key("Delete")  # Small maps open with a warning about industries that found no place.
        self.player.move(self.centre)  # The game draws its cursor until it has seen the pointer leave.
        self.player.park()

    def _on_close(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error:
            print(f"The screenshot and log are in {self.keep_evidence()}", file=sys.stderr)

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *exception: Any) -> None:
        if exception[0]:
            self._resources.__exit__(*exception)
        else:
            self.close()

    def close(self) -> None:
        """Quit as a player would, so that the configuration is saved and a crash on the way out is noticed."""
        with self._resources:
            self._console.quit()

    def kill(self) -> None:
        """End the game as a crash would."""
        self._console.kill()

    def run(self, *commands: str, timeout_s: float = COMMAND_TIMEOUT_S) -> list[str]:
        """The lines that the commands print. Several run in the same frame, up to a `wait`."""
        return self._console.run(commands, timeout_s)

    def json(self, command: str, timeout_s: float = COMMAND_TIMEOUT_S) -> Any:
        """The one line of JSON that a command prints, which may be a refusal."""
        lines = self.run(command, timeout_s=timeout_s)
        reports = [line for line in lines if line.startswith("{")]
        if len(reports) != 1:
            raise GameError(f"'{command}' should print one line of JSON, but printed {lines}")
        return json.loads(reports[0])

    def do(self, *commands: str, timeout_s: float = COMMAND_TIMEOUT_S) -> None:
        """Run commands that must not be refused, and wait until the view is ready."""
        for line in self.run(*commands, "wait ready", timeout_s=timeout_s):
            if line.startswith(('{"error"', "ERROR")):
                raise GameError(f"one of {commands} was refused: {line}")

    def settle(self) -> None:
        """Wait for the frame under way to end, and for a whole one after it to reach the screen."""
        self.run("wait frames 3")

    def until(self, condition: Callable[[], object], timeout_s: float = COMMAND_TIMEOUT_S) -> None:
        """Let frames pass until something holds."""
        deadline = time.monotonic() + timeout_s
        while not condition():
            if time.monotonic() > deadline:
                raise GameError("what was waited for did not happen in time")
            self.settle()

    def camera(self, **values: float) -> Any:
        """The camera's state, after setting any of x, y, z, yaw, pitch, distance and fov."""
        if values:
            self.do("camera set " + " ".join(f"{key}={value}" for key, value in values.items()))
        return self.json("camera")

    def project(self, *point: float) -> Any:
        """The pixel of x, y and perhaps z; None behind the eye."""
        return self.json("camera project " + " ".join(map(str, point)))["pixel"]

    def pick(self, at: Pixel) -> Any:
        return self.json(f"camera pick {round(at[0])} {round(at[1])}")

    def grab(self) -> Picture:
        """What is on the screen once the view is ready."""
        self.run("wait ready")
        self.settle()
        return self.display.grab()

    def screenshot(self, path: Path | str) -> None:
        save_picture(self.grab(), path)

    def log(self) -> str:
        """The commands so far, their answers and the game's standard error."""
        return self._log_path.read_text(errors="replace")

    def resident_mb(self) -> float:
        pages = int(Path(f"/proc/{self._console.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def cpu_s(self) -> float:
        """User and system time so far, over all threads."""
        fields = Path(f"/proc/{self._console.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def keep_evidence(self) -> Path:
        """Save the screen, the log and any crash report in a folder named after the running test."""
        test = os.environ.get("PYTEST_CURRENT_TEST", "script").split("/")[-1]
        folder = FAILURES / re.sub(r"[^\w.]+", "-", test).strip("-") / f"game-{Game.running.index(self) + 1}"
        folder.mkdir(parents=True, exist_ok=True)
        save_picture(self.display.grab(), folder / "screen.png")
        for file in (self._log_path, *self.home.rglob("crash*.log")):
            shutil.copy(file, folder)
        return folder
