//! `go` as a search for the best move, and `bench`.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::board::{Color, Game, Move};
use crate::budget::{Budget, Limits, Stopped};
use crate::engine::options::Setting;
use crate::engine::session::Session;
use crate::play::{Clock, Event, Options, Report, Score, SearchError, Searcher, TimeControl, bench};
use crate::protocol::reply::go::BestMove;
use crate::protocol::reply::search::{Bench, ShortestMate, Update};
use crate::protocol::{Code, Go, Refusal};

/// A search reports root moves and bounds once it has run this long.
const LONG_SEARCH: Duration = Duration::from_secs(3);
const QUICK_DEPTH: u32 = 4;
const QUICK_NODES: u64 = 5000;
const QUICK_TABLE_BYTES: usize = 1 << 16;
/// Stands for a mate that the quick search saw, and the mate solver did not prove.
const DECISIVE_CENTIPAWNS: i32 = 10_000;

impl From<SearchError> for Refusal {
    fn from(error: SearchError) -> Self {
        Code::IllegalMove.because(error.to_string())
    }
}

impl Session<'_> {
    /// Searches `root_moves`, of which there is one at least. The caller holds and sends the result.
    pub(super) fn search(&mut self, game: &Game, root_moves: &[Move], go: &Go) -> Result<BestMove, Refusal> {
        let mut options = Options::new()
            .with_root_moves(root_moves.iter().copied())
            .with_clock(self.clock(go, game.position().side()))
            .with_analysis(go.infinite || self.options.get(Setting::AnalyseMode) == 1)
            .with_multi_pv(self.options.get(Setting::MultiPv) as usize)
            .with_elo(self.options.elo(), self.skill_seed(game));
        if let Some(depth) = go.depth {
            options = options.with_depth(depth);
        }
        if let Some(syzygy) = self.syzygy() {
            options = options.with_syzygy(&syzygy);
        }
        // A terminal has a progress line that is redrawn in place.
        if self.out.style.timing && !self.out.style.redraw {
            options = options.with_details_after(LONG_SEARCH);
        }
        let mut searcher = self.tables.take_play()?;
        // `movetime` is left to the clock, which knows not to run while pondering.
        let limits = Limits { time: None, ..go.limits };
        let report = self.job_on(self.options.threads(), limits, self.go_signal(go), |session, budget| {
            let mut is_shortest = false;
            searcher.search_with_events(game, &options, budget, |event| {
                session.out.send(&Update { event, budget });
                if let Event::Line(report) = event
                    && report.is_shortest_mate()
                    && !std::mem::replace(&mut is_shortest, true)
                {
                    session.out.send(&ShortestMate(report.score()));
                }
                session.out.flush();
            })
        });
        self.tables.keep_play(searcher);
        self.report_syzygy_errors();
        Ok(BestMove::of(report?.line()))
    }

    /// A fair move at once, for a `go mate` that has no mate to play. Its score is never a mate, as none is proved.
    pub(super) fn quick_search(game: &Game, root_moves: &[Move]) -> Result<Report, Refusal> {
        let options = Options::new().with_root_moves(root_moves.iter().copied()).with_depth(QUICK_DEPTH);
        let budget = Budget::unlimited().with_nodes(QUICK_NODES);
        let report = Searcher::without_solver(QUICK_TABLE_BYTES)?.search(game, &options, &budget)?;
        let score = match report.score {
            Score::Mate(moves) => Score::Centipawns(moves.signum() * DECISIVE_CENTIPAWNS),
            score => score,
        };
        Ok(Report { score, ..report })
    }

    pub(in crate::engine) fn bench(&mut self, depth: Option<u32>) -> Result<(), Refusal> {
        let games = bench::games();
        let depth = depth.unwrap_or(bench::DEPTH);
        // Its table is the same whatever `Hash` is, and takes the room of the others.
        let _reserved = self.tables.memory.reserve_up_to(bench::TABLE_BYTES);
        let mut searcher = Searcher::without_solver(bench::TABLE_BYTES)?;
        searcher.make_resident();
        let result = self.job(Limits::default(), self.stop_signal(), |_, job| {
            // One thread, whatever `Threads` says, so that the count repeats.
            let budget = &job.part(Limits::default());
            bench::run(&games, depth, &mut searcher, budget)?;
            job.spend(budget.nodes());
            Ok(Bench { positions: games.len(), depth, nodes: budget.nodes(), elapsed: budget.elapsed() })
        });
        self.out.send(&result.map_err(|Stopped| Code::Limit.because("bench was stopped before it had a count"))?);
        Ok(())
    }

    /// The seed of a weakened player. Its mistakes differ from game to game, except where the output has to be repeatable.
    fn skill_seed(&self, game: &Game) -> u64 {
        let key = game.position().key();
        if self.out.style.timing { RandomState::new().hash_one(key) } else { key }
    }

    /// The time limits that `go` sets for `side`.
    fn clock(&self, go: &Go, side: Color) -> Clock {
        let control = TimeControl {
            // A client that sends only the other side's clock still expects a move in about that time.
            remaining: go.clocks[side as usize].or(go.clocks[!side as usize]),
            increment: go.increments[side as usize],
            moves_to_go: go.moves_to_go,
            move_time: go.limits.time,
            overhead: Duration::from_millis(self.options.get(Setting::MoveOverhead)),
        };
        Clock::new(control, go.ponder.then(|| self.inbox.ponder_hit.signal(self.line)))
    }
}
