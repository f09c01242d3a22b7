//! Helpmates: both sides work together to mate the side that starts.

use std::ops::ControlFlow::{Break, Continue};

use super::error::SolveError;
use super::forced::Table;
use super::keys::Keys;
use crate::board::cpu::with_cpu;
use crate::board::{Bitboard, Cpu, Move, MoveList, Position};
use crate::budget::{Budget, Meter, Stage, Stopped, share_work};

/// Stands in the table for a count that is kept in four more entries, 32 bits in each.
const WIDE: u32 = u32::MAX;
/// Those entries are filed under numbers of plies that no problem has.
const LIMB_PLIES: u32 = 1 << 10;

/// Counts the lines of at most `moves` moves a side that start with one of `list`; with `first`, finds one.
pub fn solve(
    position: &Position,
    list: &[Move],
    moves: u32,
    first: bool,
    table: &Table,
    budget: &Budget,
) -> Result<Keys, SolveError> {
    // The count covers the full length, so only `first` has to look for a line that long.
    let Ok(found) = shortest_line(position, list, moves - u32::from(!first), table, budget) else {
        return Ok(Keys::default());
    };
    let mut keys = Vec::new();
    let mut complete = true;
    let mut solutions = 0_u128;
    if !first {
        budget.reach(Stage::Depth(2 * moves));
        for (mv, lines) in count_by_key(position, list, moves, table, budget) {
            complete &= lines.is_ok();
            if let Ok(lines @ 1..) = lines {
                keys.push(mv);
                solutions = solutions.saturating_add(lines);
            }
        }
    }
    if solutions == u128::MAX {
        return Err(SolveError::TooManyLines);
    }
    if let Some((key, _)) = found.filter(|(key, _)| !keys.contains(key)) {
        keys.push(key);
        solutions += 1;
    }
    let shortest = (!first && solutions > 0).then(|| found.map_or(moves, |(_, length)| length));
    Ok(Keys { complete, moves: keys, solutions, shortest })
}

/// Those of `list` that begin a line of at most `plies`, or with `first` one of them. `plies` is odd if the side to move is
/// the one that mates.
pub fn continuations(
    position: &Position,
    list: &[Move],
    plies: u32,
    first: bool,
    table: &Table,
    budget: &Budget,
) -> Result<Vec<Move>, Stopped> {
    let mut moves = Vec::new();
    with_cpu!(|cpu| {
        let mut counter = Counter::new(cpu, table, budget);
        for &mv in list {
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
fn shortest_line(
    position: &Position,
    list: &[Move],
    moves: u32,
    table: &Table,
    budget: &Budget,
) -> Result<Option<(Move, u32)>, Stopped> {
    for length in 1..=moves {
        budget.reach(Stage::Depth(2 * length));
        if let Some(&key) = continuations(position, list, 2 * length, true, table, budget)?.first() {
            return Ok(Some((key, length)));
        }
    }
    Ok(None)
}

fn count_by_key(
    position: &Position,
    list: &[Move],
    moves: u32,
    table: &Table,
    budget: &Budget,
) -> Vec<(Move, Result<u128, Stopped>)> {
    let threads = if moves > 2 { budget.threads().min(list.len()) } else { 1 };
    let shares = share_work(threads, list.iter().copied(), |_, root_moves| {
        with_cpu!(|cpu| {
            let mut counter = Counter::new(cpu, table, budget);
            root_moves
                .map(|mv| (mv, counter.lines::<false>(&position.play(cpu, mv), 2 * moves - 1)))
                .collect::<Vec<_>>()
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
                } else if let Some(lines) = self.stored_count(position, plies) {
                    return Ok(lines);
                }

                let mut list = MoveList::new();
                position.list_moves(cpu, !Bitboard::EMPTY, &mut list);
                if list.is_empty() || plies == 0 {
                    return Ok((list.is_empty() && mated_side_to_move && position.checkers(cpu).any()).into());
                }
                let mut lines = 0_u128;
                let start = self.nodes;
                for &mv in &list {
                    let next = position.play(cpu, mv);
                    lines = lines.saturating_add(if plies == 2 {
                        self.tick()?;
                        self.mates::<ANY>(&next)
                    } else {
                        self.lines::<ANY>(&next, plies - 1)?
                    });
                    if ANY && lines > 0 {
                        // It is not the full count, so the table must not have it.
                        return Ok(lines);
                    } else if lines == u128::MAX {
                        break;
                    }
                }
                self.store_count(position, plies, lines, self.nodes - start);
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
        if !position.may_mate(self.cpu) {
            return 0;
        }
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
    fn stored_count(&self, position: &Position, plies: u32) -> Option<u128> {
        match self.table.count(position, plies)? {
            WIDE => (0..4).try_fold(0, |lines, limb| {
                let bits = self.table.count(position, plies + (limb + 1) * LIMB_PLIES)?;
                Some(lines | u128::from(bits) << (32 * limb))
            }),
            lines => Some(lines.into()),
        }
    }

    #[inline(always)]
    fn store_count(&self, position: &Position, plies: u32, lines: u128, nodes: u64) {
        let narrow = u32::try_from(lines).unwrap_or(WIDE);
        self.table.store_count(position, plies, narrow, nodes);
        if narrow == WIDE {
            for limb in 0..4 {
                self.table.store_count(position, plies + (limb + 1) * LIMB_PLIES, (lines >> (32 * limb)) as u32, nodes);
            }
        }
    }
}
