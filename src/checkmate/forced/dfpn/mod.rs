//! Depth-first proof-number search (Nagai's df-pn).
//!
//! `search` is the algorithm, and `expand` lists a node's children and gives them their initial numbers. Those come from
//! [`guide`](super::guide) for a long mate, and otherwise from [`estimate`](super::estimate).

mod expand;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
