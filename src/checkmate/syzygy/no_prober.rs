//! Takes the place of the prober on the platforms where `pyrrhic-rs` does not compile: it never starts.

use super::outcome::{MoveDistance, Wdl};
use crate::board::Position;

pub fn open(_folder: &str) -> bool {
    false
}

pub fn close(_folder: &str) {}

pub fn wdl(_position: &Position, _complete: bool) -> Option<Wdl> {
    None
}

pub fn distances(_position: &Position) -> Option<Vec<MoveDistance>> {
    None
}
