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
use crate::budget::{Budget, Stage};
use links::Endings;
pub use number::Count;
pub use part::Part;
use pass::Pass;
use plan::{Layout, Plan};
pub use room::COUNT_MEMORY;
use room::{Halt, Room};
use shares::Shares;

const MOST_SQUARES: u64 = 1 << 16;

/// The number of tours that meet `request`. An open tour is a directed path, and a closed one an undirected cycle.
///
/// It runs on the threads of `budget`, in at most about 1 GiB; [`count_within`] sets another limit. A count that
/// needs more is made in shares, one after another. The request's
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
    let request = &request.resolved_for_counting()?;
    if let Some(symmetry) = request.symmetry {
        return super::symmetric::count(request, symmetry, part, memory, budget);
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
    let whole = plan(Layout::Whole)?;
    let room = Room::new(memory);
    room.admit(request, part)?;
    let overflow = room.overflow(request);
    let in_shares = |full_at| {
        plan(Layout::Shares).map(|plan| Shares::new(&plan, overflow).count(part, full_at, room.bytes(), budget))
    };
    let counted = match (part == Part::WHOLE && overflow <= 1.0).then(|| run_whole(&whole, room.bytes(), budget)) {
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

/// Whether one pass, within `budget` and a little memory, shows that no tour meets a resolved `request` with no prefix.
pub(super) fn has_no_tour(request: &Request, budget: &Budget) -> bool {
    let memory = 64 << 20;
    let pass = |plan: &Plan| {
        let endings = Endings::new(plan, memory / 8, budget)?;
        Pass {
            plan,
            endings: &endings,
            filters: &|_| Vec::new(),
            stage: &|_, _| Stage::Working,
            any: true,
            memory,
            budget,
        }
        .run()
    };
    let is_pathless = |plan: Plan| pass(&plan).is_ok_and(|count| count == Count::from(0));
    request.grid.area() <= MOST_SQUARES && Plan::new(request, Layout::Whole, budget).is_some_and(is_pathless)
}

fn run_whole(plan: &Plan, memory: usize, budget: &Budget) -> Result<Count, Halt> {
    let endings = Endings::new(plan, memory / 8, budget)?;
    let stage = |step, states| Stage::Counting { step: step as u64, of: plan.squares.len() as u64, states };
    Pass { plan, endings: &endings, filters: &|_| Vec::new(), stage: &stage, any: false, memory, budget }.run()
}
