"""Stream tours between given ends through a pipe, beside as many zero bytes, and time naive backtracking."""

import shlex
from pathlib import Path

from benchmarks.harness import Bench, Entry, compare

# About 10^6, 10^7 and 10^8 squares. The sides are even, so a1 and b1 are the ends of a tour.
SIDES = (1000, 3162, 10_000)
QUICK_SIDES = (100,)


def run(bench: Bench) -> None:
    for side in QUICK_SIDES if bench.quick else SIDES:
        compare(f"tour {side}", "squares", entries(bench.destrier, side, bench.write("empty.txt", "")), bench.runs)
    placings = 10**6 if bench.quick else 10**9
    command = [str(bench.destrier), f"tour 8 from b8 method naive effort nodes {placings}"]
    entry = Entry(
        "Destrier", command, bench.write("empty.txt", ""), placings, lambda text: f"placed {placings}" in text
    )
    compare("tour effort", "placings", [entry], bench.runs)


def entries(destrier: Path, side: int, stdin: Path) -> list[Entry]:
    squares = side * side
    tour = f"{shlex.quote(str(destrier))} --no-timing tour {side} from a1 to b1 format letters"

    def is_whole(output: str) -> bool:
        head, _, letters = output.partition(" letters ")
        return head.startswith("tour found") and len(letters.rstrip()) == squares - 1

    pipe = f"head -c {squares} /dev/zero"
    return [
        Entry("Destrier", ["sh", "-c", f"{tour} | cat"], stdin, squares, is_whole),
        Entry("bare pipe", ["sh", "-c", f"{pipe} | cat"], stdin, squares, lambda output: len(output) == squares),
    ]
