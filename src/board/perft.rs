//! Counting the leaves of the move tree, with no hash table.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::cpu::with_cpu;
use super::{Bitboard, Color, Cpu, Move, MoveList, Portable, Position};
use crate::budget::{Budget, Stopped, share};

/// The deepest count that can be asked for. No count near it would ever end.
pub const MAX_DEPTH: u32 = 64;

/// The leaves `depth` plies down under each legal move. `depth` is at least 1.
pub fn divide(position: &Position, depth: u32, threads: usize, budget: &Budget) -> Result<Vec<(Move, u64)>, Stopped> {
    let moves = position.move_list();
    let counts: Vec<_> = moves.iter().map(|_| AtomicU64::new(0)).collect();
    let next = AtomicUsize::new(0);
    let outcomes = share(if depth > 3 { threads } else { 1 }, |_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(&mv) = moves.get(index) else { return Ok(()) };
            let child = position.play(Portable, mv);
            counts[index].store(with_cpu!(|cpu| leaves(cpu, &child, depth - 1, budget))?, Relaxed);
        }
    });
    outcomes.into_iter().collect::<Result<(), _>>()?;
    Ok(moves.into_iter().zip(counts.into_iter().map(AtomicU64::into_inner)).collect())
}

fn leaves<C: Cpu>(cpu: C, position: &Position, depth: u32, budget: &Budget) -> Result<u64, Stopped> {
    let children = || position.legal_moves().map(|mv| position.play(Portable, mv));
    match depth {
        0 => Ok(1),
        1 => Ok(position.move_list().len() as u64),
        2 => Ok(two_plies(cpu, position)),
        3 => {
            budget.check()?;
            let count = children().map(|child| two_plies(cpu, &child)).sum();
            budget.spend(count);
            Ok(count)
        }
        _ => children().map(|child| leaves(cpu, &child, depth - 1, budget)).sum(),
    }
}

/// The last two plies, where nearly all the time goes. The leaves are counted, never made.
fn two_plies<C: Cpu>(cpu: C, position: &Position) -> u64 {
    #[inline(always)]
    fn for_side<C: Cpu>(cpu: C, position: Position) -> u64 {
        let (mut moves, mut count) = (MoveList::new(), 0);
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
