"""Comparing and saving pictures: arrays of rows, columns and RGB bytes."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.uint8]

BLOCK_PX = 4
BLOCK_TOLERANCE = 24


def _blocks(picture: Picture) -> Picture:
    """Split into whole blocks, with the pixels of each along axes 1 and 3."""
    rows, columns = picture.shape[0] // BLOCK_PX, picture.shape[1] // BLOCK_PX
    return picture[: rows * BLOCK_PX, : columns * BLOCK_PX].reshape(rows, BLOCK_PX, columns, BLOCK_PX, 3)


def likeness(flat: Picture, other: Picture) -> float:
    """The share of blocks whose mean colours agree, leaving out those where `flat` shows the black beyond the map."""
    reference = _blocks(flat)
    on_map = reference.any(axis=4).all(axis=(1, 3))
    difference = np.abs(reference.mean(axis=(1, 3)) - _blocks(other).mean(axis=(1, 3)))
    return float((difference <= BLOCK_TOLERANCE).all(axis=2)[on_map].mean())


def changed_share(before: Picture, after: Picture, tolerance: int = 0) -> float:
    """The share of pixels that differ by more than `tolerance` in some channel."""
    return float((np.abs(before.astype(int) - after) > tolerance).any(axis=2).mean())


def around(picture: Picture, x: float, y: float, radius: int) -> Picture:
    """The square centred on a pixel, as far as it is inside the picture."""
    column, row = round(x), round(y)
    return picture[max(row - radius, 0) : row + radius + 1, max(column - radius, 0) : column + radius + 1]


def save_picture(picture: Picture, path: Path | str) -> None:
    Image.fromarray(picture).save(path)
