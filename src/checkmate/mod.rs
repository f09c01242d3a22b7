//! Check, checkmate and forced mates.
//!
//! Two searches share one [`Table`]. The prover tries everything to a given depth, and is the quicker at showing
//! that there is no mate. The finder follows proof numbers, and is the quicker at a long mate. Both are exact, so
//! whichever ends first has the answer; a `Solver` gives them turns.

mod estimate;
mod explain;
mod finder;
mod helpmate;
mod last_move;
mod line;
pub mod mate;
mod ordering;
mod problem;
mod prover;
mod rules;
mod solve;
mod solver;
mod status;
mod table;
mod tree;

pub use explain::explain;
pub use problem::{Findings, Goal, Problem, Stipulation};
pub use rules::{Aim, MAX_MOVES};
pub use solve::{Solution, answer, solve};
pub use status::{Status, Verdict};
pub use table::Table;
