//! Boards, requests and paths, and the forms that the solvers hold a board in.

pub mod cell;
pub mod components;
pub mod count;
pub mod disjoint_sets;
pub mod error;
pub mod frontier;
pub mod graph;
pub mod grid;
pub mod map_size;
pub mod network;
pub mod order;
pub mod outcome;
pub mod part;
pub mod path;
pub mod reason;
pub mod request;
pub mod symmetry;
