//! Depth-first proof-number search (Nagai's df-pn), and what steers it toward a long mate.
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Df-pn itself. |
//! | `expand` | A node's children, and their first values |
//! | `guide` | A new node's first numbers, from the network |
//! | `history` | What became of similar moves earlier in the search |
//! | `recent` | How a node's children stood at its last visit |
//! | `network` | The odds that a move will not be proved |
//! | `journal` | The network's training samples |

mod expand;
mod guide;
mod history;
#[cfg(feature = "tuning")]
pub mod journal;
mod network;
mod recent;
mod search;
#[cfg(test)]
mod tests;

pub use guide::Guide;
pub use search::Step;
