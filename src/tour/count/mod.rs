//! Counting tours exactly by the transfer-matrix method: a dynamic programme over
//! [frontier](crate::tour::model::frontier) states.
//!
//! The squares are processed in a fixed order, one in each *step*. A *layer* holds every state after a step, with the
//! number of ways to reach it. A frontier square's *degree* is the number of its moves chosen so far, from 0 to 2.
//!
//! States are grouped by their *pattern*: the degrees alone, ignoring which ends of path are connected. The pattern
//! decides which moves the next square may choose, and whether the rest of the board can still be covered, so both are
//! worked out once for a group. All the states of a new group come from a few old groups, so duplicates are merged in a
//! table that fits in cache, and threads build different groups without sharing anything.
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | The order of the squares |
//! | `pass` | One run through all the steps |
//! | `pattern`, `links` | Which group leads to which |
//! | `layer`, `limbs` | The states and their counts |
//! | `cut`, `shares` | Splitting a count that does not fit in memory into several smaller passes |
//! | `room` | The memory that a count may use |

mod cut;
mod layer;
mod limbs;
mod links;
mod pass;
mod pattern;
mod plan;
mod room;
mod shares;
mod sort;
#[cfg(test)]
mod tests;

use super::model::frontier::Word;
use super::{Count, Part, Request, TourError};
use crate::budget::{Budget, Stage};
use links::LivePatterns;
use pass::Pass;
use plan::{Layout, Plan};
use room::{Halt, Room};
use shares::Shares;

const MOST_SQUARES: u64 = 1 << 16;
/// What the plans take, while the best of them is chosen.
const PLAN_BYTES_A_SQUARE: usize = 400;

/// The number of tours in one `part` of those that meet a resolved `request` with no symmetry.
pub fn count_by_layers(request: &Request, part: Part, budget: &Budget) -> Result<Count, TourError> {
    let area = request.grid.area();
    if area > MOST_SQUARES {
        return Err(TourError::TooLargeToCount { area, limit: MOST_SQUARES });
    }
    let room = &Room::new(budget.memory());
    room.keep(PLAN_BYTES_A_SQUARE * area as usize).map_err(|_| room.full())?;
    let whole = plan(request, Layout::Whole, budget)?;
    room.admit(request, part)?;
    let overflow = room.overflow(request);
    let may_fit = part == Part::WHOLE && overflow <= 1.0;
    let counted = match may_fit.then(|| run_whole(&whole, false, room, budget)) {
        attempt @ (None | Some(Err(Halt::FullAt(_)))) => {
            let full_at = if let Some(Err(Halt::FullAt(step))) = attempt { Some(step) } else { None };
            let plan = plan(request, Layout::Shares, budget)?;
            Shares::new(&plan, room, overflow).and_then(|mut shares| shares.count(part, full_at, budget))
        }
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
    let area = request.grid.area();
    if area > MOST_SQUARES || room.keep(PLAN_BYTES_A_SQUARE * area as usize).is_err() {
        return false;
    }
    let Some(plan) = Plan::new(request, Layout::Whole, budget) else { return false };
    run_whole(&plan, true, room, budget).is_ok_and(|count| count == Count::from(0))
}

fn plan(request: &Request, layout: Layout, budget: &Budget) -> Result<Plan, TourError> {
    match Plan::new(request, layout, budget) {
        Some(plan) => Ok(plan),
        None if budget.check().is_ok() => Err(TourError::TooWideToCount(u128::SLOTS)),
        None => Err(TourError::Stopped),
    }
}

/// Counts in one pass, with no shares. With `any`, it only tells 0 from more, and reports no steps as its progress.
fn run_whole(plan: &Plan, any: bool, room: &Room, budget: &Budget) -> Result<Count, Halt> {
    let live_patterns = LivePatterns::new(plan, room, budget)?;
    let of = plan.squares.len() as u64;
    let stage = |step, states| if any { Stage::Working } else { Stage::Counting { step: step as u64, of, states } };
    Pass { plan, live_patterns: &live_patterns, filters: &|_| Vec::new(), stage: &stage, any, room, budget }.run()
}
