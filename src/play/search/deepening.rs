//! Iterative deepening, on one thread or several.
//!
//! Threads work as Lazy SMP: helpers search the same position, and contribute only what they leave in the table.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::mates::{self, MateShare};
use super::root::{Root, RootEvent, RootMove};
use super::worker::{Shared, Worker};
use crate::board::{Cpu, Role};
use crate::budget::{Stage, Stopped, run_on_threads};
use crate::checkmate::Solver;
use crate::play::clock::Stability;
use crate::play::evaluation::endgame;
use crate::play::options::Options;
use crate::play::ordering::history::History;
use crate::play::report::{Event, Report};
use crate::play::score::{DRAW, Score, Value, mated_at, piece_value};
use crate::play::wdl::material;

/// The last iteration. Its depth fits a table entry, and its line the longest that is searched.
const MAX_DEPTH: u32 = 250;

pub type Listener<'a> = &'a mut (dyn FnMut(Event) + Send);

/// Searches until a limit ends it, on one thread for each of `histories`, and returns the last report of rank 1.
pub fn run<C: Cpu + Sync>(
    cpu: C,
    shared: &Shared,
    options: &Options,
    histories: &[Mutex<History>],
    solver: Option<&mut Solver>,
    listener: Listener,
) -> Report {
    let main = Mutex::new((solver, listener));
    let mut reports = run_on_threads(histories.len(), |thread| {
        let mut history = histories[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let worker = Worker::new(cpu, shared, &mut history, options.clock.clone());
        let mut root = Root::new(worker, shared.game.position(), options.root_moves.as_deref());
        if thread > 0 {
            root.run_helper(thread);
            return root.report(0, None);
        }
        let _finish = SetOnDrop(&shared.finished);
        let (solver, listener) = &mut *main.lock().unwrap_or_else(PoisonError::into_inner);
        let solver = solver.as_deref_mut().filter(|_| !root.moves.is_empty());
        let mates = solver.map(|solver| MateShare::new(solver, shared.game, options, &root.moves));
        root.run_main(options, mates, *listener)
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
    fn run_main(&mut self, options: &Options, mut mates: Option<MateShare>, listener: Listener) -> Report {
        let last_depth = options.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let multi_pv = options.multi_pv;
        let mut stability = Stability::default();
        for depth in 1..=last_depth {
            self.worker.meter.budget().reach(Stage::Depth(depth));
            // A bound would contradict a proved mate or a table, and among several lines it has no rank.
            let shows_bounds =
                multi_pv == 1 && mates.as_ref().and_then(MateShare::proof).is_none() && !self.is_in_tablebase();
            let mut observer = |root: &mut Self, step| {
                if options.details_after.is_some_and(|delay| root.worker.meter.budget().elapsed() >= delay) {
                    root.send_step(step, depth, shows_bounds, listener);
                }
            };
            if self.moves.is_empty() || self.iterate(depth, multi_pv, &mut observer).is_err() {
                break;
            }
            if self.worker.skill.is_some_and(|skill| skill.is_tired(self.worker.nodes / multi_pv as u64)) {
                break;
            }
            let time_percent = self.time_percent(&mut stability);
            if depth < last_depth && self.worker.clock.allows_iteration(time_percent) {
                self.send_reports(multi_pv, mates.as_ref(), listener);
            }
            let goes_on = mates.as_mut().is_none_or(|mates| self.solve(options, mates, depth == MAX_DEPTH, listener));
            if !goes_on || !self.worker.clock.allows_iteration(time_percent) {
                break;
            }
            self.worker.table.grow_if_crowded();
        }
        self.send_reports(multi_pv, mates.as_ref(), listener)
    }

    /// Gives the mate solver its turns, reports what it proves, and returns whether the search should go on.
    fn solve(&mut self, options: &Options, mates: &mut MateShare, is_last: bool, listener: Listener) -> bool {
        if is_last && !options.clock.is_for_game() && options.depth.is_none() {
            mates.take_the_rest();
        }
        loop {
            let news = mates.catch_up(self);
            let is_exact = mates.proof().is_some_and(|proof| proof.is_shortest);
            match news {
                Err(Stopped) => return false,
                Ok(_) if is_exact && options.multi_pv == 1 && options.depth.is_none() => return false,
                Ok(false) => return true,
                Ok(true) => drop(self.send_reports(options.multi_pv, Some(mates), listener)),
            }
        }
    }

    /// Every other helper skips every other depth, so that the threads do not all search the same tree in step.
    fn run_helper(&mut self, thread: usize) {
        for depth in (1..=MAX_DEPTH).step_by(1 + thread % 2) {
            if self.iterate(depth, 1, &mut |_, _| ()).is_err() {
                break;
            }
        }
    }

    /// What percentage of the usual time the position deserves.
    fn time_percent(&self, stability: &mut Stability) -> u32 {
        let best = &self.moves[0];
        let percent = stability.update(best.mv, best.value, best.nodes * 100 / self.worker.nodes.max(1));
        if self.is_decided() { 0 } else { percent }
    }

    /// Reports on the best `multi_pv` moves, and returns the first report.
    fn send_reports(&mut self, multi_pv: usize, mates: Option<&MateShare>, listener: Listener) -> Report {
        let proof = mates.and_then(MateShare::proof);
        let reported =
            |root: &RootMove| RootMove { value: self.worker.tablebase.reported(root.mv, root.value), ..root.clone() };
        let searched: Vec<_> = self.moves.iter().take(multi_pv).map(reported).collect();
        let moves = mates::ranked(&searched, multi_pv, proof);
        let is_shortest_mate = proof.is_some_and(|proof| proof.is_shortest);
        let best = Report { is_shortest_mate, ..self.report(0, moves.first()) };
        listener(Event::Line(&best));
        for (rank, root_move) in moves.iter().enumerate().skip(1) {
            listener(Event::Line(&self.report(rank, Some(root_move))));
        }
        best
    }

    fn send_step(&mut self, step: RootEvent, depth: u32, shows_bounds: bool, listener: Listener) {
        match step {
            RootEvent::Move(index) => listener(Event::RootMove { depth, mv: self.moves[index].mv, number: index + 1 }),
            _ if !shows_bounds => {}
            RootEvent::FailHigh(value) => listener(Event::LowerBound(&self.bound_report(depth, value))),
            RootEvent::FailLow(value) => listener(Event::UpperBound(&self.bound_report(depth, value))),
        }
    }

    /// The best move's last line, with an edge of the aspiration window as its value. No such edge is decisive.
    fn bound_report(&mut self, depth: u32, value: Value) -> Report {
        let best = RootMove { depth, value, ..self.moves[0].clone() };
        self.report(0, Some(&best))
    }

    fn is_in_tablebase(&self) -> bool {
        self.moves.first().is_some_and(|best| self.worker.tablebase.rank(best.mv).is_some())
    }

    fn report(&mut self, rank: usize, root_move: Option<&RootMove>) -> Report {
        let (depth, value, line) = match root_move {
            Some(root_move) => (root_move.depth, root_move.value, root_move.line.clone()),
            None if self.position.checkers(self.worker.cpu).any() => (0, mated_at(0), Vec::new()),
            None => (0, DRAW, Vec::new()),
        };
        let is_drawn = self.position.insufficient_material()
            || value == DRAW && self.is_in_tablebase()
            || value.abs() < piece_value(Role::Pawn) / 2 && endgame::is_drawn(self.position);
        Report {
            depth,
            selective_depth: self.worker.selective_depth as u32,
            rank: rank as u32 + 1,
            score: Score::of(value),
            line,
            nodes: self.worker.meter.flush(),
            elapsed: self.worker.meter.budget().elapsed(),
            hashfull: self.worker.table.hashfull(),
            tbhits: self.worker.tablebase.hits(),
            material: (!is_drawn).then(|| material(self.position)),
            is_shortest_mate: false,
        }
    }
}
