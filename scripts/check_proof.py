#!/usr/bin/env python3
"""Check a Destrier proof with python-chess alone. Usage: check_proof.py < FILE"""

import sys
from collections.abc import Iterator

import chess


def read_board(fields: list[str]) -> chess.Board:
    """Refuses what python-chess would mend or misplay, such as an en passant square with no pawn to take."""
    placement, _, _, en_passant = fields
    board = chess.Board(" ".join(fields), chess960=True)
    faults = chess.STATUS_OPPOSITE_CHECK | chess.STATUS_PAWNS_ON_BACKRANK | chess.STATUS_INVALID_EP_SQUARE
    has_kings = placement.count("K") == placement.count("k") == 1 and "~" not in placement
    has_rights = board.castling_rights == board.clean_castling_rights() and board.epd().split()[3] == en_passant
    if board.status() & faults or not has_kings or not has_rights:
        raise ValueError(f"no position: {fields}")
    return board


def children(board: chess.Board) -> Iterator[chess.Board]:
    for move in board.legal_moves:
        child = board.copy(stack=False)
        child.push(move)
        yield child


def mates_in_one(board: chess.Board) -> bool:
    return any(child.is_checkmate() for child in children(board))


def wins(board: chess.Board, moves: int, numbers: dict[str, int]) -> bool:
    return 0 < numbers.get(board.epd(), 0) <= moves or mates_in_one(board)


def fails(board: chess.Board, moves: int, numbers: dict[str, int]) -> bool:
    replies = (child for child in children(board) if moves > 1 and not child.is_stalemate())
    return not mates_in_one(board) and all(escapes(child, moves - 1, numbers) for child in replies)


def escapes(board: chess.Board, moves: int, numbers: dict[str, int]) -> bool:
    if moves == 1:
        return not all(mates_in_one(child) for child in children(board))
    return numbers.get(board.epd(), 0) >= moves


def holds(kind: str, board: chess.Board, name: str, moves: int, numbers: dict[str, int]) -> bool:
    # Castling is the king's move to its rook or, from the e-file, to its new square.
    for move in board.generate_castling_moves(chess.BB_FILE_E):
        if name == f"{move.uci()[:2]}{'g' if board.is_kingside_castling(move) else 'c'}{move.uci()[3]}":
            name = move.uci()
    if moves < 2 or chess.Move.from_uci(name) not in list(board.legal_moves):
        return False
    board.push_uci(name)
    if kind == "none":
        return fails(board, moves, numbers)
    return not board.is_stalemate() and all(wins(child, moves - 1, numbers) for child in children(board))


def is_valid(text: str) -> bool:
    header, (kind, claimed, *fields), *rows = (line.split() for line in text.splitlines() if line.strip())
    root = read_board(fields)
    lines = [(read_board(position), name, int(moves)) for *position, name, moves in rows]
    numbers = {board.epd(): moves for board, _, moves in lines}
    is_sound = header == ["destrier-proof", "1"] and int(claimed) >= 1 and len(numbers) == len(lines)
    is_claim_met = {"mate": wins, "none": fails}[kind](root, int(claimed), numbers)
    return is_sound and is_claim_met and all(holds(kind, *line, numbers) for line in lines)


if __name__ == "__main__":
    try:
        valid = is_valid(sys.stdin.buffer.read().decode("utf-8-sig"))
    except (KeyError, ValueError) as error:
        print(f"this is not the form of a proof: {error}", file=sys.stderr)
        valid = False
    print("valid" if valid else "invalid")
    sys.exit(not valid)
