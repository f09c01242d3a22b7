//! Counting the leaves of the move tree, with no hash table.

use super::cpu::with_cpu;
use super::{Bitboard, Color, Cpu, Move, MoveList, Portable, Position};
use crate::budget::{Budget, Stopped, share_work};

/// The deepest count that `go perft` takes. No count near it would ever end.
pub const MAX_DEPTH: u32 = 64;

impl Position {
    /// The number of sequences of `depth` legal moves from this position, counted on this thread. The draw rules end
    /// no sequence.
    ///
    /// ```
    /// assert_eq!(destrier::Position::START.perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        count(self, depth.into(), &Budget::unlimited()).expect("nothing stops this budget")
    }

    /// [`perft`](Self::perft) for each first move, in the order of the moves, on the threads of `budget`. Engines call
    /// it "divide". At depth 0 there is no first move, so the list is empty.
    ///
    /// ```
    /// use destrier::{Budget, Position};
    ///
    /// let counts = Position::START.perft_by_move(3, &Budget::unlimited().with_threads(2))?;
    /// let (first, count) = counts[0];
    /// assert_eq!(format!("{first}: {count}"), "b1a3: 400");
    /// assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 8902);
    /// # Ok::<(), destrier::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If the budget ends the count. A count of 3 plies or fewer takes no time, and always finishes.
    pub fn perft_by_move(&self, depth: u8, budget: &Budget) -> Result<Vec<(Move, u64)>, Stopped> {
        if depth == 0 {
            return Ok(Vec::new());
        }
        let mut counts = divide(self, &self.move_list(), depth.into(), budget)?;
        counts.sort_unstable();
        Ok(counts)
    }
}

/// The leaves `depth` plies down, on this thread.
pub fn count(position: &Position, depth: u32, budget: &Budget) -> Result<u64, Stopped> {
    with_cpu!(|cpu| leaves(cpu, position, depth, budget))
}

/// The leaves `depth` plies down under each of the legal `moves`, in no fixed order. `depth` is at least 1.
pub fn divide(position: &Position, moves: &[Move], depth: u32, budget: &Budget) -> Result<Vec<(Move, u64)>, Stopped> {
    // A shallow count is over before a thread could start.
    let threads = if depth > 4 { budget.threads().min(moves.len()) } else { 1 };
    let counts = share_work(threads, moves.iter().copied(), |_, moves| {
        moves.map(|mv| Ok((mv, count(&position.play(Portable, mv), depth - 1, budget)?))).collect::<Result<Vec<_>, _>>()
    });
    Ok(counts.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

fn leaves<C: Cpu>(cpu: C, position: &Position, depth: u32, budget: &Budget) -> Result<u64, Stopped> {
    if depth <= 3 {
        return near_leaves(cpu, position, depth, budget);
    }
    let mut count = 0;
    for child in children(position) {
        count += leaves(cpu, &child, depth - 1, budget)?;
    }
    Ok(count)
}

/// The positions one move on. They are on the heap, so that the deepest count fits on a small stack.
#[inline(never)]
fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().map(|mv| position.play(Portable, mv)).collect()
}

/// The leaves at most three plies down. It is not inlined, to keep its move lists out of the recursion.
#[inline(never)]
fn near_leaves<C: Cpu>(cpu: C, position: &Position, depth: u32, budget: &Budget) -> Result<u64, Stopped> {
    match depth {
        0 => Ok(1),
        1 => Ok(position.move_list().len() as u64),
        2 => Ok(two_plies(cpu, position)),
        _ => {
            budget.check()?;
            let count = position.legal_moves().map(|mv| two_plies(cpu, &position.play(Portable, mv))).sum();
            budget.spend(count);
            Ok(count)
        }
    }
}

/// The last two plies, where nearly all the time goes. The leaves are counted, never made.
fn two_plies<C: Cpu>(cpu: C, position: &Position) -> u64 {
    #[inline(always)]
    fn for_side<C: Cpu>(cpu: C, position: Position) -> u64 {
        let mut moves = MoveList::new();
        let mut count = 0;
        position.list_moves(cpu, Bitboard::FULL, &mut moves);
        for &mv in &moves {
            let child = position.play(cpu, mv);
            count += u64::from(child.count_moves(cpu, child.threats()));
        }
        count
    }
    // Restating the side as a constant specialises each copy on it.
    match position.side {
        Color::White => cpu.run(
            #[inline(always)]
            || for_side(cpu, Position { side: Color::White, ..*position }),
        ),
        Color::Black => cpu.run(
            #[inline(always)]
            || for_side(cpu, Position { side: Color::Black, ..*position }),
        ),
    }
}
