//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;
use std::time::Duration;

use super::clock::Clock;
use super::evaluation::{evaluate, worth};
use super::exchange::loses_material;
use super::picker::is_noisy;
use super::pruning::late_move_reduction;
use super::score::{DRAW, INFINITE, MAX_EVALUATION, Score, Value, is_mate, mate_at, mated_at, plies_to_mate};
use super::search::{Node, Searcher};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move, Position};
use crate::budget::{Budget, Stage, Stopped};

/// The last iteration. Its depth fits a table entry, and its line the longest that is searched.
const MAX_DEPTH: u32 = 250;

/// What to search, and how far. Node limits and the stop signal come with the [`Budget`].
pub struct Request<'a> {
    pub game: &'a Game,
    /// The moves to choose from. If none of them is legal, all legal moves are.
    pub moves: &'a [Move],
    pub depth: Option<u32>,
    pub clock: Clock,
}

/// The best line so far, and what finding it has cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Zero if the game is over, or if the search was stopped before it had a value for any move.
    pub depth: u32,
    pub selective_depth: u32,
    pub score: Score,
    /// Legal moves, the best one first. Empty only if there is no legal move.
    pub line: Vec<Move>,
    pub nodes: u64,
    pub elapsed: Duration,
    /// In thousandths.
    pub table_full: u32,
}

/// Searches until a limit ends it. `listener` hears a report for each iteration, finished or not, and at least one;
/// the last is also returned.
pub fn think(request: Request, table: &mut Table, budget: &Budget, listener: &mut dyn FnMut(&Report)) -> Report {
    with_cpu!(|cpu| think_on(cpu, request, table, budget, listener))
}

pub(super) fn think_on<C: Cpu>(
    cpu: C,
    request: Request,
    table: &mut Table,
    budget: &Budget,
    listener: &mut dyn FnMut(&Report),
) -> Report {
    table.begin_search();
    let searcher = Searcher::new(cpu, request.game, table, budget.meter(), request.clock);
    let mut root = Root::new(searcher, request.game.position(), request.moves);
    let last = request.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
    let mut depth = 1;
    loop {
        budget.reach(Stage::Depth(depth));
        let finished = !root.moves.is_empty() && root.iterate(depth).is_ok();
        let report = root.report();
        listener(&report);
        let settled = root.is_settled();
        if !finished || depth == last || !root.searcher.clock.allows_iteration(settled) {
            return report;
        }
        depth += 1;
    }
}

struct Root<'a, C> {
    searcher: Searcher<'a, C>,
    position: &'a Position,
    /// The best first, then those that were best before it.
    moves: Vec<Move>,
    line: Vec<Move>,
    value: Value,
    /// The iteration that found `line` and `value`.
    depth: u32,
}

impl<'a, C: Cpu> Root<'a, C> {
    /// Orders the moves at a glance, so that there is a sensible answer before any node is searched.
    fn new(mut searcher: Searcher<'a, C>, position: &'a Position, wanted: &[Move]) -> Self {
        let mut moves = position.move_list().to_vec();
        if moves.iter().any(|mv| wanted.contains(mv)) {
            moves.retain(|mv| wanted.contains(mv));
        }
        moves.sort_by_cached_key(|&mv| Reverse(glance(&mut searcher, position, mv)));
        let value = match moves.first() {
            Some(&mv) => glance(&mut searcher, position, mv),
            None if position.checkers(searcher.cpu).any() => mated_at(0),
            None => DRAW,
        };
        Self { searcher, position, line: moves.first().copied().into_iter().collect(), moves, value, depth: 0 }
    }

    /// Searches every move to `depth`. If that is cut short, the best of those searched stands.
    fn iterate(&mut self, depth: u32) -> Result<(), Stopped> {
        let position = self.position;
        let in_check = position.checkers(self.searcher.cpu).any();
        let mut node =
            Node { position, depth: depth as i32, ply: 0, alpha: -INFINITE, beta: INFINITE, after_null_move: false };
        for index in 0..self.moves.len() {
            let mv = self.moves[index];
            let reduction =
                if in_check || is_noisy(position, mv) { 0 } else { late_move_reduction(node, index as u32) };
            let value = self.searcher.search_move(node, mv, index == 0, reduction)?;
            if value > node.alpha {
                node.alpha = value;
                self.searcher.extend_line(0, mv);
                (self.line, self.value, self.depth) = (self.searcher.lines[0].to_vec(), value, depth);
                self.moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Whether more thought is unlikely to change the move: it is the only one, or a mate lies well within the depth.
    fn is_settled(&self) -> bool {
        self.moves.len() == 1 || is_mate(self.value) && 2 * plies_to_mate(self.value) <= self.depth as i32
    }

    fn report(&mut self) -> Report {
        Report {
            depth: self.depth,
            selective_depth: self.searcher.deepest as u32,
            score: Score::of(self.value),
            line: self.line.clone(),
            nodes: self.searcher.meter.settle(),
            elapsed: self.searcher.meter.budget().elapsed(),
            table_full: self.searcher.table.permille_full(),
        }
    }
}

/// The value of a root move without a search: exact if it ends the game.
fn glance<C: Cpu>(searcher: &mut Searcher<C>, position: &Position, mv: Move) -> Value {
    let (cpu, next) = (searcher.cpu, searcher.play(position, mv, 0));
    let threats = next.threats();
    if !next.has_moves(cpu, threats) {
        return if threats.checkers.any() { mate_at(1) } else { DRAW };
    }
    if searcher.path.is_draw(cpu, &next, 1) {
        return DRAW;
    }
    let risk = if loses_material(cpu, position, mv) { worth(mv.kind().arriving()) } else { 0 };
    (-evaluate(cpu, &next) - risk).max(-MAX_EVALUATION)
}
