"""Look at every position of seeded random games, for checkmates and for mates in 3."""

import subprocess
from pathlib import Path

from benchmarks.harness import Bench, Entry, compare, find_program


def run(bench: Bench) -> None:
    checkmates(bench, 500 if bench.quick else 20_000)
    mates_in_three(bench, 10 if bench.quick else 500)


def write_games(bench: Bench, count: int) -> tuple[Path, int, int]:
    """A file of games, with the number of its positions and of its checkmates."""
    assert bench.peer
    games = subprocess.check_output([bench.peer, "games", str(count), str(bench.seed)], text=True)
    return bench.write(f"{count}-games.pgn", games), count + games.count("%clk"), games.count("#")


def checkmates(bench: Bench, count: int) -> None:
    stdin, positions, mates = write_games(bench, count)

    def all_mates(output: str) -> bool:
        return output.count("[Event ") == output.count("#") == mates

    scan = [str(bench.destrier), "--threads", "1", "scan", "checkmate", "format", "pgn", "file", "-"]
    entries = [Entry("Destrier", scan, stdin, positions, all_mates)]
    if extract := find_program("pgn-extract"):
        entries.append(Entry("pgn-extract", [extract, "--quiet", "--checkmate"], stdin, positions, all_mates))
    compare("checkmate", "positions", entries, bench.runs)


def mates_in_three(bench: Bench, count: int) -> None:
    stdin, positions, mates = write_games(bench, count)

    def all_positions(output: str) -> bool:
        # The position before each checkmate is a mate in 1.
        is_whole = f"records {count} positions {positions} " in output and "unknown 0 errors 0" in output
        return is_whole and output.count(" shortest 1 ") >= mates

    scan = [str(bench.destrier), "--threads", "1", "scan", "mate", "3", "file", "-"]
    compare("mate 3", "positions", [Entry("Destrier", scan, stdin, positions, all_positions)], bench.runs)
