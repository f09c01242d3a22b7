#!/usr/bin/env python3
"""Split an EPD suite of mates into seeded samples for the benchmarks, and the rest for training."""

import argparse
import random
import re
import sys
from pathlib import Path

# The lengths that each sample is drawn from, and its size.
SAMPLES = {
    "short": (range(2, 6), 90),
    "long": (range(5, 16), 120),
    "longer": (range(16, 30), 50),
    "longest": (range(30, 141), 40),
}


def length(line: str) -> int:
    found = re.search(r"\b(?:bm #|dm )(\d+)", line)
    return int(found[1]) if found else 0


def split(lines: list[str]) -> dict[str, list[str]]:
    """No position is in two parts. A line with no direct mate is in none."""
    rest = list({tuple(line.split()[:2]): line for line in lines if length(line)}.values())
    random.Random(1).shuffle(rest)
    parts = {}
    for name, (lengths, size) in SAMPLES.items():
        parts[name] = [line for line in rest if length(line) in lengths][:size]
        rest = [line for line in rest if line not in parts[name]]
    return {**parts, "training": rest}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="an EPD file whose lines have bm #N or dm N")
    parser.add_argument("folder", type=Path, help="where the parts are written")
    arguments = parser.parse_args()
    parts = split(arguments.suite.read_text(encoding="utf-8-sig", errors="replace").splitlines())
    if not any(parts.values()):
        parser.error(f"{arguments.suite} has no line with bm #N or dm N")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, lines in parts.items():
        (arguments.folder / f"{name}.epd").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        print(f"{name}.epd: {len(lines)} problems")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"split_suite.py: {error}")
