"""Play the game at random under sanitizers. The same seed gives the same actions, though not the same timing.

Every window that can go online, start a browser or quit is reached through the title screen or the main toolbar's
menus. So the pointer stays below the toolbar, keys and commands come from lists, and the run ends at once if a load
drops the game to the title screen.
"""

import argparse
import random
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from console import GameError
from game import START_TIMEOUT_S, Game, NewMap
from paths import ASAN_BINARY, TSAN_BINARY
from player import LEFT, MIDDLE, RIGHT
from samples import ALL_SAVES, NEWGRFS
from sanitizers import SANITIZER_ENV, findings

SCREEN = (640, 480)
SMALLEST_WINDOW = (160, 120)
TOOLBAR_PX = 48
LARGEST_SAVE_BYTES = 200_000  # Larger ones would leave little time for anything but loading.
REPORT_EVERY_S = 300

CAMERA_KEYS = "ctrl+g ctrl+f ctrl+h comma period Prior Next equal minus c z Escape Delete shift+Delete"
VIEW_KEYS = "x ctrl+1 ctrl+2 ctrl+3 ctrl+6 ctrl+shift+2 ctrl+b v v m F1 shift+F1 shift+F2 F5"
TOOL_KEYS = "a d l e shift+F7 shift+F8 shift+F9 shift+F10 shift+F11 1 2 3 4 5 7 8 9 b s r"
KEYS = f"{CAMERA_KEYS} {CAMERA_KEYS} {VIEW_KEYS} {TOOL_KEYS}".split()

SETTINGS = {
    "three_d_camera": "orbit orbit orbit orbit tilted tilted off",
    "three_d_projection": "perspective perspective dimetric isometric custom",
    "three_d_objects": "solids solids billboards",
    "three_d_quality": "auto low low medium high",
    "three_d_render_scale": "50 73 100 100 200 0 999",
    "three_d_always_gl": "true false",
    "three_d_snap": "true false",
    "three_d_snap_grid": "1 16 256 0",
    "three_d_shake": "true false",
    "three_d_thin_labels": "true false",
    "three_d_middle_orbits": "true false",
    "three_d_perspective": "0 50 100",
    "scroll_mode": "0 1 2 3",
    "smooth_scroll": "true false",
    "zoom_min": "0 1 2",
    "zoom_max": "3 4 5",
    "sprite_zoom_min": "0 1 2",
}

#: Each field's usual range. Odd words take the camera beyond it.
FIELDS = {
    "x": (0, 128),
    "y": (0, 128),
    "z": (0, 20),
    "yaw": (0, 360),
    "pitch": (5, 85),
    "distance": (2, 60),
    "fov": (10, 90),
}
SUBCOMMANDS = "set spin project pick follow axes shake stats labels vehicles nonsense"
ODD_NUMBERS = "0 -0 1 -1 2 0.5 90 4096 65535 2147483648 -2147483649 1e-320 1e30 1e308 -1e308 1e999 nan inf 0x10"
ODD_WORDS = f'{ODD_NUMBERS} {"9" * 400} off chase cab = x= =1 x=1=2 %s%n {{}} é 日本 ""'.split()


