"""A NewGRF that does nothing, for tests of how the game finds and scans them."""

import struct
from pathlib import Path


def write_empty_newgrf(path: Path, padding_bytes: int = 0) -> Path:
    """Padding takes no room on the disk, but has to be read to find the file's checksum."""
    count, identity = struct.pack("<I", 1), b"\x08\x08T3D\x01Empty\0\0"
    sprites = b"".join(struct.pack("<HB", len(sprite), 0xFF) + sprite for sprite in (count, identity))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(sprites)
        file.truncate(len(sprites) + 6 + padding_bytes)
    return path
