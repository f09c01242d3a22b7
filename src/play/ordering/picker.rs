//! Move ordering, in stages, so that a node that is refuted early never lists its quiet moves.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::see::{gain, is_noisy, see_at_least};
use crate::board::movegen::{Each, Threats};
use crate::board::{Bitboard, Cpu, MAX_MOVES, Move, MoveList, Position, Role};

/// A trade that loses no more than this counts as even, as a bishop for a knight does.
const EVEN_TRADE: i32 = 60;
/// Above the rank of any other quiet move, which is half its history score.
const KILLER_RANK: i32 = 30_000;

/// `mv`, which may come from any other position, if it is legal in `position`. Otherwise no move.
#[inline(always)]
pub fn legal_or_none<C: Cpu>(cpu: C, position: &Position, threats: Threats, mv: Move) -> Move {
    let mut same = Each(|other| if other == mv { Break(()) } else { Continue(()) });
    let legal = mv != Move::NONE && position.generate(cpu, threats, mv.to().bit(), &mut same).is_break();
    if legal { mv } else { Move::NONE }
}

/// What quiet moves are ordered by, besides the history tables.
#[derive(Clone, Copy)]
pub struct QuietOrder {
    pub context: Context,
    pub killers: [Move; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    /// Captures and promotions that lose nothing, by gain and history.
    Noisy,
    /// Killers, then by history.
    Quiet,
    Losing,
}

/// Hands out legal moves, each once, the most promising first.
pub struct MovePicker {
    stage: Stage,
    threats: Threats,
    tt_move: Move,
    /// The squares that noisy moves may go to.
    targets: Bitboard,
    /// Unset where no quiet or losing move is wanted.
    quiet_order: Option<QuietOrder>,
    quiets_wanted: bool,
    /// The moves of this stage, each in the low 16 bits with its rank in the high 16.
    ranked: ArrayVec<i32, MAX_MOVES>,
    losing: MoveList,
}

impl MovePicker {
    /// With a `quiet_order`, every legal move. Without, the noisy ones onto `targets` that lose no material.
    /// `tt_move` is legal or none.
    #[inline(always)]
    pub fn new(threats: Threats, tt_move: Move, quiet_order: Option<QuietOrder>, targets: Bitboard) -> Self {
        let ranked = ArrayVec::new();
        let losing = MoveList::new();
        Self { stage: Stage::TtMove, threats, tt_move, targets, quiet_order, quiets_wanted: true, ranked, losing }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.quiets_wanted = false;
    }

    /// Whether the last move was a noisy one that loses material.
    #[inline(always)]
    pub fn is_at_losing(&self) -> bool {
        self.stage == Stage::Losing
    }

    #[inline(always)]
    pub fn next<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::ListNoisy;
                    if self.tt_move != Move::NONE {
                        return Some(self.tt_move);
                    }
                }
                Stage::ListNoisy => {
                    self.list_noisy(cpu, position, history);
                    self.stage = Stage::Noisy;
                }
                Stage::Noisy => match self.take_best() {
                    Some(mv) if !see_at_least(cpu, position, mv, -EVEN_TRADE) => self.losing.push(mv),
                    Some(mv) => return Some(mv),
                    None => {
                        self.list_quiet(cpu, position, history, self.quiet_order?);
                        self.stage = Stage::Quiet;
                    }
                },
                Stage::Quiet => match if self.quiets_wanted { self.take_best() } else { None } {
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
    fn list_noisy<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History) {
        let side = position.side();
        let promotions = position.pieces(side, Role::Pawn).forward(side) & Bitboard::BACK_RANKS;
        let rank = |mv: Move| {
            is_noisy(position, mv)
                .then(|| 8 * gain(position, mv) + history.noisy_score(position, mv) / 16 - mv.role() as i32)
        };
        self.list(cpu, position, (position.them() | promotions) & self.targets, rank);
    }

    #[inline(always)]
    fn list_quiet<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History, quiet_order: QuietOrder) {
        let rank = |mv: Move| {
            if is_noisy(position, mv) {
                None
            } else if let Some(slot) = quiet_order.killers.iter().position(|&killer| killer == mv) {
                Some(KILLER_RANK - slot as i32)
            } else {
                Some(history.quiet_score(position.side(), quiet_order.context, mv) / 2)
            }
        };
        self.list(cpu, position, !position.them(), rank);
    }

    /// Lists the moves onto `targets` that have a rank. It must fit in 16 bits.
    #[inline(always)]
    fn list<C: Cpu>(&mut self, cpu: C, position: &Position, targets: Bitboard, rank: impl Fn(Move) -> Option<i32>) {
        let mut push = Each(|mv: Move| {
            if mv != self.tt_move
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
    use crate::play::ordering::history::PieceTo;

    #[test]
    fn every_legal_move_is_picked_once() {
        let history = History::new();
        let mut foreign_move = Move::NONE;
        for position in testing::playouts(3, 30).chain(testing::scattered(4, 3000, 20)) {
            let mut legal = position.move_list();
            for tt_move in [foreign_move, legal.last().copied().unwrap_or(Move::NONE)] {
                let threats = position.threats();
                let quiet_order = QuietOrder { context: [PieceTo::NONE; 2], killers: [foreign_move, tt_move] };
                let mut picker = MovePicker::new(
                    threats,
                    legal_or_none(Portable, &position, threats, tt_move),
                    Some(quiet_order),
                    Bitboard::FULL,
                );
                let mut picked: MoveList = std::iter::from_fn(|| picker.next(Portable, &position, &history)).collect();
                picked.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(picked, legal, "{position}");
                foreign_move = tt_move;
            }
        }
    }
}
