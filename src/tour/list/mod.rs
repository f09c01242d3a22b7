//! Listing every tour, in memory that grows with the board alone.
//!
//! An open tour is a cycle too, through the two terminals of its [network](crate::tour::model::network). The search takes or drops
//! one link at a time, and propagates what each choice forces. It first follows a tour from [`solve()`], so that it starts
//! among tours however large the board is, and it decides one corner last, so that its next changes are close together.

mod cycle;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::model::graph::Graph;
use super::{Cell, Listed, Outcome, Request, Tour, TourError, solve};
use crate::budget::{Allowance, Budget, Stopped};
use search::Search;

/// What a listing allocates, with room for its lists to grow and for a line of output.
const BYTES_A_SQUARE: usize = 500;
/// A few milliseconds of search.
const PAUSE_NODES: u64 = 1 << 15;

/// How a [`list`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    count: u64,
    stopped: bool,
}

impl Listing {
    /// How many tours were handed over.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the visitor got every tour that it wanted. If the budget ended first, there may be more.
    pub fn is_complete(&self) -> bool {
        !self.stopped
    }
}

/// Hands `visit` the squares of each tour that [`count`](super::count()) counts, once, until it breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request};
///
/// let listing = tour::list(&Request::new(Grid::new(3, 4)?), &Budget::unlimited(), |cells| {
///     println!("from {} to {}", cells[0], cells[11]);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(listing.count(), 16);
/// # Ok::<(), tour::TourError>(())
/// ```
///
/// # Errors
/// If the request is invalid or has a prefix, or if the board is too large to search in the budget's memory.
pub fn list(
    request: &Request,
    budget: &Budget,
    mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
) -> Result<Listing, TourError> {
    list_with_pauses(request, budget, &mut |listed| match listed {
        Listed::Tour(cells) => visit(cells),
        Listed::Pause => ControlFlow::Continue(()),
    })
}

/// As [`list`], with a [`Listed::Pause`] before the first tour and every few milliseconds after it.
pub fn list_with_pauses(
    request: &Request,
    budget: &Budget,
    visit: &mut dyn FnMut(Listed) -> ControlFlow<()>,
) -> Result<Listing, TourError> {
    let request = &request.resolved_for_counting()?;
    let mut count = 0;
    let guide = match solve(request, budget)? {
        Outcome::Found(tour) => Some(tour),
        Outcome::Unknown(_) | Outcome::Stuck(_) => None,
        Outcome::Impossible(_) | Outcome::Partial(..) => return Ok(Listing { count, stopped: false }),
    };
    let _memory = Graph::reserve(&request.grid, BYTES_A_SQUARE, budget)?;
    let mut has_enough = false;
    let mut counted = |listed: Listed| {
        count += u64::from(matches!(listed, Listed::Tour(_)));
        has_enough = visit(listed).is_break();
        if has_enough { Err(Stopped) } else { Ok(()) }
    };
    let ended = counted(Listed::Pause).and_then(|()| match guide {
        Some(tour) if tour.length() == 1 => counted(Listed::Tour(&[tour.start()])),
        _ => enumerate(request, guide.as_ref(), &mut Allowance::new(budget, u64::MAX), &mut counted),
    });
    Ok(Listing { count, stopped: ended.is_err() && !has_enough })
}

fn enumerate(
    request: &Request,
    guide: Option<&Tour>,
    allowance: &mut Allowance,
    visit: &mut impl FnMut(Listed) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    if let Some(symmetry) = request.symmetry {
        return super::symmetric::enumerate(request, symmetry, guide, allowance, visit);
    }
    let graph = &Graph::new(request, allowance)?;
    let squares = graph.size();
    let mut path = Vec::new();
    let mut search = Search::new(graph, request, guide, allowance)?;
    // The network holds only one direction of a path whose ends are free, and differ in colour.
    let both_ways = !request.closed && request.start.or(request.end).is_none() && squares.is_multiple_of(2);
    let anchor = request.start.or(request.end).and_then(|cell| graph.vertex(cell)).unwrap_or(0);
    loop {
        allowance.tick()?;
        if allowance.spent().is_multiple_of(PAUSE_NODES) {
            visit(Listed::Pause)?;
        }
        if search.cycle.is_whole() {
            path.clear();
            if request.is_cycle() {
                let second = search.cycle.beside(anchor).unwrap_or(anchor);
                path.extend(search.cycle.walk(anchor, second).map(|vertex| graph.cells[vertex]));
            } else {
                path.extend(search.cycle.walk(squares + 1, squares).skip(2).map(|vertex| graph.cells[vertex]));
            }
            if request.is_cycle() && request.end.is_some() {
                path.reverse();
            }
            visit(Listed::Tour(&path))?;
            if both_ways {
                path.reverse();
                visit(Listed::Tour(&path))?;
            }
            // Writing a long path takes as long as many steps, and `stop` should not wait for a thousand such.
            allowance.sweep(squares / 16)?;
        }
        if !search.step() {
            return Ok(());
        }
    }
}
