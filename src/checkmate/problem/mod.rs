//! A composed problem of any stipulation, and what is proved of it.

mod constructors;
mod full;
mod lines;
mod proof;
mod puzzle;
mod related;
mod request;
mod room;
mod solution;
mod stipulation;
mod tree;
mod variations;

pub use full::FullSolution;
pub use puzzle::{PuzzleVerdict, check_puzzle};
pub use request::Problem;
pub use solution::{Solution, solve};
pub use stipulation::{Goal, Play, Stipulation, StipulationError};
pub use tree::{Node, Tree};
