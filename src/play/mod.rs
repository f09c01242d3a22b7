//! Choosing a move: an alpha-beta search, its evaluation and its clock.
//!
//! [`think`] deepens over the root moves (`root`), each searched by `search` and then `quiescence`. `picker` orders
//! the moves, `pruning` says which deserve less effort, `draws` knows the path, and `table` remembers results.

mod clock;
mod draws;
mod evaluation;
mod exchange;
mod history;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use clock::{Clock, TimeControl};
pub use root::{Report, Request, think};
pub use score::Score;
pub use table::Table;
