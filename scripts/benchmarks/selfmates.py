"""List every key of some selfmates, on one thread."""

import subprocess
from pathlib import Path

from benchmarks.harness import Bench, Entry, compare

CHLUBNA = ["s#6 fen 6n1/3R1Qp1/4Nb1p/1N6/8/3pk3/1p1p2B1/1r1n1K2 w - -"]
# These allow more moves than they need, so that many first moves take a deep search.
LOOSE = [
    "s#5 fen 8/4B3/3Rp2p/2Nbk1pP/1Qp2pKn/1N3P1P/3R4/8 w - -",
    "s#5 fen 8/8/Bn1R3Q/1R2N3/3N4/2k5/8/2Kb2rr w - -",
    "s#5 fen 8/8/8/8/p7/Q7/BR6/KBk5 w - -",
    "s#7 fen 7k/8/8/5Q2/8/2p5/p1p1p3/2KbN3 w - -",
    "s#8 fen 8/8/8/8/1pQ5/k7/p7/K7 w - -",
]
QUICK = ["s#4 fen 8/8/8/8/p7/Q7/BR6/KBk5 w - -"]


def run_set(bench: Bench, title: str, problems: list[str]) -> None:
    def command(program: Path) -> list[str | Path]:
        return [program, "--threads", "1", "--hash", "256", "--no-timing"]

    stdin = bench.write(f"{title}.txt", "".join(f"solve {problem}\n" for problem in problems))
    wanted = subprocess.check_output(command(bench.destrier), input=stdin.read_text(), text=True)

    def same_keys(output: str) -> bool:
        return output == wanted and output.count("solve solved ") == len(problems)

    entries = [Entry(name, command(program), stdin, len(problems), same_keys) for name, program in bench.builds()]
    compare(title, "problems", entries, bench.runs)


def run(bench: Bench) -> None:
    run_set(bench, "selfmates", QUICK if bench.quick else LOOSE)
    if not bench.quick:
        run_set(bench, "Chlubna s#6", CHLUBNA)
