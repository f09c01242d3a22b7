//! Initial proof and disproof numbers for a new node, by a formula. They only order the search.
//!
//! The graph search uses them, and so does df-pn for short mates and for other aims. For long mates it uses `guide`.
//!
//! The factors were fitted by stochastic approximation (SPSA) to the logarithm of the nodes that `go mate` needs, on
//! matetrack problems of 5 to 16 moves, leaving out those that the published figures are measured on.

use super::tally::tally;
use crate::board::{Bitboard, Cpu, Move, Position, Role, attacks};
use crate::checkmate::forced::exhaustive::ordering::{PIECE_VALUES, material_gain};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::table::Numbers;

/// The factors that differ between the attacker's checks and its other moves.
struct Weights {
    base: f32,
    flight: f32,
    /// For each pawn's worth of a piece that can be taken.
    hanging: f32,
    move_left: f32,
}

const CHECK: Weights = Weights { base: 1.2, flight: 0.15, hanging: 0.27, move_left: 0.027 };
const QUIET: Weights = Weights { base: 1.0, flight: 0.7, hanging: 0.09, move_left: 0.035 };

#[inline(always)]
fn factor(holds: bool, factor: f32) -> f32 {
    if holds { factor } else { 1.0 }
}

impl<C: Cpu> Searcher<'_, C> {
    /// First numbers for `next`, which the attacker's `mv` leads to; `None` if the defender has no move there.
    /// The fewer the defences, and above all the king's, the easier a proof looks.
    #[inline(always)]
    pub fn estimate_attack(&self, position: &Position, mv: Move, next: &Position, left: u8) -> Option<Numbers> {
        let threats = next.threats();
        let (men, king) = tally(self.cpu, next, threats);
        if men.count + king.count == 0 {
            return None;
        }
        let weights = if threats.checkers.any() { &CHECK } else { &QUIET };
        let flights = king.count as f32;
        let target = next.king(next.side());
        let from = mv.from().distance(target);
        let to = mv.to().distance(target);
        let hanging =
            PIECE_VALUES[mv.kind().arriving() as usize] * i32::from((men.targets | king.targets).has(mv.to()));
        let history = self.ordering.history[mv.role() as usize][mv.to().index()];

        let mut proof = (1.7 + 0.5 * men.count as f32 + 3.35 * flights) * weights.base;
        proof *= (1.0 + weights.flight * flights) * (1.0 + weights.hanging * hanging as f32);
        proof *= (1.0 + weights.move_left * f32::from(left)) * (1.0 + 0.09 * f32::from(to));
        proof *= factor(to < from, 0.9) * factor(matches!(mv.role(), Role::King | Role::Pawn | Role::Knight), 0.88);
        proof *= factor(mv == self.ordering.attack_killers[usize::from(left) + 1][0], 0.43);
        proof /= (1.0 + 0.18 * material_gain(position, mv) as f32) * (1.0 + 0.9 * history);
        Some(Numbers { proof, disproof: 5.2 / (10.4 + proof) })
    }

    /// First numbers for `next`, which the defender's `mv` leads to; `None` if the attacker has no move there.
    /// `danger` is what the attacker attacked before the move.
    #[inline(always)]
    pub fn estimate_defence(
        &self,
        position: &Position,
        danger: Bitboard,
        mv: Move,
        next: &Position,
        left: u8,
    ) -> Option<Numbers> {
        let threats = next.threats();
        let attacks = next.count_moves(self.cpu, threats) as f32;
        if attacks == 0.0 {
            return None;
        }
        let flights = attacks::king(next.king(position.side())) & !next.them() & !danger;
        let mut proof = 1.4 * (1.0 + 0.55 * flights.len() as f32) * (1.0 + 0.3 * material_gain(position, mv) as f32);
        proof *= (1.0 + 0.125 * f32::from(left)) * (1.0 + 0.8 / attacks) * factor(threats.checkers.any(), 2.5);
        proof *= if mv.role() == Role::King { 1.4 } else { factor(danger.has(mv.to()), 0.6) };
        proof *= factor(self.ordering.defence_killers[usize::from(left)].contains(&mv), 0.7);
        Some(Numbers { proof, disproof: (4.4 + attacks) / (2.4 + proof) })
    }
}
