//! Static exchange evaluation: what a move wins once both sides have finished taking on its square.

use crate::board::{Bitboard, Cpu, Kind, Move, Position, Role, Square};
use crate::play::score::{Value, piece_value};

/// Whether `mv` takes a piece or makes a queen. Every other move is quiet.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.kind() == Kind::PromoteQueen
}

/// The material that `mv` wins before any reply.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> Value {
    let victim = match mv.kind() {
        Kind::EnPassant => Some(Role::Pawn),
        Kind::Castle => None,
        _ => position.role_at(mv.to()),
    };
    victim.map_or(0, piece_value) + mv.promotion().map_or(0, |role| piece_value(role) - piece_value(Role::Pawn))
}

/// Whether `mv` wins `threshold` or more when each side takes with its cheapest piece, or stops. Pins are ignored.
#[inline(always)]
pub fn see_at_least<C: Cpu>(cpu: C, position: &Position, mv: Move, threshold: Value) -> bool {
    let us = position.side();
    let square = mv.to();
    let mut occupied = position.occupied() ^ mv.from().bit();
    if mv.kind() == Kind::EnPassant {
        occupied ^= square.bit().forward(!us);
    }
    let mut balance = gain(position, mv) - threshold;
    let mut exposed = mv.kind().arriving();
    let mut side = !us;
    loop {
        // The side to move stops if it already meets the threshold, or if this capture would still leave it short.
        let taken = if side == us { balance + piece_value(exposed) } else { balance - piece_value(exposed) };
        if (balance >= 0) == (side == us) || (taken >= 0) != (side == us) {
            return balance >= 0;
        }
        let attackers = position.attackers(cpu, side, square, occupied) & occupied;
        let Some((role, from)) = cheapest(position, attackers) else { return balance >= 0 };
        occupied ^= from.bit();
        if role == Role::King && (position.attackers(cpu, !side, square, occupied) & occupied).any() {
            return balance >= 0;
        }
        balance = taken;
        exposed = role;
        side = !side;
    }
}

/// The least valuable of `men`.
#[inline(always)]
fn cheapest(position: &Position, men: Bitboard) -> Option<(Role, Square)> {
    let mut found = (Role::King, men);
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let of_role = men & position.by_role(role);
        found = if of_role.any() { (role, of_role) } else { found };
    }
    Some((found.0, found.1.first()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Portable;

    #[test]
    fn exchanges_are_played_out() {
        for (fen, text, loses) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", false),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", true),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", false),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", true),
            ("8/8/4k3/3p4/8/8/8/3RK3 w - -", "d1d5", true),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", false),
            ("7r/P7/8/8/8/4k3/8/4K3 w - -", "a7a8q", true),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.legal_moves().find(|mv| mv.to_string() == text).unwrap();
            assert_eq!(see_at_least(Portable, &position, mv, 0), !loses, "{fen}");
            assert!(see_at_least(Portable, &position, mv, -piece_value(Role::Rook)), "{fen}");
            assert!(!see_at_least(Portable, &position, mv, piece_value(Role::Knight)), "{fen}");
        }
    }
}
