//! Move ordering, in stages, so that a node that is refuted early never lists its quiet moves.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::exchange::{gain, loses_material};
use super::history::{self, History};
use crate::board::movegen::{Each, Threats};
use crate::board::{Bitboard, Cpu, Kind, MAX_MOVES, Move, MoveList, Position, Role};

/// Whether `mv` takes a piece or makes a queen. Every other move is quiet.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.kind() == Kind::PromoteQueen
}

#[derive(Clone, Copy)]
enum Stage {
    TableMove,
    ListNoisy,
    /// Captures and promotions that lose nothing, the largest gain first.
    Noisy,
    /// Killers, then by history.
    Quiet,
    Losing,
}

/// Hands out legal moves, each once, the most promising first.
pub struct Picker {
    stage: Stage,
    threats: Threats,
    table_move: Move,
    /// The squares that noisy moves may go to.
    targets: Bitboard,
    /// Unset where no quiet or losing move is wanted.
    killers: Option<[Move; 2]>,
    /// The moves of this stage, each below its rank, so that comparing words compares ranks.
    ranked: ArrayVec<i32, MAX_MOVES>,
    losing: MoveList,
}

impl Picker {
    /// Every legal move. `table_move` need not be one.
    #[inline(always)]
    pub fn all(threats: Threats, table_move: Move, killers: [Move; 2]) -> Self {
        Self { stage: Stage::TableMove, table_move, killers: Some(killers), ..Self::noisy(threats, Bitboard::FULL) }
    }

    /// The noisy moves onto `targets` that lose no material.
    #[inline(always)]
    pub fn noisy(threats: Threats, targets: Bitboard) -> Self {
        let (ranked, losing) = (ArrayVec::new(), MoveList::new());
        Self { stage: Stage::ListNoisy, threats, table_move: Move::NONE, targets, killers: None, ranked, losing }
    }

    #[inline(always)]
    pub fn next<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if self.table_move != Move::NONE && position.is_legal(cpu, self.table_move) {
                        return Some(self.table_move);
                    }
                }
                Stage::ListNoisy => {
                    self.list_noisy(cpu, position);
                    self.stage = Stage::Noisy;
                }
                Stage::Noisy => match self.take_best() {
                    Some(mv) if loses_material(cpu, position, mv) => self.losing.push(mv),
                    Some(mv) => return Some(mv),
                    None => {
                        self.list_quiet(cpu, position, history, self.killers?);
                        self.stage = Stage::Quiet;
                    }
                },
                Stage::Quiet => match self.take_best() {
                    Some(mv) => return Some(mv),
                    None => {
                        self.losing.reverse();
                        self.stage = Stage::Losing;
                    }
                },
                Stage::Losing => return self.losing.pop(),
            }
        }
    }

    #[inline(always)]
    fn list_noisy<C: Cpu>(&mut self, cpu: C, position: &Position) {
        let side = position.side();
        let promotions = position.pieces(side, Role::Pawn).forward(side) & Bitboard::BACK_RANKS;
        let rank = |mv: Move| is_noisy(position, mv).then(|| 8 * gain(position, mv) - mv.role() as i32);
        self.list(cpu, position, (position.them() | promotions) & self.targets, rank);
    }

    #[inline(always)]
    fn list_quiet<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History, killers: [Move; 2]) {
        let rank = |mv: Move| match killers.iter().position(|&killer| killer == mv) {
            _ if is_noisy(position, mv) => None,
            Some(slot) => Some(history::LIMIT + 2 - slot as i32),
            None => Some(history.merit(position.side(), mv)),
        };
        self.list(cpu, position, !position.them(), rank);
    }

    /// Lists the moves onto `targets` that have a rank. It must fit in 16 bits.
    #[inline(always)]
    fn list<C: Cpu>(&mut self, cpu: C, position: &Position, targets: Bitboard, rank: impl Fn(Move) -> Option<i32>) {
        let mut push = Each(|mv: Move| {
            if mv != self.table_move
                && let Some(rank) = rank(mv)
            {
                self.ranked.push(rank << 16 | i32::from(mv.bits()));
            }
            Continue(())
        });
        let _ = position.generate(cpu, self.threats, targets, &mut push);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = self.ranked.iter().copied().max()?;
        let index = self.ranked.iter().position(|&word| word == best)?;
        Some(Move::from_bits(self.ranked.swap_remove(index) as u16))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, testing};

    #[test]
    fn every_legal_move_is_picked_once() {
        let (history, mut stranger) = (History::new(), Move::NONE);
        for position in testing::playouts(3, 30).chain(testing::scattered(4, 3000, 20)) {
            let mut legal = position.move_list();
            for table_move in [stranger, legal.last().copied().unwrap_or(Move::NONE)] {
                let mut picker = Picker::all(position.threats(), table_move, [stranger, table_move]);
                let mut picked: MoveList = std::iter::from_fn(|| picker.next(Portable, &position, &history)).collect();
                picked.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(picked, legal, "{position}");
                stranger = table_move;
            }
        }
    }
}
