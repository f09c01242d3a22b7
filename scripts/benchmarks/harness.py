"""Build the programs, check their answers, time them and print the table."""

import os
import platform
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BenchError(Exception):
    """A program gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Bench:
    """The programs and settings that a benchmark runs with."""

    destrier: Path
    # Built only for the benchmarks that use it.
    peer: Path | None
    stockfish: Path | None
    # Another build of Destrier, for the benchmarks of mates.
    baseline: Path | None
    # FENs to use in place of those from random games.
    positions: Path | None
    # Questions with their answers, split by tabs.
    table: Path | None
    # The time for each question, where there is a limit.
    seconds: float
    scratch: Path
    runs: int
    seed: int
    quick: bool

    def builds(self) -> list[tuple[str, Path]]:
        return [("Destrier", self.destrier), *([("Baseline", self.baseline)] if self.baseline else [])]

    def write(self, name: str, text: str) -> Path:
        """Save an input file that lasts until the benchmarks end."""
        path = self.scratch / name
        path.write_text(text)
        return path


@dataclass(frozen=True)
class Entry:
    """One program's run: its input, how many units of work that is, and a test of its output."""

    name: str
    command: Sequence[str | Path]
    stdin: Path
    work: int
    is_right: Callable[[str], bool]

    def verify(self) -> None:
        with self.stdin.open("rb") as stdin:
            output = subprocess.check_output(self.command, stdin=stdin, text=True)
        if not self.is_right(output):
            raise BenchError(f"{self.name} gave a wrong answer to {self.stdin.name}")

    def cpu_seconds(self) -> float:
        """User plus system time of one run, over all its threads."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with self.stdin.open("rb") as stdin:
            subprocess.run(self.command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(title: str, unit: str, entries: Sequence[Entry], runs: int) -> None:
    """Print each entry's best time, and how many times as fast the first entry is."""
    for entry in entries:
        entry.verify()
    # The programs take turns, so that a busy spell on the machine slows them all alike.
    rounds = [[entry.cpu_seconds() for entry in entries] for _ in range(runs)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    our_rate = entries[0].work / best[0]
    print(f"\n{title:<12}{unit:>15}{'seconds':>10}{'million/s':>12}{'Destrier is':>14}")
    for entry, seconds in zip(entries, best, strict=True):
        rate = entry.work / seconds
        print(f"{entry.name:<12}{entry.work:>15,}{seconds:>10.3f}{rate / 1e6:>12.4g}{our_rate / rate:>13.2f}x")


def build_destrier() -> Path:
    """Build for a generic CPU, as `cargo install` does."""
    return _build(ROOT, ROOT / "target", rustflags="") / "destrier"


def build_peer() -> Path:
    """Build cozy-chess for this very CPU."""
    return (
        _build(ROOT / "scripts/peer", ROOT / "target/peer", "--examples", rustflags="-C target-cpu=native")
        / "examples/peer"
    )


def _build(crate: Path, target: Path, *options: str, rustflags: str) -> Path:
    command = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", str(target), *options]
    subprocess.run(command, cwd=crate, env={**os.environ, "RUSTFLAGS": rustflags}, check=True)
    return target / "release"


def find_program(name: str) -> Path | None:
    """Look on the path, then where Debian installs chess engines."""
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    if found is None:
        print(f"{name} is not installed, so it is left out", file=sys.stderr)
    return Path(found) if found else None


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {platform.system()}"


def perft_totals(output: str) -> list[int]:
    """The total of each `go perft` in a program's output."""
    return [int(total) for total in re.findall(r"^Nodes searched: (\d+)$", output, re.MULTILINE)]
