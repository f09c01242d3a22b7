"""Ask whether a side can still mate: the share of a table that is decided in time, or the time for a list of FENs."""

import csv
import re
import subprocess
from pathlib import Path

from benchmarks.harness import Bench, BenchError, Entry

SIDES = ("white", "black")


def run(bench: Bench) -> None:
    assert bench.table
    with bench.table.open(newline="") as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if row]
    if rows and len(rows[0]) == 1:
        time_list(bench, bench.table)
    elif len(rows) > 1 and all(len(row) >= 3 and {row[1], row[2]} <= {"yes", "no"} for row in rows[1:]):
        decide_table(bench, rows[1:])
    else:
        raise BenchError(f"{bench.table} needs a FEN on each line, or a header and then a FEN and two of yes and no")


def decide_table(bench: Bench, rows: list[list[str]]) -> None:
    questions = [(row[0], side, wanted) for row in rows for side, wanted in zip(SIDES, row[1:3], strict=True)]
    movetime = max(1, round(bench.seconds * 1000))
    script = "".join(f"winnable {side} movetime {movetime} fen {fen}\n" for fen, side, _ in questions)
    print(f"\nwinnable: {len(questions)} questions, {bench.seconds:g} s each")
    for name, binary in bench.builds():
        output = subprocess.run([binary], input=script, stdout=subprocess.PIPE, text=True, check=False).stdout
        replies = re.findall(r"^(?:winnable|error) .*", output, re.MULTILINE)
        if len(replies) != len(questions):
            raise BenchError(f"{name} answered {len(replies)} of {len(questions)} questions")
        for (fen, side, wanted), reply in zip(questions, replies, strict=True):
            if reply.split()[1] not in (wanted, "unknown"):
                raise BenchError(f"{name} gave `{reply[:100]}` for {side} in {fen}, not {wanted}")
        decided = sum(not reply.startswith("winnable unknown") for reply in replies)
        print(f"{name} decides {decided} ({decided / len(questions):.1%}), none wrong")


def time_list(bench: Bench, path: Path) -> None:
    print(f"\nwinnable: the side that has just moved, in {path.name}")
    for name, binary in bench.builds():
        command: list[str | Path] = [binary, "--threads", "1", "winnable", "file", "-"]
        with path.open("rb") as stdin:
            output = subprocess.check_output(command, stdin=stdin, text=True)
        answers = re.findall(r"^record \d+ (\w+) ", output, re.MULTILINE)
        if not answers or "error" in answers:
            raise BenchError(f"{path} has a bad record, or none; `destrier winnable file` names it")
        entry = Entry(name, command, path, len(answers), is_right=bool)
        seconds = min(entry.cpu_seconds() for _ in range(bench.runs))
        counts = ", ".join(f"{answers.count(word)} {word}" for word in ("yes", "no", "unknown"))
        print(f"{name} takes {seconds / len(answers) * 1e6:.1f} microseconds for each of {len(answers)}: {counts}")
