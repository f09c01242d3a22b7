//! From a line to a command.

pub mod command;
pub mod go;
pub mod grammar;
pub mod normalize;
pub mod position;
pub mod solve;
pub mod tour;
