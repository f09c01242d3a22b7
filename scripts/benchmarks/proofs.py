"""Prove each mate of a suite, and the absence of a shorter one, and verify the proofs."""

import subprocess
import time
from dataclasses import dataclass

from benchmarks.harness import Bench, BenchError

# The longest denial that is asked for.
MOST_DENIED = 5


@dataclass
class Totals:
    asked: int = 0
    proofs: int = 0
    lines: int = 0
    size: int = 0
    proving: float = 0.0
    checking: float = 0.0


def timed(bench: Bench, words: list[str], stdin: bytes = b"") -> tuple[bytes, float]:
    began = time.monotonic()
    command = [str(bench.destrier), "--no-timing", "--threads", "1", *words]
    output = subprocess.run(command, input=stdin, capture_output=True, check=False).stdout
    return output, time.monotonic() - began


def add(bench: Bench, totals: Totals, fen: str, claim: str, moves: int) -> None:
    totals.asked += 1
    proof, proving = timed(bench, ["prove", f"#{moves}", "movetime", str(round(bench.seconds * 1000)), "fen", fen])
    if not proof:
        return
    verdict, checking = timed(bench, ["verify", "file", "-"], proof)
    if not verdict.startswith(f"verify valid claim {claim} ".encode()):
        raise BenchError(f"the proof of {claim} {moves} in {fen} gave {verdict!r}")
    totals.proofs += 1
    totals.lines += proof.count(b"\n") - 2
    totals.size += len(proof)
    totals.proving += proving
    totals.checking += checking


def run(bench: Bench, problems: list[tuple[str, int]]) -> None:
    totals = {"mate": Totals(), "none": Totals()}
    for fen, moves in problems:
        add(bench, totals["mate"], fen, "mate", moves)
        if moves > 1:
            add(bench, totals["none"], fen, "none", min(moves - 1, MOST_DENIED))
    for claim, found in totals.items():
        size = f"{found.lines:,} lines, {found.size:,} bytes"
        seconds = f"made in {found.proving:.2f} s and checked in {found.checking:.2f} s"
        print(f"prove, {claim}: {found.proofs} of {found.asked}, {size}, {seconds}")
