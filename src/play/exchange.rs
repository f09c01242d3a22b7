//! Static exchange evaluation: what a move wins once both sides have finished taking on its square.

use super::evaluation::worth;
use super::score::Value;
use crate::board::{Cpu, Kind, Move, Position, Role};

/// The material that `mv` wins before any reply.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> Value {
    let victim = match mv.kind() {
        Kind::EnPassant => Some(Role::Pawn),
        Kind::Castle => None,
        _ => position.role_at(mv.to()),
    };
    victim.map_or(0, worth) + mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether `mv` wins `threshold` or more when each side takes with its cheapest piece, or stops. Pins are ignored.
#[inline(always)]
pub fn wins_at_least<C: Cpu>(cpu: C, position: &Position, mv: Move, threshold: Value) -> bool {
    let (us, square) = (position.side(), mv.to());
    let mut occupied = position.occupied() ^ mv.from().bit();
    if mv.kind() == Kind::EnPassant {
        occupied ^= square.bit().forward(!us);
    }
    let (mut balance, mut exposed, mut side) = (gain(position, mv) - threshold, mv.kind().arriving(), !us);
    loop {
        // The side to take stops if it is content, and gives up if taking would not make it so.
        let taken = if side == us { balance + worth(exposed) } else { balance - worth(exposed) };
        if (balance >= 0) == (side == us) || (taken >= 0) != (side == us) {
            return balance >= 0;
        }
        let attackers = position.attackers(cpu, side, square, occupied) & occupied;
        let cheapest = |role| Some((role, (attackers & position.by_role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else { return balance >= 0 };
        occupied ^= from.bit();
        if role == Role::King && (position.attackers(cpu, !side, square, occupied) & occupied).any() {
            return balance >= 0;
        }
        (balance, exposed, side) = (taken, role, !side);
    }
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
            assert_eq!(wins_at_least(Portable, &position, mv, 0), !loses, "{fen}");
            assert!(wins_at_least(Portable, &position, mv, -worth(Role::Rook)), "{fen}");
            assert!(!wins_at_least(Portable, &position, mv, worth(Role::Knight)), "{fen}");
        }
    }
}
