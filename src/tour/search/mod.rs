//! Searches for a tour of any board that fits in memory.

mod depth_first;
mod frontier_search;
mod join_cycles;
mod lookahead;
mod matching;
mod restarts;
pub mod solver;
#[cfg(test)]
mod tests;
mod two_factor;
