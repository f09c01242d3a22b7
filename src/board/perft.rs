//! Counting the leaves of the move tree, with no hash table.

use super::cpu::with_cpu;
use super::{Bitboard, Color, Cpu, Move, MoveList, Portable, Position};
use crate::budget::{Budget, Stopped, share_work};

/// The deepest count that can be asked for. No count near it would ever end.
pub const MAX_DEPTH: u32 = 64;

/// The leaves `depth` plies down under each of the legal `moves`, in no fixed order. `depth` is at least 1.
pub fn divide(position: &Position, moves: &[Move], depth: u32, budget: &Budget) -> Result<Vec<(Move, u64)>, Stopped> {
    // A shallow count is over before a thread could start.
    let threads = if depth > 4 { budget.threads().min(moves.len()) } else { 1 };
    let counts = share_work(threads, moves.iter().copied(), |_, moves| {
        let count = |mv| with_cpu!(|cpu| leaves(cpu, &position.play(Portable, mv), depth - 1, budget));
        moves.map(|mv| Ok((mv, count(mv)?))).collect::<Result<Vec<_>, _>>()
    });
    Ok(counts.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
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
