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
mod picture;
mod search;
mod solve;
mod svg;
#[cfg(test)]
mod tests;
mod verify;

pub use count::{COUNT_MEMORY, Count, count};
pub use list::{Listed, Listing, list};
pub use model::grid::{Cell, Grid, Leaper};
pub use model::path::Tour;
pub use model::reason::Reason;
pub use model::request::{Method, Outcome, Refusal, Request};
pub use obstacles::theorems::schwenk_forbids;
pub use picture::Picture;
pub use search::trace::{Round, Turn, trace};
pub use solve::{other_start, solve};
pub use svg::svg;
pub use verify::{Claim, Written};
