//! Why a command or a record was refused.

use std::fmt::Display;

use crate::memory::{MIB, OutOfMemory};
use crate::notation::FenError;
use crate::notation::moves::movetext::PlayError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    UnknownCommand,
    Syntax,
    BadPosition,
    IllegalMove,
    NoPosition,
    BadOption,
    Limit,
    File,
    Internal,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::UnknownCommand => "unknown-command",
            Self::Syntax => "syntax",
            Self::BadPosition => "bad-position",
            Self::IllegalMove => "illegal-move",
            Self::NoPosition => "no-position",
            Self::BadOption => "bad-option",
            Self::Limit => "limit",
            Self::File => "file",
            Self::Internal => "internal",
        }
    }

    /// A refusal with this code. The user's own text belongs in `message` only as [`Quoted`](crate::notation::Quoted).
    pub fn because(self, message: impl Display) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

impl From<FenError> for Refusal {
    fn from(error: FenError) -> Self {
        Code::BadPosition.because(error)
    }
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Self {
        let code = match error {
            PlayError::Move { .. } => Code::IllegalMove,
            PlayError::Syntax(_) => Code::Syntax,
            PlayError::TooLong => Code::Limit,
        };
        code.because(error)
    }
}

impl From<OutOfMemory> for Refusal {
    fn from(error: OutOfMemory) -> Self {
        Code::Limit.because(match error.limit {
            Some(limit) => format!("{error} within a Hash of {} MiB; raise Hash", limit / MIB),
            None => format!("{error}: lower Hash"),
        })
    }
}