class Monkey:
    """`saves` are names in the game's save folder."""

    def __init__(self, game: Game, seed: int, saves: Sequence[str]) -> None:
        self._game = game
        self._player = game.player
        self._random = random.Random(seed)
        self._saves = saves
        self._window = game.size
        self._weights: dict[Callable[[], None], float] = {
            self._click: 10,
            self._drag: 14,
            self._wheel: 6,
            self._press_key: 18,
            self._hold_arrow: 3,
            self._resize: 3,
            self._change_setting: 14,
            self._place_camera: 10,
            self._follow: 3,
            self._garble_command: 10,
            self._take_screenshot: 1,
            self._wait: 3,
            self._load: 1.5,
            self._reload_newgrfs: 0.7,
        }

    def act(self) -> None:
        self._random.choices(list(self._weights), list(self._weights.values()))[0]()

    def _run(self, *commands: str) -> list[str]:
        return self._game.run(*commands, "wait frames 2", timeout_s=START_TIMEOUT_S)

    def _pixel(self) -> tuple[int, int]:
        return self._random.randrange(self._window[0]), self._random.randrange(TOOLBAR_PX, self._window[1])

    def _button(self) -> int:
        return self._random.choice([LEFT, LEFT, MIDDLE, RIGHT])

    def _modifiers(self) -> list[str]:
        return ["ctrl"] if self._random.random() < 0.25 else []

    def _click(self) -> None:
        if self._random.random() < 0.2:
            self._player.double_click(self._pixel())
        else:
            self._player.click(self._pixel(), self._button(), self._modifiers())

    def _drag(self) -> None:
        """Some drags are interrupted, since a gesture has to outlive whatever it began on."""
        self._player.move(self._pixel())
        with self._player.holding(*self._modifiers()), self._player.pressing(self._button()):
            self._player.move(self._pixel())
            if self._random.random() < 0.3:
                self._random.choice([self._change_setting, self._place_camera, self._resize, self._follow])()
            elif self._random.random() < 0.03:
                self._load()
            self._player.move(self._pixel())

    def _wheel(self) -> None:
        self._player.wheel(self._pixel(), self._random.randint(-3, 3))

    def _press_key(self) -> None:
        self._player.key(self._random.choice(KEYS))

    def _hold_arrow(self) -> None:
        with self._player.holding(*self._modifiers(), self._random.choice(["Left", "Right", "Up", "Down"])):
            self._run()

    def _resize(self) -> None:
        width, height = map(self._random.randint, SMALLEST_WINDOW, self._game.size)
        self._window = width, height
        self._game.display.xdotool("search", "--onlyvisible", "--name", "OpenTTD", "windowsize", width, height)
        self._run()

    def _change_setting(self) -> None:
        name = self._random.choice(["three_d_camera"] * 3 + list(SETTINGS))
        self._run(f"setting gui.{name} {self._random.choice(SETTINGS[name].split())}")

    def _placement(self, field: str) -> str:
        odd = self._random.random() < 0.15
        return f"{field}={self._random.choice(ODD_WORDS) if odd else self._random.uniform(*FIELDS[field])}"

    def _place_camera(self) -> None:
        fields = self._random.sample(list(FIELDS), self._random.randint(1, 4))
        x, y = self._pixel()
        self._run("camera set " + " ".join(map(self._placement, fields)), f"camera pick {x} {y}")

    def _follow(self) -> None:
        vehicles = self._game.json("camera vehicles", START_TIMEOUT_S)["vehicles"] or [{"id": 0}]
        vehicle = vehicles[int(self._random.random() * len(vehicles))]["id"]
        self._run(f"camera follow {vehicle} {self._random.choice(['', 'chase', 'cab'])}")

    def _garble_command(self) -> None:
        for _ in range(8):
            words = self._random.choices(ODD_WORDS, k=self._random.choice([0, 1, 1, 2, 2, 3, 5]))
            self._game.run(" ".join(["camera", self._random.choice(SUBCOMMANDS.split()), *words]))
        self._run()

    def _take_screenshot(self) -> None:
        self._run(f"screenshot {self._random.choice(['viewport no_con', 'normal'])} monkey")

    def _wait(self) -> None:
        """At rest and from near by, or the wait could be for a whole map's worth of solids."""
        self._run("camera spin 0", "camera set distance=10 pitch=40 fov=35", "wait ready")

    def _load(self) -> None:
        new = self._random.random() < 0.3
        self._run(f"newgame {self._random.randrange(1000)}" if new else f"load {self._random.choice(self._saves)}")
        if any("only available in-game" in line for line in self._run("camera", "unpause")):
            raise GameError("a load left the game at the title screen")

    def _reload_newgrfs(self) -> None:
        self._run("reload_newgrfs")


def rampage(program: Path, seed: int, seconds: float) -> int:
    """Return the number of actions, or raise if the game fails, hangs, loses OpenGL, or leaks on its way out."""
    with tempfile.TemporaryDirectory(prefix="openttd-3d-monkey-") as folder:
        home = Path(folder)
        (home / "save").mkdir()
        saves = [save for save in ALL_SAVES if save.stat().st_size <= LARGEST_SAVE_BYTES]
        for save in saves:
            shutil.copyfile(save, home / f"save/{save.stem}.sav")
        settings = {"gui.three_d_camera": "orbit", "gui.newgrf_developer_tools": True}
        with Game(
            NewMap(seed=seed),
            settings=settings,
            newgrfs=NEWGRFS,
            paused=False,
            size=SCREEN,
            env=SANITIZER_ENV,
            home=home,
            program=program,
        ) as game:
            monkey = Monkey(game, seed, [f"{save.stem}.sav" for save in saves])
            start = reported = time.monotonic()
            actions = 0
            while (now := time.monotonic()) < start + seconds:
                monkey.act()
                actions += 1
                if now > reported + REPORT_EVERY_S:
                    reported = now
                    print(f"{now - start:.0f} s: {actions} actions, {game.resident_mb():.0f} MB resident", flush=True)
            if faults := findings(game.log()) + [line for line in game.log().splitlines() if "OpenGL failed" in line]:
                raise GameError("\n".join(faults))
    return actions


def main() -> None:
    parser = argparse.ArgumentParser(prog="autotest.py monkey", description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=60, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: a random one")
    parser.add_argument(
        "--program", type=Path, default=ASAN_BINARY, help=f"default: %(default)s; or {TSAN_BINARY.name}"
    )
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    actions = rampage(options.program.resolve(), options.seed, options.minutes * 60)
    print(f"{actions} actions in {options.minutes:g} minutes, and no fault.")


if __name__ == "__main__":
    main()
