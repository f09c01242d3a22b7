//! Finding a tour that needs no symmetry: by construction, by a theorem, or by search.

use super::construct::rectangle;
use super::search::solver::search;
use super::{Outcome, Request, TourError};
use crate::budget::{Budget, Limits};
use crate::logging::debug;

/// Some milliseconds of search.
pub const BRIEF_NODES: u64 = 200_000;

/// Answers a resolved request with no symmetry.
pub fn solve(request: &Request, budget: &Budget) -> Result<Outcome, TourError> {
    let grid = &request.grid;
    if !rectangle::is_certain(request) {
        return search(request, budget);
    }
    match rectangle::solve(request) {
        // The construction's only bound is `MOST_OMITTED`, which no longest path reaches, so this is a bug.
        Some(Outcome::Unknown(_)) => Err(TourError::Internal),
        Some(outcome) => {
            debug!("tour {grid}: answered by the rules for rectangles, with no nodes of search");
            Ok(outcome)
        }
        None => {
            debug!("tour {grid}: too small to construct, so it is searched without the job's time and node limits");
            search(request, &budget.part(Limits::default()))
        }
    }
}

/// The budget of a brief side search for `request`. It obeys the stop signal of `budget`, but spends none of its nodes.
pub fn brief_budget<'a>(request: &Request, budget: &Budget<'a>) -> Budget<'a> {
    debug!("tour {}: a side search of at most {BRIEF_NODES} nodes", request.grid);
    budget.part(Limits::default()).with_nodes(BRIEF_NODES)
}
