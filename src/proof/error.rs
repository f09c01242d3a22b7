//! Why a proof is not accepted.

use std::io;

use thiserror::Error;

use crate::board::Move;
use crate::budget::Stopped;
use crate::memory::OutOfMemory;

/// Why [`verify`](super::verify) did not accept a proof.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The proof is invalid.
    #[error("line {line}: {flaw}")]
    Invalid {
        /// The first line of the file that fails, from 1.
        line: u64,
        /// Why it does.
        flaw: Flaw,
    },
    /// The source cannot be read, or is a damaged archive.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The proof does not fit in the memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The budget ended first.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What is wrong with one line of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The first line is not the header of a version that is known.
    #[error("a proof starts with the line destrier-proof 1")]
    Header,
    /// The claim is missing, or has another form.
    #[error("the claim must be mate or none, a number from 1 to 4294967295, and the four fields of a position")]
    Claim,
    /// A later line has another form.
    #[error("a line must be the four fields of a position, a move in UCI, and a number from 2 to 4294967295")]
    Line,
    /// The position cannot be played, or claims a right that it cannot have.
    #[error("the position is not valid, or has a right to castle or to take en passant that it cannot have")]
    Position,
    /// The move is not legal.
    #[error("the move is not legal")]
    IllegalMove,
    /// An earlier line has the same position.
    #[error("an earlier line has the same position")]
    Repeated,
    /// The claim's position has no mate in one, and no line with a number that is small enough.
    #[error("the position has no mate in one, and no line whose number is {0} or less")]
    NoLine(u32),
    /// The line's move stalemates.
    #[error("the move gives stalemate")]
    Stalemate,
    /// This defence leads to a position that is not shown to be won in so many moves.
    #[error("after the defence {0} there is no mate in one, and no line whose number is {1} or less")]
    Defence(Move, u32),
    /// This attack is checkmate.
    #[error("the attack {0} is checkmate")]
    Mate(Move),
    /// After this attack, every defence allows a mate in one.
    #[error("the attack {0} forces mate on the next move")]
    MateInTwo(Move),
    /// This attack leads to a position that is not shown to hold out for so many moves.
    #[error("after the attack {0} there is no line whose number is {1} or more")]
    Attack(Move, u32),
}
