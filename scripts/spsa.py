#!/usr/bin/env python3
"""Fit the constants that steer the solver to a suite of problems. scripts/README.md gives the method."""

import argparse
import math
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from steering.descent import minimise
from steering.rewrite import FitError, Number, open_items
from steering.solver import COMMANDS, Problem, Solver, build

ROOT = Path(__file__).resolve().parents[1]
# One problem in so many is held out of the fit, to judge it.
HELD_OUT = 5


def item(text: str) -> tuple[Path, str]:
    file, _, name = text.rpartition(":")
    path = Path(file).resolve()
    if not (path.is_file() and path.is_relative_to(ROOT / "src")):
        raise argparse.ArgumentTypeError(f"{text} is not FILE:NAME with a file in {ROOT / 'src'}")
    return path.relative_to(ROOT), name


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("suite", type=Path, help="an EPD file, or any other that `solve file` reads")
    parser.add_argument("items", nargs="+", type=item, metavar="FILE:NAME", help="a const or a fn to fit")
    parser.add_argument("--command", choices=COMMANDS, default="go", help="go mate, solve or solve first")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="the most that a problem gets")
    parser.add_argument("--steps", type=int, default=300, help="each searches a batch twice")
    parser.add_argument("--batch", type=int, default=32, help="problems in a step")
    parser.add_argument("--probe", type=float, default=0.2, help="how far the first trials move a number's logarithm")
    parser.add_argument("--rate", type=float, default=0.05, help="the first step, as a multiple of the gradient")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="searches at a time")
    parser.add_argument("--seed", type=int, default=1, help="of the held-out part, the batches and the trials")
    parser.add_argument("--cargo", default="--release", metavar="OPTIONS", help="for cargo build: --cargo='...'")
    arguments = parser.parse_args()
    for name in ("nodes", "steps", "batch", "probe", "rate", "jobs"):
        if not 0 < getattr(arguments, name) < math.inf:
            parser.error(f"--{name} must be above 0")
    if not arguments.suite.is_file():
        parser.error(f"{arguments.suite} is no file")
    return arguments


def trial_value(number: Number, growth: float, rng: random.Random) -> float:
    """An integer is rounded at random, so that a change of less than one still shows on average."""
    value = number.scaled(growth)
    return math.floor(value + rng.random()) if number.is_integer else value


def final_value(number: Number, growth: float) -> float:
    value = number.scaled(growth)
    return round(value) if number.is_integer else float(f"{value:.3g}")


def print_values(numbers: Sequence[Number], values: Sequence[float]) -> None:
    print(f"{'item':<24}{'line':>6}{'old':>10}{'new':>10}")
    for number, value in zip(numbers, values, strict=True):
        print(f"{number.item:<24}{number.line:>6}{number.written:>10g}{value:>10}")


def print_gain(old: Sequence[int], new: Sequence[int], cap: int) -> None:
    gains = [math.log(before / after) for before, after in zip(old, new, strict=True)]
    mean = statistics.fmean(gains)
    margin = 1.96 * statistics.stdev(gains) / math.sqrt(len(gains))
    print(f"\n{len(gains)} held-out problems{'nodes':>12}{'answered':>10}")
    for name, counts in (("old", old), ("new", new)):
        print(f"{name:<20}{statistics.geometric_mean(counts):>12,.0f}{sum(count < cap for count in counts):>10}")
    print(f"gain {math.exp(mean):.3f} (95%: {math.exp(mean - margin):.3f} to {math.exp(mean + margin):.3f})")


def fit(solver: Solver, numbers: list[Number], arguments: argparse.Namespace) -> None:
    problems = solver.read_suite(arguments.suite)
    if len(problems) < 2 * HELD_OUT:
        raise FitError(f"{arguments.suite} has {len(problems)} problems for {solver.command}, and needs {2 * HELD_OUT}")
    rng = random.Random(arguments.seed)
    rng.shuffle(problems)
    held_out = problems[: len(problems) // HELD_OUT]
    training = problems[len(held_out) :]

    def nodes(batch: Sequence[Problem], values: Sequence[float]) -> list[int]:
        with ThreadPoolExecutor(arguments.jobs) as pool:
            return list(pool.map(partial(solver.nodes, values=values), batch))

    def loss(point: Sequence[float], seed: int) -> float:
        draws = random.Random(seed)
        batch = draws.sample(training, min(arguments.batch, len(training)))
        values = [trial_value(number, growth, draws) for number, growth in zip(numbers, point, strict=True)]
        print(".", end="", file=sys.stderr, flush=True)
        return statistics.fmean(map(math.log, nodes(batch, values)))

    print(f"fitting {len(numbers)} numbers to {len(training)} problems; two dots a step", file=sys.stderr)
    point = minimise(loss, len(numbers), arguments.steps, arguments.probe, arguments.rate, rng)
    print(file=sys.stderr)
    fitted = [final_value(number, growth) for number, growth in zip(numbers, point, strict=True)]
    print_values(numbers, fitted)
    print_gain(nodes(held_out, [number.written for number in numbers]), nodes(held_out, fitted), solver.cap)


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        crate = Path(scratch) / "destrier"
        # The copies get new dates, or cargo would take an earlier run's build for theirs.
        shutil.copytree(ROOT, crate, ignore=shutil.ignore_patterns("target", ".*"), copy_function=shutil.copy)
        numbers = open_items(crate, arguments.items)
        program = build(crate, ROOT / "target/spsa", shlex.split(arguments.cargo))
        fit(Solver(program, arguments.command, arguments.nodes), numbers, arguments)


if __name__ == "__main__":
    try:
        main()
    except (FitError, OSError, subprocess.SubprocessError) as error:
        sys.exit(f"spsa.py: {error}")
