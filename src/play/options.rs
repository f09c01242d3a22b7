//! What to search, and how far.

use std::fmt;
use std::time::Duration;

use super::clock::Clock;
use super::skill::Skill;
use crate::board::Move;
use crate::checkmate::Syzygy;

/// How a [`Searcher`](super::Searcher) searches. Time, nodes and threads come with the [`Budget`](crate::Budget).
///
/// ```
/// use destrier::play::{Options, Searcher};
/// use destrier::{Budget, Game};
///
/// let game = Game::default();
/// let from_h2 = game.position().legal_moves().filter(|mv| mv.to_string().starts_with("h2"));
/// let options = Options::new().with_depth(3).with_root_moves(from_h2);
/// let report = Searcher::new(1 << 20)?.search(&game, &options, &Budget::unlimited())?;
/// assert!(report.line()[0].to_string().starts_with("h2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Options {
    pub(super) depth: Option<u32>,
    /// Unset for all legal moves.
    pub(super) root_moves: Option<Vec<Move>>,
    pub(super) multi_pv: usize,
    /// Unset for full strength.
    pub(super) skill: Option<Skill>,
    pub(super) syzygy: Option<Syzygy>,
    pub(super) clock: Clock,
    /// How long a search runs before it reports root moves and bounds, if it ever does.
    pub(super) details_after: Option<Duration>,
    pub(super) analysis: bool,
}

impl Options {
    /// The best of all legal moves, at full strength, for as long as the budget lasts.
    pub fn new() -> Self {
        Self {
            depth: None,
            root_moves: None,
            multi_pv: 1,
            skill: None,
            syzygy: None,
            clock: Clock::default(),
            details_after: None,
            analysis: false,
        }
    }

    /// Ends the search at this many plies, from 1 to 250. Any other number counts as the nearest of those.
    #[must_use]
    pub fn with_depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Chooses among these moves only. The search fails if one is illegal, or if they leave out every legal move.
    #[must_use]
    pub fn with_root_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.root_moves = Some(moves.into_iter().collect());
        self
    }

    /// Reports on this many of the best moves, and at least one, to [`search_with`](super::Searcher::search_with).
    #[must_use]
    pub fn with_multi_pv(mut self, lines: usize) -> Self {
        self.multi_pv = lines.max(1);
        self
    }

    /// Plays at a level from 0, the weakest, to 20 or more, which is full strength. A level is 130 points of
    /// [rating](Self::with_elo).
    #[must_use]
    pub fn with_skill(self, level: u32, seed: u64) -> Self {
        self.with_elo(Skill::elo_of(level), seed)
    }

    /// Plays at a rating from 600 to 3200 or more, which is full strength, on the scale of Stockfish's `UCI_Elo`.
    /// `seed` decides its mistakes.
    #[must_use]
    pub fn with_elo(mut self, elo: u32, seed: u64) -> Self {
        self.skill = Skill::new(elo, seed);
        self
    }

    /// Lets the mate solver have most of the effort where a mate looks likely, even with a clock or a depth.
    #[must_use]
    pub fn with_analysis(mut self, analysis: bool) -> Self {
        self.analysis = analysis;
        self
    }

    /// Plays by `tables` in the positions that they hold, and ends the lines that reach one. Only at full strength.
    #[must_use]
    pub fn with_syzygy(mut self, tables: &Syzygy) -> Self {
        self.syzygy = Some(tables.clone());
        self
    }

    /// Sends root moves and bounds to [`search_with_events`](super::Searcher::search_with_events) too, once the search
    /// has run for `delay`.
    #[must_use]
    pub fn with_details_after(mut self, delay: Duration) -> Self {
        self.details_after = Some(delay);
        self
    }

    /// Decides how long to think by the game's `clock`. The budget's limits still hold. [`Clock`] has an example.
    #[must_use]
    pub fn with_clock(mut self, clock: Clock) -> Self {
        self.clock = clock;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("depth", &self.depth)
            .field("root_moves", &self.root_moves)
            .field("multi_pv", &self.multi_pv)
            .field("skill", &self.skill)
            .field("syzygy", &self.syzygy)
            .field("clock", &self.clock)
            .field("analysis", &self.analysis)
            .finish_non_exhaustive()
    }
}
