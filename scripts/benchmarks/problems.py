"""Find every solution of the problems in a table, and compare the CPU time with another solver's."""

import csv
import re

from benchmarks.harness import Bench, BenchError, Entry


def run(bench: Bench) -> None:
    assert bench.table
    with bench.table.open(newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    if not rows or any(len(row) < 3 for row in rows):
        raise BenchError(f"{bench.table} needs a header, and then a FEN, a stipulation and a count on each line")
    stdin = bench.write("problems.txt", "".join(f"solve {row[1]} fen {row[0]}\n" for row in rows))

    def has_the_counts(output: str) -> bool:
        counts = re.findall(r"^solve (?:solved|none) .* solutions (\d+) ", output, re.MULTILINE)
        return counts == [row[2] for row in rows]

    entry = Entry("Destrier", [bench.destrier, "--threads", "1", "--hash", "256"], stdin, len(rows), has_the_counts)
    entry.verify()
    seconds = min(entry.cpu_seconds() for _ in range(bench.runs))
    print(f"\nproblems: {len(rows)} solved in {seconds:.3f} s")
    if all(len(row) > 4 for row in rows):
        recorded = sum(float(row[4]) for row in rows)
        print(f"the table records {recorded:.3f} s, {recorded / seconds:.1f} times as long")
