//! First proof and disproof numbers by a formula. No answer depends on them.
//!
//! The graph search uses them, and so does df-pn for short mates and for other aims. Its network has the long mates.
//!
//! The factors were fitted by stochastic approximation (SPSA) to the logarithm of the nodes that `go mate` needs, on
//! matetrack problems of 5 to 16 moves, leaving out those that the published figures are measured on.

use std::ops::ControlFlow::{self, Continue};

use super::ordering::{PIECE_VALUES, material_gain};
use super::searcher::Searcher;
use super::table::Numbers;
use crate::board::movegen::{Sink, Threats};
use crate::board::{Bitboard, Cpu, Kind, Move, Position, Role, Square, attacks};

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

/// Counts moves, and notes where they go.
#[derive(Default)]
pub struct Tally {
    pub count: u32,
    pub targets: Bitboard,
}

impl Sink for Tally {
    #[inline(always)]
    fn piece(&mut self, _: Kind, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.pawns(Kind::Pawn, 0, targets)
    }

    #[inline(always)]
    fn pawns(&mut self, _: Kind, _: i32, targets: Bitboard) -> ControlFlow<()> {
        self.count += targets.len();
        self.targets |= targets;
        Continue(())
    }
}

#[inline(always)]
fn factor(holds: bool, factor: f32) -> f32 {
    if holds { factor } else { 1.0 }
}

/// The moves of the other pieces, and of the king.
#[inline(always)]
pub fn tally<C: Cpu>(cpu: C, position: &Position, threats: Threats) -> (Tally, Tally) {
    let mut men = Tally::default();
    let mut king = Tally::default();
    let _ = position.generate_men(cpu, threats, Bitboard::FULL, &mut men);
    let _ = position.generate_king(cpu, threats, Bitboard::FULL, &mut king);
    (men, king)
}

/// Close to the logarithm to base 2: a float's bits are its exponent, and then a straight line to the next.
#[inline(always)]
pub fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`], within the range of the table's numbers.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-19.0, 24.0) + 127.0) * (1 << 23) as f32) as i32 as u32)
}

impl<C: Cpu> Searcher<'_, C> {
    /// First numbers for `next`, which the attacker's `mv` leads to; `None` if the defender has no move there.
    /// The fewer the defences, and above all the king's, the easier a proof looks.
    #[inline(always)]
    pub(super) fn estimate_attack(&self, position: &Position, mv: Move, next: &Position, left: u8) -> Option<Numbers> {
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
    pub(super) fn estimate_defence(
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
