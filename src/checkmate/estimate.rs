//! Guesses: the order of the prover's moves, and the finder's first numbers. No answer depends on them.

use std::ops::ControlFlow::{self, Continue};

use super::rules::MAX_MOVES;
use super::solver::Solver;
use super::table::Numbers;
use crate::board::movegen::{Sink, Threats};
use crate::board::{Bitboard, Cpu, Kind, Move, MoveList, Position, Role, Square, attacks};

pub static P: std::sync::LazyLock<[f32; 48]> = std::sync::LazyLock::new(|| {
    let mut p = [
        1.0, 1.5, 1.0, 1.5, 0.5, 0.1, 1.0, 0.05, 1.0, 0.5, 1.5, 0.2, 0.2, 0.7, 0.15, 0.1, 0.1, 0.1, 0.85, 1.0, 1.0,
        1.0, 2.0, 0.4, 0.7, 1.0, 0.05, 0.1, 10.0, 5.0, 2.0, 0.5, 0.3, 2.0, 1.0, 0.8, 1.5, 0.05, 2.0, 5.0, 2.0, 60.0,
        30.0, 15.0, 80.0, 8.0, 6.0, 10.0,
    ];
    for (i, v) in std::env::var("WEIGHTS").unwrap_or_default().split_whitespace().enumerate() {
        p[i] = v.parse().unwrap();
    }
    p
});

const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];

/// The moves that have worked lately.
pub struct Hints {
    /// By the attacker's moves left, the last two that won and the last two defences that held.
    pub attacks: [[Move; 2]; MAX_MOVES as usize + 1],
    pub defences: [[Move; 2]; MAX_MOVES as usize + 1],
    /// By piece and target square, a measure of how often a move has won far from the end.
    wins: [[f32; 64]; 6],
}

impl Default for Hints {
    fn default() -> Self {
        Self { attacks: [[Move::NONE; 2]; _], defences: [[Move::NONE; 2]; _], wins: [[0.0; 64]; 6] }
    }
}

impl Hints {
    #[inline(always)]
    fn promote(pair: &mut [Move; 2], mv: Move) {
        if pair[0] != mv {
            *pair = [mv, pair[0]];
        }
    }

    #[inline(always)]
    pub fn won_by(&mut self, mv: Move, moves: u8) {
        Self::promote(&mut self.attacks[usize::from(moves)], mv);
        let wins = &mut self.wins[mv.role() as usize][mv.to().index()];
        *wins += (1.0 - *wins) * P[7];
    }

    #[inline(always)]
    pub fn held_by(&mut self, mv: Move, moves: u8) {
        Self::promote(&mut self.defences[usize::from(moves)], mv);
    }
}

/// Counts moves, and notes where they go.
#[derive(Default)]
struct Tally {
    count: u32,
    targets: Bitboard,
}

impl Sink for Tally {
    #[inline(always)]
    fn piece(&mut self, _: Kind, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.pawns(Kind::Pawn, 0, targets)
    }

    #[inline(always)]
    fn pawns(&mut self, _: Kind, _: i32, targets: Bitboard) -> ControlFlow<()> {
        (self.count, self.targets) = (self.count + targets.len(), self.targets | targets);
        Continue(())
    }
}

/// What the estimates for all the moves of one position share.
pub struct Context {
    /// The squares that the side not to move attacks.
    danger: Bitboard,
}

#[inline(always)]
fn taken(position: &Position, mv: Move) -> i32 {
    let victim = position.role_at(mv.to()).filter(|_| position.them().has(mv.to()));
    victim.map_or(0, |role| WORTH[role as usize]) + mv.promotion().map_or(0, |role| WORTH[role as usize] - 1)
}

#[inline(always)]
fn factor(holds: bool, factor: f32) -> f32 {
    if holds { factor } else { 1.0 }
}

/// Puts the moves with the highest `score` first.
#[inline(always)]
fn sort_by_score(list: &mut MoveList, mut score: impl FnMut(Move) -> i32) {
    let mut scored = arrayvec::ArrayVec::<i32, { crate::board::MAX_MOVES }>::new();
    for &mv in &*list {
        scored.push(-score(mv) << 16 | i32::from(mv.bits()));
    }
    scored.sort_unstable();
    list.iter_mut().zip(&scored).for_each(|(mv, &scored)| *mv = Move::from_bits(scored as u16));
}

