//! Iterative deepening, on one thread or several.
//!
//! Threads work as Lazy SMP: helpers search the same position, and contribute only what they leave in the table.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::root::Root;
use super::worker::{Shared, Worker};
use crate::board::{Cpu, Game};
use crate::budget::{Budget, Stage, run_on_threads};
use crate::play::clock::Stability;
use crate::play::options::Options;
use crate::play::ordering::history::History;
use crate::play::report::Report;
use crate::play::score::{DRAW, Score, mated_at};
use crate::play::skill::Skill;
use crate::play::table::Table;

/// The last iteration. Its depth fits a table entry, and its line the longest that is searched.
const MAX_DEPTH: u32 = 250;

pub type Listener<'a> = &'a mut (dyn FnMut(&Report) + Send);

/// Searches until a limit ends it, on one thread for each of `histories`, and returns the last report of rank 1.
pub fn run<C: Cpu + Sync>(
    cpu: C,
    game: &Game,
    options: &Options,
    table: &Table,
    histories: &[Mutex<History>],
    budget: &Budget,
    listener: Listener,
) -> Report {
    let shared = Shared { game, table, budget, finished: AtomicBool::new(false) };
    let listener = Mutex::new(listener);
    let mut reports = run_on_threads(histories.len(), |thread| {
        let mut history = histories[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let worker = Worker::new(cpu, &shared, &mut history, options.clock.clone());
        let mut root = Root::new(worker, game.position(), options.root_moves.as_deref());
        if thread > 0 {
            root.run_helper(thread);
            return root.report(0);
        }
        let _finish = SetOnDrop(&shared.finished);
        root.run_main(options, *listener.lock().unwrap_or_else(PoisonError::into_inner))
    });
    reports.swap_remove(0)
}

/// Ends the helpers when the main thread ends, even by a panic in the listener.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<C: Cpu> Root<'_, C> {
    /// The main thread reports, and decides when to stop.
    fn run_main(&mut self, options: &Options, listener: Listener) -> Report {
        let max_depth = options.skill.map_or(MAX_DEPTH, Skill::depth);
        let last_depth = options.depth.unwrap_or(MAX_DEPTH).clamp(1, max_depth);
        let multi_pv = options.multi_pv.max(options.skill.map_or(1, Skill::multi_pv));
        let mut stability = Stability::default();
        for depth in 1..=last_depth {
            self.worker.meter.budget().reach(Stage::Depth(depth));
            let completed = !self.moves.is_empty() && self.iterate(depth, multi_pv).is_ok();
            if !completed || depth == last_depth || !self.has_time(&mut stability) {
                break;
            }
            self.send_reports(options.multi_pv, listener);
        }
        if let Some(skill) = options.skill {
            let values: Vec<_> = self.moves.iter().take(multi_pv).map(|root_move| root_move.value).collect();
            if let Some(rank) = skill.pick(&values) {
                self.moves[..=rank].rotate_right(1);
            }
        }
        self.send_reports(options.multi_pv, listener)
    }

    /// Every other helper skips every other depth, so that the threads do not all search the same tree in step.
    fn run_helper(&mut self, thread: usize) {
        for depth in (1..=MAX_DEPTH).step_by(1 + thread % 2) {
            if self.iterate(depth, 1).is_err() {
                break;
            }
        }
    }

    fn has_time(&mut self, stability: &mut Stability) -> bool {
        let best = &self.moves[0];
        let percent = stability.update(best.mv, best.value, best.nodes * 100 / self.worker.nodes.max(1));
        let percent = if self.is_decided() { 0 } else { percent };
        self.worker.clock.allows_iteration(percent)
    }

    /// Reports on the best `multi_pv` moves, and returns the first report.
    fn send_reports(&mut self, multi_pv: usize, listener: Listener) -> Report {
        let best = self.report(0);
        listener(&best);
        for rank in 1..multi_pv.min(self.moves.len()) {
            listener(&self.report(rank));
        }
        best
    }

    fn report(&mut self, rank: usize) -> Report {
        let (depth, value, line) = match self.moves.get(rank) {
            Some(root_move) => (root_move.depth, root_move.value, root_move.line.clone()),
            None if self.position.checkers(self.worker.cpu).any() => (0, mated_at(0), Vec::new()),
            None => (0, DRAW, Vec::new()),
        };
        Report {
            depth,
            selective_depth: self.worker.selective_depth as u32,
            rank: rank as u32 + 1,
            score: Score::of(value),
            line,
            nodes: self.worker.meter.flush(),
            elapsed: self.worker.meter.budget().elapsed(),
            hashfull: self.worker.table.hashfull(),
        }
    }
}
