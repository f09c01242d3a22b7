//! The principal variation search, fail-soft.
//!
//! A value strictly inside its window is exact, and comes with the whole line that leads to it, since no node with
//! an open window is cut short by the table. That is why a mate score always has a line that runs to the mate.

use arrayvec::ArrayVec;

use super::clock::Clock;
use super::draws::{FIFTY_MOVES, Path};
use super::evaluation::evaluate;
use super::history::History;
use super::picker::{Picker, is_noisy};
use super::pruning::late_move_reduction;
use super::score::{DRAW, INFINITE, MAX_PLY, Value, is_mate, mate_at, mated_at, plies_to_mate};
use super::table::{Bound, Entry, Table};
use crate::board::movegen::Threats;
use crate::board::{Bitboard, Cpu, Game, Move, Position};
use crate::budget::{Meter, Stopped};

/// Nodes between two looks at the clock. So many are searched even with no time at all.
const CLOCK_BATCH: u32 = 1024;

pub type Line = ArrayVec<Move, MAX_PLY>;

/// A position to search, how deep, and the window of values that matter.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    pub after_null_move: bool,
}

impl Node<'_> {
    /// The node one ply on. `alpha` and `beta` are as this node sees them.
    #[inline(always)]
    pub fn child(self, position: &Position, depth: i32, alpha: Value, beta: Value) -> Node<'_> {
        Node { position, depth, ply: self.ply + 1, alpha: -beta, beta: -alpha, after_null_move: false }
    }

    /// Whether the window is open, so that the node may lie on the best line.
    #[inline(always)]
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The bound that settles the node if no mate from here can be quick or slow enough to matter.
    #[inline(always)]
    fn mate_distance_cutoff(self) -> Option<Value> {
        let (worst, best) = (mated_at(self.ply), mate_at(self.ply + 1));
        (worst >= self.beta).then_some(worst).or((best <= self.alpha).then_some(best))
    }

    /// The bound that settles the node if an earlier search has found one.
    #[inline(always)]
    fn table_cutoff(self, entry: Entry) -> Option<Value> {
        let decisive = match entry.bound {
            Bound::Lower => entry.value >= self.beta,
            Bound::Upper => entry.value <= self.alpha,
            Bound::Exact => true,
        };
        // The key leaves out the fifty-move clock, so an entry holds only if that cannot run out first.
        let span = if is_mate(entry.value) { plies_to_mate(entry.value) - self.ply as i32 } else { self.depth };
        let in_time = i32::from(self.position.halfmoves()) + span <= FIFTY_MOVES.into();
        (!self.is_principal() && entry.depth >= self.depth && decisive && in_time).then_some(entry.value)
    }
}

