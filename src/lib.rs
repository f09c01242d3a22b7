//! Destrier.

mod budget;
pub mod tour;
