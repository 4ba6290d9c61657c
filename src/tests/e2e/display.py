"""A private X server, with no window manager, whose screen can be read without the game's help."""

import os
import struct
import subprocess
from pathlib import Path
from typing import IO

import numpy as np

from picture import Picture

XWD_COLOUR_BYTES = 12
XDOTOOL_TIMEOUT_S = 30


class Display:
    """Xvfb, with room for one window of `size` at its top left, and one more column to park the pointer in."""

    def __init__(self, size: tuple[int, int], folder: Path, log: IO[str]) -> None:
        self.size = width, height = size
        self._screen_file = folder / "Xvfb_screen0"
        # Key repeat is off (-r), or a slow frame would turn one press into several.
        options = f"-displayfd 1 -screen 0 {width + 1}x{height}x24 -nolisten tcp -noreset -nocursor -r".split()
        self._server = subprocess.Popen(
            ["Xvfb", *options, "-fbdir", folder], stdout=subprocess.PIPE, stderr=log, text=True
        )
        assert self._server.stdout
        with self._server.stdout as announcement:
            number = announcement.readline().strip()
        if not number:
            raise RuntimeError(f"Xvfb ended with status {self._server.wait()}")
        self.name = f":{number}"
        self.park_pointer()

    def close(self) -> None:
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *arguments: object) -> None:
        """Returns when the server has sent the events on."""
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env={**os.environ, "DISPLAY": self.name}, check=True, timeout=XDOTOOL_TIMEOUT_S)

    def park_pointer(self) -> None:
        self.xdotool("mousemove", self.size[0], 0)

    def focus_game(self) -> None:
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "OpenTTD", "windowfocus", "--sync")

    def grab(self) -> Picture:
        """The window's part of the screen, from the XWD file that Xvfb draws into."""
        dump = self._screen_file.read_bytes()
        header = struct.unpack_from(">20I", dump)
        header_bytes, row_bytes, colours = header[0], header[12], header[19]
        width, height = self.size
        pixels = np.frombuffer(dump, np.uint8, height * row_bytes, header_bytes + colours * XWD_COLOUR_BYTES)
        return pixels.reshape(height, -1, 4)[:, :width, 2::-1].copy()
