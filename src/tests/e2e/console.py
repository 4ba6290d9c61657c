"""The game's process, and the conversation with its `--console`."""

import queue
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

QUIT_TIMEOUT_S = 30


class GameError(Exception):
    """The game ended, hung or refused a command."""


class Console:
    """Commands, their answers and the game's standard error all go to `log`, in the order they happen."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], folder: Path, log: IO[str]) -> None:
        self._log = log
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._in_step = True
        print("$", *command, file=log)
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log, env=env, cwd=folder, encoding="utf-8", errors="replace"
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self._log.write(line)
                self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def _send(self, commands: Sequence[str]) -> None:
        assert self.process.stdin
        self._log.writelines(f"> {command}\n" for command in commands)
        self.process.stdin.write("".join(f"{command}\n" for command in commands))
        self.process.stdin.flush()

    def _answer(self, command: str, deadline: float) -> list[str]:
        lines: list[str] = []
        while True:
            try:
                line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise GameError(f"'{command}' did not finish in time; it printed {lines}") from None
            if line is None:
                raise GameError(f"the game ended with status {self.process.wait()} during '{command}'")
            if line == "done":
                return lines
            lines.append(line)

    def run(self, commands: Sequence[str], timeout_s: float) -> list[str]:
        """Send the commands in one write, and return all that they print."""
        if not self._in_step:
            raise GameError("an earlier command never finished")
        self._in_step = False
        self._send(commands)
        deadline = time.monotonic() + timeout_s
        lines = [line for command in commands for line in self._answer(command, deadline)]
        self._in_step = True
        return lines

    def quit(self) -> None:
        """Ask the game to end, and check that it does so cleanly. A game that has already failed is left to `kill`."""
        if not self._in_step:
            return
        if self.process.poll() is None:
            self._send(["quit"])
        if status := self.process.wait(QUIT_TIMEOUT_S):
            raise GameError(f"the game ended with status {status}")

    def kill(self) -> None:
        self._in_step = False
        self.process.kill()
        self.process.wait()
        self._reader.join()
