//! Distances on a board with no edges and no holes. They are lower bounds on any other.

use crate::tour::{Cell, Leaper};

/// Whether the leaper can get from one square to the other on an endless board.
pub fn connects(leaper: Leaper, from: Cell, to: Cell) -> bool {
    let stride = leaper.stride();
    let (short, long) = leaper.reach();
    let files = from.file.abs_diff(to.file);
    let ranks = from.rank.abs_diff(to.rank);
    let is_colorbound = ((short + long) / stride).is_multiple_of(2);
    let color_step = if is_colorbound { 2 * stride } else { stride };
    files.is_multiple_of(stride) && (files + ranks).is_multiple_of(color_step)
}

/// At least this many moves lie between two squares that the leaper [`connects`]. For a knight it is exact.
///
/// One leap changes it by exactly one, so it is a consistent heuristic for A*.
pub fn lower_bound(leaper: Leaper, from: Cell, to: Cell) -> u32 {
    let (short, long) = leaper.reach();
    let files = from.file.abs_diff(to.file);
    let ranks = from.rank.abs_diff(to.rank);
    if leaper == Leaper::KNIGHT {
        return knight_distance(files, ranks);
    }
    let moves = files.max(ranks).div_ceil(long).max((files + ranks).div_ceil(short + long));
    // Counted in strides, every leap changes the colour, or else the parity of the file.
    let stride = leaper.stride();
    let is_colorbound = ((short + long) / stride).is_multiple_of(2);
    let parity = if is_colorbound { files / stride } else { (files + ranks) / stride };
    moves + (moves + parity) % 2
}

/// A move gains at most two along an axis and three along both, and changes colour. Only two offsets need more moves
/// than that demands.
pub fn knight_distance(files: u32, ranks: u32) -> u32 {
    match (files, ranks) {
        (0, 1) | (1, 0) => 3,
        (2, 2) => 4,
        _ => {
            let moves = files.max(ranks).div_ceil(2).max((files + ranks).div_ceil(3));
            moves + (moves + files + ranks) % 2
        }
    }
}
