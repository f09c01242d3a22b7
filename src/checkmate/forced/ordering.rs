//! The order in which the exhaustive search tries moves. No answer depends on it.

use super::rules::MAX_MOVES;
use crate::board::{Cpu, Move, MoveList, Position, attacks};

/// In pawns, by role.
pub const PIECE_VALUES: [i32; 6] = [1, 3, 3, 5, 9, 0];

/// How far each win moves a move's history score toward 1.
const HISTORY_RATE: f32 = 0.065;

/// The material, in pawns, that a move wins by capturing and promoting.
#[inline(always)]
pub fn material_gain(position: &Position, mv: Move) -> i32 {
    let victim = position.role_at(mv.to()).filter(|_| position.them().has(mv.to()));
    victim.map_or(0, |role| PIECE_VALUES[role as usize])
        + mv.promotion().map_or(0, |role| PIECE_VALUES[role as usize] - 1)
}

/// One thread's killer moves and history scores.
pub struct MoveOrdering {
    /// By the attacker's moves left, the last two attacks that won.
    pub attack_killers: [[Move; 2]; MAX_MOVES as usize + 1],
    /// By the attacker's moves left, the last two defences that held.
    pub defence_killers: [[Move; 2]; MAX_MOVES as usize + 1],
    /// By piece and target square, a measure of how often an attack has won.
    pub history: [[f32; 64]; 6],
}

impl Default for MoveOrdering {
    fn default() -> Self {
        Self { attack_killers: [[Move::NONE; 2]; _], defence_killers: [[Move::NONE; 2]; _], history: [[0.0; 64]; 6] }
    }
}

impl MoveOrdering {
    #[inline(always)]
    fn add_killer(pair: &mut [Move; 2], mv: Move) {
        if pair[0] != mv {
            *pair = [mv, pair[0]];
        }
    }

    #[inline(always)]
    pub fn note_attack(&mut self, mv: Move, moves: u8) {
        Self::add_killer(&mut self.attack_killers[usize::from(moves)], mv);
        let score = &mut self.history[mv.role() as usize][mv.to().index()];
        *score += (1.0 - *score) * HISTORY_RATE;
    }

    #[inline(always)]
    pub fn note_defence(&mut self, mv: Move, moves: u8) {
        Self::add_killer(&mut self.defence_killers[usize::from(moves)], mv);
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

impl MoveOrdering {
    /// Killers first, then checks.
    pub fn sort_attacks<C: Cpu>(&self, cpu: C, position: &Position, list: &mut MoveList, moves: u8, thread: usize) {
        let killers = self.attack_killers[usize::from(moves)];
        if moves > 2 {
            cpu.run(
                #[inline(always)]
                || {
                    sort_by_score(
                        list,
                        #[inline(always)]
                        |mv| 20 * i32::from(position.play(cpu, mv).checkers(cpu).any()) + material_gain(position, mv),
                    )
                },
            );
        }
        if moves > 2 && thread > 0 && !list.is_empty() {
            // Every move of a failing attack has to be tried, so threads that start at different ones share the work.
            let start = (thread / 2 * 11) % list.len();
            list.rotate_left(start);
            if thread % 2 == 1 {
                list.reverse();
            }
        }
        bring_forward(list, &killers);
    }

    /// Checks first, since they leave the attacker few moves. Then `tt_move`, which held against a shorter attack;
    /// then captures, killers and room for the king.
    pub fn sort_defences<C: Cpu>(&self, cpu: C, position: &Position, list: &mut MoveList, moves: u8, tt_move: Move) {
        let killers = self.defence_killers[usize::from(moves)];
        if moves <= 1 {
            return bring_forward(list, &killers);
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
                            + 50 * i32::from(mv == tt_move)
                            + 10 * i32::from(mv == killers[0])
                            + 5 * i32::from(mv == killers[1])
                            + 14 * material_gain(position, mv)
                            + 6 * flights.len() as i32
                            - 8 * i32::from(danger.has(mv.to()))
                    },
                );
            },
        );
    }
}

/// Moves those of `killers` that are in the list to its front, in their order.
#[inline(always)]
fn bring_forward(list: &mut MoveList, killers: &[Move]) {
    for killer in killers.iter().rev() {
        if let Some(index) = list.iter().position(|mv| mv == killer) {
            list[..=index].rotate_right(1);
        }
    }
}
