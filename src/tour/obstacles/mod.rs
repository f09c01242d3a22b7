//! Proofs that there is no tour, which need no search.

pub mod graph_obstacles;
pub mod theorems;
