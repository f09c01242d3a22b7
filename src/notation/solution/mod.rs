//! A whole solution as problemists write it. Moves are numbered from the side that starts, whatever its colour.

mod forced;
mod lines;

use std::fmt;

use super::moves::san;
use crate::board::{Move, Portable, Position};
use crate::checkmate::FullSolution;

impl fmt::Display for FullSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.stipulation().goal.play.is_forced() { forced::write(self, f) } else { lines::write(self, f) }
    }
}

/// A legal move in SAN, with `=` after it if it stalemates.
fn spell(position: &Position, mv: Move) -> String {
    let next = position.play(Portable, mv);
    let stalemates = !next.is_check() && next.move_list().is_empty();
    san::write(position, mv) + if stalemates { "=" } else { "" }
}
