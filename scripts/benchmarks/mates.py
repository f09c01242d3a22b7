"""Solve an EPD suite of mates against the clock: finding a mate, listing every key, and the exact length."""

import queue
import re
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks import proofs
from benchmarks.harness import Bench, BenchError

USUAL_MODES = ("find", "go", "keys", "threads")
MODES = (*USUAL_MODES, "exact", "proofs")
HASH_MIB = 256
# Tells a hang from a busy machine.
PATIENCE = 60.0


@dataclass(frozen=True)
class Problem:
    fen: str
    # Negative if the side to move is the one that is mated.
    moves: int


@dataclass(frozen=True)
class Settings:
    suite: Path
    seconds: float
    longest: int | None
    modes: tuple[str, ...]


class Engine:
    """A running UCI engine."""

    def __init__(self, name: str, process: subprocess.Popen[str]) -> None:
        self.name = name
        self.process = process
        self.lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self.lines.put(line.strip())

    def send(self, *commands: str) -> None:
        print(*commands, sep="\n", file=self.process.stdin, flush=True)

    def read(self, closing: str, seconds: float) -> tuple[list[str], bool]:
        """The lines that come within `seconds`, and whether the last is the closing one."""
        deadline = time.monotonic() + seconds
        lines: list[str] = []
        while not (lines and lines[-1].startswith(closing)):
            try:
                lines.append(self.lines.get(timeout=max(0.0, deadline - time.monotonic())))
            except queue.Empty:
                return lines, False
            if lines[-1].startswith(("error ", "info string error ")):
                raise BenchError(lines[-1])
        return lines, True

    def until(self, closing: str, seconds: float = 0.0) -> list[str]:
        lines, ended = self.read(closing, seconds + PATIENCE)
        if not ended:
            raise BenchError(f"{self.name} gave no {closing}")
        return lines

    def prepare(self, fen: str) -> None:
        self.send("ucinewgame", f"position fen {fen}", "isready")
        self.until("readyok")


@contextmanager
def start(program: Path, threads: int = 1) -> Iterator[Engine]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            engine = Engine(program.name, process)
            engine.send("uci", f"setoption name Hash value {HASH_MIB}", f"setoption name Threads value {threads}")
            yield engine
        finally:
            process.kill()


def read_suite(settings: Settings) -> list[Problem]:
    problems = []
    for line in settings.suite.read_text().splitlines():
        found = re.search(r"\b(?:bm #|dm )(-?\d+)", line)
        if found and 0 < abs(int(found[1])) <= (settings.longest or 150):
            problems.append(Problem(" ".join(line.split()[:4]) + " 0 1", int(found[1])))
    if not problems:
        raise BenchError(f"{settings.suite} has no line with bm #N or dm N that is short enough")
    return problems


def find(program: Path, problems: list[Problem], seconds: float) -> tuple[int, int]:
    """How many mates `go mate` finds in time, and how many of them come with a line of full length."""
    found = full = 0
    with start(program) as engine:
        for problem in problems:
            engine.prepare(problem.fen)
            engine.send(f"go mate {abs(problem.moves)}")
            lines, ended = engine.read("bestmove", seconds)
            if not ended:
                engine.send("stop")
                engine.until("bestmove")
            if problem.moves > 0 and f"info string no mate in {problem.moves}" in lines:
                raise BenchError(f"{program.name} denies the mate in {problem.moves} of {problem.fen}")
            claims = [re.search(r" score mate (-?\d+) .*\bpv (.*)", line) for line in lines if "bound" not in line]
            claim = next(filter(None, reversed(claims)), None)
            if claim and 0 < (score := int(claim[1])) / problem.moves <= 1:
                found += 1
                full += len(claim[2].split()) == (2 * score - 1 if score > 0 else -2 * score)
    return found, full


def analyse(program: Path, problems: list[Problem], seconds: float) -> tuple[int, int]:
    """How many mates plain `go` finds with their length untold, and how many of them at that length."""
    found = exact = 0
    with start(program) as engine:
        for problem in problems:
            engine.prepare(problem.fen)
            engine.send(f"go movetime {round(seconds * 1000)}")
            lines = [line for line in engine.until("bestmove", seconds) if " score " in line and "bound" not in line]
            claim = re.search(r" score mate (-?\d+)", lines[-1]) if lines else None
            if claim and int(claim[1]) * problem.moves > 0:
                found += 1
                exact += int(claim[1]) == problem.moves
    return found, exact


