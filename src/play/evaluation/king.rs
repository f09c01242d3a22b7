//! King safety: the pawns before a king, and the pressure of the pieces on it.

use super::Tally;
use super::pawns::ahead;
use super::pieces::{Reach, many};
use super::terms::*;
use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};

/// The nine squares around a king, moved in from the edge.
#[inline(always)]
pub fn zone(king: Square) -> Bitboard {
    let centre = Square::at(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(centre) | centre.bit()
}

#[inline(always)]
pub fn shelter(position: &Position, side: Color, tally: &mut impl Tally) {
    let king = position.king(side);
    let level = Bitboard::rank(king.rank());
    // Seen from its own side, the nearest pawn on a file is the lowest.
    let before = |owner| {
        let pawns = position.pieces(owner, Role::Pawn) & (level | ahead(side, level));
        Bitboard(side.pick(pawns.0, pawns.0.swap_bytes()))
    };
    let (ours, theirs, middle) = (before(side), before(!side), king.file().clamp(1, 6));
    for file in [middle - 1, middle, middle + 1] {
        let nearest = |pawns: Bitboard| (pawns & Bitboard::file(file)).0.trailing_zeros() as usize / 8 % 8;
        let (shield, storm) = (nearest(ours), nearest(theirs));
        tally.add(if file == king.file() { SHELTER } else { SHELTER_BESIDE } + shield, 1);
        tally.add(if shield > 0 && storm == shield + 1 { STORM_BLOCKED } else { STORM } + storm, 1);
    }
}

/// The pressure of `side` on the enemy king, beyond what its pieces have counted one by one.
#[inline(always)]
pub fn pressure<C: Cpu>(cpu: C, position: &Position, side: Color, [ours, theirs]: [&Reach; 2], tally: &mut impl Tally) {
    let (king, occupied) = (position.king(!side), position.occupied());
    let weak = ours.any & !theirs.twice & (!theirs.any | theirs.of(Role::King) | theirs.of(Role::Queen));
    let safe = !position.by_color(side) & (!theirs.any | weak & ours.twice);
    let (diagonal, straight) = (cpu.bishop(king, occupied), cpu.rook(king, occupied));
    let checks = [attacks::knight(king), diagonal, straight, diagonal | straight];
    let mut others = Bitboard::EMPTY;
    for (index, squares) in checks.into_iter().enumerate() {
        let squares = squares & ours.by_role[index + 1] & !position.by_color(side);
        tally.press(PRESSURE_SAFE_CHECK + index, many(squares & safe).min(2));
        others |= (squares & !safe).when(index < 3);
    }
    let cover = position.pieces(!side, Role::Pawn);
    let lines = (cpu.bishop(king, cover) | cpu.rook(king, cover)) & !cover & !Bitboard::rank((!side).back_rank());
    tally.press(PRESSURE_OTHER_CHECK, many(others));
    tally.press(PRESSURE_WEAK_SQUARE, many(weak & zone(king)));
    tally.press(PRESSURE_OPEN_LINE, many(lines));
    tally.press(PRESSURE_NO_QUEEN, i32::from(position.pieces(side, Role::Queen).is_empty()));
    tally.press(PRESSURE_BASE, 1);
}
