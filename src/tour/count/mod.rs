//! Counting tours exactly, by a dynamic programme over [frontier](super::frontier) states.
//!
//! A layer holds every state after some number of squares, with the number of ways to reach it. States are grouped by
//! their pattern: how many moves each frontier square has, whatever the pieces join. Which choices a square has, and
//! whether the rest of the board can still be covered, depend on the pattern alone, so they are worked out once for a
//! whole group. And all the states of a new group come from a few old ones, so equal states meet in a table that fits
//! in cache, and threads make different groups without sharing anything.

mod layer;
mod number;
mod pattern;
mod plan;
#[cfg(test)]
mod tests;

use super::existence::obstacle;
use super::frontier::{Goal, Word};
use super::{Refusal, Request};
use crate::budget::{Budget, Stage, Stopped};
use crate::memory::{self, MIB};
use layer::Layer;
pub use number::Count;
use pattern::Endings;
use plan::Plan;

/// The memory that a count may use, however small `Hash` is.
pub const COUNT_MEMORY: usize = 1 << 30;
const MOST_SQUARES: u64 = 1 << 16;

/// Why a count ended early.
#[derive(Clone, Copy, Debug)]
enum Halt {
    Stopped,
    Full,
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// The number of tours that meet `request`, or `None` if the job is stopped. An open tour is a directed path, and a
/// closed one an undirected cycle. It uses at most about `memory` bytes.
pub fn count(request: &Request, memory: usize, threads: usize, budget: &Budget) -> Result<Option<Count>, Refusal> {
    let request = &request.settled()?;
    let (area, squares) = (request.grid.area(), request.grid.squares());
    if squares == 1 || request.closed && squares == 2 || obstacle(request, request.from).is_some() {
        return Ok(Some(Count::from(u64::from(squares == 1 && !request.closed))));
    } else if area > MOST_SQUARES {
        return Err(Refusal::TooLargeToCount { area, limit: MOST_SQUARES });
    }
    let plan = Plan::new(request).ok_or(Refusal::TooWideToCount(u128::SLOTS))?;

    // The allocator wastes some of what is free, and the rest of the process needs some.
    let free =
        memory::available().into_iter().chain(memory::address_space()).min().map_or(usize::MAX, |free| free / 4 * 3);
    let full = if memory <= free {
        Refusal::CountOutgrowsHash(memory / MIB)
    } else {
        Refusal::CountOutgrowsMemory(free / MIB)
    };
    let memory = memory.min(free);
    if least_bytes(request, plan.goal) > memory as f64 {
        return Err(full);
    }
    let narrow = plan.slots + u8::from(plan.goal != Goal::Ring) <= u64::SLOTS;
    match if narrow { run::<u64>(&plan, memory, threads, budget) } else { run::<u128>(&plan, memory, threads, budget) }
    {
        // A path with two free ends can be walked either way.
        Ok(count) if plan.goal.free_ends() == 2 => Ok(Some(count.clone() + &count)),
        Ok(count) => Ok(Some(count)),
        Err(Halt::Stopped) => Ok(None),
        Err(Halt::Full) => Err(full),
    }
}

/// Less than what a knight on a whole rectangle needs, from the measured growth with its width. A board that is plainly
/// too large is then refused at once, and not when it has filled the memory.
fn least_bytes(request: &Request, goal: Goal) -> f64 {
    let width = request.grid.files().min(request.grid.ranks());
    if !request.grid.is_plain() || width < 8 {
        return 0.0;
    }
    2e9 * 12_f64.powi(width as i32 - 8) * 3_f64.powi(goal.free_ends().into())
}

fn run<W: Word>(plan: &Plan, memory: usize, threads: usize, budget: &Budget) -> Result<Count, Halt> {
    let mut endings = Endings::new(plan, memory / 8, budget)?;
    let mut layer = Layer::<W>::first();
    for (index, square) in plan.squares.iter().enumerate() {
        budget.reach(Stage::Step { step: index as u64, of: plan.squares.len() as u64, states: layer.states() });
        budget.check()?;
        let room = memory.checked_sub(layer.bytes() + endings.bytes()).ok_or(Halt::Full)?;
        let links = pattern::links(layer.patterns(), square, plan.goal, endings.take(index + 1).as_deref(), room)?;
        layer = layer.next(&links, square, plan.goal, room, threads, budget)?;
        log::debug!("step {index}: {} states in {} MiB", layer.states(), layer.bytes() / MIB);
    }
    Ok(layer.total())
}
