//! Pure, model and ideal mates, as problemists define them.

use super::mate::Mate;
use crate::board::{Bitboard, Portable, Role, Square, attacks};

pub fn is_model(mate: &Mate) -> bool {
    let pieces = mate.position.them() & !mate.winners(Role::King) & !mate.winners(Role::Pawn);
    is_pure(mate) && pieces.into_iter().all(|piece| takes_part(mate, piece))
}

pub fn is_ideal(mate: &Mate) -> bool {
    let men = mate.position.occupied() ^ mate.king.bit();
    is_pure(mate) && men.into_iter().all(|man| takes_part(mate, man))
}

/// Whether the king's square and each one around it is closed for one reason only.
fn is_pure(mate: &Mate) -> bool {
    let has_one_reason = |square| {
        if mate.self_blocks.has(square) {
            mate.guards(square) == needed_pinner(mate, square)
        } else {
            mate.guards(square).len() == 1
        }
    };
    // A double check is needed if either check alone could be met.
    let is_check_pure = !mate.checkers.many() || mate.checkers.into_iter().all(|checker| can_be_met(mate, checker));
    is_check_pure && mate.field.into_iter().all(has_one_reason)
}

fn takes_part(mate: &Mate, man: Square) -> bool {
    let guards = (mate.field & !mate.self_blocks).into_iter().any(|square| mate.guards(square).has(man));
    let is_in_pin = |pinned| {
        let pinner = needed_pinner(mate, pinned);
        pinner.any() && (pinner | pinned.bit()).has(man)
    };
    (mate.checkers | mate.self_blocks).has(man)
        || guards
        || mate.position.threats().pinned.into_iter().any(is_in_pin)
        || shuts_out_a_defender(mate, man)
}

/// Where a man would take `checker` or block its line.
fn parries(mate: &Mate, checker: Square) -> Bitboard {
    attacks::between(mate.king, checker) | checker.bit()
}

/// The [`parries`] of the check. A double check has none.
fn parries_of_the_check(mate: &Mate) -> Bitboard {
    mate.checkers.first().map_or(Bitboard::EMPTY, |checker| parries(mate, checker)).when(!mate.checkers.many())
}

/// The men that pins leave free, but for the king.
fn free_defenders(mate: &Mate) -> Bitboard {
    mate.position.us() & !mate.position.threats().pinned & !mate.king.bit()
}

fn can_be_met(mate: &Mate, checker: Square) -> bool {
    free_defenders(mate).into_iter().any(|man| (mate.position.reach(man) & parries(mate, checker)).any())
}

/// The piece that pins `man`, if only that keeps it from meeting the check.
fn needed_pinner(mate: &Mate, man: Square) -> Bitboard {
    let position = &mate.position;
    let checkers_without = position.attackers(Portable, !position.side(), mate.king, position.occupied() ^ man.bit());
    (checkers_without & !mate.checkers).when((position.reach(man) & parries_of_the_check(mate)).any())
}

/// Whether `man` stands on the line by which a defender would meet the check.
fn shuts_out_a_defender(mate: &Mate, man: Square) -> bool {
    let position = &mate.position;
    let sliders = free_defenders(mate) & (position.straight() | position.diagonal()) & !man.bit();
    let without = position.occupied() ^ man.bit();
    let is_reached = |square| (position.attackers(Portable, position.side(), square, without) & sliders).any();
    parries_of_the_check(mate).into_iter().any(is_reached)
}
