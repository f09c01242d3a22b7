//! Counting tours exactly, by a dynamic programme over [frontier](crate::tour::model::frontier) states.
//!
//! A layer holds every state after some number of squares, with the number of ways to reach it. States are grouped by
//! their pattern: how many moves each frontier square has, whatever the pieces join. Which choices a square has, and
//! whether the rest of the board can still be covered, depend on the pattern alone, so they are worked out once for a
//! whole group. And all the states of a new group come from a few old ones, so equal states meet in a table that fits
//! in cache, and threads make different groups without sharing anything.

mod layer;
mod links;
mod number;
mod pattern;
mod plan;
mod room;
mod sort;
#[cfg(test)]
mod tests;

use super::model::frontier::{Goal, Word};
use super::solve::quick_solve;
use super::{Outcome, Request, TourError};
use crate::budget::{Budget, Stage};
use crate::logging::debug;
use crate::memory::MIB;
use layer::Layer;
use links::Endings;
pub use number::Count;
use plan::Plan;
pub use room::COUNT_MEMORY;
use room::{Halt, Room};

const MOST_SQUARES: u64 = 1 << 16;

/// The number of tours that meet `request`. An open tour is a directed path, and a closed one an undirected cycle.
///
/// It runs on the threads of `budget`, in at most about 1 GiB; [`count_within`] sets another limit. The request's
/// method, seed and [`with_longest`](Request::with_longest) are ignored.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request};
///
/// let request = Request::new(Grid::new(5, 5)?);
/// assert_eq!(tour::count(&request, &Budget::unlimited())?.to_string(), "1728");
/// # Ok::<(), tour::TourError>(())
/// ```
///
/// # Errors
/// If the request is invalid or has a prefix, if the board is too large, or if the budget ends the count.
pub fn count(request: &Request, budget: &Budget) -> Result<Count, TourError> {
    count_within(request, COUNT_MEMORY, budget)
}

/// As [`count`], in at most about `memory` bytes.
///
/// # Errors
/// As for [`count`].
pub fn count_within(request: &Request, memory: usize, budget: &Budget) -> Result<Count, TourError> {
    let request = &request.resolved_for_counting()?;
    let area = request.grid.area();
    let squares = request.grid.cell_count();
    if squares == 1 || matches!(quick_solve(request, budget), Some(Outcome::Impossible(_))) {
        return Ok(Count::from(u64::from(squares == 1 && !request.closed)));
    } else if area > MOST_SQUARES {
        return Err(TourError::TooLargeToCount { area, limit: MOST_SQUARES });
    }
    let Some(plan) = Plan::new(request, budget) else {
        return Err(if budget.check().is_ok() { TourError::TooWideToCount(u128::SLOTS) } else { TourError::Stopped });
    };
    let room = Room::new(memory);
    room.admit(request)?;
    let narrow = plan.slots + u8::from(plan.goal != Goal::Cycle) <= u64::SLOTS;
    let run = if narrow { run::<u64> } else { run::<u128> };
    match run(&plan, room.bytes(), budget.threads(), budget) {
        // A path with two free ends can be walked either way.
        Ok(count) if plan.goal.free_ends() == 2 => Ok(Count(count.0 * 2_u8)),
        Ok(count) => Ok(count),
        Err(Halt::Stopped) => Err(TourError::Stopped),
        Err(Halt::Full) => Err(room.full()),
    }
}

fn run<W: Word>(plan: &Plan, memory: usize, threads: usize, budget: &Budget) -> Result<Count, Halt> {
    let mut endings = Endings::new(plan, memory / 8, budget)?;
    let mut layer = Layer::<W>::first();
    for (index, square) in plan.squares.iter().enumerate() {
        budget.reach(Stage::Counting { step: index as u64, of: plan.squares.len() as u64, states: layer.states() });
        budget.check()?;
        let room = memory.checked_sub(layer.bytes() + endings.bytes()).ok_or(Halt::Full)?;
        let alive = endings.take(index + 1);
        let links = links::build(layer.patterns(), square, plan.goal, alive.as_deref(), room, budget)?;
        drop(alive);
        let held = memory - room + size_of_val(&links.list[..]);
        layer = layer.next(&links, square, plan.goal, room, threads, budget)?;
        debug!("step {index}: {} states, {} MiB at the peak", layer.states(), (held + layer.bytes()) / MIB);
    }
    Ok(layer.total())
}
