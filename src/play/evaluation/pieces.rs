//! Material, placement, mobility and threats.

use super::Tally;
use super::pawns::ahead;
use super::terms::*;
use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};

/// The squares that one side attacks.
#[derive(Default)]
pub struct Reach {
    pub by_role: [Bitboard; 6],
    pub any: Bitboard,
    pub twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.any & squares;
        self.any |= squares;
    }

    #[inline(always)]
    pub fn of(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }
}

#[inline(always)]
pub fn many(squares: Bitboard) -> i32 {
    squares.len() as i32
}

#[inline(always)]
fn place(side: Color, role: Role, square: Square, tally: &mut impl Tally) {
    const FIRST: [usize; 6] = [PAWN_SQUARES, KNIGHT_SQUARES, BISHOP_SQUARES, ROOK_SQUARES, QUEEN_SQUARES, KING_SQUARES];
    let (rank, file) = (square.seen_by(side).rank(), square.file());
    tally.add(FIRST[role as usize] + usize::from(4 * rank + (file.min(7 - file) & 3)), 1);
}

/// Counts the terms of each piece of `side` by itself, and returns what they attack.
#[inline(always)]
pub fn count<C: Cpu>(cpu: C, position: &Position, side: Color, tally: &mut impl Tally) -> Reach {
    let (pawns, king, mut reach) = (position.pieces(side, Role::Pawn), position.king(side), Reach::default());
    reach.add(Role::Pawn, pawns.forward(side).west());
    reach.add(Role::Pawn, pawns.forward(side).east());
    reach.add(Role::King, attacks::king(king));
    place(side, Role::King, king, tally);
    tally.add(MATERIAL, many(pawns));
    for square in pawns {
        place(side, Role::Pawn, square, tally);
    }
    officers(cpu, position, side, Role::Knight, &mut reach, tally);
    officers(cpu, position, side, Role::Bishop, &mut reach, tally);
    officers(cpu, position, side, Role::Rook, &mut reach, tally);
    officers(cpu, position, side, Role::Queen, &mut reach, tally);

    let (knights, bishops) = (position.pieces(side, Role::Knight), position.pieces(side, Role::Bishop));
    let chased = attacks::pawns(!side, position.pieces(!side, Role::Pawn));
    let middle = Bitboard(side.pick(0x0000_ffff_ff00_0000, 0x0000_00ff_ffff_0000));
    let outposts = middle & reach.of(Role::Pawn) & !(chased | ahead(!side, chased));
    tally.add(OUTPOST, many(outposts & knights));
    tally.add(OUTPOST + 1, many(outposts & bishops));
    tally.add(BEHIND_PAWN, many((knights | bishops).forward(side) & position.by_role(Role::Pawn)));
    tally.add(BISHOP_PAIR, i32::from(bishops.many()));
    reach
}

#[inline(always)]
fn officers<C: Cpu>(cpu: C, position: &Position, side: Color, role: Role, reach: &mut Reach, tally: &mut impl Tally) {
    let (own, all_pawns, king) = (position.pieces(side, role), position.by_role(Role::Pawn), position.king(side));
    let (pawns, enemy_king, index) = (all_pawns & position.by_color(side), position.king(!side), role as usize - 1);
    // Pawns that are still at home or cannot move take their squares away; other pieces can make room.
    let fixed = pawns & (position.occupied().forward(!side) | Bitboard::rank(side.pick(1, 6)));
    let open = !(fixed | king.bit() | attacks::pawns(!side, all_pawns ^ pawns));
    let (ring, zone) = (attacks::king(enemy_king), super::king::zone(enemy_king));
    // A line piece sees through the friends that move as it does.
    let blockers = match role {
        Role::Bishop => position.occupied() ^ (position.diagonal() & position.by_color(side)),
        Role::Rook => position.occupied() ^ (position.straight() & position.by_color(side)),
        _ => position.occupied(),
    };
    tally.add(MATERIAL + role as usize, many(own));
    tally.add(CLOSED_BOARD + index, many(own) * (many(all_pawns) - 10));
    for square in own {
        let squares = cpu.attacks(role, square, blockers);
        reach.add(role, squares);
        place(side, role, square, tally);
        tally.add(
            [KNIGHT_MOBILITY, BISHOP_MOBILITY, ROOK_MOBILITY, QUEEN_MOBILITY][index] + (squares & open).len() as usize,
            1,
        );
        tally.press(PRESSURE_ATTACKER + index, i32::from((squares & zone).any()));
        tally.press(PRESSURE_HIT, many(squares & ring));
        if matches!(role, Role::Knight | Role::Bishop) {
            tally.add(FROM_KING + index, i32::from(square.distance(king)) - 3);
        }
        if role == Role::Bishop {
            let colour = if Bitboard::DARK.has(square) { Bitboard::DARK } else { !Bitboard::DARK };
            tally.add(BISHOP_PAWNS, many(pawns & colour));
        } else if role == Role::Rook {
            let file = Bitboard::file(square.file());
            tally.add(ROOK_FILE + usize::from((file & all_pawns).any()), i32::from((file & pawns).is_empty()));
        }
    }
}

/// What `side` attacks that has to move or be guarded.
#[inline(always)]
pub fn threats(position: &Position, side: Color, [ours, theirs]: [&Reach; 2], tally: &mut impl Tally) {
    let (enemies, pawns) = (position.by_color(!side) ^ position.king(!side).bit(), position.by_role(Role::Pawn));
    let guarded = theirs.of(Role::Pawn) | theirs.twice & !ours.twice;
    let (weak, pieces) = (enemies & ours.any & !guarded, enemies & !pawns);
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
    tally.add(HANGING, many(weak & pawns & !theirs.any));
    tally.add(HANGING + 1, many(weak & pieces & !theirs.any));

    let stepped = (pawns & position.by_color(side)).forward(side) & !position.occupied();
    let pushed = stepped | (stepped & Bitboard::rank(side.pick(2, 5))).forward(side) & !position.occupied();
    let safe = !theirs.of(Role::Pawn) & (ours.any | !theirs.any);
    tally.add(THREAT_BY_PUSH, many(attacks::pawns(side, pushed & safe) & pieces));
}
