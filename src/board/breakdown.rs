//! Perft with the kinds of the last move, as the published tables give them.

use std::iter::Sum;
use std::ops::AddAssign;

use super::cpu::with_cpu;
use super::{Cpu, Move, MoveList, Portable, Position};
use crate::budget::{Budget, Stopped, share_work};

/// The leaves of a move tree, by the move that reaches each. A leaf may count under several kinds.
///
/// ```
/// use destrier::{Breakdown, Budget, Position};
///
/// let by_move = Position::START.perft_breakdown(4, &Budget::unlimited())?;
/// let all: Breakdown = by_move.into_iter().map(|(_, counts)| counts).sum();
/// assert_eq!((all.nodes, all.captures, all.checks, all.mates), (197_281, 1576, 469, 8));
/// # Ok::<(), destrier::Stopped>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// All the leaves.
    pub nodes: u64,
    /// Captures, en passant included.
    pub captures: u64,
    /// Captures en passant.
    pub en_passant: u64,
    /// Castlings.
    pub castles: u64,
    /// Promotions.
    pub promotions: u64,
    /// Checks, mates included.
    pub checks: u64,
    /// Checkmates.
    pub mates: u64,
}

impl AddAssign for Breakdown {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.captures += other.captures;
        self.en_passant += other.en_passant;
        self.castles += other.castles;
        self.promotions += other.promotions;
        self.checks += other.checks;
        self.mates += other.mates;
    }
}

impl Sum for Breakdown {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.for_each(|part| all += part);
        all
    }
}

impl Position {
    /// As [`perft_by_move`](Self::perft_by_move), with the kinds of the last move. It is several times slower, since it
    /// plays that move. [`Breakdown`] has an example.
    ///
    /// # Errors
    /// If the budget ends the count.
    pub fn perft_breakdown(&self, depth: u8, budget: &Budget) -> Result<Vec<(Move, Breakdown)>, Stopped> {
        let moves = if depth == 0 { MoveList::new() } else { self.move_list() };
        let threads = if depth > 3 { budget.threads().min(moves.len()) } else { 1 };
        let counts = share_work(threads, moves.into_iter(), |_, moves| {
            moves.map(|mv| Ok((mv, after(self, &[mv], depth, budget)?))).collect::<Result<Vec<_>, _>>()
        });
        let mut counts = counts.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        counts.sort_unstable_by_key(|&(mv, _)| mv);
        Ok(counts)
    }
}

/// The leaves `depth` plies down whose first move is one of `moves`.
fn after(position: &Position, moves: &[Move], depth: u8, budget: &Budget) -> Result<Breakdown, Stopped> {
    if depth == 1 {
        return Ok(with_cpu!(|cpu| last_ply(cpu, position, moves)));
    }
    let mut all = Breakdown::default();
    for &mv in moves {
        let next = position.play(Portable, mv);
        all += after(&next, &next.move_list(), depth - 1, budget)?;
    }
    if depth == 3 {
        budget.spend(all.nodes);
        budget.check()?;
    }
    Ok(all)
}

fn last_ply<C: Cpu>(cpu: C, position: &Position, moves: &[Move]) -> Breakdown {
    cpu.run(
        #[inline(always)]
        || {
            let mut counts = Breakdown { nodes: moves.len() as u64, ..Breakdown::default() };
            for &mv in moves {
                counts.captures += u64::from(position.is_capture(mv));
                counts.en_passant += u64::from(mv.is_en_passant());
                counts.castles += u64::from(mv.is_castling());
                counts.promotions += u64::from(mv.promotion().is_some());
                let next = position.play(cpu, mv);
                if next.checkers(cpu).any() {
                    counts.checks += 1;
                    counts.mates += u64::from(next.move_list().is_empty());
                }
            }
            counts
        },
    )
}
