//! The result of counting tours.

use std::fmt;

use num_bigint::BigUint;

/// A number of tours, of any size. It displays in decimal.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request};
///
/// let count = tour::count(&Request::new(Grid::new(3, 4)?), &Budget::unlimited())?;
/// assert_eq!(count.to_string(), "16");
/// assert_eq!(count.to_u128(), Some(16));
/// # Ok::<(), tour::TourError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(in crate::tour) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
