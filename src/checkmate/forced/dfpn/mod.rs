//! Depth-first proof-number search (Nagai's df-pn).
//!
//! `search` is the algorithm, and `expand` lists a node's children and gives them their initial numbers. Those come from
//! [`guide`] for a long mate, and otherwise from [`estimate`]. [`slack`] runs it with moves to spare.

mod estimate;
mod expand;
pub mod guide;
mod search;
pub mod slack;
mod tally;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
