//! One of several parts of a count.

use crate::tour::TourError;

/// One of several parts of a count, which can run on different machines. [`count_part`](crate::tour::count_part) has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Part {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };

    /// Part `number` of `of`, from 1.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `of`.
    pub fn new(number: u32, of: u32) -> Result<Self, TourError> {
        if (1..=of).contains(&number) { Ok(Self { number, of }) } else { Err(TourError::NoSuchPart { number, of }) }
    }
}
