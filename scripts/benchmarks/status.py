"""Classify a million positions from seeded random games."""

import subprocess

from benchmarks.harness import Bench, BenchError, Entry, compare, perft_totals

# Stockfish is so much slower at this that it gets one position in this many. Rates are compared, not times.
STOCKFISH_STRIDE = 20


def run(bench: Bench) -> None:
    if bench.peer is None:
        raise BenchError("the status benchmark needs cozy-chess, which generates its positions")
    count = 20_000 if bench.quick else 1_000_000
    commands = subprocess.check_output([bench.peer, "generate", str(count), str(bench.seed)], text=True)
    results = subprocess.check_output([bench.peer], input=commands, text=True).split()
    stdin = bench.write("status.txt", commands)

    def same_results(output: str) -> bool:
        return [line.split(" ", 2)[1] for line in output.splitlines()] == results

    entries = [
        Entry("Destrier", [bench.destrier], stdin, count, same_results),
        Entry("cozy-chess", [bench.peer], stdin, count, lambda output: len(output.split()) == count),
    ]
    if bench.stockfish:
        # It has no status command; counting the legal moves is the nearest thing.
        sample = commands.splitlines()[::STOCKFISH_STRIDE]
        script = "".join(f"{line.replace('status', 'position')}\ngo perft 1\n" for line in sample)
        over = [result.endswith("mate") for result in results[::STOCKFISH_STRIDE]]

        def same_endings(output: str) -> bool:
            return [total == 0 for total in perft_totals(output)] == over

        entries.append(
            Entry("Stockfish", [bench.stockfish], bench.write("sample.txt", script), len(sample), same_endings)
        )
    compare("status", "positions", entries, bench.runs)
