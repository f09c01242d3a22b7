//! `go` as a search for the best move, and `bench`.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::options::Setting;
use super::session::Session;
use crate::board::{Color, Game, Move};
use crate::budget::{Budget, Limits, Stopped};
use crate::play::{self, Clock, Report, Request, Score, Skill, TimeControl, bench};
use crate::protocol::reply::board::BestMove;
use crate::protocol::reply::search::Bench;
use crate::protocol::{Code, Go, Refusal};

const QUICK_DEPTH: u32 = 4;
const QUICK_NODES: u64 = 5000;
const QUICK_TABLE_BYTES: usize = 1 << 16;
/// Stands for a mate that the quick search saw, and the prover did not confirm.
const DECISIVE_CENTIPAWNS: i32 = 10_000;

impl Session<'_> {
    /// Searches `root_moves`, of which there is one at least. The caller holds and sends the result.
    pub(super) fn search(&mut self, game: &Game, root_moves: &[Move], go: &Go) -> Result<BestMove, Refusal> {
        let request = Request {
            game,
            moves: root_moves,
            depth: go.depth,
            clock: self.clock(go, game.position().side()),
            lines: self.options.get(Setting::MultiPv) as usize,
            threads: self.options.threads(),
            skill: self.skill(game),
        };
        let mut table = self.tables.take_play(self.options.hash_bytes())?;
        // `movetime` is left to the clock, which knows not to run while pondering.
        let report = self.job(Limits { time: None, ..go.limits }, self.go_signal(go), |session, budget| {
            play::think(request, &mut table, budget, &mut |report| session.out.send_now(report))
        });
        self.tables.keep_play(table);
        Ok(BestMove::of(&report.line))
    }

    /// A fair move at once, for a `go mate` that has no mate to play. Its score is never a mate, as none is proved.
    pub(super) fn quick_search(game: &Game, root_moves: &[Move]) -> Result<Report, Refusal> {
        let request = Request { moves: root_moves, depth: Some(QUICK_DEPTH), ..Request::new(game) };
        let budget = Budget::unlimited().with_nodes(QUICK_NODES);
        let report = play::think(request, &mut play::Table::new(QUICK_TABLE_BYTES)?, &budget, &mut |_| {});
        let score = match report.score {
            Score::Mate(moves) => Score::Centipawns(moves.signum() * DECISIVE_CENTIPAWNS),
            score => score,
        };
        Ok(Report { score, ..report })
    }

    pub(super) fn bench(&mut self, depth: Option<u32>) -> Result<(), Refusal> {
        let (games, depth) = (bench::games(), depth.unwrap_or(bench::DEPTH));
        let mut table = play::Table::new(bench::TABLE_BYTES)?;
        table.make_resident();
        let result = self.job(Limits::default(), self.stop_signal(), |_, budget| {
            bench::run(&games, depth, &mut table, budget)?;
            Ok(Bench { positions: games.len(), depth, nodes: budget.nodes(), elapsed: budget.elapsed() })
        });
        self.out.send(&result.map_err(|Stopped| Code::Limit.because("bench was stopped before it had a count"))?);
        Ok(())
    }

    /// The handicap. Its mistakes differ from game to game, except where the output has to be repeatable.
    fn skill(&self, game: &Game) -> Option<Skill> {
        let key = game.position().key();
        let seed = if self.out.style.timing { RandomState::new().hash_one(key) } else { key };
        Skill::new(self.options.get(Setting::SkillLevel) as u32, seed)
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
