//! Counting tours exactly, by a dynamic programme over [frontier](crate::tour::model::frontier) states.
//!
//! A layer holds every state after some number of squares, with the number of ways to reach it. States are grouped by
//! their pattern: how many moves each frontier square has, whatever the pieces join. Which choices a square has, and
//! whether the rest of the board can still be covered, depend on the pattern alone, so they are worked out once for a
//! whole group. And all the states of a new group come from a few old ones, so equal states meet in a table that fits
//! in cache, and threads make different groups without sharing anything.
//!
//! A count that does not fit in its memory is split into `shares`, by the patterns at a `cut`.

mod cut;
mod layer;
mod links;
mod number;
mod part;
mod pass;
mod pattern;
mod plan;
mod room;
mod shares;
mod sort;
#[cfg(test)]
mod tests;

use super::model::frontier::Word;
use super::solve::quick_solve;
use super::{Outcome, Request, TourError};
use crate::budget::{Budget, Memory, Signal, Stage};
use links::Endings;
pub use number::Count;
pub use part::Part;
use pass::Pass;
use plan::{Layout, Plan};
use room::{Halt, Room};
use shares::Shares;

const MOST_SQUARES: u64 = 1 << 16;
/// What the plans take, while the best of them is chosen.
const PLAN_BYTES_A_SQUARE: usize = 400;

/// The number of tours that meet `request`. An open tour is a directed path, and a closed one an undirected cycle.
///
/// It runs on the threads of `budget`, and in its memory. A count that needs more is made in shares, one after
/// another. The request's method, seed and [`with_longest`](Request::with_longest) are ignored.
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
    count_in_budget(request, Part::WHOLE, budget)
}

/// As [`count`], in `memory` bytes of its own and not in those of `budget`.
///
/// # Errors
/// As for [`count`].
pub fn count_within(request: &Request, memory: usize, budget: &Budget) -> Result<Count, TourError> {
    count_part(request, Part::WHOLE, memory, budget)
}

/// As [`count_within`], for one part of the tours. The parts add up to the whole, whatever memory and threads each gets,
/// as long as one version of this crate counts them all. Together they take longer than the whole.
///
/// ```
/// use destrier::tour::{self, Grid, Part, Request};
///
/// let request = Request::new(Grid::new(5, 5)?);
/// let mut sum = 0;
/// for number in 1..=3 {
///     let count = tour::count_part(&request, Part::new(number, 3)?, 1 << 30, &destrier::Budget::unlimited())?;
///     sum += count.to_string().parse::<u32>()?;
/// }
/// assert_eq!(sum, 1728);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`count`].
pub fn count_part(request: &Request, part: Part, memory: usize, budget: &Budget) -> Result<Count, TourError> {
    let within = budget.turn(Signal::default()).with_threads(budget.threads()).with_memory(&Memory::new(memory));
    count_in_budget(request, part, &within)
}

/// As [`count_part`], in the memory of `budget`.
pub fn count_in_budget(request: &Request, part: Part, budget: &Budget) -> Result<Count, TourError> {
    let request = &request.resolved_for_counting()?;
    if let Some(symmetry) = request.symmetry {
        return super::symmetric::count(request, symmetry, part, budget);
    }
    let area = request.grid.area();
    let squares = request.grid.cell_count();
    if squares == 1 || matches!(quick_solve(request, budget), Some(Outcome::Impossible(_))) {
        return Ok(Count::from(u64::from(squares == 1 && !request.closed && part.number == 1)));
    } else if area > MOST_SQUARES {
        return Err(TourError::TooLargeToCount { area, limit: MOST_SQUARES });
    }
    let plan = |layout| match Plan::new(request, layout, budget) {
        Some(plan) => Ok(plan),
        None if budget.check().is_ok() => Err(TourError::TooWideToCount(u128::SLOTS)),
        None => Err(TourError::Stopped),
    };
    let room = &Room::new(budget.memory());
    room.keep(PLAN_BYTES_A_SQUARE * area as usize).map_err(|_| room.full())?;
    let whole = plan(Layout::Whole)?;
    room.admit(request, part)?;
    let overflow = room.overflow(request);
    let in_shares =
        |full_at| plan(Layout::Shares).map(|plan| Shares::new(&plan, room, overflow)?.count(part, full_at, budget));
    let counted = match (part == Part::WHOLE && overflow <= 1.0).then(|| run_whole(&whole, room, budget)) {
        None => in_shares(None)?,
        Some(Err(Halt::FullAt(step))) => in_shares(Some(step))?,
        Some(counted) => counted,
    };
    match counted {
        // A path with two free ends can be walked either way.
        Ok(count) if whole.goal.free_ends() == 2 => Ok(Count(count.0 * 2_u8)),
        Ok(count) => Ok(count),
        Err(Halt::Stopped) => Err(TourError::Stopped),
        Err(Halt::Full | Halt::FullAt(_)) => Err(room.full()),
    }
}

/// Whether one pass, within `budget`, shows that no tour meets a resolved `request` with no prefix.
pub(super) fn has_no_tour(request: &Request, budget: &Budget) -> bool {
    let room = &Room::new(budget.memory());
    let pass = |plan: &Plan| {
        let endings = Endings::new(plan, room, budget)?;
        Pass {
            plan,
            endings: &endings,
            filters: &|_| Vec::new(),
            stage: &|_, _| Stage::Working,
            any: true,
            room,
            budget,
        }
        .run()
    };
    let is_pathless = |plan: Plan| pass(&plan).is_ok_and(|count| count == Count::from(0));
    let area = request.grid.area();
    area <= MOST_SQUARES
        && room.keep(PLAN_BYTES_A_SQUARE * area as usize).is_ok()
        && Plan::new(request, Layout::Whole, budget).is_some_and(is_pathless)
}

fn run_whole(plan: &Plan, room: &Room, budget: &Budget) -> Result<Count, Halt> {
    let endings = Endings::new(plan, room, budget)?;
    let stage = |step, states| Stage::Counting { step: step as u64, of: plan.squares.len() as u64, states };
    Pass { plan, endings: &endings, filters: &|_| Vec::new(), stage: &stage, any: false, room, budget }.run()
}
