//! One thread's search state, and the turns that its prover and finder take.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::finder::Child;
use super::ordering::Hints;
use super::rules::Rules;
use super::table::{Key, Known, Numbers, Table};
use crate::board::{Bitboard, Cpu, Move, MoveList, Position};
use crate::budget::{Budget, Meter, Stage, Stopped};

/// The nodes of a first turn. Later ones grow, so that restarting from the table costs little.
const FIRST_TURN: u64 = 4000;

/// Why a search came back without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    TurnOver,
    /// The job has ended, or another thread has the answer.
    Stopped,
}

/// The result at a node, for the attacker's moves that were left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Won within this many more of the attacker's moves. If the attacker is to move, this one does it.
    Won(u8, Move),
    Safe,
}

impl Known {
    #[inline(always)]
    pub(super) fn outcome(&self, moves: u8) -> Option<Outcome> {
        match self.won_in {
            Some(needed) if needed <= moves => Some(Outcome::Won(needed, self.best)),
            _ => (self.safe_for >= moves).then_some(Outcome::Safe),
        }
    }
}

/// A question for the solver, and how far the prover has come with it.
pub struct Question<'a> {
    pub position: Position,
    /// The moves to try there, or `None` for all. A result for only some of them is kept out of the table.
    pub only: Option<&'a [Move]>,
    pub moves: u8,
    /// It is not won in fewer moves than this.
    pub at_least: u8,
}

impl Question<'_> {
    pub fn new(position: Position, moves: u8) -> Self {
        Self { position, only: None, moves, at_least: 0 }
    }
}

pub struct Solver<'a, C> {
    pub(super) cpu: C,
    pub(super) rules: &'a Rules,
    pub(super) table: &'a Table,
    /// This thread's number. Threads try moves in different orders, so that each finds work that the others left.
    pub(super) thread: usize,
    pub(super) nodes: u64,
    pub(super) hints: Hints,
    /// The children of the nodes on the finder's path.
    pub(super) children: Vec<Child>,
    /// Set once another thread has answered the question in hand.
    pub(super) answered: Option<&'a AtomicBool>,
    turn_ends: u64,
    meter: Meter<'a>,
}

impl<'a, C: Cpu> Solver<'a, C> {
    pub fn new(cpu: C, rules: &'a Rules, table: &'a Table, budget: &'a Budget, thread: usize) -> Self {
        let (hints, children, meter) = (Hints::default(), Vec::new(), budget.meter());
        Self { cpu, rules, table, thread, nodes: 0, hints, children, answered: None, turn_ends: u64::MAX, meter }
    }

    /// Counts a node.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Pause> {
        self.nodes += 1;
        self.meter.tick().map_err(|Stopped| Pause::Stopped)
    }

    /// Whether to go on. Only the nodes far from the leaves ask.
    #[inline(always)]
    pub(super) fn carry_on(&self) -> Result<(), Pause> {
        if self.answered.is_some_and(|answered| answered.load(Relaxed)) {
            Err(Pause::Stopped)
        } else if self.nodes > self.turn_ends {
            Err(Pause::TurnOver)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, position: &Position, moves: u8) -> Key {
        self.rules.key(self.table, position, moves)
    }

    /// Records the outcome for `moves` moves left. `refutation` is the defence that made it safe, if any.
    #[inline(always)]
    pub(super) fn record(&self, key: Key, moves: u8, outcome: Outcome, refutation: Move, nodes_before: u64) {
        let (moves, numbers, best) = match outcome {
            Outcome::Won(needed, best) => (needed, Numbers::PROVED, best),
            Outcome::Safe => (moves, Numbers::REFUTED, refutation),
        };
        self.table.store(key, moves, numbers, best, self.nodes - nodes_before);
    }

    /// The legal moves. It is compiled once, where inlining the generator everywhere would crowd the cache.
    #[inline(never)]
    pub(super) fn list(&self, position: &Position, moves: &mut MoveList) {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || position.list_moves(cpu, Bitboard::FULL, moves),
        );
    }

    /// Gives the prover a turn of `nodes`, and then the finder one of `nodes` times `finder_share`.
    pub fn take_turns(
        &mut self,
        question: &mut Question,
        nodes: u64,
        finder_share: f32,
    ) -> Result<Option<Outcome>, Stopped> {
        self.turn_ends = self.nodes + nodes;
        let mut result = self.deepen(question);
        if result == Err(Pause::TurnOver) {
            self.turn_ends = self.nodes + (nodes as f32 * finder_share) as u64;
            result = self.find(question);
        }
        self.turn_ends = u64::MAX;
        match result {
            Ok(outcome) => Ok(Some(outcome)),
            Err(Pause::TurnOver) => Ok(None),
            Err(Pause::Stopped) => Err(Stopped),
        }
    }

    /// The lengths of the turns, which never end.
    pub fn turns() -> impl Iterator<Item = u64> {
        std::iter::successors(Some(FIRST_TURN), |nodes| Some(nodes.saturating_add(nodes / 2).min(1 << 50)))
    }

    /// Answers `question`. The finder gets `finder_share` nodes for each of the prover's.
    pub fn decide(&mut self, question: &mut Question, finder_share: f32) -> Result<Outcome, Stopped> {
        Self::turns()
            .find_map(|nodes| self.take_turns(question, nodes, finder_share).transpose())
            .unwrap_or(Err(Stopped))
    }

    /// The prover's iterative deepening, from where its last turn ended.
    fn deepen(&mut self, question: &mut Question) -> Result<Outcome, Pause> {
        while question.at_least <= question.moves {
            let outcome = self.prove(question, question.at_least)?;
            if outcome != Outcome::Safe {
                return Ok(outcome);
            }
            question.at_least += 1;
        }
        Ok(Outcome::Safe)
    }

    /// Says in progress reports that no mate is shorter than the prover has shown.
    pub fn report(&self, question: &Question) {
        self.meter.budget().reach(Stage::Depth((2 * u32::from(question.at_least)).saturating_sub(1)));
    }
}
