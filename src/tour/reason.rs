//! Why a tour cannot exist, as a code and as a sentence.

use std::fmt;

use super::Cell;

/// A proof that the tour asked for does not exist. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The counts of the two colours are too far apart for any tour, or unequal for a closed one.
    ColourCounts(u64, u64),
    /// This end has the rarer colour.
    RarerColour(Cell),
    /// The colours are equally many, and these ends have the same one.
    SameColour(Cell, Cell),
    /// No sequence of leaps joins these squares.
    Unreachable(Cell, Cell),
    /// The board is too narrow for the knight to get everywhere.
    Narrow,
    /// This end is on one of the two inner lines of a board four wide.
    InnerLine(Cell),
    /// A board four wide has no closed tour.
    FourWide,
    /// The ends of a closed tour would be these, which are not a leap apart.
    EndsApart(Cell, Cell),
    /// Every path was tried, from this square or from all.
    Exhausted(Option<Cell>),
}

impl Reason {
    /// One word for the kind of proof.
    pub fn code(self) -> &'static str {
        match self {
            Self::ColourCounts(..) | Self::RarerColour(_) | Self::SameColour(..) => "colour",
            Self::Unreachable(..) | Self::Narrow => "disconnected",
            Self::InnerLine(_) | Self::FourWide => "inner-lines",
            Self::EndsApart(..) => "ends",
            Self::Exhausted(_) => "exhausted",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COLOUR: &str = "Every move changes colour";
        const LINES: &str =
            "On a board 4 wide, half the squares lie on the two outer lines and no move joins two of them";
        const CLASH: &str =
            "would stand on them at every second step and so see only one colour there, but they have both";
        match *self {
            Self::ColourCounts(a, b) => {
                let need = match a.abs_diff(b) {
                    1 => "a closed tour needs as many squares of one colour as of the other",
                    _ => "a tour can have at most one square more of one colour than of the other",
                };
                write!(f, "{COLOUR}, so {need}, but this board has {a} and {b}.")
            }
            Self::RarerColour(cell) => write!(
                f,
                "{COLOUR} and one colour has a square more, so a tour starts and ends on that colour; {cell} has the other."
            ),
            Self::SameColour(from, to) => write!(
                f,
                "{COLOUR} and the number of squares is even, so a tour's ends differ in colour; {from} and {to} do not."
            ),
            Self::Unreachable(from, to) => write!(f, "No sequence of moves leads from {from} to {to}."),
            Self::Narrow => write!(f, "On a board under 3 wide, a knight can never reach the squares next to its own."),
            Self::InnerLine(cell) => write!(f, "{LINES}. A tour with an end on {cell}, on an inner line, {CLASH}."),
            Self::FourWide => write!(f, "{LINES}. A closed tour {CLASH}."),
            Self::EndsApart(from, to) => {
                write!(f, "A closed tour ends one move from its start, and {to} is not one move from {from}.")
            }
            Self::Exhausted(Some(from)) => {
                write!(f, "Every path from {from} was tried or ruled out, and none is the tour that was asked for.")
            }
            Self::Exhausted(None) => {
                write!(
                    f,
                    "Every path from every square was tried or ruled out, and none is the tour that was asked for."
                )
            }
        }
    }
}
