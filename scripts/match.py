#!/usr/bin/env python3
"""Play two UCI engines against each other and report the first one's Elo. Exits with 1 if it forfeits a game."""

import argparse
import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import chess

from matches import openings
from matches.game import FAULTS, Ending, Game, Rules, TimeControl
from matches.player import Entrant, MatchError
from matches.stats import SPRT_BOUND, Tally

DEFAULT_CLOCK = "2+0.02"
Pair = list[tuple[Game, Ending]]


def time_control(text: str) -> TimeControl:
    found = re.fullmatch(r"(?:([1-9]\d*)/)?([\d.]+)(?:\+([\d.]+))?", text)
    if not found or float(found[2]) < 0.001:
        raise argparse.ArgumentTypeError("expected [MOVES/]SECONDS[+INCREMENT], such as 2+0.02 or 40/2")
    return TimeControl(float(found[2]), float(found[3] or 0), int(found[1]) if found[1] else None)


def option(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name.strip().lower(), value


def hypotheses(text: str) -> tuple[float, float]:
    elo0, elo1 = map(float, text.split(","))
    if not -1000 <= elo0 < elo1 <= 1000:
        raise argparse.ArgumentTypeError("ELO0 must be below ELO1, and both within 1000 of 0")
    return elo0, elo1


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("engine", help="a path, or a name on PATH or in /usr/games")
    add("opponent", help="likewise")
    add("--games", type=positive, default=200, help="an even number (default: 200)")
    add("--tc", type=time_control, help=f"[MOVES/]SECONDS[+INCREMENT] (default: {DEFAULT_CLOCK}, or none with --nodes)")
    add("--nodes", type=positive, help="nodes for each move")
    add("--concurrency", type=positive, default=1, help="games at a time (default: 1)")
    for flag, side in (("--option", "engine"), ("--opponent-option", "opponent")):
        add(flag, type=option, action="append", default=[], metavar="NAME=VALUE", help=f"a UCI option of the {side}")
    add("--openings", type=Path, metavar="FILE", help="EPD positions (default: random level openings)")
    add("--seed", type=int, default=1, help="chooses the openings (default: 1)")
    add("--adjudicate", action="store_true", help="end games that both engines score as won or drawn")
    add("--pgn", type=Path, metavar="FILE", help="append the games to this file")
    add("--sprt", type=hypotheses, metavar="ELO0,ELO1", help="stop when a sequential test accepts either")
    arguments = parser.parse_args()
    if arguments.games % 2:
        parser.error("--games must be even, as each opening is played with both colours")
    return arguments


def enter(name: str, options: list[tuple[str, str]]) -> Entrant:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if not path:
        raise MatchError(f"cannot find a program named {name}")
    return Entrant(" ".join([name, *map("=".join, options)]), path, dict(options))


def play_pairs(engine: Entrant, opponent: Entrant, arguments: argparse.Namespace) -> Generator[Pair, None, None]:
    """The engine is white in each pair's first game. Pairs come in order, lest short games bias an early stop."""
    clock = arguments.tc or (None if arguments.nodes else time_control(DEFAULT_CLOCK))
    rules = Rules(clock, arguments.nodes, arguments.adjudicate)
    seed = arguments.seed
    stream = openings.from_file(arguments.openings, seed) if arguments.openings else openings.at_random(seed)
    fens = [next(stream) for _ in range(arguments.games // 2)]

    def play(white: Entrant, black: Entrant, fen: str) -> tuple[Game, Ending]:
        game = Game(white, black, fen, rules)
        return game, game.play()

    pool = ThreadPoolExecutor(arguments.concurrency)
    try:
        pairs = [(pool.submit(play, engine, opponent, fen), pool.submit(play, opponent, engine, fen)) for fen in fens]
        for pair in pairs:
            yield [game.result() for game in pair]
    finally:
        pool.shutdown(cancel_futures=True)


def main() -> int:
    arguments = parse_arguments()
    engine, opponent = enter(arguments.engine, arguments.option), enter(arguments.opponent, arguments.opponent_option)
    tally, ours, theirs = Tally(), Counter[str](), Counter[str]()
    accepted = None
    with Path(arguments.pgn or os.devnull).open("a") as pgn, closing(play_pairs(engine, opponent, arguments)) as pairs:
        for number, pair in enumerate(pairs, 1):
            points = []
            for leg, (game, ending) in enumerate(pair, 1):
                points.append(ending.points(chess.WHITE if leg == 1 else chess.BLACK))
                print(game.pgn(ending, f"{number}.{leg}"), end="", file=pgn, flush=True)
                if ending.reason in FAULTS:
                    loser, faults = (opponent, theirs) if points[-1] else (engine, ours)
                    faults[ending.reason] += 1
                    print(f"game {number}.{leg}: {ending.reason} by {loser.name}")
            tally.pairs.append((points[0], points[1]))
            test = f"  LLR {tally.llr(*arguments.sprt):+.2f} of +/-{SPRT_BOUND:.2f}" if arguments.sprt else ""
            print(f"{tally}{test}", flush=True)
            if arguments.sprt and (accepted := tally.accepted(*arguments.sprt)) is not None:
                break
    print(f"\n{engine.name} against {opponent.name}: {tally}")
    for entrant, faults in ((engine, ours), (opponent, theirs)):
        print(f"{entrant.name}: " + ", ".join(f"{fault} {faults[fault]}" for fault in FAULTS))
    if arguments.sprt:
        print("SPRT: undecided" if accepted is None else f"SPRT: accepts Elo {accepted:g}")
    return 1 if ours else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (MatchError, OSError) as error:
        sys.exit(f"match.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
