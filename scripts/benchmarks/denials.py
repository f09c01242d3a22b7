"""Decide mate in 3 and in 4 for positions from games, where there is nearly never one."""

import subprocess
from pathlib import Path

from benchmarks.harness import Bench, Entry, compare

# For each length, how many positions it gets.
POSITIONS = {3: 20_000, 4: 2_000}


def positions(bench: Bench) -> list[str]:
    if bench.positions:
        return bench.positions.read_text().splitlines()
    assert bench.peer
    commands = subprocess.check_output(
        [bench.peer, "generate", str(max(POSITIONS.values())), str(bench.seed)], text=True
    )
    return [line.removeprefix("status fen ") for line in commands.splitlines()]


def run_length(bench: Bench, moves: int, fens: list[str]) -> None:
    def command(program: Path) -> list[str | Path]:
        return [program, "--threads", "1", "--no-timing", "solve", "mate", str(moves), "file", "-"]

    stdin = bench.write(f"denials-{moves}.fen", "\n".join(fens) + "\n")
    wanted = subprocess.check_output(command(bench.destrier), input=stdin.read_text(), text=True)

    def same_answers(output: str) -> bool:
        return output == wanted and output.endswith(f"records {len(fens)} errors 0\n")

    entries = [Entry(name, command(program), stdin, len(fens), same_answers) for name, program in bench.builds()]
    compare(f"mate in {moves}", "positions", entries, bench.runs)


def run(bench: Bench) -> None:
    fens = positions(bench)
    for moves, count in POSITIONS.items():
        count = count // 100 if bench.quick else count
        run_length(bench, moves, fens[:: max(1, len(fens) // count)][:count])
