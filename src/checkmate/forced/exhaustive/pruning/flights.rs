//! The zone of the defender's flight squares, for the last move of a selfmate.
//!
//! A step of the king gives no mate unless it uncovers a line. So the last attack must take away every flight square,
//! or put the defender's king between one of its line pieces and the attacker's king.

use super::zone::Zone;
use crate::board::{Bitboard, Cpu, Position, Role, Square, attacks};

/// The squares that the defender's king could step to, if it were its turn.
#[inline(always)]
pub fn squares<C: Cpu>(cpu: C, position: &Position) -> Bitboard {
    attacks::king(position.king(!position.side())) & !position.them() & !position.pass().danger(cpu)
}

/// The attacks that may leave the king no harmless step onto `flights`. `None` if it has none now.
#[inline(always)]
pub fn zone<C: Cpu>(cpu: C, position: &Position, flights: Bitboard) -> Option<Zone> {
    let side = position.side();
    let king = position.king(!side);
    if flights.is_empty() {
        return None;
    }
    // Either the man that moves guards every flight square, or it opens a line to one of them.
    let mut zone = Zone { to_by_role: [Bitboard::FULL; 6], ..Zone::default() };
    let bare = position.occupied() ^ king.bit();
    for flight in flights {
        let diagonal = cpu.bishop(flight, bare);
        let straight = cpu.rook(flight, bare);
        let pawn = attacks::pawn(!side, flight);
        let guards = [pawn, attacks::knight(flight), diagonal, straight, diagonal | straight, attacks::king(flight)];
        zone.to_by_role.iter_mut().zip(guards).for_each(|(squares, guards)| *squares &= guards);
        for rear in position.us() & line_pieces(position, flight) {
            let between = attacks::between(flight, rear) & bare;
            zone.from |= between.when(!between.many());
        }
    }
    let target = position.king(side);
    for rear in position.them() & line_pieces(position, king) {
        let line = attacks::line(rear, king);
        zone.to_by_role[Role::King as usize] |= line;
        if attacks::between(rear, target).has(king) {
            let between = attacks::between(rear, target) & bare;
            if between.is_empty() {
                return None;
            }
            zone.from |= between;
        }
    }
    Some(zone)
}

/// The line pieces of both sides that would attack `square` on an empty board.
#[inline(always)]
fn line_pieces(position: &Position, square: Square) -> Bitboard {
    attacks::bishop_rays(square) & position.diagonal() | attacks::rook_rays(square) & position.straight()
}
