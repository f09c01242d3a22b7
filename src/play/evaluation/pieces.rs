//! Material, placement, mobility and threats.

use super::masks::{AttackMap, front_span, king_zone, popcount};
use super::tally::Tally;
use super::terms::*;
use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};

#[inline(always)]
fn place(side: Color, role: Role, square: Square, tally: &mut impl Tally) {
    const FIRST: [usize; 6] = [PAWN_SQUARES, KNIGHT_SQUARES, BISHOP_SQUARES, ROOK_SQUARES, QUEEN_SQUARES, KING_SQUARES];
    let rank = square.seen_by(side).rank();
    let file = square.file();
    tally.add(FIRST[role as usize] + usize::from(4 * rank + (file.min(7 - file) & 3)), 1);
}

/// Counts the terms of each piece of `side` by itself, and returns what they attack.
#[inline(always)]
pub fn count<C: Cpu>(cpu: C, position: &Position, side: Color, tally: &mut impl Tally) -> AttackMap {
    let pawns = position.pieces(side, Role::Pawn);
    let king = position.king(side);
    let mut attacked = AttackMap::default();
    attacked.add(Role::Pawn, pawns.forward(side).west());
    attacked.add(Role::Pawn, pawns.forward(side).east());
    attacked.add(Role::King, attacks::king(king));
    place(side, Role::King, king, tally);
    tally.add(MATERIAL, popcount(pawns));
    for square in pawns {
        place(side, Role::Pawn, square, tally);
    }
    count_role(cpu, position, side, Role::Knight, &mut attacked, tally);
    count_role(cpu, position, side, Role::Bishop, &mut attacked, tally);
    count_role(cpu, position, side, Role::Rook, &mut attacked, tally);
    count_role(cpu, position, side, Role::Queen, &mut attacked, tally);

    let knights = position.pieces(side, Role::Knight);
    let bishops = position.pieces(side, Role::Bishop);
    let chased = attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    let middle = Bitboard(side.pick(0x0000_ffff_ff00_0000, 0x0000_00ff_ffff_0000));
    let outposts = middle & attacked.of(Role::Pawn) & !(chased | front_span(!side, chased));
    tally.add(OUTPOST, popcount(outposts & knights));
    tally.add(OUTPOST + 1, popcount(outposts & bishops));
    tally.add(BEHIND_PAWN, popcount((knights | bishops).forward(side) & position.by_role(Role::Pawn)));
    tally.add(BISHOP_PAIR, i32::from(bishops.many()));
    attacked
}

#[inline(always)]
fn count_role<C: Cpu>(
    cpu: C,
    position: &Position,
    side: Color,
    role: Role,
    attacked: &mut AttackMap,
    tally: &mut impl Tally,
) {
    let own = position.pieces(side, role);
    let all_pawns = position.by_role(Role::Pawn);
    let king = position.king(side);
    let pawns = all_pawns & position.by_color(side);
    let enemy_king = position.king(!side);
    let index = role as usize - 1;
    // Pawns that are still at home or cannot move take their squares away; other pieces can make room.
    let fixed = pawns & (position.occupied().forward(!side) | Bitboard::rank(side.pick(1, 6)));
    let open = !(fixed | king.bit() | attacks::pawns(!side, all_pawns ^ pawns));
    let ring = attacks::king(enemy_king);
    let near_king = king_zone(enemy_king);
    // A slider x-rays its own pieces that move along the same lines.
    let blockers = match role {
        Role::Bishop => position.occupied() ^ (position.diagonal() & position.by_color(side)),
        Role::Rook => position.occupied() ^ (position.straight() & position.by_color(side)),
        _ => position.occupied(),
    };
    tally.add(MATERIAL + role as usize, popcount(own));
    tally.add(CLOSED_BOARD + index, popcount(own) * (popcount(all_pawns) - 10));
    for square in own {
        let squares = cpu.attacks(role, square, blockers);
        attacked.add(role, squares);
        place(side, role, square, tally);
        tally.add(
            [KNIGHT_MOBILITY, BISHOP_MOBILITY, ROOK_MOBILITY, QUEEN_MOBILITY][index] + (squares & open).len() as usize,
            1,
        );
        tally.add_pressure(PRESSURE_ATTACKER + index, i32::from((squares & near_king).any()));
        tally.add_pressure(PRESSURE_HIT, popcount(squares & ring));
        if matches!(role, Role::Knight | Role::Bishop) {
            tally.add(FROM_KING + index, i32::from(square.distance(king)) - 3);
        }
        if role == Role::Bishop {
            let colour = if Bitboard::DARK.has(square) { Bitboard::DARK } else { !Bitboard::DARK };
            tally.add(BISHOP_PAWNS, popcount(pawns & colour));
        } else if role == Role::Rook {
            let file = Bitboard::file(square.file());
            tally.add(ROOK_FILE + usize::from((file & all_pawns).any()), i32::from((file & pawns).is_empty()));
        }
    }
}

/// What `side` attacks that has to move or be guarded.
#[inline(always)]
pub fn threats(position: &Position, side: Color, [ours, theirs]: [&AttackMap; 2], tally: &mut impl Tally) {
    let enemies = position.by_color(!side) ^ position.king(!side).bit();
    let pawns = position.by_role(Role::Pawn);
    let guarded = theirs.of(Role::Pawn) | theirs.twice & !ours.twice;
    let weak = enemies & ours.any & !guarded;
    let pieces = enemies & !pawns;
    let minors = ours.of(Role::Knight) | ours.of(Role::Bishop);
    let by_rook = (weak | enemies & position.by_role(Role::Queen)) & ours.of(Role::Rook);
    for (term, targets) in [
        (THREAT_BY_PAWN, pieces & ours.of(Role::Pawn)),
        (THREAT_BY_MINOR, (weak | pieces) & minors),
        (THREAT_BY_ROOK, by_rook),
    ] {
        for square in targets {
            tally.add(term + position.role_at(square).map_or(0, |role| (role as usize).min(4)), 1);
        }
    }
    tally.add(THREAT_BY_KING, i32::from((weak & ours.of(Role::King)).any()));
    tally.add(HANGING, popcount(weak & pawns & !theirs.any));
    tally.add(HANGING + 1, popcount(weak & pieces & !theirs.any));

    let stepped = (pawns & position.by_color(side)).forward(side) & !position.occupied();
    let pushed = stepped | (stepped & Bitboard::rank(side.pick(2, 5))).forward(side) & !position.occupied();
    let safe = !theirs.of(Role::Pawn) & (ours.any | !theirs.any);
    tally.add(THREAT_BY_PUSH, popcount(attacks::pawns(side, pushed & safe) & pieces));
}
