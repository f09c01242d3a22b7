//! Whether a side can still mate by any series of legal moves, after Ambrona's "A Practical Algorithm for Chess
//! Unwinnability".
//!
//! The cheap tests come first: the material, a few greedy playouts, and the static proof, which over-estimates where each
//! man can ever go. Then a best-first search goes through every position that can be reached. It finds a mate or runs
//! out of positions, and in between, shorter searches head for single mating pictures.

mod answer;
mod arbiter;
mod estimate;
mod frontier;
mod playout;
mod proof;
mod regions;
mod search;
mod seen;
#[cfg(test)]
mod tests;

pub use answer::{Unwinnable, Winnable};
pub use arbiter::Arbiter;
pub use proof::{fixed_men, plainly_dead};
