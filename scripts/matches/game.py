"""One game: the clocks, the rules and adjudication."""

import time
from contextlib import closing
from dataclasses import dataclass

import chess
import chess.pgn

from matches.player import Crashed, Entrant, Player

ILLEGAL, CRASH, TIME = FAULTS = ("illegal move", "crash", "loss on time")
# With no clock, an engine that takes this long over one move has hung.
HANG_SECONDS = 60
WIN_SCORE, WIN_PLIES = 1000, 8
DRAW_SCORE, DRAW_PLIES, DRAW_AFTER_PLIES = 10, 16, 80


@dataclass(frozen=True)
class TimeControl:
    seconds: float
    increment: float
    moves: int | None


@dataclass(frozen=True)
class Rules:
    clock: TimeControl | None
    nodes: int | None
    adjudicate: bool


@dataclass(frozen=True)
class Ending:
    winner: chess.Color | None
    reason: str

    def points(self, colour: chess.Color) -> float:
        return 0.5 if self.winner is None else float(self.winner == colour)


class Game:
    def __init__(self, white: Entrant, black: Entrant, fen: str, rules: Rules) -> None:
        self.entrants = {chess.WHITE: white, chess.BLACK: black}
        self.fen, self.rules = fen, rules
        self.board = chess.Board(fen)
        self.left = dict.fromkeys(chess.COLORS, rules.clock.seconds if rules.clock else HANG_SECONDS)
        self.white_scores: list[int | None] = []

    def play(self) -> Ending:
        with closing(Player(self.entrants[chess.WHITE])) as white, closing(Player(self.entrants[chess.BLACK])) as black:
            white.start()
            black.start()
            while True:
                player = white if self.board.turn == chess.WHITE else black
                if ending := self._by_the_rules() or self._adjudicated() or self._move(player):
                    return ending

    def pgn(self, ending: Ending, round_name: str) -> str:
        record = chess.pgn.Game.from_board(self.board)
        record.headers.update(
            Round=round_name,
            White=self.entrants[chess.WHITE].name,
            Black=self.entrants[chess.BLACK].name,
            Result={chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}[ending.winner],
        )
        record.end().comments = [ending.reason]
        return f"{record}\n\n"

    def _move(self, player: Player) -> Ending | None:
        """Play one move, or forfeit the game."""
        side, to_go = self.board.turn, self._moves_to_go()
        position = f"fen {self.fen}"
        if self.board.move_stack:
            position += " moves " + " ".join(move.uci() for move in self.board.move_stack)
        started = time.monotonic()
        try:
            text, score = player.think(position, self._limits(), self.left[side])
        except Crashed:
            return Ending(not side, CRASH)
        except TimeoutError:
            return Ending(not side, TIME)
        if clock := self.rules.clock:
            self.left[side] = max(self.left[side] - (time.monotonic() - started), 0.001)
            self.left[side] += clock.increment + (clock.seconds if to_go == 1 else 0)
        if text not in (move.uci() for move in self.board.legal_moves):
            return Ending(not side, ILLEGAL)
        self.board.push_uci(text)
        self.white_scores.append(score if score is None or side == chess.WHITE else -score)
        return None

    def _moves_to_go(self) -> int | None:
        period = self.rules.clock.moves if self.rules.clock else None
        return period - len(self.board.move_stack) // 2 % period if period else None

    def _limits(self) -> str:
        limits = {"nodes": self.rules.nodes}
        if clock := self.rules.clock:
            for letter, side in (("w", chess.WHITE), ("b", chess.BLACK)):
                limits[f"{letter}time"] = int(self.left[side] * 1000)
                limits[f"{letter}inc"] = round(clock.increment * 1000)
            limits["movestogo"] = self._moves_to_go()
        return " ".join(f"{name} {value}" for name, value in limits.items() if value)

    def _by_the_rules(self) -> Ending | None:
        if outcome := self.board.outcome():
            return Ending(outcome.winner, outcome.termination.name.lower().replace("_", " "))
        if self.board.is_fifty_moves():
            return Ending(None, "fifty moves")
        return Ending(None, "threefold repetition") if self.board.is_repetition() else None

    def _adjudicated(self) -> Ending | None:
        if not self.rules.adjudicate:
            return None
        recent = [score for score in self.white_scores[-WIN_PLIES:] if score is not None]
        if len(recent) == WIN_PLIES and (min(recent) >= WIN_SCORE or max(recent) <= -WIN_SCORE):
            return Ending(chess.WHITE if recent[0] > 0 else chess.BLACK, "adjudication")
        level = all(score is not None and abs(score) <= DRAW_SCORE for score in self.white_scores[-DRAW_PLIES:])
        return Ending(None, "adjudication") if level and len(self.white_scores) >= DRAW_AFTER_PLIES else None
