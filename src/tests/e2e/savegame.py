"""Comparing the games in two saves."""

from io import BytesIO
from pathlib import Path

from home import Settings

#: Makes the game write saves that `chunks` can read.
UNCOMPRESSED: Settings = {"misc.savegame_format": "none", "gui.threaded_saves": False}

#: Where the window looks, and the log of loads.
_NOT_THE_GAME = {"VIEW", "GLOG"}
_HEADER_BYTES = 8
_RIFF = 0


def _read_length(file: BytesIO) -> int:
    """The leading ones of the first byte count the bytes that follow."""
    first = file.read(1)[0]
    extra = 8 - (first ^ 0xFF).bit_length()
    return int.from_bytes(bytes([first & (0xFF >> extra)]) + file.read(extra), "big")


def chunks(save: Path) -> dict[str, bytes]:
    file = BytesIO(save.read_bytes())
    if not file.read(_HEADER_BYTES).startswith(b"OTTN"):
        raise ValueError(f"{save} is compressed, or not a save")
    found = {}
    while any(name := file.read(4)):
        kind = file.read(1)[0]
        if kind & 0xF == _RIFF:
            parts = [file.read((kind >> 4) << 24 | int.from_bytes(file.read(3), "big"))]
        else:
            parts = [file.read(length - 1) for length in iter(lambda: _read_length(file), 0)]
        found[name.decode()] = b"".join(parts)
    return found


def differences(first: Path, second: Path) -> set[str]:
    """The names of the chunks in which the two games differ."""
    one, other = chunks(first), chunks(second)
    return {name for name in one.keys() | other.keys() if one.get(name) != other.get(name)} - _NOT_THE_GAME
