//! A knight's shortest route on a whole rectangle, in time that follows its length.
//!
//! The edges cost moves only between squares that are close together, such as a1 and b2. So the knight takes any move
//! that brings it one nearer on an endless board, and only the last few moves are searched for.

use super::a_star;
use super::distance::knight_distance;
use crate::budget::{Allowance, Budget};
use crate::tour::{Cell, Grid, Leaper, TourError};

/// A route of more moves than this on an endless board is no longer on a rectangle at least 3 wide.
const NEAR_MOVES: u32 = 6;

/// The squares of a shortest route, if there is one.
pub fn route(grid: &Grid, from: Cell, to: Cell) -> Result<Option<Vec<Cell>>, TourError> {
    if is_too_narrow(grid, from, to) {
        return Ok(None);
    }
    let distance = |cell: Cell| knight_distance(cell.file.abs_diff(to.file), cell.rank.abs_diff(to.rank));
    let mut leaps = Leaper::KNIGHT.leaps();
    let mut cells = Vec::new();
    let mut here = from;
    for left in (NEAR_MOVES..distance(from)).rev() {
        let is_nearer = |cell| grid.contains(cell) && distance(cell) == left;
        let index = leaps.iter().position(|&leap| is_nearer(here.after(leap))).ok_or(TourError::Internal)?;
        cells.push(here);
        here = here.after(leaps[index]);
        // The leap that served is likely to serve again.
        leaps[..=index].rotate_right(1);
    }
    let ending = a_star::route(grid, here, to, &mut Allowance::new(&Budget::unlimited(), u64::MAX))?;
    if cells.is_empty() {
        return Ok(ending);
    }
    cells.extend(ending.ok_or(TourError::Internal)?);
    // Meeting the lower bound proves the route shortest.
    if cells.len() == distance(from) as usize + 1 { Ok(Some(cells)) } else { Err(TourError::Internal) }
}

/// On a board 1 wide a knight has no move. On one 2 wide, every move goes two along it and changes sides.
fn is_too_narrow(grid: &Grid, from: Cell, to: Cell) -> bool {
    let files = from.file.abs_diff(to.file);
    let ranks = from.rank.abs_diff(to.rank);
    let (across, along) = if grid.files() < grid.ranks() { (files, ranks) } else { (ranks, files) };
    match grid.files().min(grid.ranks()) {
        1 => from != to,
        2 => along % 4 != 2 * across,
        _ => false,
    }
}
