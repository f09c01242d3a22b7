"""Find the games that end in checkmate, in a PGN file of seeded random games."""

import subprocess

from benchmarks.harness import Bench, Entry, compare, find_program


def run(bench: Bench) -> None:
    assert bench.peer
    count = 500 if bench.quick else 20_000
    games = subprocess.check_output([bench.peer, "games", str(count), str(bench.seed)], text=True)
    mates, plies = games.count("#"), games.count("%clk")
    stdin = bench.write("games.pgn", games)

    def all_records(output: str) -> bool:
        return output.count(" checkmate ") == mates and output.endswith(f"records {count} errors 0\n")

    entries = [Entry("Destrier", [bench.destrier, "--threads", "1", "status", "file", "-"], stdin, plies, all_records)]
    if extract := find_program("pgn-extract"):
        command = [str(extract), "--quiet", "--checkmate"]
        entries.append(Entry("pgn-extract", command, stdin, plies, lambda output: output.count("[Event ") == mates))
    compare("pgn", "plies", entries, bench.runs)
