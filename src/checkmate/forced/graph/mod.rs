//! The graph search, for very long mates. It can find a mate, and never shows that there is none.
//!
//! Each position has one node, however many moves lead to it, so a manoeuvre that loses time costs nothing to look at.
//! An edge is an attack with its replies. It waits for the reply that holds out longest, and moves on to the next when
//! that is won, as in Liu and Smolka's local algorithm for least fixed points. Distances to mate flow back along the
//! waiting edges, and keep falling until the root's is short enough.
//!
//! The graph grows along its cheapest lines first, as in Dijkstra's algorithm, and a line is cheap when it leaves the
//! defender little choice. Every proof changes the costs, so the search works in rounds that each start from the root.

mod certify;
mod cost;
mod expand;
mod frontier;
mod lessons;
mod search;
mod sharing;
mod store;
#[cfg(test)]
mod tests;
mod turns;

pub use turns::GraphTurns;
