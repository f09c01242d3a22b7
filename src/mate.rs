//! Forced mates and composed problems.
//!
//! A [`Solver`] solves a [`Problem`] by the rules of composition, or proves a mate in a game with a [`MateSearch`].
//! An [`Arbiter`] decides whether a side can still mate at all.
//!
//! ```
//! use destrier::mate::{Problem, Solver};
//!
//! let problem = Problem::new("kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?, "#2".parse()?);
//! let solution = Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?;
//! assert_eq!(solution.keys()[0].to_string(), "a1a6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::checkmate::{
    Arbiter, Endgames, FullSolution, MateAnswer, MateSearch, MateVerdict, Node, Problem, PuzzleVerdict, Solution,
    SolveError, Solver, Stipulation, StipulationError, Tree, Unwinnable, Winnable,
};
