//! The static evaluation: material, centralisation and mobility.

use super::score::{MAX_EVALUATION, Value};
use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};

/// The worth of having the move.
const TEMPO: Value = 10;
const BISHOP_PAIR: Value = 30;
/// The material, pawns aside, that a side starts with.
const FULL_FORCE: Value = 2 * (worth(Role::Knight) + worth(Role::Bishop) + worth(Role::Rook)) + worth(Role::Queen);
/// Each piece, with the worth of a step toward the centre and of a square that it can safely reach.
const PIECES: [(Role, Value, Value); 4] =
    [(Role::Knight, 6, 4), (Role::Bishop, 3, 4), (Role::Rook, 0, 3), (Role::Queen, 1, 1)];

/// A piece's material value. The king is never taken, so it has none.
#[inline(always)]
pub const fn worth(role: Role) -> Value {
    [100, 320, 330, 500, 950, 0][role as usize]
}

/// What `position` is worth to the side to move, if nothing is hanging.
#[inline(always)]
pub fn evaluate<C: Cpu>(cpu: C, position: &Position) -> Value {
    let us = position.side();
    (assets(cpu, position, us) - assets(cpu, position, !us) + TEMPO).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

#[inline(always)]
fn assets<C: Cpu>(cpu: C, position: &Position, side: Color) -> Value {
    let safe = !position.by_color(side) & !attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    let (mut total, mut enemy_force) = (0, 0);
    for (role, central, mobile) in PIECES {
        for square in position.pieces(side, role) {
            let reach = cpu.attacks(role, square, position.occupied()) & safe;
            total += worth(role) + central * centrality(square) + mobile * count(reach);
        }
        enemy_force += worth(role) * count(position.pieces(!side, role));
    }
    if position.pieces(side, Role::Bishop).many() {
        total += BISHOP_PAIR;
    }

    // A king hides and pawns hold the centre while the enemy has pieces; without them, both walk forward.
    let king = position.king(side);
    let mut early = -20 * advance(side, king) - 12 * inward(king.file()).max(1);
    let mut late = 10 * centrality(king);
    for pawn in position.pieces(side, Role::Pawn) {
        let steps = advance(side, pawn) - 1;
        total += worth(Role::Pawn);
        early += steps * (4 * inward(pawn.file()) - 2).max(0);
        late += 4 * steps * steps;
    }
    let danger = enemy_force.min(FULL_FORCE);
    total + (early * danger + late * (FULL_FORCE - danger)) / FULL_FORCE
}

#[inline(always)]
fn count(squares: Bitboard) -> Value {
    squares.len() as Value
}

/// The steps from the nearer edge to a file or rank: 0 to 3.
#[inline(always)]
fn inward(line: u8) -> Value {
    line.min(7 - line).into()
}

/// From 0 in a corner to 6 in the centre.
#[inline(always)]
fn centrality(square: Square) -> Value {
    inward(square.file()) + inward(square.rank())
}

/// The ranks between a square and the back rank of `side`.
#[inline(always)]
fn advance(side: Color, square: Square) -> Value {
    square.rank().abs_diff(side.back_rank()).into()
}
