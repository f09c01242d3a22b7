#!/usr/bin/env python3
"""Time Destrier beside cozy-chess and Stockfish. scripts/README.md gives the method."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import counts, denials, mates, parallel, perft, pgn, problems, scan, selfmates, status, tours, winnable
from benchmarks.harness import Bench, BenchError, build_destrier, build_peer, describe_machine, find_program

BENCHMARKS: dict[str, Callable[[Bench], None]] = {
    "status": status.run,
    "perft": perft.run,
    "tours": tours.run,
    "pgn": pgn.run,
    "scan": scan.run,
    "denials": denials.run,
    "selfmates": selfmates.run,
    "problems": problems.run,
    "winnable": winnable.run,
    "counts": counts.run,
    "chessboard": counts.run_chessboard,
}
# These read a table of questions and answers.
NEED_TABLE = {"problems", "winnable"}
# These read a suite of mates, and go by the wall clock.
NEED_SUITE: dict[str, Callable[[Bench, mates.Settings], None]] = {"mates": mates.run, "parallel": parallel.run}
ON_REQUEST = {"chessboard", "parallel", *NEED_TABLE}
USE_PEER = {"status", "perft", "pgn", "scan", "denials"}
NAMES = [*BENCHMARKS, *NEED_SUITE]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)} (default: most)")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each program (default: 5)")
    parser.add_argument("--seed", type=int, default=1, help="seed of the generated input (default: 1)")
    parser.add_argument("--quick", action="store_true", help="small inputs, to check that the benchmark works")
    parser.add_argument("--binary", type=Path, help="time this binary instead of a fresh release build")
    parser.add_argument("--baseline", type=Path, help="another build, to run beside it in the solver's benchmarks")
    parser.add_argument("--positions", type=Path, help="FENs for denials (default: from seeded random games)")
    parser.add_argument("--table", type=Path, help="the questions and answers, split by tabs, or FENs for winnable")
    parser.add_argument("--seconds", type=float, default=1.0, help="time for each of mates and winnable (default: 1)")
    group = parser.add_argument_group("mates and parallel, which run only with a suite")
    group.add_argument("--suite", type=Path, help="an EPD file whose lines have bm #N or dm N")
    group.add_argument("--longest", type=int, metavar="N", help="leave out mates in more than N")
    group.add_argument("--mode", action="append", choices=mates.MODES, help="may be repeated (default: the first four)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in NAMES]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(NAMES)}")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if (needy := NEED_SUITE.keys() & set(arguments.names)) and not arguments.suite:
        parser.error(f"{min(needy)} needs --suite FILE")
    if (needy := NEED_TABLE & set(arguments.names)) and not arguments.table:
        parser.error(f"{min(needy)} needs --table FILE")
    if arguments.seconds <= 0:
        parser.error("--seconds must be above 0")
    usual = [name for name in (NAMES if arguments.suite else BENCHMARKS) if name not in ON_REQUEST]
    arguments.names = arguments.names or usual
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            destrier=arguments.binary.resolve() if arguments.binary else build_destrier(),
            peer=build_peer() if set(arguments.names) & USE_PEER else None,
            stockfish=find_program("stockfish"),
            baseline=arguments.baseline,
            positions=arguments.positions,
            table=arguments.table,
            seconds=arguments.seconds,
            scratch=Path(scratch),
            runs=arguments.runs,
            seed=arguments.seed,
            quick=arguments.quick,
        )
        cpu_timed = set(arguments.names) & set(BENCHMARKS)
        print(describe_machine() + (f"; CPU time, best of {bench.runs}" if cpu_timed else ""))
        for name in arguments.names:
            if name in NEED_SUITE:
                modes = tuple(arguments.mode or mates.USUAL_MODES)
                NEED_SUITE[name](bench, mates.Settings(arguments.suite, arguments.seconds, arguments.longest, modes))
            else:
                BENCHMARKS[name](bench)


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench.py: {error}")
