//! Knight's tours: a path over every square of a board, or the reason why there is none.
//!
//! Describe a board with a [`Grid`], and the tour that you want with a [`Request`]. Then [`solve()`] finds one,
//! [`count()`] counts them all, and [`list()`] hands over each. A [`Claim`] verifies a path from any source.
//! [`shortest()`] answers the other classic question: the fewest moves between two squares. [`effort()`] and
//! [`trace()`] run a textbook [`Method`] as a student would write it.
//!
//! A knight's tour of a rectangle is built from blocks in linear time, and so is a symmetric one, even with holes near the
//! centre. Any other is searched for. On a hard board two exact searches join in: one sweeps a narrow board from either end,
//! in up to 100 MiB, and one tries each move both ways and follows what that forces, on up to 2,500 squares. A knight's
//! shortest route on a plain rectangle needs no search, and any other is found by A* from each end.
//!
//! ```
//! use destrier::Budget;
//! use destrier::tour::{self, Grid, Request};
//!
//! let grid = Grid::new(8, 8)?.with_holes(["d4".parse()?, "d5".parse()?])?;
//! let request = Request::new(grid).with_start("b1".parse()?).with_closed(true);
//! let tour = tour::solve(&request, &Budget::unlimited())?.into_tour().unwrap();
//! assert_eq!(tour.cells().len(), 62);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod construct;
mod count;
mod counting;
mod list;
mod model;
mod obstacles;
#[cfg(test)]
mod oracle;
mod plain;
mod random_ends;
mod route;
mod search;
mod solve;
mod symmetric;
#[cfg(test)]
mod tests;
mod textbook;
mod verify;

pub(crate) use counting::count_in_budget;
pub use counting::{count, count_part, count_within};
pub(crate) use list::list_with_pauses;
pub use list::{Listing, list};
pub use model::cell::{Cell, CellError, Leaper};
pub use model::count::Count;
pub use model::error::TourError;
pub use model::grid::Grid;
pub use model::order::{MoveOrder, MoveOrderError};
pub(crate) use model::outcome::Listed;
pub use model::outcome::Outcome;
pub use model::part::Part;
pub use model::path::Tour;
pub use model::reason::Reason;
pub use model::request::{Method, Request};
pub use model::symmetry::Symmetry;
pub(crate) use obstacles::theorems::schwenk_forbids;
pub(crate) use route::quick_route;
pub use route::{Route, shortest};
pub use solve::solve;
pub(crate) use solve::{implied_start, other_start};
pub use textbook::trace::{Action, Round, trace};
pub use textbook::{Effort, effort, effort_by_start};
pub(crate) use verify::Written;
pub use verify::{Claim, Fault, Flaw, Verified};
