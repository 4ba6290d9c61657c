"""A game in 3D, with the steps that many tests of playing it share."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game import Game, NewMap
from home import Settings
from interface import Interface
from player import Pixel

Place = Sequence[float]

LEVEL_TILES = 0.5 / math.sqrt(6)


def centre_of(tile: Place) -> Place:
    return tile[0] + 0.5, tile[1] + 0.5


def turn(from_deg: float, to_deg: float) -> float:
    """The short way round."""
    return math.remainder(to_deg - from_deg, 360)


class Play(Game):
    """Takes the arguments of `Game`, and starts in `mode` in a small window."""

    def __init__(
        self, world: Path | NewMap | None, mode: str = "orbit", settings: Settings | None = None, **options: Any
    ) -> None:
        options.setdefault("size", (800, 600))
        super().__init__(world, settings={"gui.three_d_camera": mode, **(settings or {})}, **options)
        self.ui = Interface(self)

    def look(self, place: Place, yaw: float = 200, pitch: float = 35, distance: float = 20) -> Any:
        return self.camera(x=place[0], y=place[1], yaw=yaw, pitch=pitch, distance=distance)

    def rest(self) -> Any:
        """The camera, once any glide has ended."""
        self.do()
        return self.camera()

    def set(self, **values: object) -> None:
        """Change settings of the section `gui`."""
        self.do(*(f"setting gui.{name} {value}" for name, value in values.items()))

    def reports(self, commands: Sequence[str]) -> list[Any]:
        """The JSON of many commands, all run in one frame."""
        return [json.loads(line) for line in self.run(*commands)]

    def tile(self, place: Place) -> Any:
        return self.json(f"camera tile {place[0]} {place[1]}")

    def vehicle(self, kind: str) -> Any:
        """The newest of a kind."""
        return [vehicle for vehicle in self.json("camera vehicles")["vehicles"] if vehicle["kind"] == kind][-1]

    def pixel_of(self, vehicle: Any) -> Pixel:
        x, y, z = vehicle["at"]
        pixel: Pixel = self.project(x, y, z + 0.4)
        return pixel

    def click_on(self, place: Place) -> None:
        self.player.click(self.project(*place))

    def drag_over(self, start: Place, end: Place) -> None:
        self.player.drag(self.project(*start), self.project(*end), steps=2)

    def open_vehicle(self, kind: str) -> Any:
        """Go to a vehicle and click it."""
        vehicle = self.vehicle(kind)
        x, y, z = vehicle["at"]
        self.camera(x=x, y=y, z=z, yaw=200, pitch=35, distance=12)
        self.player.click(self.pixel_of(vehicle))
        return vehicle

    def query(self, pixel: Pixel) -> tuple[int, int] | None:
        """The tile that the land information window opens on. Its location button tells, and moves the camera."""
        self.ui.choose("Open land information", 0.02)
        self.player.click(pixel)
        self.player.key("Escape")
        if "Land Area Information" not in self.ui.captions():
            return None
        self.ui.press("Centre the main view on tile location")
        self.player.key("Delete")
        x, y, _ = self.rest()["target"]
        return int(x), int(y)
