//! Why a tour cannot exist.

use super::cell::Cell;

/// A proof that the tour asked for does not exist.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Outcome, Reason, Request};
///
/// let outcome = tour::solve(&Request::new(Grid::new(4, 9)?).with_closed(true), &Budget::unlimited())?;
/// assert!(matches!(outcome, Outcome::Impossible(Reason::FourWide)));
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The counts of the two colours are too far apart for any tour, or unequal for a closed one.
    #[non_exhaustive]
    ColorCounts {
        /// How many squares have the colour of a1.
        dark: u64,
        /// How many have the other.
        light: u64,
    },
    /// This end has the rarer colour.
    RarerColor(Cell),
    /// The colours are equally many, and these ends have the same one.
    SameColor(Cell, Cell),
    /// A quarter turn was asked of a board that is not square.
    NotSquare,
    /// The turn takes this hole to this square, which is no hole.
    AsymmetricHole(Cell, Cell),
    /// The turn leaves this square in place and pairs off the rest, so their number is odd.
    CentreSquare(Cell),
    /// A quarter of the tour would be so many moves, which end on the wrong colour for a quarter turn.
    QuarterTurnColor(u64),
    /// Every way to choose the moves symmetrically was tried.
    NoSymmetricTour,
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
    Colorbound,
    /// The leaper moves by multiples of this number, and these squares are not such a distance apart.
    Stride(u32, Cell, Cell),
    /// This square cannot be reached from the end of the prefix.
    CutOffByPrefix(Cell),
    /// This square has one neighbour, and cannot be an end.
    DeadEnd(Cell),
    /// More squares have one neighbour than the tour has ends to spare.
    #[non_exhaustive]
    DeadEnds {
        /// The first of them.
        first: Cell,
        /// How many there are.
        count: usize,
        /// How many ends the request leaves open.
        free: usize,
    },
    /// Three forced moves meet at this square.
    ThreeForcedMoves(Cell),
    /// Forced moves leave this square too few neighbours.
    TooFewMoves(Cell),
    /// Forced moves leave no square for one of the ends.
    NoEnd,
    /// Forced moves make a cycle through this square, of so many squares.
    ShortCycle(Cell, usize),
    /// Forced moves lead from the start to the end in so many squares.
    ShortPath(usize),
    /// This square is the only way to some others, on none of which the tour can end.
    CutSquare(Cell),
    /// No choice of moves gives every square a way in and a way out.
    NoTwoFactor,
    /// Every path was tried, from this square or from all.
    Exhausted(Option<Cell>),
}
