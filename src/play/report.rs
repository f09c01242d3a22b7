//! The result of a search.

use std::time::Duration;

use super::score::Score;
use super::wdl::Chances;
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
    /// On the board at the root, in pawns. Unset if the line is a certain draw.
    pub(crate) material: Option<u32>,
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

    /// The chances of a win, a draw and a loss that the score stands for.
    pub fn wdl(&self) -> Chances {
        let is_stalemate = self.line.is_empty() && self.score != Score::Mate(0);
        self.material.filter(|_| !is_stalemate).map_or(Chances::DRAW, |material| Chances::of(self.score, material))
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

/// The progress of a search. All but `Line` need [`with_details_after`](super::Options::with_details_after).
/// [`search_with_events`](super::Searcher::search_with_events) has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// One of the best lines.
    Line(&'a Report),
    /// The best move is worth at least this score, which is never a mate or a table win.
    LowerBound(&'a Report),
    /// No move is worth more than this score, which is never a mate or a table win.
    UpperBound(&'a Report),
    /// The search of a root move begins.
    #[non_exhaustive]
    RootMove {
        /// The plies of this iteration.
        depth: u32,
        /// The move.
        mv: Move,
        /// Its place in the order of search, from 1.
        number: usize,
    },
}
