"""The benchmark's chart: the time of each frame, one line for each view."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

WIDTH, HEIGHT, MARGIN, LEGEND = 900, 360, 40, 90
GRID_MS = 10
COLOURS = ("black", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")


def draw_chart(frames_ms: Mapping[str, Sequence[float]], path: Path) -> None:
    top_ms = math.ceil(max(max(times) for times in frames_ms.values()) / GRID_MS) * GRID_MS
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    draw = ImageDraw.Draw(image)

    def at(share: float, ms: float) -> tuple[float, float]:
        return MARGIN + share * (WIDTH - MARGIN - LEGEND), HEIGHT - MARGIN - ms / top_ms * (HEIGHT - 2 * MARGIN)

    for ms in range(0, top_ms + 1, GRID_MS * math.ceil(top_ms / GRID_MS / 10)):
        draw.line([at(0, ms), at(1, ms)], "#dddddd")
        draw.text((8, at(0, ms)[1] - 5), str(ms), "black")
    draw.text((8, 12), "Milliseconds between frames", "black")
    for row, ((view, times), colour) in enumerate(zip(frames_ms.items(), COLOURS, strict=False)):
        draw.line([at(index / len(times), ms) for index, ms in enumerate(times)], colour)
        draw.text((WIDTH - LEGEND + 12, MARGIN + 16 * row), view, colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path)
