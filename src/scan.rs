//! Finding checks, mates and missed mates in every position of a game. [`Scanner`] has an example.

pub use crate::checkmate::{Findings, GameResult, Hit, MateQuery, Query, Scanner};
