//! Searches for a tour of any board that fits in memory.

mod depth_first;
mod join_cycles;
mod restarts;
pub mod solver;
pub mod trace;
mod two_factor;
