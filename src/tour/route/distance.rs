//! Distances on a board with no edges and no holes. They are lower bounds on any other.

use super::cone::Cone;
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

/// A lower bound on the moves between two squares that the leaper [`connects`]. For a knight it is exact.
///
/// One leap changes it by exactly one, so it is a consistent heuristic for A*. Were it too low by even two moves, A*
/// would search all the squares that lie between the ends.
pub struct Heuristic {
    leaper: Leaper,
    stride: u32,
    /// Those around the first rank and the first diagonal. The rest are their mirror images.
    cones: Vec<Cone>,
}

impl Heuristic {
    pub fn new(leaper: Leaper) -> Self {
        let stride = leaper.stride();
        let in_strides = |distance: i32| i64::from(distance) / i64::from(stride);
        let leaps = leaper.leaps().map(|leap| [in_strides(leap.files), in_strides(leap.ranks)]);
        let [_, b, c, d, ..] = leaps;
        let cones = [Cone::new([1, 0], [c, d], &leaps), Cone::new([1, 1], [b, c], &leaps)];
        Self { leaper, stride, cones: cones.into_iter().flatten().collect() }
    }

    pub fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        if self.leaper == Leaper::KNIGHT {
            return knight_distance(files, ranks);
        }
        let (short, long) = self.leaper.reach();
        let moves = files.max(ranks).div_ceil(long).max((files + ranks).div_ceil(short + long));
        // Counted in strides, every leap changes the colour, or else the parity of the file.
        let is_colorbound = ((short + long) / self.stride).is_multiple_of(2);
        let parity = if is_colorbound { files } else { files + ranks } / self.stride;
        let mut bound = i64::from(moves + (moves + parity) % 2);

        let x = i64::from(files / self.stride);
        let y = i64::from(ranks / self.stride);
        for cone in &self.cones {
            // Each cone is its own mirror image in one line, so four images of the offset cover all eight.
            for offset in [[x, y], [-y, x], [-x, -y], [y, -x]] {
                bound = bound.max(cone.lower_bound(offset));
            }
        }
        bound as u32
    }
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
