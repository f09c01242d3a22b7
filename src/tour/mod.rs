//! Knight's tours: a path over every square of a board, or the reason why there is none.
//!
//! [`solve`] first looks for a proof that needs no search, then searches the board as a graph.
//! [`trace`] takes the classic methods one round at a time. [`count`] and [`list`] give
//! the number of tours, and each of them. The tests put every path through `verify`.

mod blocks;
mod count;
mod cover;
mod existence;
mod frontier;
mod graph;
mod grid;
mod hunt;
mod list;
mod narrow;
mod network;
#[cfg(test)]
mod oracle;
mod path;
mod picture;
mod proofs;
mod reason;
mod rectangle;
mod request;
mod search;
mod solve;
mod svg;
#[cfg(test)]
mod tests;
mod trace;
mod verify;
mod weave;

pub use count::{COUNT_MEMORY, Count, count};
pub use existence::schwenk_forbids;
pub use grid::{Cell, Grid, Leaper};
pub use list::{Listed, Listing, list};
pub use path::Tour;
pub use picture::Picture;
pub use reason::Reason;
pub use request::{Method, Outcome, Refusal, Request};
pub use solve::{other_start, solve};
pub use svg::svg;
pub use trace::{Round, Turn, trace};
pub use verify::{Claim, Written};
