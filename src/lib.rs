//! Destrier.

mod board;
mod budget;
pub mod tour;
mod memory;
mod notation;
mod play;
