//! Pawn structure and passed pawns.

use super::masks::{AttackMap, front_span, popcount};
use super::tally::Tally;
use super::terms::*;
use crate::board::{Bitboard, Color, Cpu, Position, Role, attacks};

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.west() | squares.east()
}

#[inline(always)]
pub fn structure(position: &Position, side: Color, tally: &mut impl Tally) {
    let ours = position.pieces(side, Role::Pawn);
    let theirs = position.pieces(!side, Role::Pawn);
    let before = front_span(side, ours);
    let behind = front_span(!side, ours);
    let isolated = ours & !beside(before | ours | behind);
    // No neighbour can come level with it, and an enemy pawn stops it from catching up.
    let backward = ours & !isolated & !beside(before | ours) & (theirs | attacks::pawns(!side, theirs)).forward(!side);
    tally.add(DOUBLED, popcount(ours & behind));
    tally.add(ISOLATED, popcount(isolated));
    tally.add(BACKWARD, popcount(backward));
    tally.add(EXPOSED, popcount((isolated | backward) & !front_span(!side, theirs)));
    for (term, pawns) in [(SUPPORTED, ours & attacks::pawns(side, ours)), (SIDE_BY_SIDE, ours & ours.west())] {
        for square in pawns {
            tally.add(term + usize::from(square.seen_by(side).rank()), 1);
        }
    }
}

#[inline(always)]
pub fn passed<C: Cpu>(
    cpu: C,
    position: &Position,
    side: Color,
    [ours, theirs]: [&AttackMap; 2],
    tally: &mut impl Tally,
) {
    let pawns = position.pieces(side, Role::Pawn);
    let stoppers = front_span(!side, position.pieces(!side, Role::Pawn));
    let occupied = position.occupied();
    let enemy_king = position.king(!side);
    let only_pawns = !(position.by_color(!side) & !position.by_role(Role::Pawn)).many();
    for square in pawns & !(stoppers | beside(stoppers) | front_span(!side, pawns)) {
        let rank = usize::from(square.seen_by(side).rank());
        let next = square.offset(side.forward());
        let run = front_span(side, square.bit());
        tally.add(PASSED + rank, 1);
        tally.add(PASSED_BLOCKED + rank, i32::from(occupied.has(next)));
        tally.add(PASSED_SAFE_STEP + rank, i32::from(!(occupied | theirs.any & !ours.of(Role::Pawn)).has(next)));
        tally.add(PASSED_FREE_RUN + rank, i32::from((run & (position.by_color(!side) | theirs.any)).is_empty()));
        tally.add(PASSED_OWN_KING + rank, i32::from(position.king(side).distance(next).min(5)) - 3);
        tally.add(PASSED_ENEMY_KING + rank, i32::from(enemy_king.distance(next).min(5)) - 3);
        let behind = cpu.rook(square, occupied) & front_span(!side, square.bit());
        tally.add(PASSED_ROOK_BEHIND, i32::from((behind & position.pieces(side, Role::Rook)).any()));
        if only_pawns && let Some(queening) = (run & Bitboard::BACK_RANKS).first() {
            let chase = enemy_king.distance(queening).saturating_sub(u8::from(position.side() != side));
            tally.add(PASSED_UNSTOPPABLE, i32::from(u32::from(chase) > run.len().min(5)));
        }
    }
}
