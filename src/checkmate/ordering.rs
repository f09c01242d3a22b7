//! The order in which the prover tries moves. No answer depends on it.

use super::estimate::taken;
use super::rules::MAX_MOVES;
use super::solver::Solver;
use crate::board::{Cpu, Move, MoveList, Position, attacks};

/// How far each win moves a move's record toward 1.
const WIN_RATE: f32 = 0.065;

/// The moves that have worked lately.
pub struct Hints {
    /// By the attacker's moves left, the last two that won and the last two defences that held.
    pub attacks: [[Move; 2]; MAX_MOVES as usize + 1],
    pub defences: [[Move; 2]; MAX_MOVES as usize + 1],
    /// By piece and target square, a measure of how often a move has won far from the end.
    pub wins: [[f32; 64]; 6],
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
        *wins += (1.0 - *wins) * WIN_RATE;
    }

    #[inline(always)]
    pub fn held_by(&mut self, mv: Move, moves: u8) {
        Self::promote(&mut self.defences[usize::from(moves)], mv);
    }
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

    /// The defence that held against a shorter attack first; but checks, which leave the attacker few moves,
    /// before all; then captures, and room for the king.
    pub(super) fn order_defences(&self, position: &Position, list: &mut MoveList, moves: u8, held: Move) {
        let (cpu, lately) = (self.cpu, self.hints.defences[usize::from(moves)]);
        if moves <= 1 {
            return bring_forward(list, &lately);
        }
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
                        150 * i32::from(next.checkers(cpu).any())
                            + 50 * i32::from(mv == held)
                            + 10 * i32::from(mv == lately[0])
                            + 5 * i32::from(mv == lately[1])
                            + 14 * taken(position, mv)
                            + 6 * flights.len() as i32
                            - 8 * i32::from(danger.has(mv.to()))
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
