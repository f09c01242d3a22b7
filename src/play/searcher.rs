//! The state of one searching thread, and the bookkeeping that every node shares.

use arrayvec::ArrayVec;

use super::clock::Clock;
use super::draws::Path;
use super::evaluation::evaluate;
use super::history::{Context, History, Landing};
use super::node::Node;
use super::score::{DRAW, MAX_PLY, Value};
use super::table::{Entry, Table};
use crate::board::{Cpu, Game, Move, Position};
use crate::budget::{Meter, Stopped};

/// Nodes between two looks at the clock. So many are searched even with no time at all.
const CLOCK_BATCH: u64 = 1024;

pub type Line = ArrayVec<Move, MAX_PLY>;

/// What is known about one ply of the line being searched.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The static evaluation. There is none in check.
    pub evaluation: Option<Value>,
    /// The move that led here, and the one before it.
    pub context: Context,
    /// The last two quiet moves that refuted a line at this ply, the later one first.
    pub killers: [Move; 2],
}

/// Only the table and the budget are shared with other threads.
pub struct Searcher<'a, C> {
    pub cpu: C,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub meter: Meter<'a>,
    pub clock: Clock,
    pub path: Path,
    pub frames: [Frame; MAX_PLY + 1],
    /// The best line from each ply.
    pub lines: Vec<Line>,
    /// The depth of the iteration.
    pub horizon: usize,
    /// The greatest ply visited.
    pub deepest: usize,
    /// The nodes that this thread has visited.
    pub nodes: u64,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    pub fn new(
        cpu: C,
        game: &Game,
        table: &'a Table,
        history: &'a mut History,
        meter: Meter<'a>,
        clock: Clock,
    ) -> Self {
        let frames = [Frame { evaluation: None, context: [Landing::NONE; 2], killers: [Move::NONE; 2] }; MAX_PLY + 1];
        let (path, lines) = (Path::new(game), (0..=MAX_PLY).map(|_| Line::new()).collect());
        Self { cpu, table, history, meter, clock, path, frames, lines, horizon: 0, deepest: 0, nodes: 0 }
    }

    /// Plays `mv` from the position at `ply`, and enters the result on the path.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, ply: usize) -> Position {
        let next = position.play(self.cpu, mv);
        self.path.enter(&next, ply + 1, false);
        self.table.prefetch(self.path.table_key(ply + 1));
        self.frames[ply + 1].context = [Landing::of(position.side(), mv), self.frames[ply].context[0]];
        next
    }

    /// Plays a null move, likewise.
    #[inline(always)]
    pub fn pass(&mut self, position: &Position, ply: usize) -> Position {
        let next = position.pass();
        self.path.enter(&next, ply + 1, true);
        self.table.prefetch(self.path.table_key(ply + 1));
        self.frames[ply + 1].context = [Landing::NONE, self.frames[ply].context[0]];
        next
    }

    /// Counts a node, and gives its value if that needs no look at its moves.
    #[inline(always)]
    pub fn visit(&mut self, node: Node) -> Result<Option<Value>, Stopped> {
        self.meter.tick()?;
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_BATCH) && self.clock.expired() {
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

    /// The evaluation as the table keeps it, before any correction. In check it is a filler that nothing reads.
    #[inline(always)]
    pub fn raw_evaluation(&self, node: Node, entry: Option<Entry>) -> Value {
        match entry {
            _ if node.in_check() => DRAW,
            Some(entry) => entry.evaluation,
            None => evaluate(self.cpu, node.position),
        }
    }

    /// Whether the side to move stands better than on its last turn out of check.
    #[inline(always)]
    pub fn is_improving(&self, ply: usize) -> bool {
        let earlier = |back| self.frames[ply.checked_sub(back)?].evaluation;
        self.frames[ply].evaluation.is_some_and(|now| earlier(2).or_else(|| earlier(4)).is_none_or(|then| now > then))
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
