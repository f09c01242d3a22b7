//! Helpmates: both sides work together to mate the side that starts.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::problem::{Findings, TooLarge};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Bitboard, Cpu, Move, MoveList, Position};
use crate::budget::{Budget, Meter, Stage, Stopped, run_on_threads};

/// Stands in the memo for a count that is kept in four more entries, 32 bits in each.
const WIDE: u32 = u32::MAX;
/// Those entries are filed under numbers of plies that no problem has.
const LIMB_PLIES: u32 = 1 << 10;

/// Counts the lines of at most `moves` moves a side; with `first`, finds one.
pub fn solve(
    position: &Position,
    moves: u32,
    first: bool,
    table: &mut Table,
    threads: usize,
    budget: &Budget,
) -> Result<Findings, TooLarge> {
    table.start_problem();
    let table = &*table;
    // The count covers the full length, so only `first` has to look for a line that long.
    let Ok(quickest) = quickest(position, moves - u32::from(!first), table, budget) else {
        return Ok(Findings::default());
    };
    let (mut keys, mut complete, mut solutions) = (Vec::new(), true, 0_u128);
    if !first {
        budget.reach(Stage::Depth(2 * moves));
        for (mv, lines) in count_by_key(position, moves, table, threads, budget) {
            complete &= lines.is_ok();
            if let Ok(lines @ 1..) = lines {
                keys.push(mv);
                solutions = solutions.saturating_add(lines);
            }
        }
    }
    if solutions == u128::MAX {
        return Err(TooLarge::Count);
    }
    if let Some((key, _)) = quickest.filter(|(key, _)| !keys.contains(key)) {
        keys.push(key);
        solutions += 1;
    }
    let shortest = (!first && solutions > 0).then(|| quickest.map_or(moves, |(_, length)| length));
    Ok(Findings { complete, keys, solutions, shortest, proof: None })
}

/// The moves that begin a line of at most `plies`, or with `first` one of them. `plies` is odd if the side to move is
/// the one that mates.
pub fn continuations(
    position: &Position,
    plies: u32,
    first: bool,
    table: &Table,
    budget: &Budget,
) -> Result<Vec<Move>, Stopped> {
    let mut moves = Vec::new();
    with_cpu!(|cpu| {
        let mut counter = Counter::new(cpu, table, budget);
        for mv in position.move_list() {
            if plies > 0 && counter.lines::<true>(&position.play(cpu, mv), plies - 1)? > 0 {
                moves.push(mv);
                if first {
                    break;
                }
            }
        }
    });
    Ok(moves)
}

/// The key and length of a shortest line.
fn quickest(position: &Position, moves: u32, table: &Table, budget: &Budget) -> Result<Option<(Move, u32)>, Stopped> {
    for length in 1..=moves {
        budget.reach(Stage::Depth(2 * length));
        if let Some(&key) = continuations(position, 2 * length, true, table, budget)?.first() {
            return Ok(Some((key, length)));
        }
    }
    Ok(None)
}

fn count_by_key(
    position: &Position,
    moves: u32,
    table: &Table,
    threads: usize,
    budget: &Budget,
) -> Vec<(Move, Result<u128, Stopped>)> {
    let (list, next) = (position.move_list(), AtomicUsize::new(0));
    let shares = run_on_threads(if moves > 2 { threads.min(list.len()) } else { 1 }, |_| {
        with_cpu!(|cpu| {
            let mut counter = Counter::new(cpu, table, budget);
            let fresh = std::iter::from_fn(|| list.get(next.fetch_add(1, Relaxed)));
            fresh.map(|&mv| (mv, counter.lines::<false>(&position.play(cpu, mv), 2 * moves - 1))).collect::<Vec<_>>()
        })
    });
    shares.concat()
}

/// One thread's search.
struct Counter<'a, C> {
    cpu: C,
    table: &'a Table,
    meter: Meter<'a>,
    nodes: u64,
}

impl<'a, C: Cpu> Counter<'a, C> {
    fn new(cpu: C, table: &'a Table, budget: &'a Budget<'a>) -> Self {
        Self { cpu, table, meter: budget.meter(), nodes: 0 }
    }

    /// The lines of at most `plies` from `position`, or `u128::MAX` if they are that many or more. With `ANY`, it
    /// only tells none from some.
    fn lines<const ANY: bool>(&mut self, position: &Position, plies: u32) -> Result<u128, Stopped> {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                let mated_side_to_move = plies.is_multiple_of(2);
                let mating_men = if mated_side_to_move { position.them() } else { position.us() };
                self.tick()?;
                if !mating_men.many() {
                    return Ok(0);
                } else if plies == 1 {
                    return Ok(self.mates::<ANY>(position));
                } else if let Some(lines) = self.recall(position, plies) {
                    return Ok(lines);
                }

                let mut list = MoveList::new();
                position.list_moves(cpu, !Bitboard::EMPTY, &mut list);
                if list.is_empty() || plies == 0 {
                    return Ok((list.is_empty() && mated_side_to_move && position.checkers(cpu).any()).into());
                }
                let (mut lines, start) = (0_u128, self.nodes);
                for &mv in &list {
                    let next = position.play(cpu, mv);
                    lines = lines.saturating_add(if plies == 2 {
                        self.tick()?;
                        self.mates::<ANY>(&next)
                    } else {
                        self.lines::<ANY>(&next, plies - 1)?
                    });
                    if ANY && lines > 0 {
                        // It is not the full count, so the memo must not have it.
                        return Ok(lines);
                    } else if lines == u128::MAX {
                        break;
                    }
                }
                self.remember(position, plies, lines, self.nodes - start);
                Ok(lines)
            },
        )
    }

    #[inline(always)]
    fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        self.meter.tick()
    }

    #[inline(always)]
    fn mates<const ANY: bool>(&self, position: &Position) -> u128 {
        let mut count = 0_u32;
        let _ = position.mating_moves(
            self.cpu,
            #[inline(always)]
            |_| {
                count += 1;
                if ANY { Break(()) } else { Continue(()) }
            },
        );
        count.into()
    }

    #[inline(always)]
    fn recall(&self, position: &Position, plies: u32) -> Option<u128> {
        match self.table.recall(position, plies)? {
            WIDE => (0..4).try_fold(0, |lines, limb| {
                let bits = self.table.recall(position, plies + (limb + 1) * LIMB_PLIES)?;
                Some(lines | u128::from(bits) << (32 * limb))
            }),
            lines => Some(lines.into()),
        }
    }

    #[inline(always)]
    fn remember(&self, position: &Position, plies: u32, lines: u128, nodes: u64) {
        let narrow = u32::try_from(lines).unwrap_or(WIDE);
        self.table.remember(position, plies, narrow, nodes);
        if narrow == WIDE {
            for limb in 0..4 {
                self.table.remember(position, plies + (limb + 1) * LIMB_PLIES, (lines >> (32 * limb)) as u32, nodes);
            }
        }
    }
}
