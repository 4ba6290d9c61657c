"""The mouse and the keyboard. Each action returns when the game has handled it and drawn the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from display import Display

#: Window pixels, from the top left.
Pixel = Sequence[float]

LEFT, MIDDLE, RIGHT = 1, 2, 3
_WHEEL_UP, _WHEEL_DOWN, _WHEEL_LEFT, _WHEEL_RIGHT = 4, 5, 6, 7


class Player:
    """Keys have X's names, such as "ctrl", "Left", "comma" and "Prior"."""

    def __init__(self, display: Display, settle: Callable[[], object]) -> None:
        self._display = display
        self._settle = settle

    def _act(self, *arguments: object) -> None:
        self._display.xdotool(*arguments)
        self._settle()

    def move(self, to: Pixel) -> None:
        self._act("mousemove", round(to[0]), round(to[1]))

    def move_by(self, dx: int, dy: int) -> None:
        self._act("mousemove_relative", "--", dx, dy)

    def park(self) -> None:
        """Take the pointer out of the window, and so out of the picture."""
        self._display.park_pointer()
        self._settle()

    @contextmanager
    def holding(self, *keys: str) -> Iterator[None]:
        for key in keys:
            self._act("keydown", key)
        try:
            yield
        finally:
            for key in reversed(keys):
                self._act("keyup", key)

    @contextmanager
    def pressing(self, button: int = LEFT) -> Iterator[None]:
        self._act("mousedown", button)
        try:
            yield
        finally:
            self._act("mouseup", button)

    def click(self, at: Pixel, button: int = LEFT, keys: Sequence[str] = ()) -> None:
        self.drag(at, at, button, keys, steps=0)

    def double_click(self, at: Pixel) -> None:
        self.move(at)
        self._act("click", "--repeat", 2, "--delay", 20, LEFT)

    def drag(self, start: Pixel, end: Pixel, button: int = LEFT, keys: Sequence[str] = (), steps: int = 8) -> None:
        """The steps are relative, as a real mouse's are, so they also work while the game pins the pointer."""
        self.move(start)
        dx, dy = round(end[0]) - round(start[0]), round(end[1]) - round(start[1])
        with self.holding(*keys), self.pressing(button):
            for step in range(steps):
                self.move_by(
                    dx * (step + 1) // steps - dx * step // steps, dy * (step + 1) // steps - dy * step // steps
                )

    def wheel(self, at: Pixel, steps: int) -> None:
        """Positive steps zoom in. The game sees each in a frame of its own."""
        self.move(at)
        for _ in range(abs(steps)):
            self._act("click", _WHEEL_UP if steps > 0 else _WHEEL_DOWN)

    def scroll_sideways(self, steps: int) -> None:
        self._act("click", "--repeat", abs(steps), _WHEEL_RIGHT if steps > 0 else _WHEEL_LEFT)

    def key(self, *chords: str) -> None:
        """Tap each of, say, "ctrl+g" and "comma". The game polls the arrow keys, so use `holding` for those."""
        for chord in chords:
            *modifiers, key = chord.split("+")
            with self.holding(*modifiers):
                self._act("key", key)

    def type(self, text: str) -> None:
        """Enter one line of text; `key("Return")` ends it."""
        self._act("type", "--", text)
