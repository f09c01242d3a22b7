//! Chooses how a request is answered: by construction, by a theorem, or by search.

use super::construct::rectangle;
use super::model::cell::Cell;
use super::model::error::TourError;
use super::model::outcome::Outcome;
use super::model::request::{Method, Request};
use super::search::solver::search;
use crate::budget::{Budget, Limits};
use crate::logging::debug;

/// Some milliseconds of search.
const QUICK_NODES: u64 = 200_000;

/// Finds the tour that was asked for, or proves that there is none.
///
/// A knight on a whole rectangle, with [`Method::Auto`] and no prefix, is answered in milliseconds, so the budget's
/// time and node limits do not apply to it. Anything else is searched, on one thread.
///
/// If the budget has neither limit, as with [`Budget::unlimited`], the search still gives up after some seconds' worth
/// of nodes, with [`Outcome::Unknown`]. `Budget::unlimited().with_nodes(u64::MAX)` lets it run on.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Outcome, Reason, Request};
///
/// let request = Request::new(Grid::new(5, 5)?).with_closed(true);
/// let outcome = tour::solve(&request, &Budget::unlimited())?;
/// assert!(matches!(outcome, Outcome::Impossible(Reason::ColorCounts { dark: 13, light: 12, .. })));
/// # Ok::<(), tour::TourError>(())
/// ```
///
/// # Errors
/// If the request is invalid, or needs a search of a board that is too large, for any memory or for the budget's.
pub fn solve(request: &Request, budget: &Budget) -> Result<Outcome, TourError> {
    let request = &request.resolved()?;
    if let Some(symmetry) = request.symmetry {
        return super::symmetric::solve(request, symmetry, budget);
    }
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

/// The corner that a classic method starts from, if the request names no start.
pub fn implied_start(request: &Request) -> Option<Cell> {
    let is_implied = request.method.is_classic() && request.start.is_none() && request.prefix.is_empty();
    request.grid.cells().next().filter(|_| is_implied)
}

/// Another square where a tour like that of `request` does start, if one is quickly found.
pub fn other_start(request: &Request, budget: &Budget) -> Option<Cell> {
    let from = request.start.or(implied_start(request))?;
    let anywhere = Request {
        start: None,
        longest: false,
        method: Method::Auto,
        prefix: Vec::new(),
        seed: None,
        ..request.clone()
    };
    let start = quick_solve(&anywhere, budget)?.into_tour()?.start();
    (start != from).then_some(start)
}

/// The outcome of a brief search. It obeys the stop signal of `budget`, but spends none of its nodes.
pub(super) fn quick_solve(request: &Request, budget: &Budget) -> Option<Outcome> {
    debug!("tour {}: a side search of at most {QUICK_NODES} nodes", request.grid);
    solve(request, &budget.part(Limits::default()).with_nodes(QUICK_NODES)).ok()
}
