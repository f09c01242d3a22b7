//! Who moves when, and what ends a line.

use std::ops::ControlFlow::{self, Continue};

use crate::board::{Bitboard, Color, Cpu, Move, MoveList, Portable, Position};
use crate::checkmate::ending::Ending;

/// How the ending follows the last move that is freely chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// That move reaches it.
    Direct,
    /// The other side may reach it in one. Each way to do so is a line.
    Helped,
    /// The other side has moves, and they all reach it.
    Forced,
}

/// One kind of help or series play. A count of `plies` is of the moves before the [`Finish`].
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Whether one side makes all the moves, and checks only with the last. Otherwise the sides take turns.
    pub series: bool,
    pub finish: Finish,
    pub ending: Ending,
    /// The side that gives the mate or the stalemate.
    pub winner: Color,
    /// Whether a line must take all the plies.
    pub exact: bool,
}

impl Rules {
    /// The plies of one more move by each side that moves.
    pub fn plies_a_move(&self) -> u32 {
        if self.series { 1 } else { 2 }
    }

    /// The moves in `plies` of the side that makes the first.
    #[inline(always)]
    pub fn moves_in(&self, plies: u32) -> u32 {
        if self.series { plies } else { plies.div_ceil(2) }
    }

    /// Whether a line may end with so many plies unused.
    #[inline(always)]
    pub(super) fn may_end(&self, plies: u32) -> bool {
        plies == 0 || !self.exact && (self.series || plies.is_multiple_of(2))
    }

    /// The moves that the winner and the loser have in `plies` and the finish.
    #[inline(always)]
    pub(super) fn moves_left(&self, plies: u32) -> [u32; 2] {
        match (self.series, self.finish) {
            (true, Finish::Direct) => [plies, 0],
            (true, _) => [1, plies],
            (false, Finish::Direct) => [plies.div_ceil(2), plies / 2],
            (false, _) => [plies / 2 + 1, plies.div_ceil(2)],
        }
    }

    /// The position that the next move is made from, unless a check has ended the series.
    #[inline(always)]
    pub(super) fn next_turn<C: Cpu>(&self, cpu: C, position: &Position) -> Option<Position> {
        if self.series { position.checkers(cpu).is_empty().then(|| position.pass()) } else { Some(*position) }
    }

    /// Whether a mate is wanted of a bare king.
    #[inline(always)]
    pub(super) fn lacks_material(&self, position: &Position) -> bool {
        self.ending == Ending::Mate && !position.by_color(self.winner).many()
    }

    /// The lines that end with the move to `position`, or with the finish after it.
    #[inline(never)]
    pub(super) fn lines_ending<C: Cpu>(&self, cpu: C, position: &Position) -> u32 {
        cpu.run(
            #[inline(always)]
            || match self.finish {
                Finish::Direct => self.ending.is_reached(cpu, position).into(),
                Finish::Helped => self.count_last_moves(cpu, position),
                Finish::Forced => self.is_forced(cpu, position).into(),
            },
        )
    }

    /// The moves that reach the ending.
    #[inline(never)]
    pub(super) fn count_last_moves<C: Cpu>(&self, cpu: C, position: &Position) -> u32 {
        let mut count = 0;
        cpu.run(
            #[inline(always)]
            || {
                self.each_last_move(
                    cpu,
                    position,
                    #[inline(always)]
                    |_| count += 1,
                )
            },
        );
        count
    }

    /// Calls `found` with each move that reaches the ending.
    #[inline(always)]
    fn each_last_move<C: Cpu>(&self, cpu: C, position: &Position, mut found: impl FnMut(Move)) {
        if self.ending == Ending::Stalemate {
            let mut list = MoveList::new();
            position.list_moves(cpu, Bitboard::FULL, &mut list);
            for &mv in &list {
                if self.ending.is_reached(cpu, &position.play(cpu, mv)) {
                    found(mv);
                }
            }
        } else if position.may_mate(cpu) {
            let _: ControlFlow<()> = position.mating_moves(
                cpu,
                #[inline(always)]
                |mv| {
                    found(mv);
                    Continue(())
                },
            );
        }
    }

    #[inline(always)]
    fn is_forced<C: Cpu>(&self, cpu: C, position: &Position) -> bool {
        // Nearly always, any one move shows that it is not.
        let first = position.first_move(cpu, position.threats());
        if first.is_some_and(|mv| !self.ending.is_reached(cpu, &position.play(cpu, mv))) {
            return false;
        }
        let list = position.move_list();
        !list.is_empty() && list.iter().all(|&mv| self.ending.is_reached(Portable, &position.play(Portable, mv)))
    }

    /// All of the rules that a count depends on, in 6 bits.
    pub(super) fn bits(&self) -> u32 {
        let flags = [self.series, self.exact, self.ending == Ending::Mate, self.winner == Color::White];
        flags.into_iter().fold(self.finish as u32, |bits, flag| bits << 1 | u32::from(flag))
    }
}
