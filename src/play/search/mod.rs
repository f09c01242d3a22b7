//! The alpha-beta search.
//!
//! `deepening` iterates over the moves of the `root`, each searched by `pvs` and then `quiescence`. `pruning` says
//! which nodes and moves to skip, and `depth` how deep to search the rest. A `worker` is the state of one thread, and
//! `draws` knows its path. Between iterations, `mates` gives the mate solver its turns.
//! `tablebase` brings in Syzygy tables.

mod deepening;
mod depth;
mod draws;
mod mates;
mod node;
mod pruning;
mod pvs;
mod quiescence;
mod root;
mod tablebase;
mod worker;

pub use deepening::{Listener, run};
pub use worker::Shared;
