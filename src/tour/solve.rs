//! The entry point for finding one tour.

use super::{Cell, Method, Outcome, Request, TourError, effort, plain, symmetric};
use crate::budget::Budget;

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
    let request = &request.with_ends_picked(budget)?.resolved()?;
    match request.symmetry {
        None if request.method == Method::Greedy => Ok(effort(request, budget)?.outcome),
        Some(symmetry) => symmetric::solve(request, symmetry, budget),
        None => plain::solve(request, budget),
    }
}

/// The corner that a method with a fixed order starts from, if the request names no start.
pub fn implied_start(request: &Request) -> Option<Cell> {
    let is_implied = request.has_fixed_order() && request.start.is_none() && request.prefix.is_empty();
    request.grid.cells().next().filter(|_| is_implied)
}

/// Another square where a tour like that of `request` does start, if one is quickly found.
pub fn other_start(request: &Request, budget: &Budget) -> Option<Cell> {
    let from = request.start.or(implied_start(request))?;
    let anywhere = Request {
        start: None,
        longest: false,
        method: Method::Auto,
        order: None,
        prefix: Vec::new(),
        seed: None,
        ..request.clone()
    };
    let start = solve(&anywhere, &plain::brief_budget(&anywhere, budget)).ok()?.into_tour()?.start();
    (start != from).then_some(start)
}
