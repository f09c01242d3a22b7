//! The fewest moves from one square to another.

mod a_star;
mod cone;
mod distance;
mod rectangle;
#[cfg(test)]
mod tests;
mod visited;

use super::{Cell, Grid, Leaper, Request, Tour, TourError};
use crate::budget::{Allowance, Budget, Limits};
use crate::logging::debug;

/// A few seconds of search.
const DEFAULT_NODES: u64 = 20_000_000;
/// Some milliseconds of it.
const QUICK_NODES: u64 = 200_000;

/// The answer of [`shortest`].
#[derive(Clone, Debug)]
pub enum Route {
    /// A path that no other is shorter than. It has one square more than it has moves.
    Found(Tour),
    /// No sequence of moves joins the two squares.
    Disconnected,
    /// The search was stopped, or reached a limit.
    Unknown,
}

/// Finds a route with the fewest moves, or proves that there is none.
///
/// A knight on a whole rectangle needs no search of the board, so the budget does not apply to it. Anything else is
/// searched, in memory that follows the squares visited. If the budget has no limit, the search gives up after some
/// seconds' worth of nodes, as that of [`solve`](super::solve()) does.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Route};
///
/// let route = tour::shortest(&Grid::new(8, 8)?, "a1".parse()?, "h8".parse()?, &Budget::unlimited())?;
/// let Route::Found(path) = route else { panic!("a knight reaches every square of a chessboard") };
/// assert_eq!(path.length() - 1, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If an end is off the board or on a hole, or if the search outgrows the memory of `budget`.
pub fn shortest(grid: &Grid, from: Cell, to: Cell, budget: &Budget) -> Result<Route, TourError> {
    grid.check_square(from)?;
    grid.check_square(to)?;
    if !distance::connects(grid.leaper(), from, to) {
        return Ok(Route::Disconnected);
    }
    if grid.leaper() == Leaper::KNIGHT {
        // Holes never shorten a route, so the answer for the whole rectangle stands unless one is in its way.
        let Some(cells) = rectangle::route(&Grid::new(grid.files(), grid.ranks())?, from, to)? else {
            return Ok(Route::Disconnected);
        };
        if cells.iter().all(|&cell| grid.contains(cell)) {
            debug!("tour shortest {grid}: answered by the rules for rectangles");
            return found(grid, &cells);
        }
    }
    match a_star::route(grid, from, to, &mut Allowance::new(budget, DEFAULT_NODES)) {
        Ok(Some(cells)) => found(grid, &cells),
        Ok(None) => Ok(Route::Disconnected),
        Err(TourError::Stopped) => Ok(Route::Unknown),
        Err(error) => Err(error),
    }
}

/// A shortest route between the ends of `request`, if it names both and one is quickly found. It obeys the stop signal
/// of `budget`, but spends none of its nodes.
pub fn quick_route(request: &Request, budget: &Budget) -> Option<Tour> {
    let brief = budget.part(Limits::default()).with_nodes(QUICK_NODES);
    match shortest(&request.grid, request.start?, request.end?, &brief) {
        Ok(Route::Found(route)) => Some(route),
        _ => None,
    }
}

fn found(grid: &Grid, cells: &[Cell]) -> Result<Route, TourError> {
    Tour::through(grid.leaper(), cells).map(Route::Found).ok_or(TourError::Internal)
}
