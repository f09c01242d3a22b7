//! What a problem asks for.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::checkmate::forced::{Aim, MAX_MOVES};

/// What the side to move is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Forced(Aim),
    /// To be mated, with the other side's help.
    Helpmate,
}

impl Goal {
    /// Each goal with its sign and its name.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Forced(Aim::Mate), "#", "mate"),
        (Self::Helpmate, "h#", "helpmate"),
        (Self::Forced(Aim::Selfmate), "s#", "selfmate"),
        (Self::Forced(Aim::Stalemate), "=", "stalemate"),
    ];
}

/// What must be reached, and in how many moves at most: `#2` (mate), `=2` (stalemate), `s#2` (selfmate) or `h#2`
/// (helpmate), with 1 to 150 moves.
///
/// ```
/// let stipulation: destrier::mate::Stipulation = "h#2".parse()?;
/// assert_eq!(stipulation.to_string(), "h#2");
/// assert!("#0".parse::<destrier::mate::Stipulation>().is_err());
/// # Ok::<(), destrier::mate::StipulationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub(crate) goal: Goal,
    /// From 1 to [`MAX_MOVES`].
    pub(crate) moves: u32,
}

/// Why a text is not a [`Stipulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StipulationError {
    /// It does not start with a known sign.
    #[error("the stipulation does not start with a known sign, such as # or h#")]
    Sign,
    /// No number follows the sign, or one that is out of range.
    #[error("the stipulation does not end in a number of moves from 1 to {MAX_MOVES}")]
    Length,
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let signed = Goal::ALL.iter().find_map(|&(goal, sign, _)| Some((goal, text.strip_prefix(sign)?)));
        let (goal, digits) = signed.ok_or(StipulationError::Sign)?;
        match digits.parse() {
            Ok(moves @ 1..=MAX_MOVES) if !digits.starts_with('+') => Ok(Self { goal, moves }),
            _ => Err(StipulationError::Length),
        }
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = Goal::ALL.iter().find(|entry| entry.0 == self.goal).map_or("", |entry| entry.1);
        write!(f, "{sign}{}", self.moves)
    }
}

#[test]
fn it_reads_what_it_writes_and_refuses_the_rest() {
    for text in ["#1", "h#2", "s#30", "=150"] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), text);
    }
    for text in ["#", "#0", "#151", "#-2", "#+2", "#2x", "#99999999999"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Length), "{text}");
    }
    for text in ["", "2", "x#2", "é"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Sign), "{text}");
    }
}
