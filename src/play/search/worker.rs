//! The state of one searching thread, and the bookkeeping that every node shares.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::draws::Path;
use super::node::{Frame, SearchNode};
use super::tablebase::Tablebase;
use crate::board::{Cpu, Game, Move, Position};
use crate::budget::{Budget, Meter, Stopped};
use crate::play::clock::Clock;
use crate::play::evaluation::{Network, evaluate};
use crate::play::options::Options;
use crate::play::ordering::history::{History, PieceTo};
use crate::play::ordering::see::is_noisy;
use crate::play::score::{DRAW, MAX_EVALUATION, MAX_PLY, Value};
use crate::play::skill::Skill;
use crate::play::table::{Entry, Table};

/// Nodes between two checks of the clock. This many are searched even with no time left.
const CLOCK_BATCH: u64 = 1024;

pub type Line = ArrayVec<Move, MAX_PLY>;

/// What all the threads of one search share.
pub struct Shared<'a> {
    pub game: &'a Game,
    pub table: &'a Table,
    pub budget: &'a Budget<'a>,
    pub tablebase: Tablebase,
    pub skill: Option<Skill>,
    /// Set once the main thread has its answer.
    pub finished: AtomicBool,
    pub cores: RwLock<()>,
}

impl<'a> Shared<'a> {
    pub fn new(game: &'a Game, table: &'a Table, budget: &'a Budget<'a>, options: &Options) -> Self {
        Self {
            game,
            table,
            budget,
            tablebase: Tablebase::new(game, options),
            skill: options.skill.map(|skill| skill.in_position(game.position())),
            finished: AtomicBool::new(false),
            cores: RwLock::new(()),
        }
    }
}

/// One thread of a search.
pub struct Worker<'a, C> {
    pub cpu: C,
    pub table: &'a Table,
    pub tablebase: &'a Tablebase,
    pub history: &'a mut History,
    pub skill: Option<Skill>,
    network: Network,
    pub meter: Meter<'a>,
    pub clock: Clock,
    finished: &'a AtomicBool,
    /// The main thread locks it while the mate solver has the cores, and the helpers then wait.
    pub cores: &'a RwLock<()>,
    pub path: Path,
    /// A node looks two frames ahead.
    pub frames: [Frame; MAX_PLY + 2],
    /// The best line from each ply.
    pub lines: Vec<Line>,
    /// The depth of the iteration.
    pub root_depth: usize,
    /// No null move is tried nearer to the root, while a cutoff by one is being verified.
    pub first_null_move_ply: usize,
    /// The greatest ply visited.
    pub selective_depth: usize,
    /// The nodes that this thread has visited.
    pub nodes: u64,
}

impl<'a, C: Cpu> Worker<'a, C> {
    pub fn new(cpu: C, shared: &'a Shared<'a>, history: &'a mut History, clock: Clock) -> Self {
        Self {
            cpu,
            table: shared.table,
            tablebase: &shared.tablebase,
            history,
            skill: shared.skill,
            network: Network::new(),
            meter: shared.budget.meter(),
            clock,
            finished: &shared.finished,
            cores: &shared.cores,
            path: Path::new(shared.game, shared.skill.as_ref().map_or(0, Skill::salt)),
            frames: [Frame::EMPTY; MAX_PLY + 2],
            lines: (0..=MAX_PLY).map(|_| Line::new()).collect(),
            root_depth: 0,
            first_null_move_ply: 0,
            selective_depth: 0,
            nodes: 0,
        }
    }

    /// Plays `mv` from the position at `ply`, and enters the result on the path.
    #[inline(always)]
    pub fn play(&mut self, position: &Position, mv: Move, ply: usize) -> Position {
        let next = position.play(self.cpu, mv);
        self.path.enter(&next, ply + 1, false);
        self.descend(ply, PieceTo::of(position.side(), mv), (!is_noisy(position, mv)).then_some(mv));
        next
    }

    /// Plays a null move, likewise.
    #[inline(always)]
    pub fn pass(&mut self, position: &Position, ply: usize) -> Position {
        let next = position.pass();
        self.path.enter(&next, ply + 1, true);
        self.descend(ply, PieceTo::NONE, None);
        next
    }

    /// Prepares the frame after `ply`, and its entry in the table.
    #[inline(always)]
    fn descend(&mut self, ply: usize, last: PieceTo, quiet_move: Option<Move>) {
        self.table.prefetch(self.path.table_key(ply + 1));
        self.frames[ply + 1].context.earlier = [last, self.frames[ply].context.earlier[0]];
        self.frames[ply + 1].quiet_move = quiet_move;
        self.frames[ply + 1].is_reduced = false;
    }

    /// Counts a node, and returns its value if it is a draw, at the ply limit, or cut by mate distance.
    #[inline(always)]
    pub fn visit(&mut self, node: SearchNode) -> Result<Option<Value>, Stopped> {
        self.meter.tick()?;
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_BATCH) {
            drop(self.cores.read());
            if self.clock.expired() || self.finished.load(Relaxed) {
                return Err(Stopped);
            }
        }
        self.selective_depth = self.selective_depth.max(node.ply);
        self.lines[node.ply].clear();
        Ok(if self.path.is_draw(self.cpu, node.position, node.ply) {
            Some(DRAW)
        } else if node.ply == MAX_PLY {
            Some(self.evaluate(node.position))
        } else {
            node.mate_distance_cutoff()
        })
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Value {
        let value = evaluate(self.cpu, &mut self.network, position);
        match &self.skill {
            Some(skill) => (value + skill.misjudgement(position)).clamp(-MAX_EVALUATION, MAX_EVALUATION),
            None => value,
        }
    }

    /// Whether a weakened player fails to think of `mv`.
    #[inline(always)]
    pub fn overlooks(&self, node: SearchNode, mv: Move) -> bool {
        self.skill.as_ref().is_some_and(|skill| skill.overlooks(node.position, mv, node.ply))
    }

    /// The evaluation as the table keeps it, before any correction. In check it is a filler that nothing reads.
    #[inline(always)]
    pub fn raw_evaluation(&mut self, node: SearchNode, entry: Option<Entry>) -> Value {
        if node.in_check() {
            return DRAW;
        }
        match entry {
            Some(entry) => entry.evaluation,
            None => self.evaluate(node.position),
        }
    }

    /// Whether the side to move stands better than on its last turn out of check.
    #[inline(always)]
    pub fn is_improving(&self, ply: usize) -> bool {
        let earlier = |back| self.frames[ply.checked_sub(back)?].evaluation;
        self.frames[ply].evaluation.is_some_and(|now| earlier(2).or_else(|| earlier(4)).is_none_or(|then| now > then))
    }

    /// Makes `mv`, followed by the line just searched, the best line from `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}
