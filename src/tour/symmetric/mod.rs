//! Closed tours that a half or a quarter turn of the board maps onto themselves.
//!
//! Such a tour is a Hamiltonian cycle of the board's [`quotient`] by the turn. [`backtrack`] finds and lists those
//! cycles, and [`frontier`] counts them. A large knight's board is not searched: [`construct`] adds margins to a small one.

mod backtrack;
mod construct;
mod count;
mod find;
mod frontier;
mod list;
mod order;
mod quotient;
#[cfg(test)]
mod tests;
mod theorems;

pub use count::count;
pub use find::solve;
pub use list::enumerate;