impl<C: Cpu> Solver<'_, C> {
    #[inline(always)]
    pub(super) fn context(&self, position: &Position) -> Context {
        Context { danger: position.danger(self.cpu) }
    }

    /// The moves of the other pieces, and of the king.
    #[inline(always)]
    fn tally(&self, position: &Position, threats: Threats) -> (Tally, Tally) {
        let (mut men, mut king) = (Tally::default(), Tally::default());
        let _ = position.generate_men(self.cpu, threats, Bitboard::FULL, &mut men);
        let _ = position.generate_king(self.cpu, threats, Bitboard::FULL, &mut king);
        (men, king)
    }

    /// First numbers for `next`, which the attacker's `mv` leads to; `None` if the defender has no move there.
    #[inline(always)]
    pub(super) fn estimate_attack(
        &self,
        _: &Context,
        position: &Position,
        mv: Move,
        next: &Position,
        left: u8,
    ) -> Option<Numbers> {
        let p = &*P;
        let threats = next.threats();
        let (men, king) = self.tally(next, threats);
        if men.count + king.count == 0 {
            return None;
        }
        let (check, target) = (threats.checkers.any(), next.king(next.side()));
        let flights = king.count as f32;
        let mut proof = p[8] + men.count as f32 * p[9] + flights * p[10];
        proof *= 1.0 + flights * if check { p[11] } else { p[12] };
        proof *= factor(check, p[13]);
        proof /= 1.0 + taken(position, mv) as f32 * p[14];
        let hangs = (men.targets | king.targets).has(mv.to());
        proof *= factor(hangs, 1.0 + WORTH[mv.kind().arriving() as usize] as f32 * if check { p[15] } else { p[16] });
        let (from, to) = (mv.from().distance(target), mv.to().distance(target));
        proof *= 1.0 + f32::from(to) * p[17];
        proof *= factor(to < from, p[18]);
        proof *= factor(mv.role() == Role::King, p[19])
            * factor(mv.role() == Role::Pawn, p[20])
            * factor(mv.role() == Role::Knight, p[21]);
        proof *= factor(matches!(mv.promotion(), Some(Role::Rook | Role::Bishop)), p[22]);
        let [last, before] = self.hints.attacks[usize::from(left) + 1];
        proof *= factor(mv == last, p[23]) * factor(mv == before, p[24]);
        proof /= 1.0 + self.hints.wins[mv.role() as usize][mv.to().index()] * p[25];
        proof *= 1.0 + f32::from(left) * if check { p[26] } else { p[27] };
        if self.thread > 0 {
            proof *= 1.0
                + (u32::from(mv.bits()).wrapping_add(self.thread as u32 * 977).wrapping_mul(0x9e37_79b9) >> 28) as f32
                    / 16.0;
        }
        Some(Numbers { proof, disproof: p[28] / (p[29] + proof) })
    }

    /// First numbers for `next`, which the defender's `mv` leads to; `None` if the attacker has no move there.
    #[inline(always)]
    pub(super) fn estimate_defence(
        &self,
        context: &Context,
        position: &Position,
        mv: Move,
        next: &Position,
        left: u8,
    ) -> Option<Numbers> {
        let p = &*P;
        let threats = next.threats();
        let count = next.count_moves(self.cpu, threats);
        if count == 0 {
            return None;
        }
        let king = next.king(position.side());
        let flights = attacks::king(king) & !next.them() & !context.danger;
        let mut proof = p[30] * (1.0 + flights.len() as f32 * p[31]);
        proof *= 1.0 + taken(position, mv) as f32 * p[32];
        proof *= factor(threats.checkers.any(), p[33]);
        proof *= factor(mv.role() == Role::King, p[34]);
        proof *= factor(mv.role() != Role::King && context.danger.has(mv.to()), p[35]);
        proof *= factor(self.hints.defences[usize::from(left)].contains(&mv), p[36]);
        proof *= 1.0 + f32::from(left) * p[37];
        proof *= 1.0 + p[38] / count as f32;
        Some(Numbers { proof, disproof: (p[39] + count as f32) / (p[40] + proof) })
    }

    /// The last winners first, then checks.
    pub(super) fn order_attacks(&self, position: &Position, list: &mut MoveList, moves: u8) {
        let (cpu, lately) = (self.cpu, self.hints.attacks[usize::from(moves)]);
        if moves > 2 {
            cpu.run(
                #[inline(always)]
                || {
                    sort_by_score(
                        list,
                        #[inline(always)]
                        |mv| 20 * i32::from(position.play(cpu, mv).checkers(cpu).any()) + taken(position, mv),
                    )
                },
            );
        }
        if moves > 2 && self.thread > 0 && !list.is_empty() {
            // Every move of a failing attack has to be tried, so threads that start at different ones share the work.
            let start = (self.thread / 2 * 11) % list.len();
            list.rotate_left(start);
            if self.thread % 2 == 1 {
                list.reverse();
            }
        }
        bring_forward(list, &lately);
    }

    /// The defence that held against a shorter attack first; then those that leave the attacker the fewest moves.
    pub(super) fn order_defences(&self, position: &Position, list: &mut MoveList, moves: u8, held: Move) {
        let (cpu, lately) = (self.cpu, self.hints.defences[usize::from(moves)]);
        if moves <= 1 {
            return bring_forward(list, &lately);
        }
        let p = &*P;
        cpu.run(
            #[inline(always)]
            || {
                let danger = position.danger(cpu);
                sort_by_score(
                    list,
                    #[inline(always)]
                    |mv| {
                        let next = position.play(cpu, mv);
                        let flights = attacks::king(next.king(position.side())) & !next.them() & !danger;
                        (f32::from(mv == held) * p[41]
                            + f32::from(mv == lately[0]) * p[42]
                            + f32::from(mv == lately[1]) * p[43]
                            + f32::from(next.checkers(cpu).any()) * p[44]
                            + taken(position, mv) as f32 * p[45]
                            + flights.len() as f32 * p[46]
                            - f32::from(danger.has(mv.to())) * p[47]) as i32
                    },
                );
            },
        );
    }
}

/// Moves those of `favourites` that are in the list to its front, in their order.
#[inline(always)]
fn bring_forward(list: &mut MoveList, favourites: &[Move]) {
    for favourite in favourites.iter().rev() {
        if let Some(index) = list.iter().position(|mv| mv == favourite) {
            list[..=index].rotate_right(1);
        }
    }
}
