//! Searches for a tour of any board that fits in memory.

pub mod depth_first;
pub mod join_cycles;
pub mod restarts;
pub mod trace;
pub mod two_factor;
