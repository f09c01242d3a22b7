//! Finding checks, mates, missed mates, puzzles, dead positions and wrong results in games. [`Scanner`] has an example.

pub use crate::checkmate::{Findings, GameResult, Hit, MateQuery, Query, Scanner};
pub use crate::render::sheet::Sheet;
