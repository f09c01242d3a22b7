//! Move ordering, in stages, so that a node that is refuted early never lists its quiet moves.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::see::{gain, is_noisy, see_at_least};
use crate::board::movegen::{Each, Threats, push_onto};
use crate::board::{Bitboard, Cpu, MAX_MOVES, Move, MoveList, Position, Role};
use crate::play::tuned::tuned;

/// The low bits of a rank hold the index of its move.
const INDEX_BITS: u32 = MAX_MOVES.ilog2() + 1;
/// The rank of a move that is not to be handed out, or not again.
const TAKEN: i32 = i32::MIN;
/// Ranks are compared so many at a time, which the compiler does in vectors.
const LANES: usize = 8;

/// `mv`, which may come from any other position, if it is legal in `position`. Otherwise no move.
#[inline(always)]
pub fn legal_or_none<C: Cpu>(cpu: C, position: &Position, threats: Threats, mv: Move) -> Move {
    if mv == Move::NONE || position.is_plainly_legal(cpu, threats, mv) {
        return mv;
    }
    let mut same = Each(|other| if other == mv { Break(()) } else { Continue(()) });
    let legal = position.generate(cpu, threats, mv.to().bit(), &mut same).is_break();
    if legal { mv } else { Move::NONE }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    /// Captures and promotions that lose nothing, by gain and history.
    Noisy,
    /// By history, and by the attacks that they make and escape.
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
    /// The moves of this stage.
    moves: MoveList,
    /// The rank of each, and then enough that are [`TAKEN`] to fill the last [`LANES`].
    ranks: ArrayVec<i32, { MAX_MOVES + LANES }>,
    losing: MoveList,
    quiets_wanted: bool,
}

impl MovePicker {
    /// `tt_move` is legal or none. Noisy moves go only onto `targets`.
    #[inline(always)]
    pub fn new(threats: Threats, tt_move: Move, targets: Bitboard) -> Self {
        Self {
            stage: Stage::TtMove,
            threats,
            tt_move,
            targets,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            losing: MoveList::new(),
            quiets_wanted: true,
        }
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

    /// With a `context`, the next of all legal moves. Without, the next noisy one that loses no material.
    #[inline(always)]
    pub fn next<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        history: &History,
        context: Option<&Context>,
    ) -> Option<Move> {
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
                    Some(mv) if !see_at_least(cpu, position, mv, -tuned().even_trade) => self.losing.push(mv),
                    Some(mv) => return Some(mv),
                    None => {
                        self.list_quiet(cpu, position, history, context?);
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
        self.list(
            cpu,
            position,
            (position.them() | promotions) & self.targets,
            #[inline(always)]
            |mv| {
                let rank = 8 * gain(position, mv) + history.noisy_score(position, mv) / 8 - mv.role() as i32;
                is_noisy(position, mv).then_some(rank)
            },
        );
    }

    #[inline(always)]
    fn list_quiet<C: Cpu>(&mut self, cpu: C, position: &Position, history: &History, context: &Context) {
        let by_cheaper = context.danger.by_cheaper();
        let safe_threats = context.danger.safe_threats(cpu, position);
        self.list(
            cpu,
            position,
            !position.them(),
            #[inline(always)]
            |mv| {
                let attacked = by_cheaper[mv.role() as usize];
                let rank = history.quiet_score(position.side(), context, mv)
                    + tuned().escape_rank * (i32::from(attacked.has(mv.from())) - i32::from(attacked.has(mv.to())))
                    + tuned().threat_rank * i32::from(safe_threats[mv.role() as usize].has(mv.to()))
                    + tuned().killer_rank * i32::from(mv == context.killer);
                (!is_noisy(position, mv)).then_some(rank)
            },
        );
    }

    /// Lists the moves onto `targets`. Only those that have a rank are handed out.
    #[inline(always)]
    fn list<C: Cpu>(&mut self, cpu: C, position: &Position, targets: Bitboard, rank: impl Fn(Move) -> Option<i32>) {
        self.moves.clear();
        self.ranks.clear();
        let _ = position.generate(cpu, self.threats, targets, &mut push_onto(&mut self.moves));
        for (index, &mv) in self.moves.iter().enumerate() {
            let rank = rank(mv).filter(|_| mv != self.tt_move);
            self.ranks.push(rank.map_or(TAKEN, |rank| rank << INDEX_BITS | index as i32));
        }
        self.ranks.extend([TAKEN; LANES - 1]);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut lanes = [TAKEN; LANES];
        for chunk in self.ranks.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                lanes[lane] = lanes[lane].max(chunk[lane]);
            }
        }
        let mut best = TAKEN;
        for lane in lanes {
            best = best.max(lane);
        }
        if best == TAKEN {
            return None;
        }
        let index = best as usize % (1 << INDEX_BITS);
        self.ranks[index] = TAKEN;
        Some(self.moves[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, testing};
    use crate::play::ordering::danger::Danger;

    #[test]
    fn every_legal_move_is_picked_once() {
        let history = History::new();
        let mut foreign_move = Move::NONE;
        for position in testing::playouts(3, 30).chain(testing::scattered(4, 3000, 20)) {
            let mut legal = position.move_list();
            for tt_move in [foreign_move, legal.last().copied().unwrap_or(Move::NONE)] {
                let threats = position.threats();
                let context =
                    Context { killer: foreign_move, danger: Danger::of(Portable, &position), ..Context::NONE };
                let tt_move = legal_or_none(Portable, &position, threats, tt_move);
                let mut picker = MovePicker::new(threats, tt_move, Bitboard::FULL);
                let next = || picker.next(Portable, &position, &history, Some(&context));
                let mut picked: MoveList = std::iter::from_fn(next).collect();
                picked.sort_by_key(|mv| mv.bits());
                legal.sort_by_key(|mv| mv.bits());
                assert_eq!(picked, legal, "{position}");
                foreign_move = tt_move;
            }
        }
    }
}
