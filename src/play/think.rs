//! Iterative deepening, on one thread or several.
//!
//! Threads work as Lazy SMP: helpers search the same position, and all they contribute is what they leave in the table.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::clock::{Clock, Trend};
use super::history::History;
use super::root::Root;
use super::score::{DRAW, Score, mated_at};
use super::searcher::Searcher;
use super::skill::Skill;
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move};
use crate::budget::{Budget, Stage, run_on_threads};

/// The last iteration. Its depth fits a table entry, and its line the longest that is searched.
const MAX_DEPTH: u32 = 250;

/// What to search, and how far. Node limits and the stop signal come with the [`Budget`].
pub struct Request<'a> {
    pub game: &'a Game,
    /// The moves to choose from. If none of them is legal, all legal moves are.
    pub moves: &'a [Move],
    pub depth: Option<u32>,
    pub clock: Clock,
    /// How many of the best moves to report on.
    pub lines: usize,
    pub threads: usize,
    /// Unset for full strength.
    pub skill: Option<Skill>,
}

impl<'a> Request<'a> {
    /// The best of all moves, on one thread, at full strength and with no limit.
    pub fn new(game: &'a Game) -> Self {
        Self { game, moves: &[], depth: None, clock: Clock::default(), lines: 1, threads: 1, skill: None }
    }
}

/// One of the best lines so far, and what the search has cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Zero if the game is over, or if the search was stopped before it had a value for the move.
    pub depth: u32,
    pub selective_depth: u32,
    /// 1 for the line that would be played.
    pub rank: u32,
    pub score: Score,
    /// Legal moves. Empty only if there is no legal move.
    pub line: Vec<Move>,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_full: u32,
}

type Listener<'a> = &'a mut (dyn FnMut(&Report) + Send);

/// Searches until a limit ends it. `listener` hears a report on each line for each iteration, finished or not, and
/// at least one; the last of rank 1 is also returned.
pub fn think(request: Request, table: &mut Table, budget: &Budget, listener: Listener) -> Report {
    with_cpu!(|cpu| think_on(cpu, request, table, budget, listener))
}

pub(super) fn think_on<C: Cpu + Sync>(
    cpu: C,
    request: Request,
    table: &mut Table,
    budget: &Budget,
    listener: Listener,
) -> Report {
    table.begin_search(request.threads.max(1));
    let (table, listener) = (&*table, Mutex::new(listener));
    let reports = run_on_threads(request.threads, |thread| {
        let history: &mut History = &mut table.history(thread);
        let searcher = Searcher::new(cpu, request.game, table, history, budget.meter(), request.clock.clone());
        let mut root = Root::new(searcher, request.game.position(), request.moves);
        if thread > 0 {
            root.help(thread);
            return root.report(0);
        }
        let report = root.lead(&request, *listener.lock().unwrap_or_else(PoisonError::into_inner));
        if request.threads > 1 {
            budget.end();
        }
        report
    });
    reports[0].clone()
}

impl<C: Cpu> Root<'_, C> {
    /// The thread that reports, and decides when to stop.
    fn lead(&mut self, request: &Request, listener: Listener) -> Report {
        let last = request.depth.unwrap_or(MAX_DEPTH).clamp(1, request.skill.map_or(MAX_DEPTH, Skill::depth));
        let lines = request.lines.max(request.skill.map_or(1, Skill::lines));
        let mut trend = Trend::default();
        for depth in 1..=last {
            self.searcher.meter.budget().reach(Stage::Depth(depth));
            let finished = !self.choices.is_empty() && self.iterate(depth, lines).is_ok();
            if !finished || depth == last || !self.has_time(&mut trend) {
                break;
            }
            self.announce(request.lines, listener);
        }
        if let Some(skill) = request.skill
            && let Some(rank) = skill.pick(&self.choices[..lines.min(self.choices.len())])
        {
            self.choices[..=rank].rotate_right(1);
        }
        self.announce(request.lines, listener)
    }

    /// Every other helper skips every other depth, so that the threads do not all search the same tree in step.
    fn help(&mut self, thread: usize) {
        for depth in (1..=MAX_DEPTH).step_by(1 + thread % 2) {
            if self.iterate(depth, 1).is_err() {
                break;
            }
        }
    }

    fn has_time(&mut self, trend: &mut Trend) -> bool {
        let best = &self.choices[0];
        let percent = trend.follow(best.mv, best.value, best.nodes * 100 / self.searcher.nodes.max(1));
        let percent = if self.is_settled() { 0 } else { percent };
        self.searcher.clock.allows_iteration(percent)
    }

    /// Reports on the best `lines` moves, and returns the first report.
    fn announce(&mut self, lines: usize, listener: Listener) -> Report {
        let best = self.report(0);
        listener(&best);
        for rank in 1..lines.min(self.choices.len()) {
            listener(&self.report(rank));
        }
        best
    }

    fn report(&mut self, rank: usize) -> Report {
        let (depth, value, line) = match self.choices.get(rank) {
            Some(choice) => (choice.depth, choice.value, choice.line.clone()),
            None if self.position.checkers(self.searcher.cpu).any() => (0, mated_at(0), Vec::new()),
            None => (0, DRAW, Vec::new()),
        };
        Report {
            depth,
            selective_depth: self.searcher.deepest as u32,
            rank: rank as u32 + 1,
            score: Score::of(value),
            line,
            nodes: self.searcher.meter.flush(),
            elapsed: self.searcher.meter.budget().elapsed(),
            table_full: self.searcher.table.permille_full(),
        }
    }
}
