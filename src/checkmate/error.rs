//! Why the solver has no answer.

use thiserror::Error;

use crate::board::{Move, Position};
use crate::budget::Stopped;
use crate::memory::OutOfMemory;

/// Why a [`Solver`](crate::mate::Solver) has no answer. Being stopped is no error: the answer then says so.
///
/// ```
/// use destrier::mate::{MateSearch, SolveError, Solver};
///
/// let game = destrier::Game::default();
/// let result = Solver::new(1 << 20)?.prove(&MateSearch::new(&game, 1000), &destrier::Budget::unlimited());
/// assert!(matches!(result, Err(SolveError::LengthOutOfRange { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The problem has solutions, but 2^128 - 1 or more.
    #[error("the lines are too many to count in 128 bits")]
    TooManyLines,
    /// The problem has solutions, but their tree is too large.
    #[error("the tree is past the limit of {limit} moves")]
    #[non_exhaustive]
    TreeTooLarge {
        /// The most moves, of either side, that a tree holds.
        limit: u32,
    },
    /// A proof would have too many lines.
    #[error("the proof is past the limit of {limit} lines")]
    #[non_exhaustive]
    ProofTooLarge {
        /// The most lines that a proof has.
        limit: usize,
    },
    /// A long mate was not found within the nodes that [`make_proof`](crate::mate::Solver::make_proof) spends unasked.
    #[error("no mate was found in {nodes} nodes, and a proof that there is none would be too large")]
    #[non_exhaustive]
    NoMateFound {
        /// Those nodes.
        nodes: u64,
    },
    /// There is no memory for a tree or a proof.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// A mate was asked for in no moves, or in too many.
    #[error("the length of a mate must be from 1 to {limit} moves")]
    #[non_exhaustive]
    LengthOutOfRange {
        /// The most moves allowed.
        limit: u32,
    },
    /// This root move is not legal.
    #[error("the root move {0} is illegal")]
    IllegalRootMove(Move),
    /// The position has legal moves, but the list of root moves is empty.
    #[error("the list of root moves is empty")]
    NoRootMoves,
    /// A proof in the table did not hold in this position when it was replayed, so nothing is proved. Only two
    /// positions with the same hash could cause this.
    #[error("a proof in the hash table does not hold when it is replayed")]
    BrokenProof(Position),
}

/// Why a line or a tree was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Stopped,
    Failed(SolveError),
}

impl From<Stopped> for Unfinished {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<SolveError> for Unfinished {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}
