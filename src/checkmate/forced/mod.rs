//! Play that succeeds against every defence.
//!
//! Two searches share one [`Table`]. The exhaustive search tries everything to a given depth, and is the quicker at
//! showing that there is no mate. Df-pn follows proof numbers, and is the quicker at a long mate. Both are exact, so
//! whichever ends first has the answer; a `Searcher` gives them turns. Where one long mate is enough, the graph search
//! and a df-pn with moves to spare take turns too.

mod dfpn;
mod endings;
mod estimate;
mod exact;
mod exhaustive;
mod game;
mod graph;
mod keys;
mod line;
mod mate_turns;
mod node;
mod open;
mod ordering;
mod pruning;
mod rules;
mod searcher;
mod slack;
mod table;
#[cfg(test)]
mod tests;

#[cfg(feature = "tuning")]
pub use dfpn::journal;
pub use game::{MateAnswer, MateSearch, MateVerdict, prove};
pub use keys::{Judge, Wanted, longest_defences, solve, winning_move, with_judge};
pub use node::Pause;
pub use open::{OpenSearch, Proof};
pub use rules::{Aim, MAX_MOVES, Rules};
pub use table::{Key, Table};
