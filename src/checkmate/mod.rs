//! Check, checkmate, forced mates and composed problems.
//!
//! | Module | Job |
//! |---|---|
//! | `status` | The scan of one position, its steps, the names of mates, and mate in one |
//! | `endgame` | Distance-to-mate tables for up to five men |
//! | `syzygy` | Syzygy tables on disk |
//! | `forced` | Play against every defence: the exhaustive search, df-pn and their table |
//! | `help` | Help and series play, in which nobody defends, and whether a side can still mate |
//! | `problem` | Stipulations, solutions and their trees |
//! | `proof` | Proofs of a mate, or of none, that stand without the search |
//! | `solver` | The entry point, which owns the table |
//! | `explanation` | The steps of `status`, and whether the position is plainly dead |
//! | `scanner` | Checks, mates, missed mates and dead positions among the positions of a game |

mod endgame;
mod ending;
mod error;
mod explanation;
mod forced;
mod help;
mod keys;
mod problem;
mod proof;
mod scanner;
mod solver;
mod status;
mod syzygy;

pub use endgame::Endgames;
pub use error::SolveError;
#[cfg(feature = "tuning")]
pub use forced::tuning;
pub use forced::{MAX_MOVES, MateAnswer, MateSearch, MateVerdict, MatingLines, OpenSearch};
pub use help::{Arbiter, Unwinnable, Winnable, fixed_men, plainly_dead};
pub use problem::{
    FullSolution, Goal, Node, Play, Problem, PuzzleVerdict, Solution, Stipulation, StipulationError, Tree,
};
pub use proof::{Claim, Proof, ProofLine};
pub use scanner::{DEFAULT_WINNABLE_NODES, Findings, GameResult, Hit, MateQuery, Query, Scanner};
pub use solver::Solver;
pub use status::{Pattern, PatternError, Status, Step, StepKind, Verdict};
pub(crate) use syzygy::{MoveDistance, Wdl};
pub use syzygy::{Syzygy, SyzygyError};
