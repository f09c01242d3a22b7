//! Boards, requests and paths, and the forms that the solvers hold a board in.

pub mod cell;
pub mod error;
pub mod frontier;
pub mod graph;
pub mod grid;
pub mod network;
pub mod path;
pub mod reason;
pub mod request;
