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
    /// Nothing: it is mated, whatever it plays.
    Mated,
}

impl Goal {
    /// Each goal with its sign and its name.
    pub const ALL: [(Self, &str, &str); 5] = [
        // Its sign and name start as those of a mate do, so it is tried first.
        (Self::Mated, "#-", "mated"),
        (Self::Forced(Aim::Mate), "#", "mate"),
        (Self::Helpmate, "h#", "helpmate"),
        (Self::Forced(Aim::Selfmate), "s#", "selfmate"),
        (Self::Forced(Aim::Stalemate), "=", "stalemate"),
    ];
}

/// What must be reached, and in how many moves at most: `#2` (mate), `=2` (stalemate), `s#2` (selfmate) or `h#2`
/// (helpmate), with 1 to 150 moves. It also parses from `# 2`, `mate 2` and `mate in 2`, for any goal and in any case.
///
/// ```
/// let stipulation: destrier::mate::Stipulation = "h#2".parse()?;
/// assert_eq!(stipulation.to_string(), "h#2");
/// assert_eq!(stipulation.moves(), 2);
/// assert_eq!("mate in 3".parse(), destrier::mate::Stipulation::mate(3));
/// assert!("#0".parse::<destrier::mate::Stipulation>().is_err());
/// # Ok::<(), destrier::mate::StipulationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub(crate) goal: Goal,
    /// From 1 to [`MAX_MOVES`].
    pub(crate) moves: u32,
}

impl Stipulation {
    /// `#n`: the side to move forces mate.
    ///
    /// # Errors
    /// If `moves` is not from 1 to 150.
    pub fn mate(moves: u32) -> Result<Self, StipulationError> {
        Self::new(Goal::Forced(Aim::Mate), moves)
    }

    /// `=n`: the side to move forces stalemate.
    ///
    /// # Errors
    /// If `moves` is not from 1 to 150.
    pub fn stalemate(moves: u32) -> Result<Self, StipulationError> {
        Self::new(Goal::Forced(Aim::Stalemate), moves)
    }

    /// `s#n`: the side to move forces the other to mate it.
    ///
    /// # Errors
    /// If `moves` is not from 1 to 150.
    pub fn selfmate(moves: u32) -> Result<Self, StipulationError> {
        Self::new(Goal::Forced(Aim::Selfmate), moves)
    }

    /// `h#n`: the side to move is mated, with both sides' help.
    ///
    /// # Errors
    /// If `moves` is not from 1 to 150.
    pub fn helpmate(moves: u32) -> Result<Self, StipulationError> {
        Self::new(Goal::Helpmate, moves)
    }

    /// The side to move is mated within `moves`, whatever it plays: `#-N`. The keys are its longest defences.
    ///
    /// # Errors
    /// Unless `moves` is from 1 to 150.
    pub fn mated(moves: u32) -> Result<Self, StipulationError> {
        Self::new(Goal::Mated, moves)
    }

    fn new(goal: Goal, moves: u32) -> Result<Self, StipulationError> {
        if (1..=MAX_MOVES).contains(&moves) { Ok(Self { goal, moves }) } else { Err(StipulationError::Length) }
    }

    /// The most moves that the side to move may make.
    pub fn moves(self) -> u32 {
        self.moves
    }
}

/// Why a text or a length makes no [`Stipulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StipulationError {
    /// It does not start with a known sign or name.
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
        let after_goal = |&(goal, sign, name)| {
            Some((goal, text.strip_prefix(sign).or(text.strip_prefix(name).map(without_equals))?))
        };
        let (goal, rest) = Goal::ALL.iter().find_map(after_goal).ok_or(StipulationError::Sign)?;
        let rest = rest.trim_start();
        let digits = rest.strip_prefix("in").unwrap_or(rest).trim_start();
        match digits.parse() {
            Ok(moves) if !digits.starts_with('+') => Self::new(goal, moves),
            _ => Err(StipulationError::Length),
        }
    }
}

/// Skips the equals sign of `mate=3`.
fn without_equals(text: &str) -> &str {
    text.trim_start().strip_prefix('=').unwrap_or(text)
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = Goal::ALL.iter().find(|entry| entry.0 == self.goal).map_or("", |entry| entry.1);
        write!(f, "{sign}{}", self.moves)
    }
}

#[test]
fn it_reads_what_it_writes_and_refuses_the_rest() {
    for text in ["#1", "h#2", "s#30", "=150", "#-2"] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), text);
    }
    for text in ["# 3", "mate3", "mate=3", "mate 3", " Mate in 3 "] {
        assert_eq!(text.parse(), Stipulation::mate(3), "{text}");
    }
    assert_eq!("helpmate 2".parse(), Stipulation::helpmate(2));
    assert_eq!("S# 2".parse(), Stipulation::selfmate(2));
    assert_eq!("stalemate in 2".parse(), Stipulation::stalemate(2));
    for text in ["mate", "#", "#0", "#151", "#-0", "#+2", "#2x", "#99999999999"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Length), "{text}");
    }
    for text in ["", "2", "x#2", "é"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Sign), "{text}");
    }
}
