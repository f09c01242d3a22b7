//! The moves of the root, and one iteration over them.

use super::node::{Candidate, SearchNode};
use super::worker::Worker;
use crate::board::{Cpu, Move, Position};
use crate::budget::Stopped;
use crate::play::ordering::danger::Danger;
use crate::play::ordering::history::corrected;
use crate::play::ordering::see::{is_noisy, see_at_least};
use crate::play::score::{
    DRAW, INFINITE, MAX_EVALUATION, Value, is_decisive, is_mate, mate_at, piece_value, plies_to_mate,
};
use crate::play::tuned::tuned;

/// From this depth on, values are steady enough to guess the next.
const ASPIRATION_DEPTH: u32 = 4;
/// A window that would reach further than this is left open.
const LAST_MARGIN: Value = 800;

/// A move of the root, and its latest result.
#[derive(Clone)]
pub struct RootMove {
    pub mv: Move,
    /// It starts with the move, and runs to the mate if the value is one.
    pub line: Vec<Move>,
    pub value: Value,
    /// The iteration that found `line` and `value`.
    pub depth: u32,
    /// Spent on it in all iterations.
    pub nodes: u64,
}

/// A step of an iteration.
pub enum RootEvent {
    /// The search of the move at this index begins.
    Move(usize),
    /// The best value is at least this, the top of the aspiration window.
    FailHigh(Value),
    /// The best value is at most this, the bottom of the window.
    FailLow(Value),
}

/// Is told of each step.
pub type Observer<'o, R> = &'o mut dyn FnMut(&mut R, RootEvent);

pub struct Root<'a, C> {
    pub worker: Worker<'a, C>,
    pub position: &'a Position,
    /// The best first.
    pub moves: Vec<RootMove>,
}

impl<'a, C: Cpu> Root<'a, C> {
    /// Orders the moves by static value, so that there is a sensible answer before any node is searched.
    pub fn new(mut worker: Worker<'a, C>, position: &'a Position, allowed: Option<&[Move]>) -> Self {
        let mut legal = position.move_list();
        if let Some(allowed) = allowed {
            legal.retain(|mv| allowed.contains(mv));
        }
        let root_move =
            |&mv| RootMove { mv, line: vec![mv], value: static_value(&mut worker, position, mv), depth: 0, nodes: 0 };
        let mut moves: Vec<_> = legal.iter().map(root_move).collect();
        moves.sort_by_key(|root_move| worker.tablebase.order(root_move.mv, root_move.value));
        if position.checkers(worker.cpu).is_empty() {
            let raw = worker.evaluate(position);
            worker.frames[0].evaluation = Some(corrected(position, raw, worker.history.correction(position)));
        }
        worker.frames[0].context.danger = Danger::of(worker.cpu, position);
        Self { worker, position, moves }
    }

    /// Finds the best `multi_pv` moves at `depth`. If that is cut short, the best of those searched stands.
    pub fn iterate(&mut self, depth: u32, multi_pv: usize, observer: Observer<Self>) -> Result<(), Stopped> {
        let multi_pv = multi_pv.min(self.moves.len());
        self.worker.root_depth = depth as usize;
        for rank in 0..multi_pv {
            self.aspiration_search(depth, rank, observer)?;
            self.moves[..=rank].sort_by_key(|root_move| self.worker.tablebase.order(root_move.mv, root_move.value));
        }
        // A move that took many nodes to refute is the likeliest to become the best.
        self.moves[multi_pv..].sort_by_key(|root_move| self.worker.tablebase.order(root_move.mv, root_move.nodes));
        Ok(())
    }

    /// Aspiration: searches in a narrow window around the last value, and widens the side that fails.
    fn aspiration_search(&mut self, depth: u32, rank: usize, observer: Observer<Self>) -> Result<(), Stopped> {
        let window_edge = |value: Value, margin: Value| {
            let open = depth < ASPIRATION_DEPTH || margin.abs() > LAST_MARGIN || is_decisive(value);
            if open || is_decisive(value + margin) { margin.signum() * INFINITE } else { value + margin }
        };
        let guess = self.moves[rank].value;
        let mut margin = tuned().aspiration_margin;
        let mut node =
            SearchNode::root(self.position, depth as i32, window_edge(guess, -margin), window_edge(guess, margin));
        loop {
            let value = self.search_root_moves(node, depth, rank, observer)?;
            margin *= 2;
            if value <= node.alpha {
                observer(self, RootEvent::FailLow(node.alpha));
                node.alpha = window_edge(value, -margin);
                node.depth = depth as i32;
            } else if value >= node.beta {
                observer(self, RootEvent::FailHigh(node.beta));
                // A fail-high is searched again less deeply, unless it is a mate, which needs its whole line.
                let shallower = if is_decisive(value) { depth as i32 } else { (node.depth - 1).max(depth as i32 - 2) };
                node.beta = window_edge(value, margin);
                node.depth = shallower;
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the root moves from `rank` on that the tables rank alike, and brings the best of them there.
    fn search_root_moves(
        &mut self,
        mut node: SearchNode,
        depth: u32,
        rank: usize,
        observer: Observer<Self>,
    ) -> Result<Value, Stopped> {
        self.worker.frames[1].cutoffs = 0;
        self.worker.frames[2].cutoffs = 0;
        let mut best = -INFINITE;
        let tablebase = self.worker.tablebase;
        let table_rank = tablebase.rank(self.moves[rank].mv);
        let rivals = self.moves[rank..].iter().take_while(|rival| tablebase.rank(rival.mv) == table_rank).count();
        for index in 0..rivals {
            observer(self, RootEvent::Move(rank + index));
            let root_move = &mut self.moves[rank + index];
            let before = self.worker.nodes;
            let mv = root_move.mv;
            let quiet = !is_noisy(node.position, root_move.mv);
            let candidate = Candidate { mv, index, quiet, losing: false, history_score: 0, improving: true };
            let value = self.worker.search_move(node, candidate, 0)?;
            root_move.nodes += self.worker.nodes - before;
            best = best.max(value);
            if value <= node.alpha {
                continue;
            } else if value < node.beta {
                self.worker.update_pv(0, mv);
                root_move.line = self.worker.lines[0].to_vec();
                root_move.value = value;
                root_move.depth = depth;
            } else if index > 0 {
                // A fail-high has no line, so it must not be reported as a mate. Beta is never a mate.
                root_move.line = vec![mv];
                root_move.value = node.beta;
                root_move.depth = depth;
            }
            self.moves[rank..=rank + index].rotate_right(1);
            if value >= node.beta {
                break;
            }
            node.alpha = value;
        }
        Ok(best)
    }

    /// Whether a deeper search is unlikely to change the move: it is forced, or a mate lies well within the depth.
    pub fn is_decided(&self) -> bool {
        match &self.moves[..] {
            [best, _, ..] => is_mate(best.value) && 2 * plies_to_mate(best.value) <= best.depth as i32,
            _ => true,
        }
    }
}

/// The value of a root move without a search: exact if it ends the game.
fn static_value<C: Cpu>(worker: &mut Worker<C>, position: &Position, mv: Move) -> Value {
    let cpu = worker.cpu;
    let next = worker.play(position, mv, 0);
    let threats = next.threats();
    if !next.has_moves(cpu, threats) {
        return if threats.checkers.any() { mate_at(1) } else { DRAW };
    }
    if worker.path.is_draw(cpu, &next, 1) {
        return DRAW;
    }
    let risk = if see_at_least(cpu, position, mv, 0) { 0 } else { piece_value(mv.kind().arriving()) };
    (-worker.evaluate(&next) - risk).max(-MAX_EVALUATION)
}