def all_keys(program: Path, problems: list[Problem], seconds: float, threads: int) -> dict[Problem, tuple[str, float]]:
    """The reply and the wall time of each problem that `solve` finishes."""
    done = {}
    with start(program, threads) as engine:
        for problem in problems:
            engine.prepare(problem.fen)
            began = time.monotonic()
            engine.send(f"solve #{problem.moves} movetime {round(seconds * 1000)}")
            reply = engine.until("solve ", seconds)[-1]
            if reply.startswith("solve none"):
                raise BenchError(f"solve denies the mate in {problem.moves} of {problem.fen}")
            if reply.startswith("solve solved"):
                done[problem] = reply, time.monotonic() - began
    return done


def exact_seconds(program: Path, problem: Problem, seconds: float) -> float | None:
    """How long a new process takes to prove a problem's mate and deny a shorter one, if it does so in time."""
    began = time.monotonic()
    with start(program) as engine:
        engine.send(f"position fen {problem.fen}", f"solve #{problem.moves} movetime {round(seconds * 1000)}")
        reply = engine.until("solve ", seconds)[-1]
    if reply.startswith("solve unknown"):
        return None
    if f" shortest {abs(problem.moves)} " not in reply:
        raise BenchError(f"`{reply}` is not the mate in {problem.moves} of {problem.fen}")
    return time.monotonic() - began


def report_exact(bench: Bench, problems: list[Problem], seconds: float) -> None:
    times = [spent for problem in problems if (spent := exact_seconds(bench.destrier, problem, seconds)) is not None]
    print(
        f"solve, from a cold start: {len(times)} of {len(problems)} exact, the slowest in {max(times, default=0):.2f} s"
    )


def report_found(bench: Bench, problems: list[Problem], seconds: float) -> None:
    for name, program in [*bench.builds(), ("Stockfish", bench.stockfish)]:
        if program:
            found, full = find(program, problems, seconds)
            print(f"go mate, {name}: {found} of {len(problems)} found, {full} with a full pv")
            if program == bench.destrier and full < found:
                raise BenchError("Destrier cut a mating line short")


def report_speed_up(bench: Bench, one: dict[Problem, tuple[str, float]], seconds: float) -> None:
    # The extra time keeps a problem that two threads do worse on from dropping out of the sum.
    two = all_keys(bench.destrier, list(one), 10 * seconds, threads=2)
    for problem, (reply, _) in one.items():
        if problem not in two or two[problem][0] != reply:
            raise BenchError(f"two threads do not repeat `{reply}` for {problem.fen}")
    alone, shared = (sum(spent for _, spent in run.values()) for run in (one, two))
    print(f"solve, 2 threads: those {len(one)} in {shared:.2f} s, {alone / shared:.2f} times as fast")


def run(bench: Bench, settings: Settings) -> None:
    problems = read_suite(settings)[: 5 if bench.quick else None]
    print(f"\nmates: {settings.suite.name}, {settings.seconds} s of wall time each")
    if "find" in settings.modes:
        report_found(bench, problems, settings.seconds)
    if "go" in settings.modes:
        for name, program in [*bench.builds(), ("Stockfish", bench.stockfish)]:
            if program:
                found, exact = analyse(program, problems, settings.seconds)
                print(f"go movetime, {name}: {found} of {len(problems)} found, {exact} at the shortest length")
    if "keys" in settings.modes or "threads" in settings.modes:
        direct = [problem for problem in problems if problem.moves > 0]
        one = all_keys(bench.destrier, direct, settings.seconds, threads=1)
        print(f"solve, 1 thread: every key of {len(one)} of {len(direct)}, in {sum(t for _, t in one.values()):.2f} s")
        if bench.baseline:
            print(f"solve, Baseline: every key of {len(all_keys(bench.baseline, direct, settings.seconds, threads=1))}")
        if "threads" in settings.modes and one:
            report_speed_up(bench, one, settings.seconds)
    if "exact" in settings.modes:
        report_exact(bench, problems, settings.seconds)
    if "proofs" in settings.modes:
        proofs.run(bench, [(problem.fen, problem.moves) for problem in problems if problem.moves > 0])
