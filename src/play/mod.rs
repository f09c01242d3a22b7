//! Choosing a move: an alpha-beta search, its evaluation and its clock.
//!
//! [`think()`] deepens over the root moves (`root`), each searched by `search` and then `quiescence`. `picker` orders
//! the moves by their `history`, `pruning` says which to skip and `depth` how deep to search the rest. `draws` knows
//! the path, `table` remembers results, and `skill` makes mistakes on purpose.

pub mod bench;
mod clock;
mod depth;
mod draws;
mod evaluation;
mod exchange;
mod history;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod search;
mod searcher;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod think;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use clock::{Clock, TimeControl};
pub use score::Score;
pub use skill::Skill;
pub use table::Table;
pub use think::{Report, Request, think};
