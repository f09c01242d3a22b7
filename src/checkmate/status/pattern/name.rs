//! The list of patterns.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// A kind of checkmate that has a name. It parses from that name, in any case, and displays as it.
///
/// ```
/// let position: destrier::Position = "6rk/5Npp/8/8/8/8/8/6K1 b".parse()?;
/// let wanted: destrier::Pattern = "smothered".parse()?;
/// assert!(position.mate_patterns().any(|pattern| pattern == wanted));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// A rook or queen mates along the king's first rank, and the king's own men fill the squares in front of it.
    BackRank,
    /// A knight mates a king whose own men fill every square around it.
    Smothered,
    /// A rook mates next to a cornered king. A knight guards the rook and the square on the king's other side.
    Arabian,
    /// A rook or queen mates along the edge. Off the edge, the king's own man fills the middle square, and a knight
    /// covers the other two.
    Anastasia,
    /// A rook mates next to the king. A knight next to the king guards the rook, and a pawn guards the knight.
    Hook,
    /// Two bishops mate from opposite sides of the king, whose own men fill the squares that they leave.
    Boden,
    /// Two bishops mate from the same wing, and the king's own men fill the squares that they leave.
    DoubleBishop,
    /// A queen mates diagonally next to the king, whose own men fill the two squares that she leaves.
    Dovetail,
    /// A pure mate in which all the winner's pieces take part, except perhaps the king and pawns.
    ///
    /// In a pure mate, each square around the king is closed for one reason only. A pin or a double check is allowed
    /// if the mate needs it.
    Model,
    /// A pure mate in which every man of both sides takes part.
    Ideal,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: &[Self] = &[
        Self::BackRank,
        Self::Smothered,
        Self::Arabian,
        Self::Anastasia,
        Self::Hook,
        Self::Boden,
        Self::DoubleBishop,
        Self::Dovetail,
        Self::Model,
        Self::Ideal,
    ];

    /// Its name in the protocol, such as `back-rank`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BackRank => "back-rank",
            Self::Smothered => "smothered",
            Self::Arabian => "arabian",
            Self::Anastasia => "anastasia",
            Self::Hook => "hook",
            Self::Boden => "boden",
            Self::DoubleBishop => "double-bishop",
            Self::Dovetail => "dovetail",
            Self::Model => "model",
            Self::Ideal => "ideal",
        }
    }
}

/// The error of text that names no [`Pattern`].
///
/// ```
/// assert!("scholar".parse::<destrier::Pattern>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a pattern is one of {}", Pattern::ALL.iter().map(|pattern| pattern.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct PatternError;

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        Self::ALL.iter().copied().find(|pattern| pattern.name().eq_ignore_ascii_case(text)).ok_or(PatternError)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
