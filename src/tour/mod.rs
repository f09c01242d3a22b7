//! Knight's tours: a path over every square of a board, or the reason why there is none.
//!
//! [`solve`] first looks for a proof that needs no search, then searches the board as a graph.
//! [`trace`] takes the classic methods one round at a time. [`count`] and [`list`] give
//! the number of tours, and each of them. The tests put every path through `verify`.

mod construct;
mod count;
mod list;
mod model;
mod obstacles;
#[cfg(test)]
mod oracle;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use count::COUNT_MEMORY;
pub use count::{Count, count, count_within};
pub(crate) use list::{Listed, list_with_pauses};
pub use list::{Listing, list};
pub use model::cell::{Cell, Leaper};
pub use model::error::TourError;
pub use model::grid::Grid;
pub use model::path::Tour;
pub use model::reason::Reason;
pub use model::request::{Method, Outcome, Request};
pub(crate) use obstacles::theorems::schwenk_forbids;
pub(crate) use search::trace::{Round, Turn, trace};
pub(crate) use solve::other_start;
pub use solve::solve;
pub(crate) use verify::{Claim, Written};