/// The state of one searching thread. Only the table and the budget are shared.
pub struct Searcher<'a, C> {
    pub cpu: C,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub clock: Clock,
    pub path: Path,
    pub history: History,
    /// The best line from each ply.
    pub lines: Vec<Line>,
    /// The greatest ply visited.
    pub deepest: usize,
    ticks: u32,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    pub fn new(cpu: C, game: &Game, table: &'a Table, meter: Meter<'a>, clock: Clock) -> Self {
        let (path, history, lines) = (Path::new(game), History::new(), vec![Line::new(); MAX_PLY + 1]);
        Self { cpu, table, meter, clock, path, history, lines, deepest: 0, ticks: 0 }
    }

    /// The value of a node below the root, which has been entered on the path.
    pub fn search(&mut self, node: Node) -> Result<Value, Stopped> {
        if node.depth <= 0 {
            return self.quiesce(Node { depth: 0, ..node }, Bitboard::EMPTY);
        }
        self.cpu.run(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node: Node) -> Result<Value, Stopped> {
        if let Some(value) = self.visit(node)? {
            return Ok(value);
        }
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.table_cutoff(entry)) {
            return Ok(value);
        }

        let threats = node.position.threats();
        let evaluation = match entry {
            Some(entry) => entry.evaluation,
            None => evaluate(self.cpu, node.position),
        };
        if threats.checkers.is_empty()
            && let Some(value) = self.null_move_cutoff(node, evaluation)?
        {
            return Ok(value);
        }

        let table_move = entry.map_or(Move::NONE, |entry| entry.best);
        let (value, best) = self.search_moves(node, threats, table_move)?;
        let bound = Bound::of(value, node.alpha, node.beta);
        self.table.store(key, node.ply, Entry { best, value, evaluation, depth: node.depth, bound });
        Ok(value)
    }

    /// The best value among the node's moves, and the move that has it: `table_move` still, if none beats alpha.
    #[inline(always)]
    fn search_moves(&mut self, node: Node, threats: Threats, table_move: Move) -> Result<(Value, Move), Stopped> {
        let Node { position, depth, ply, mut alpha, beta, .. } = node;
        let in_check = threats.checkers.any();
        let mut picker = Picker::all(threats, table_move, self.history.killers(ply));
        let (mut best, mut best_move, mut tried) = (-INFINITE, table_move, 0);
        let mut failed = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(self.cpu, position, &self.history) {
            let quiet = !is_noisy(position, mv);
            let reduction = if quiet && !in_check { late_move_reduction(node, tried) } else { 0 };
            let value = self.search_move(Node { alpha, ..node }, mv, tried == 0, reduction)?;
            tried += 1;
            best = best.max(value);
            if value >= beta {
                if quiet {
                    self.history.reward(position.side(), mv, &failed, depth, ply);
                }
                return Ok((value, mv));
            }
            if value > alpha {
                (alpha, best_move) = (value, mv);
                self.extend_line(ply, mv);
            } else if quiet && !failed.is_full() {
                failed.push(mv);
            }
        }
        if tried == 0 {
            best = if in_check { mated_at(ply) } else { DRAW };
        }
        Ok((best, best_move))
    }

    /// The value of `mv`. Any but the `first` move must beat alpha in cheaper searches to earn the full window.
    /// A check is searched a ply deeper, and never reduced.
    #[inline(always)]
    pub fn search_move(&mut self, node: Node, mv: Move, first: bool, reduction: i32) -> Result<Value, Stopped> {
        let Node { alpha, beta, .. } = node;
        let next = self.play(node.position, mv, node.ply);
        self.table.prefetch(self.path.table_key(node.ply + 1));
        let (depth, reduction) =
            if next.checkers(self.cpu).any() { (node.depth, 0) } else { (node.depth - 1, reduction) };
        if !first {
            let mut value = -self.search(node.child(&next, depth - reduction, alpha, alpha + 1))?;
            if value > alpha && reduction > 0 {
                value = -self.search(node.child(&next, depth, alpha, alpha + 1))?;
            }
            if value <= alpha || value >= beta {
                return Ok(value);
            }
        }
        Ok(-self.search(node.child(&next, depth, alpha, beta))?)
    }

    /// Plays `mv` from the position at `ply`, and enters the result on the path.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, ply: usize) -> Position {
        let next = position.play(self.cpu, mv);
        self.path.enter(&next, ply + 1, false);
        next
    }

    /// Counts a node, and gives its value if that needs no look at its moves.
    #[inline(always)]
    pub fn visit(&mut self, node: Node) -> Result<Option<Value>, Stopped> {
        self.meter.tick()?;
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(CLOCK_BATCH) && self.clock.expired() {
            return Err(Stopped);
        }
        self.deepest = self.deepest.max(node.ply);
        self.lines[node.ply].clear();
        Ok(if self.path.is_draw(self.cpu, node.position, node.ply) {
            Some(DRAW)
        } else if node.ply == MAX_PLY {
            Some(evaluate(self.cpu, node.position))
        } else {
            node.mate_distance_cutoff()
        })
    }

    /// Makes `mv`, followed by the line just searched, the best line from `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}
