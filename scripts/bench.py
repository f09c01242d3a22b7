#!/usr/bin/env python3
"""Time Destrier beside cozy-chess and Stockfish. scripts/README.md gives the method."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import perft, status
from benchmarks.harness import Bench, BenchError, build_destrier, build_peer, describe_machine, find_program

BENCHMARKS: dict[str, Callable[[Bench], None]] = {"status": status.run, "perft": perft.run}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each program (default: 5)")
    parser.add_argument("--seed", type=int, default=1, help="seed of the generated input (default: 1)")
    parser.add_argument("--quick", action="store_true", help="small inputs, to check that the benchmark works")
    parser.add_argument("--binary", type=Path, help="time this binary instead of a fresh release build")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            destrier=arguments.binary.resolve() if arguments.binary else build_destrier(),
            peer=build_peer(),
            stockfish=find_program("stockfish"),
            scratch=Path(scratch),
            runs=arguments.runs,
            seed=arguments.seed,
            quick=arguments.quick,
        )
        print(f"{describe_machine()}; CPU time, best of {bench.runs}")
        for name in arguments.names or BENCHMARKS:
            BENCHMARKS[name](bench)


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench.py: {error}")
