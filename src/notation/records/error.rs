//! Why a record cannot be read.

use thiserror::Error;

use crate::notation::moves::movetext::PlayError;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Position(String),
    #[error("{0}")]
    Moves(PlayError),
    #[error("{0}")]
    Syntax(String),
    #[error("{0}")]
    Limit(String),
}

/// Why a record holds no game. It displays as a sentence that names the line and the cause.
///
/// ```
/// use destrier::records::{ErrorKind, Reader};
///
/// let record = Reader::new("1. e4 e5\n2. Ke3 *".as_bytes()).next().unwrap()?;
/// let error = record.game().unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Move, 2));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    pub(crate) line: u64,
    pub(crate) cause: Cause,
}

/// What is wrong with a record. [`RecordError`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The FEN is missing or unsound, or the game is of a variant other than Chess960, or the problem is a fairy one.
    Position,
    /// A move is unreadable, illegal or ambiguous.
    Move,
    /// The text is malformed, as by a quote or a bracket that is never closed.
    Syntax,
    /// A line or a game is too long.
    Limit,
}

impl RecordError {
    /// The line of the file that has the error, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::Position(_) => ErrorKind::Position,
            Cause::Moves(PlayError::Move { .. }) => ErrorKind::Move,
            Cause::Syntax(_) | Cause::Moves(PlayError::Syntax(_)) => ErrorKind::Syntax,
            Cause::Limit(_) | Cause::Moves(PlayError::TooLong) => ErrorKind::Limit,
        }
    }
}
