//! Chooses how tours are counted: by a proof that there is none, or by the plain or the symmetric dynamic programme.

use super::count::count_by_layers;
use super::{Count, Outcome, Part, Request, TourError, plain, symmetric};
use crate::budget::{Budget, Memory, Signal};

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
        symmetric::count(request, symmetry, part, budget)
    } else if request.grid.cell_count() == 1 {
        Ok(Count::from(u64::from(!request.closed && part.number == 1)))
    } else if let Ok(Outcome::Impossible(_)) = plain::solve(request, &plain::brief_budget(request, budget)) {
        Ok(Count::from(0))
    } else {
        count_by_layers(request, part, budget)
    }
}
