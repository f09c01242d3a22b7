"""A UCI client that tells a crash from a hang, and leaves the judging of moves to its caller."""

import contextlib
import queue
import re
import subprocess
import threading
import time
from dataclasses import dataclass

# An engine that keeps back more time for each move is handicapped in fast games. The option has several names.
OVERHEADS = dict.fromkeys(("move overhead", "moveoverhead", "move_overhead"), "10")
DEFAULT_OPTIONS = {"threads": "1", "hash": "32", "ownbook": "false", "ponder": "false"} | OVERHEADS
STARTUP_SECONDS = 20
MATE = 100_000


class MatchError(Exception):
    """The match cannot be played as asked."""


class Crashed(Exception):
    """The engine's process has ended."""


@dataclass(frozen=True)
class Entrant:
    name: str
    path: str
    options: dict[str, str]


class Player:
    """One engine process, for one game."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.process = subprocess.Popen(
            [entrant.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
        )
        self.lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def start(self) -> None:
        try:
            greeting = "\n".join(self._ask("uci", "uciok", STARTUP_SECONDS))
            declared = {name.lower(): name for name in re.findall(r"option name (.+?) type ", greeting)}
            if unknown := self.entrant.options.keys() - declared.keys():
                raise MatchError(f"{self.entrant.name} has no option '{min(unknown)}'")
            options = DEFAULT_OPTIONS | self.entrant.options
            settings = [f"setoption name {declared[key]} value {options[key]}" for key in options if key in declared]
            self._ask("\n".join([*settings, "ucinewgame", "isready"]), "readyok", STARTUP_SECONDS)
        except (Crashed, TimeoutError) as error:
            raise MatchError(f"{self.entrant.name} does not start as a UCI engine") from error

    def think(self, position: str, limits: str, seconds: float) -> tuple[str, int | None]:
        """The move as it was sent, and the last score in centipawns. Raises Crashed or TimeoutError."""
        *info, last = self._ask(f"position {position}\ngo {limits}", "bestmove", seconds)
        move = "".join(last.split()[1:2])
        for line in reversed(info):
            if found := re.search(r" score (cp|mate) (-?\d+)", line):
                value = int(found[2])
                return move, value if found[1] == "cp" else MATE if value > 0 else -MATE
        return move, None

    def close(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError), self.process.stdin:
            self.process.stdin.write("quit\n")
        try:
            self.process.wait(1)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout:
            for line in self.process.stdout:
                self.lines.put(line.strip())
        self.lines.put(None)

    def _ask(self, commands: str, closing: str, seconds: float) -> list[str]:
        assert self.process.stdin
        deadline = time.monotonic() + seconds
        try:
            print(commands, file=self.process.stdin, flush=True)
        except OSError as error:
            raise Crashed from error
        reply: list[str] = []
        with contextlib.suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                if (line := self.lines.get(timeout=left)) is None:
                    raise Crashed
                reply.append(line)
                if line.startswith(closing):
                    return reply
        raise TimeoutError
