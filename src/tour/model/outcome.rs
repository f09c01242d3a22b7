//! What the tour solver answers.

use super::cell::Cell;
use super::path::Tour;
use super::reason::Reason;

/// The answer to a [`Request`](crate::tour::Request). All but `Stuck` and `Unknown` are proved.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Outcome, Request};
///
/// let request = Request::new(Grid::new(4, 4)?).with_longest(true);
/// match tour::solve(&request, &Budget::unlimited())? {
///     Outcome::Partial(path, _) => assert_eq!(path.length(), 15),
///     other => panic!("4x4 has no tour: {other:?}"),
/// }
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A tour.
    Found(Tour),
    /// A longest path, and why there is no tour. This [`Tour`] leaves out squares, so it is no full tour.
    Partial(Tour, Reason),
    /// The path along which [`Method::Greedy`](crate::tour::Method::Greedy) ran out of moves. A tour may still exist.
    Stuck(Tour),
    /// Why there is no tour.
    Impossible(Reason),
    /// The search was stopped, or reached a limit. After
    /// [`with_longest`](crate::tour::Request::with_longest) it holds the best path found by then, which is no full tour.
    Unknown(Option<Tour>),
}

impl Outcome {
    /// The path that it holds, whole or not.
    pub(crate) fn path(&self) -> Option<&Tour> {
        match self {
            Self::Found(path) | Self::Partial(path, _) | Self::Stuck(path) => Some(path),
            Self::Unknown(path) => path.as_ref(),
            Self::Impossible(_) => None,
        }
    }

    /// The whole tour, if one was found.
    pub fn into_tour(self) -> Option<Tour> {
        match self {
            Self::Found(tour) => Some(tour),
            _ => None,
        }
    }
}

/// What a listing passes to its visitor.
pub enum Listed<'a> {
    Tour(&'a [Cell]),
    /// The search has run for a moment, so tours that are held back should be sent.
    Pause,
}
