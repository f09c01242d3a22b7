"""Time `go mate` on two threads against one, and count the nodes of many threads."""

import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import Bench, BenchError
from benchmarks.mates import Problem, Settings, read_suite, start

# A problem counts if one thread needs between these many seconds.
QUICKEST = 0.1
SLOWEST = 3.0
# More threads get this long, so that a problem that they do worse on still counts.
LIMIT = 30.0
MANY_THREADS = (4, 8, 16)


@dataclass(frozen=True)
class Effort:
    seconds: float
    nodes: int


def find(program: Path, problem: Problem, threads: int, seconds: float) -> Effort | None:
    """What a new process, which has no endgame table yet, needs to find the mate, if it does so in time."""
    with start(program, threads) as engine:
        engine.prepare(problem.fen)
        began = time.monotonic()
        engine.send(f"go mate {problem.moves}")
        lines, ended = engine.read("bestmove", seconds)
        spent = time.monotonic() - began
    if f"info string no mate in {problem.moves}" in lines:
        raise BenchError(f"{program.name} denies the mate in {problem.moves} of {problem.fen}")
    counts = re.findall(r" score mate \d+ .*\bnodes (\d+)", "\n".join(lines))
    return Effort(spent, int(counts[-1])) if ended and counts else None


def report_speed_up(program: Path, alone: dict[Problem, Effort]) -> None:
    two = {problem: find(program, problem, 2, LIMIT) for problem in alone}
    ratios = [alone[problem].seconds / (effort.seconds if effort else LIMIT) for problem, effort in two.items()]
    missed = list(two.values()).count(None)
    print(f" 2 threads: {statistics.geometric_mean(ratios):.2f} times as fast, {missed} missed")


def report_nodes(program: Path, alone: dict[Problem, Effort], threads: int) -> None:
    found = {problem: effort for problem in alone if (effort := find(program, problem, threads, LIMIT))}
    nodes = sum(effort.nodes for effort in found.values())
    ratio = nodes / max(1, sum(alone[problem].nodes for problem in found))
    print(f"{threads:>2} threads: {nodes:,} nodes, {ratio:.2f} times those of one, {len(alone) - len(found)} missed")


def run(bench: Bench, settings: Settings) -> None:
    problems = [problem for problem in read_suite(settings) if problem.moves > 0][: 5 if bench.quick else None]
    for name, program in bench.builds():
        efforts = {problem: find(program, problem, 1, SLOWEST) for problem in problems}
        alone = {problem: effort for problem, effort in efforts.items() if effort and effort.seconds >= QUICKEST}
        print(f"\nparallel, {name}: one thread needs {QUICKEST} to {SLOWEST} s for {len(alone)} of {len(problems)}")
        if alone:
            print(f" 1 thread:  {sum(effort.nodes for effort in alone.values()):,} nodes")
            report_speed_up(program, alone)
            for threads in MANY_THREADS:
                report_nodes(program, alone, threads)
