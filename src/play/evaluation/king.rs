//! King safety: the pawns before a king, and the pressure of the pieces on it.

use super::masks::{AttackMap, front_span, king_zone, popcount};
use super::tally::Tally;
use super::terms::*;
use crate::board::{Bitboard, Color, Cpu, Position, Role, attacks};

#[inline(always)]
pub fn shelter(position: &Position, side: Color, tally: &mut impl Tally) {
    let king = position.king(side);
    let level = Bitboard::rank(king.rank());
    // Seen from its own side, the nearest pawn on a file is the lowest.
    let before = |owner| {
        let pawns = position.pieces(owner, Role::Pawn) & (level | front_span(side, level));
        Bitboard(side.pick(pawns.0, pawns.0.swap_bytes()))
    };
    let ours = before(side);
    let theirs = before(!side);
    let middle = king.file().clamp(1, 6);
    for file in [middle - 1, middle, middle + 1] {
        let nearest = |pawns: Bitboard| (pawns & Bitboard::file(file)).0.trailing_zeros() as usize / 8 % 8;
        let shield = nearest(ours);
        let storm = nearest(theirs);
        tally.add(if file == king.file() { SHELTER } else { SHELTER_BESIDE } + shield, 1);
        tally.add(if shield > 0 && storm == shield + 1 { STORM_BLOCKED } else { STORM } + storm, 1);
    }
}

/// The pressure of `side` on the enemy king, beyond what its pieces have counted one by one.
#[inline(always)]
pub fn pressure<C: Cpu>(
    cpu: C,
    position: &Position,
    side: Color,
    [ours, theirs]: [&AttackMap; 2],
    tally: &mut impl Tally,
) {
    let king = position.king(!side);
    let occupied = position.occupied();
    let weak = ours.any & !theirs.twice & (!theirs.any | theirs.of(Role::King) | theirs.of(Role::Queen));
    let safe = !position.by_color(side) & (!theirs.any | weak & ours.twice);
    let diagonal = cpu.bishop(king, occupied);
    let straight = cpu.rook(king, occupied);
    let checks = [attacks::knight(king), diagonal, straight, diagonal | straight];
    let mut others = Bitboard::EMPTY;
    for (index, squares) in checks.into_iter().enumerate() {
        let squares = squares & ours.by_role[index + 1] & !position.by_color(side);
        tally.add_pressure(PRESSURE_SAFE_CHECK + index, popcount(squares & safe).min(2));
        others |= (squares & !safe).when(index < 3);
    }
    let cover = position.pieces(!side, Role::Pawn);
    let lines = (cpu.bishop(king, cover) | cpu.rook(king, cover)) & !cover & !Bitboard::rank((!side).back_rank());
    tally.add_pressure(PRESSURE_OTHER_CHECK, popcount(others));
    tally.add_pressure(PRESSURE_WEAK_SQUARE, popcount(weak & king_zone(king)));
    tally.add_pressure(PRESSURE_OPEN_LINE, popcount(lines));
    tally.add_pressure(PRESSURE_NO_QUEEN, i32::from(position.pieces(side, Role::Queen).is_empty()));
    tally.add_pressure(PRESSURE_BASE, 1);
}
