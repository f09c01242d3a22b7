//! Why a tour cannot exist, as a code and as a sentence.

use std::fmt;

use crate::tour::Cell;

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
    /// The board is 3 by 4, 6 or 8, the exceptions that Schwenk's theorem lists one by one.
    Schwenk,
    /// The ends of a closed tour would be these, which are not a leap apart.
    EndsApart(Cell, Cell),
    /// The leaper never changes colour, and the board has both.
    Colourbound,
    /// The leaper moves by multiples of this number, and these squares are not such a distance apart.
    Stride(u32, Cell, Cell),
    /// This square cannot be reached from the end of `begin`.
    WalledOff(Cell),
    /// This square has one neighbour, and cannot be an end.
    DeadEnd(Cell),
    /// More squares have one neighbour than the tour has ends to spare.
    DeadEnds {
        /// The first of them.
        first: Cell,
        /// How many there are.
        count: usize,
        /// How many ends the request leaves open.
        free: usize,
    },
    /// Three forced moves meet at this square.
    Crowded(Cell),
    /// Forced moves leave this square too few neighbours.
    Starved(Cell),
    /// Forced moves leave no square for one of the ends.
    NoEnd,
    /// Forced moves make a ring through this square, of so many squares.
    ShortRing(Cell, usize),
    /// Forced moves lead from the start to the end in so many squares.
    ShortPath(usize),
    /// This square is the only way to some others, on none of which the tour can end.
    Cut(Cell),
    /// No choice of moves gives every square a way in and a way out.
    Shortage,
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
            Self::Schwenk => "schwenk",
            Self::EndsApart(..) => "ends",
            Self::Colourbound => "colour",
            Self::Stride(..) | Self::WalledOff(_) => "disconnected",
            Self::DeadEnd(_) | Self::DeadEnds { .. } => "dead-end",
            Self::Crowded(_) | Self::Starved(_) | Self::NoEnd | Self::ShortRing(..) | Self::ShortPath(_) => "forced",
            Self::Cut(_) => "cut",
            Self::Shortage => "matching",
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
        const FORCED: &str = "A square with only two moves left must use both, unless the tour ends there";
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
            Self::Schwenk => write!(
                f,
                "By Schwenk's theorem a board 3 wide has a closed tour only if its length is even and at least 10."
            ),
            Self::EndsApart(from, to) => {
                write!(f, "A closed tour ends one move from its start, and {to} is not one move from {from}.")
            }
            Self::Colourbound => {
                write!(f, "This leaper always lands on the colour that it left, and the board has both.")
            }
            Self::Stride(stride, from, to) => write!(
                f,
                "This leaper moves by multiples of {stride} files and ranks, so it can never get from {from} to {to}."
            ),
            Self::WalledOff(cell) => {
                write!(f, "Once the squares of begin are used, no sequence of moves leads to {cell}.")
            }
            Self::DeadEnd(cell) => write!(
                f,
                "Only one move is open at {cell}, so a tour would have to end there, which the colours or the ends asked for rule out."
            ),
            Self::DeadEnds { first, count, free } => write!(
                f,
                "A square with only one move open must be an end of the tour. There are {count} of them, such as {first}, and {} to spare.",
                if free == 1 { "only one end" } else { "only two ends" }
            ),
            Self::Crowded(cell) => {
                write!(f, "{FORCED}. Three such moves meet at {cell}, but a tour enters it once and leaves it once.")
            }
            Self::Starved(cell) => {
                write!(f, "{FORCED}. Such forced moves use up the neighbours of {cell}, and leave it too few.")
            }
            Self::NoEnd => write!(f, "{FORCED}. Such forced moves leave no square for one of the tour's ends."),
            Self::ShortRing(cell, length) => write!(
                f,
                "{FORCED}. Such forced moves close a ring of {length} squares through {cell}, which shuts out the rest."
            ),
            Self::ShortPath(length) => write!(
                f,
                "{FORCED}. Such forced moves lead from the start to the end in {length} squares, and miss the rest."
            ),
            Self::Cut(cell) => write!(
                f,
                "Part of the board is reached only through {cell}, and the tour cannot end in that part, so it would visit {cell} twice."
            ),
            Self::Shortage => write!(
                f,
                "Every square but the ends needs a move in and a move out, and some group of squares needs more such moves than its neighbours can take."
            ),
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
