"""Join a stock server on loopback and play in 3D, with NewGRFs and AIs, comparing random states on every tick."""

import argparse
import itertools
import random
import socket
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import plain
from builders import AI_COUNT, MAP, configure_builders
from console import GameError
from game import Game
from home import environment
from paths import STOCK_BINARY
from samples import NEWGRFS

LOOPBACK = "127.0.0.1"
TICKS_PER_DAY = 74
PATIENCE_TICKS = 32000  # The most. A slow client is not what is being tested.

SERVER_SETTINGS = {
    "network.server_game_type": "local",
    "network.pause_on_join": True,
    "ai.ai_in_multiplayer": True,
    **{f"network.max_{wait}_time": PATIENCE_TICKS for wait in ("init", "join", "download", "lag")},
}

#: Taken in turn, one a day.
CHANGES = [
    "three_d_objects billboards",
    "three_d_camera tilted",
    "three_d_objects solids",
    "three_d_camera orbit",
    "three_d_always_gl true",
    "three_d_projection dimetric",
    "three_d_camera off",
    "three_d_camera orbit",
    "three_d_always_gl false",
    "three_d_projection perspective",
]


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def stock_server(home: Path) -> Iterator[str]:
    """Gives the address of a server that is ready to be joined."""
    address = f"{LOOPBACK}:{_free_port()}"
    arguments = configure_builders(home, SERVER_SETTINGS, NEWGRFS)
    (home / "scripts/on_server.scr").write_text("setting network.sync_freq 1\n")
    log = home / "server.log"
    with (
        log.open("w") as output,
        plain.running(
            [str(STOCK_BINARY), "-D", address, *arguments],
            env=environment(home, ""),
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
        ) as server,
    ):
        plain.wait_for(lambda: "starting game" in log.read_text() or server.poll() is not None, "the server's map")
        yield address


def _is_joined(game: Game) -> bool:
    return any("Tester" in line for line in game.run("clients"))


def _look_around(game: Game, change: str, chance: random.Random) -> None:
    game.run(f"setting gui.{change}")
    vehicles = game.json("camera vehicles")["vehicles"]
    x, y, _ = chance.choice(vehicles)["at"] if vehicles else (MAP.size / 2,) * 3
    pitch, distance = chance.uniform(5, 85), 2 ** chance.uniform(2, 7)
    game.run(f"camera set x={x} y={y} pitch={pitch} distance={distance}", "camera spin 60", "camera pick 240 180")
    if vehicles and chance.random() < 0.3:
        game.run(f"camera follow {chance.choice(vehicles)['id']} chase")


def play(days: int) -> Counter[str]:
    """Return the vehicles of each kind at the end, or raise if the client is dropped."""
    with tempfile.TemporaryDirectory(prefix="openttd-3d-server-") as folder, stock_server(Path(folder)) as address:
        settings = {"gui.three_d_camera": "orbit", "gui.refresh_rate": 15}
        with Game(settings=settings, newgrfs=NEWGRFS, paused=False, size=(480, 360), arguments=["-n", address]) as game:
            game.until(lambda: _is_joined(game))
            game.do()
            if game.camera()["mode"] != "orbit":
                raise GameError("the client is not in 3D")
            chance = random.Random(1)
            end = game.json("camera stats")["tick"] + days * TICKS_PER_DAY
            for change in itertools.cycle(CHANGES):
                _look_around(game, change, chance)
                game.run(f"wait ticks {TICKS_PER_DAY}")
                if not _is_joined(game):
                    raise GameError(f"the client was dropped:\n{Path(folder, 'server.log').read_text()}")
                if game.json("camera stats")["tick"] >= end:
                    break
            return Counter(vehicle["kind"] for vehicle in game.json("camera vehicles")["vehicles"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="autotest.py multiplayer", description=__doc__)
    parser.add_argument("--days", type=int, default=365, help="two seconds each (default: %(default)s)")
    days = parser.parse_args().days
    vehicles = play(days)
    print(f"{days} days with {len(NEWGRFS)} NewGRFs and {AI_COUNT} AIs, and no desync. Vehicles: {dict(vehicles)}")


if __name__ == "__main__":
    main()
