//! Forced play: an attacker must reach its aim, such as mate, against every defence.
//!
//! Two exact searches share one transposition [`Table`]. The exhaustive search tries everything to a given depth, and
//! is quicker at showing that there is no mate. Df-pn follows proof numbers, and is quicker at finding a long mate. It
//! is not known beforehand which will win, so they alternate on each thread, and the first to finish has the answer.
//! Where one long mate is enough, `graph` and df-pn with slack join in. From 5 moves up, a small neural network
//! chooses which lines df-pn tries first. It decides how soon an answer comes and which mate is found, never whether there
//! is one, and a position that it judges counts as two nodes. A full table makes a search slower, not wrong.
//!
//! # Terms
//!
//! - A *turn* is a time slice of one search, measured in nodes. It is never a side's turn to move.
//! - An *attack* is any move of the attacker, and a *defence* any move of the defender. Lengths count attacks, not
//!   plies.
//! - A *key* of a problem is a first move that solves it. The type [`Key`] is a hash key.
//! - A node's *first numbers* are the proof and disproof numbers that it has before it is searched.
//!
//! | Modules | Job |
//! |---|---|
//! | `jobs` | The entry points |
//! | `searcher`, `mate_turns` | One thread's state, and how the searches share its time |
//! | `exhaustive` | The depth-bounded search, its move ordering and its pruning |
//! | `dfpn` | Proof-number search, and its first numbers |
//! | `graph` | A best-first search for very long mates |
//! | `rules`, `node`, `table`, `endings`, `line` | What they share: rules, results, endgame probes, and reading the line |

mod dfpn;
mod endings;
mod exhaustive;
mod fast_log;
mod graph;
mod jobs;
mod line;
mod mate_turns;
mod node;
mod rules;
mod searcher;
mod table;
#[cfg(test)]
mod tests;

#[cfg(feature = "tuning")]
pub use dfpn::tuning;
pub use jobs::game::{MateAnswer, MateSearch, MateVerdict, prove};
pub use jobs::keys::{Judge, Wanted, longest_defences, solve, winning_move, with_judge};
pub use jobs::open::{MatingLines, OpenSearch};
pub use jobs::oracle::{Oracle, SHORT_QUESTION, find_mate, with_oracle};
pub use node::{Outcome, Pause};
pub use rules::{Aim, MAX_MOVES, Rules};
pub use table::{Key, Table};
