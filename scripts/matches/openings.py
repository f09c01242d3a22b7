"""Starting positions, as endless streams of FENs."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import chess

from matches.player import MatchError

PLIES = 6
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def from_file(path: Path, seed: int) -> Iterator[str]:
    fens = []
    for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                board = chess.Board(" ".join(line.split()[:4]))
            except ValueError as error:
                raise MatchError(f"{path}, line {number}: {error}") from error
            if not board.is_valid() or board.is_game_over():
                raise MatchError(f"{path}, line {number}: no game can be played from this position")
            fens.append(board.fen())
    if not fens:
        raise MatchError(f"{path} holds no positions")
    random.Random(seed).shuffle(fens)
    return itertools.cycle(fens)


def at_random(seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    while True:
        board = chess.Board()
        while board.ply() < PLIES and not board.is_game_over():
            board.push(rng.choice(sorted(board.legal_moves, key=chess.Move.uci)))
        if is_level(board):
            yield board.fen()


def is_level(board: chess.Board) -> bool:
    """Material is equal, and the side to move is not in check and wins nothing by captures."""
    return not board.is_check() and material(board) == 0 and after_captures(board, 0, 1) == 0


def material(board: chess.Board) -> int:
    return sum(
        value * (len(board.pieces(kind, board.turn)) - len(board.pieces(kind, not board.turn)))
        for kind, value in VALUES.items()
    )


def after_captures(board: chess.Board, alpha: int, beta: int) -> int:
    alpha = max(alpha, material(board))
    for move in list(board.generate_legal_captures()):
        if alpha >= beta:
            break
        board.push(move)
        alpha = max(alpha, -after_captures(board, -beta, -alpha))
        board.pop()
    return alpha
