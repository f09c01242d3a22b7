//! Move ordering, in stages, so that a node that is refuted early never lists its quiet moves.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::exchange::{gain, wins_at_least};
use super::history::History;
use super::node::Node;
use super::searcher::Frame;
use crate::board::movegen::{Each, Threats};
use crate::board::{Bitboard, Cpu, Kind, MAX_MOVES, Move, MoveList, Position, Role};

/// A trade that loses no more than this counts as even, as a bishop for a knight does.
const EVEN_TRADE: i32 = 60;
/// Above half of any quiet merit.
const KILLER_RANK: i32 = 30_000;

/// Whether `mv` takes a piece or makes a queen. Every other move is quiet.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.kind() == Kind::PromoteQueen
}

/// `mv`, which may come from any other position, if it is legal at `node`. Otherwise no move.
#[inline(always)]
pub fn playable<C: Cpu>(cpu: C, node: Node, mv: Move) -> Move {
    let mut same = Each(|other| if other == mv { Break(()) } else { Continue(()) });
    let legal = mv != Move::NONE && node.position.generate(cpu, node.threats, mv.to().bit(), &mut same).is_break();
    if legal { mv } else { Move::NONE }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListNoisy,
    /// Captures and promotions that lose nothing, by gain and history.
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
    frame: Option<Frame>,
    quiets_wanted: bool,
    /// The moves of this stage, each below its rank, so that comparing words compares ranks.
    ranked: ArrayVec<i32, MAX_MOVES>,
    losing: MoveList,
}

impl Picker {
    /// With a `frame`, every legal move. Without, the noisy ones onto `targets` that lose no material.
    /// `table_move` is legal or none.
    #[inline(always)]
    pub fn new(threats: Threats, table_move: Move, frame: Option<Frame>, targets: Bitboard) -> Self {
        let (ranked, losing) = (ArrayVec::new(), MoveList::new());
        Self { stage: Stage::TableMove, threats, table_move, targets, frame, quiets_wanted: true, ranked, losing }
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
                Stage::TableMove => {
                    self.stage = Stage::ListNoisy;
                    if self.table_move != Move::NONE {
                        return Some(self.table_move);
                    }
                }
                Stage::ListNoisy => {
                    self.list_noisy(cpu, position, history);
                    self.stage = Stage::Noisy;
                }
                Stage::Noisy => match self.take_best() {
                    Some(mv) if !wins_at_least(cpu, position, mv, -EVEN_TRADE) => self.losing.push(mv),
                    Some(mv) => return Some(mv),
                    None => {
                        self.list_quiet(cpu, position, history, self.frame?);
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
                .then(|| 8 * gain(position, mv) + history.noisy_merit(position, mv) / 16 - mv.role() as i32)
        };
        self.list(cpu, position, (position.them() | promotions) & self.targets, rank);
    }

    #[inline(always)]
    fn list_quiet<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History, frame: Frame) {
        let rank = |mv: Move| match frame.killers.iter().position(|&killer| killer == mv) {
            _ if is_noisy(position, mv) => None,
            Some(slot) => Some(KILLER_RANK - slot as i32),
            None => Some(history.quiet_merit(position.side(), frame.context, mv) / 2),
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
    use crate::play::history::Landing;

    #[test]
    fn every_legal_move_is_picked_once() {
        let (history, mut stranger) = (History::new(), Move::NONE);
        for position in testing::playouts(3, 30).chain(testing::scattered(4, 3000, 20)) {
            let mut legal = position.move_list();
            for table_move in [stranger, legal.last().copied().unwrap_or(Move::NONE)] {
                let node = Node::root(&position, 1, 0, 1);
                let frame = Frame { evaluation: None, context: [Landing::NONE; 2], killers: [stranger, table_move] };
                let mut picker =
                    Picker::new(node.threats, playable(Portable, node, table_move), Some(frame), Bitboard::FULL);
                let mut picked: MoveList = std::iter::from_fn(|| picker.next(Portable, &position, &history)).collect();
                picked.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(picked, legal, "{position}");
                stranger = table_move;
            }
        }
    }
}
