"""Build the rewritten crate, and count the nodes that it needs for a problem."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from steering.rewrite import VARIABLE, FitError

COMMANDS = {"go": "go mate {moves}", "solve": "solve {stipulation}", "first": "solve {stipulation} first"}
# A search that is slower than this, after a minute's grace, is taken to hang.
FEWEST_NODES_A_SECOND = 10_000


@dataclass(frozen=True)
class Problem:
    fen: str
    stipulation: str


def build(crate: Path, target: Path, options: Sequence[str]) -> Path:
    """Build into `target`, unless the options name another folder, and keep the program in `crate`."""
    command = ["cargo", "build", "--locked", "--bin", "destrier", "--message-format=json-render-diagnostics", *options]
    output = subprocess.check_output(command, cwd=crate, env={**os.environ, "CARGO_TARGET_DIR": str(target)}, text=True)
    programs = [path for line in output.splitlines() if (path := json.loads(line).get("executable"))]
    return Path(shutil.copy(programs[-1], crate))


@dataclass(frozen=True)
class Solver:
    program: Path
    command: str
    cap: int

    def read_suite(self, suite: Path) -> list[Problem]:
        """The problems that suit the command, as the engine itself reads them."""
        command: list[str | Path] = [self.program, "--json", "solve", "nodes", "1", "file", "-"]
        done = subprocess.run(command, input=suite.read_bytes(), stdout=subprocess.PIPE, check=False)
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        if done.returncode:
            errors = (reply for reply in replies if reply["type"] == "error")
            raise FitError(f"cannot read {suite}: {next(errors, 'the engine failed')}")
        problems = [Problem(reply["fen"], reply["stipulation"]) for reply in replies if reply["type"] == "record"]
        return [it for it in dict.fromkeys(problems) if self.command != "go" or re.fullmatch(r"#\d+", it.stipulation)]

    def nodes(self, problem: Problem, values: Sequence[float]) -> int:
        """The nodes that a new process needs on one thread, or the cap if it gets no answer."""
        search = COMMANDS[self.command].format(stipulation=problem.stipulation, moves=problem.stipulation[1:])
        output = subprocess.check_output(
            [self.program, "--json", "--threads", "1", "--hash", "256"],
            input=f"position fen {problem.fen}\n{search} nodes {self.cap}\n",
            env={**os.environ, VARIABLE: " ".join(map(str, values))},
            timeout=60 + self.cap / FEWEST_NODES_A_SECOND,
            text=True,
        )
        *infos, closing = map(json.loads, output.splitlines())
        if closing.get("verdict") != "mate" and closing["result"] not in ("solved", "none"):
            return self.cap
        return min(self.cap, max([1, *(int(info.get("nodes", 0)) for info in infos)]))
