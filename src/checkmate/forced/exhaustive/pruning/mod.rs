//! Refuting most attacks at once, near the end of the search.
//!
//! Let the attacker pass, and let the defender make one move, the *defence*. If the attacker cannot win from there,
//! the reasons involve few squares. An attack that touches none of them fails to the same defence, and need not be
//! played. A [`Zone`] holds those squares. It may be too large, which costs time, but never too small.
//!
//! In the comments, *the attack* is the move that takes the place of the pass. The draw rules play no part, since they
//! can only make an attack fail.

mod defences;
pub mod flights;
mod mate_in_two;
#[cfg(test)]
mod tests;
mod zone;

use crate::board::{Cpu, Move, MoveList, Position};
use crate::checkmate::forced::rules::Aim;
use zone::Zone;

/// A list this short is searched, as another zone would cost more than it saves.
const SHORT_LIST: usize = 7;

/// Whether there are zones for `aim`. One defence refutes nothing in a reflexmate, where the defender may be bound to
/// play another, and no zone tells which attacks leave the attacker without a move.
#[inline(always)]
fn covers(aim: Aim) -> bool {
    matches!(aim, Aim::Mate | Aim::Stalemate | Aim::Selfmate)
}

/// How many of the attacker's last moves a zone covers.
pub fn depth(aim: Aim) -> u8 {
    if aim == Aim::Mate { 2 } else { 1 }
}

/// Lists the attacks that may win in [`depth`] moves, and returns a defence that refutes others. `None` if it has
/// listed nothing, and every attack has to be tried. `last` is what it returned for a position like this one.
#[inline(always)]
pub fn list_attacks<C: Cpu>(cpu: C, aim: Aim, position: &Position, last: Move, list: &mut MoveList) -> Option<Move> {
    let threats = position.threats();
    if threats.checkers.any() || !covers(aim) {
        return None;
    }
    let passed = position.pass();
    let defender_threats = passed.threats();
    let mut defences = [Move::NONE; 6];
    if passed.is_plainly_legal(cpu, defender_threats, last) {
        defences[0] = last;
    }
    let mut best = None;
    for index in 0..defences.len() {
        if index == 1 {
            defences[1..].copy_from_slice(&defences::likely(cpu, &passed, defender_threats));
        }
        let defence = defences[index];
        if defence == Move::NONE || index > 0 && defence == defences[0] {
            continue;
        }
        let Some(zone) = zone_of(cpu, aim, defence, &passed.play(cpu, defence)) else { continue };
        // An attack wins only if it lies in every zone.
        if best.replace(defence).is_some() {
            zone.retain(list);
            break;
        }
        zone.list_moves(cpu, position, threats, list);
        if list.len() <= SHORT_LIST {
            break;
        }
    }
    best
}

/// The zone of `defence`, which is neither castling nor a double step. `after` follows the pass and the defence.
#[inline(always)]
fn zone_of<C: Cpu>(cpu: C, aim: Aim, defence: Move, after: &Position) -> Option<Zone> {
    // A stalemate in one needs the defence to be illegal. The other aims add to that.
    let mut zone = Zone::default();
    zone.add_spoilers(cpu, defence, after);
    match aim {
        Aim::Stalemate => {}
        Aim::Selfmate => {
            // The defence refutes an attack if it gives no check. It can come to give one only if the attacker's
            // king moves, or a piece that shields it.
            let threats = after.threats();
            if threats.checkers.any() {
                return None;
            }
            zone.from |= threats.pinned | after.king(after.side()).bit();
        }
        Aim::Mate => mate_in_two::add_attacks(cpu, after, &mut zone)?,
        Aim::Selfstalemate | Aim::SemiReflexmate | Aim::Reflexmate => return None,
    }
    Some(zone)
}
