//! How large a picture may be.

use crate::tour::Grid;

/// The width that pictures keep to where there is a choice.
pub const SCREEN_COLUMNS: usize = 80;
const MAX_AREA: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {area} squares is too large to draw: the most is {MAX_AREA}")]
pub struct TooLargeToDraw {
    area: u64,
}

/// Refuses a board that is too large to draw. Call it before the search, so that none is wasted.
pub fn check_size(grid: &Grid) -> Result<(), TooLargeToDraw> {
    let area = grid.area();
    if area > MAX_AREA { Err(TooLargeToDraw { area }) } else { Ok(()) }
}
