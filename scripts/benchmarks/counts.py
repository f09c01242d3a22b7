"""Count and list tours on boards whose counts are published, with the time and memory that each takes."""

import math
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import Bench, BenchError


@dataclass(frozen=True)
class Case:
    command: str
    count: int
    threads: int = 1
    hash_mib: int = 16384


# OEIS A165134, A175881, A193054 and A001230.
QUICK = (Case("count 6x7 closed", 1_067_638), Case("all 6x6 closed", 9_862))
USUAL = (
    Case("count 6x6", 6_637_920),
    Case("count 6x7 closed", 1_067_638),
    Case("count 6x8 closed", 55_488_142),
    Case("count 7x8 closed", 34_524_432_316),
    Case("count 7x8 closed", 34_524_432_316, threads=2),
    Case("all 6x7 closed", 1_067_638),
)
CHESSBOARD = (
    Case("count 7x7", 165_575_218_320, threads=2, hash_mib=1024),
    Case("count 8x8 closed", 13_267_364_410_532, threads=2, hash_mib=1024),
    Case("count 8x8 closed", 13_267_364_410_532, threads=2),
)


def run(bench: Bench) -> None:
    report(bench, QUICK if bench.quick else USUAL, bench.runs)


def run_chessboard(bench: Bench) -> None:
    report(bench, CHESSBOARD, 1)


def report(bench: Bench, cases: tuple[Case, ...], runs: int) -> None:
    print(f"\n{'tour':<18}{'threads':>8}{'tours':>21}{'seconds':>10}{'by clock':>10}{'MiB':>8}")
    for case in cases:
        cpu, clock, mib = (min(column) for column in zip(*(measure(bench, case) for _ in range(runs)), strict=True))
        print(f"{case.command:<18}{case.threads:>8}{case.count:>21,}{cpu:>10.3f}{clock:>10.3f}{mib:>8.0f}")


def measure(bench: Bench, case: Case) -> tuple[float, float, float]:
    """CPU seconds, seconds by the clock and peak resident MiB of one run, whose answer is checked."""
    options = f"setoption name Hash value {case.hash_mib}\nsetoption name Threads value {case.threads}\n"
    started = time.monotonic()
    command = [str(bench.destrier), "--no-timing"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as engine:
        assert engine.stdin is not None
        engine.stdin.write(f"{options}tour {case.command}\n".encode())
        closing = subprocess.check_output(["grep", "-m1", "-v", "^path "], stdin=engine.stdout, text=True).strip()
        clock, mib = time.monotonic() - started, peak_mib(engine.pid)
        engine.stdin.close()
        _, engine.returncode, usage = os.wait4(engine.pid, 0)
    if not closing.endswith(f" count {case.count}"):
        raise BenchError(f"tour {case.command} gave: {closing}")
    return usage.ru_utime + usage.ru_stime, clock, mib


def peak_mib(pid: int) -> float:
    """As Linux reports it of a live process. The figure from `wait4` would include this script's own memory."""
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan
