"""The game's windows, found by what a player reads on them and worked with the mouse."""

from typing import Any

from console import GameError
from game import Game
from player import Pixel


def middle(rect: list[int]) -> Pixel:
    x, y, width, height = rect
    return x + width // 2, y + height // 2


class Interface:
    """Windows are named by a part of their caption, and buttons by a part of their English tooltip."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def windows(self) -> Any:
        """From the front."""
        return self._game.json("camera windows")["windows"]

    def captions(self) -> list[str]:
        return [window["caption"] for window in self.windows() if window["caption"]]

    def window(self, caption: str) -> Any:
        for window in self.windows():
            if caption in window["caption"]:
                return window
        raise GameError(f"no window is called '{caption}'; there are {self.captions()}")

    def buttons(self, tooltip: str) -> list[Any]:
        return [widget for window in self.windows() for widget in window["widgets"] if tooltip in widget["tooltip"]]

    def press(self, tooltip: str, nth: int = 0) -> None:
        buttons = self.buttons(tooltip)
        if len(buttons) <= nth:
            raise GameError(f"no button has the tooltip '{tooltip}'")
        self._game.player.click(middle(buttons[nth]["rect"]))

    def press_row(self, tooltip: str) -> None:
        """Click the first row of a list."""
        x, y, _, _ = self.buttons(tooltip)[0]["rect"]
        self._game.player.click((x + 20, y + 6))

    def choose(self, tooltip: str, share: float) -> None:
        """Open a toolbar menu, and release on the entry that is this share of the way down it."""
        player = self._game.player
        player.move(middle(self.buttons(tooltip)[0]["rect"]))
        with player.pressing():
            x, y, width, height = menu = self.windows()[0]["rect"]
            player.move((x + width // 2, y + height * share))
        self._game.until(lambda: all(window["rect"] != menu for window in self.windows()))

    def move(self, caption: str, to: Pixel) -> None:
        """Drag a window by its title until its top left is at a pixel."""
        x, y, _, _ = self.window(caption)["rect"]
        self._game.player.drag((x + 45, y + 6), (to[0] + 45, to[1] + 6), steps=1)

    def labels(self, kind: str = "") -> list[Any]:
        return [label for label in self._game.json("camera labels")["labels"] if kind in label["kind"]]
