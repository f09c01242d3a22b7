//! A best-first search of an explicit AND/OR graph, for very long mates. It can find a mate, but never disprove one.
//!
//! Df-pn searches a position again for each number of moves left. Here a position has one node however it is reached,
//! so a manoeuvre that loses a tempo adds no work. A node has the attacker to move, and an edge is one attack with all
//! its replies.
//!
//! An edge *waits* on one reply, the one that resists longest, and is examined again when that is proved; it then waits
//! on the next. This is Liu and Smolka's local algorithm for least fixed points. When a node's distance to mate falls,
//! the edges that wait on it are updated, until the root's distance is short enough.
//!
//! The graph grows along its cheapest lines first, as in Dijkstra's algorithm, and a line is cheap when it leaves the
//! defender little choice. Every proof changes the costs, so the search works in *rounds* that each start from the
//! root.

mod certify;
mod cost;
mod expand;
mod frontier;
mod history;
mod search;
mod sharing;
mod store;
#[cfg(test)]
mod tests;
mod turns;

pub use turns::GraphTurns;
