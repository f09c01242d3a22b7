//! The error of every FEN reader.

use std::fmt;

use thiserror::Error;

use crate::notation::Quoted;

/// Why a FEN was refused. It displays as a sentence that names the text and the cause.
///
/// ```
/// let error = "8/8/8/8/8/8/8/K7 w".parse::<destrier::Position>().unwrap_err();
/// assert!(error.to_string().ends_with("there is no black king"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{quoted}: {cause}")]
pub struct FenError {
    quoted: String,
    cause: String,
}

impl FenError {
    pub(crate) fn new(text: &str, cause: impl fmt::Display) -> Self {
        Self { quoted: Quoted(text.trim()).to_string(), cause: cause.to_string() }
    }
}
