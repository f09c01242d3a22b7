//! The result of a search.

use std::time::Duration;

use super::score::Score;
use crate::board::Move;

/// One of the best lines so far, and what the search has cost.
///
/// ```
/// use destrier::play::{Options, Score, Searcher};
/// use destrier::{Budget, Game};
///
/// let stalemate = Game::new("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1".parse()?);
/// let report = Searcher::new(1 << 20)?.search(&stalemate, &Options::new(), &Budget::unlimited())?;
/// assert_eq!(report.best_move(), None);
/// assert_eq!(report.score(), Score::Centipawns(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) rank: u32,
    pub(crate) score: Score,
    pub(crate) line: Vec<Move>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) hashfull: u32,
    pub(crate) tbhits: u64,
    pub(crate) is_shortest_mate: bool,
}

impl Report {
    /// The first move of the line. `None` only if the position has no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The principal variation. If the score is a mate, it runs to the mate.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// What the line is worth to the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is a mate, for either side, and it is proved that none is shorter.
    pub fn is_shortest_mate(&self) -> bool {
        self.is_shortest_mate
    }

    /// The place of this line among those of its depth, from 1 for the line to play.
    pub fn rank(&self) -> u32 {
        self.rank
    }

    /// The plies that the line was searched to. 0 if there is no legal move, or the search ended before it had a value.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The most plies that any line has reached.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// The nodes that the budget has counted, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the budget was made.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How much of the table this search has filled, in thousandths.
    pub fn hashfull(&self) -> u32 {
        self.hashfull
    }

    /// The positions that were found in Syzygy tables, on all threads.
    pub fn tbhits(&self) -> u64 {
        self.tbhits
    }
}
