//! Checks a tour against the rules alone. It shares no logic with the solvers, so that it can judge them.

use std::collections::HashSet;

use super::{Cell, Grid};

/// What is wrong with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The square is off the board, or a hole.
    OffBoard,
    /// The square has been visited before.
    Repeated,
    /// The square is not a leap from the one before.
    NotALeap,
    /// The path has ended with squares unvisited.
    Incomplete,
}

/// The first step at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1. In an incomplete path, the first step that is missing.
    pub step: u64,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// Checks that `path` is a tour of `grid`, and tells whether it is closed.
pub fn verify(grid: &Grid, path: &[Cell]) -> Result<bool, Fault> {
    let joined = |a: Cell, b: Cell| {
        let (across, up) = (a.file.abs_diff(b.file), a.rank.abs_diff(b.rank));
        (across.min(up), across.max(up)) == grid.leaper().reach()
    };
    let mut seen = HashSet::new();
    for (index, &cell) in path.iter().enumerate() {
        let flaw = if !grid.contains(cell) {
            Flaw::OffBoard
        } else if !seen.insert(cell) {
            Flaw::Repeated
        } else if index > 0 && !joined(path[index - 1], cell) {
            Flaw::NotALeap
        } else {
            continue;
        };
        return Err(Fault { step: index as u64 + 1, flaw });
    }
    if (path.len() as u64) < grid.squares() {
        return Err(Fault { step: path.len() as u64 + 1, flaw: Flaw::Incomplete });
    }
    Ok(matches!(*path, [first, _, .., last] if joined(first, last)))
}
