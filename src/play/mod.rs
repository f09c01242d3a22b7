//! Searching for the best move in a game.
//!
//! A [`Searcher`] takes a [`Game`](crate::Game), [`Options`] and a [`Budget`](crate::Budget), and gives a [`Report`].
//! A [`Clock`] manages the time of a game, and [`Event`]s tell how the search is going.
//!
//! ```
//! use destrier::play::{Options, Score, Searcher};
//! use destrier::{Budget, Game};
//!
//! let game = Game::new("7k/8/6K1/8/8/8/8/R7 w - - 0 1".parse()?);
//! let report = Searcher::new(16 << 20)?.search(&game, &Options::new().with_depth(4), &Budget::unlimited())?;
//! assert_eq!(report.line()[0].to_string(), "a1a8");
//! assert_eq!(report.score(), Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bench;
mod clock;
mod evaluation;
mod options;
mod ordering;
mod report;
mod score;
mod search;
mod searcher;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod tuned;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;
mod wdl;

pub use crate::checkmate::{Syzygy, SyzygyError};
pub use clock::{Clock, TimeControl};
pub use options::Options;
pub use report::{Event, Report};
pub use score::Score;
pub use searcher::{SearchError, Searcher};
pub(crate) use skill::Skill;
pub use wdl::Chances;
