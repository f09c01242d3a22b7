//! One thread's search state, and the time slices (*turns*) in which the exhaustive search and df-pn alternate.
//!
//! Each search is an `impl Searcher` in its own module. One that is cut off resumes from what it left in the table.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::dfpn::guide::Guide;
use super::exhaustive::ordering::MoveOrdering;
use super::node::{Child, EndgameMisses, Outcome, PathEntry, Pause, Question};
use super::rules::Rules;
use super::table::{Key, Numbers, Table};
use crate::board::{Bitboard, Cpu, Move, MoveList, Position};
use crate::budget::{Budget, Meter, Stage, Stopped};
use crate::logging::debug;

/// The nodes of a first turn. Later ones grow, so that restarting from the table costs little.
const FIRST_TURN: u64 = 4000;

/// What a searcher takes, nearly all of it for its [`Guide`].
pub const SEARCHER_BYTES: usize = 3 << 20;

/// The lengths of the turns, which never end.
pub fn turns() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_TURN), |nodes| Some(nodes.saturating_add(nodes / 2).min(1 << 50)))
}

/// Df-pn's nodes for each of the exhaustive search's, where one mate is enough. The share falls as the turns grow,
/// since a mate that df-pn has not found early may well not be there.
pub fn falling_dfpn_share(turn: u64) -> f32 {
    (4e6 / turn as f32).clamp(1.0, 12.0)
}

/// What one of the two searches has done.
#[derive(Clone, Copy, Default)]
struct Effort {
    answers: u64,
    nodes: u64,
}

impl Effort {
    fn add(&mut self, answered: bool, nodes: u64) {
        self.answers += u64::from(answered);
        self.nodes += nodes;
    }
}

pub struct Searcher<'a, C> {
    pub(super) cpu: C,
    pub(super) rules: &'a Rules,
    pub(super) table: &'a Table,
    /// This thread's number. In the exhaustive search, threads try moves in different orders.
    pub(super) thread: usize,
    /// How many threads work on its question.
    pub(super) threads: usize,
    pub(super) nodes: u64,
    pub(super) ordering: MoveOrdering,
    /// Only the test of the pruning turns it off.
    pub(super) prunes: bool,
    /// The children of the nodes on df-pn's path.
    pub(super) children: Vec<Child>,
    pub(super) path: Vec<PathEntry>,
    /// Made when df-pn is first asked for a long mate.
    pub(super) guide: Option<Guide>,
    /// The attacker's and the defender's, where df-pn started.
    pub(super) root_material: [u32; 2],
    /// Set once another thread has answered the question in hand.
    pub(super) answered: Option<&'a AtomicBool>,
    pub(super) misses: EndgameMisses,
    turn_ends: u64,
    exhaustive_effort: Effort,
    dfpn_effort: Effort,
    meter: Meter<'a>,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    pub fn new(cpu: C, rules: &'a Rules, table: &'a Table, budget: &'a Budget, thread: usize) -> Self {
        Self {
            cpu,
            rules,
            table,
            thread,
            threads: 1,
            nodes: 0,
            ordering: MoveOrdering::default(),
            prunes: true,
            children: Vec::new(),
            path: Vec::new(),
            guide: None,
            root_material: [0; 2],
            answered: None,
            misses: EndgameMisses::default(),
            turn_ends: u64::MAX,
            exhaustive_effort: Effort::default(),
            dfpn_effort: Effort::default(),
            meter: budget.meter(),
        }
    }

    pub(super) fn budget(&self) -> &'a Budget<'a> {
        self.meter.budget()
    }

    /// Counts a node.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Pause> {
        self.nodes += 1;
        self.meter.tick().map_err(|Stopped| Pause::Stopped)
    }

    /// Whether to go on. Only the nodes far from the leaves ask, and they let the table grow.
    #[inline(always)]
    pub(super) fn check_turn(&self) -> Result<(), Pause> {
        self.table.grow(self.budget());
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

    /// Records the outcome for `moves` moves left. `refutation` is the defence that disproved it, if any.
    #[inline(always)]
    pub(super) fn record(&self, key: Key, moves: u8, outcome: Outcome, refutation: Move, nodes_before: u64) {
        let (moves, numbers, best) = match outcome {
            Outcome::Proved(needed, best) => (needed, Numbers::PROVED, best),
            Outcome::Disproved => (moves, Numbers::DISPROVED, refutation),
        };
        self.table.store(key, moves, numbers, best, self.nodes - nodes_before);
    }

    /// The legal moves. It is compiled once, where inlining the generator everywhere would crowd the cache.
    #[inline(never)]
    pub(super) fn list_moves(&self, position: &Position, moves: &mut MoveList) {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || position.list_moves(cpu, Bitboard::FULL, moves),
        );
    }

    /// Gives the exhaustive search a turn of `nodes`, and then df-pn one of `nodes` times `dfpn_share`.
    pub fn take_turns(
        &mut self,
        question: &mut Question,
        nodes: u64,
        dfpn_share: f32,
    ) -> Result<Option<Outcome>, Stopped> {
        let start = self.nodes;
        self.turn_ends = start + nodes;
        let mut result = self.deepen(question);
        self.exhaustive_effort.add(result.is_ok(), self.nodes - start);
        if result == Err(Pause::TurnOver) {
            let start = self.nodes;
            self.turn_ends = start + (nodes as f32 * dfpn_share) as u64;
            result = self.dfpn(question);
            // Df-pn hands a question of two moves straight back.
            let effort = if question.moves <= 2 { &mut self.exhaustive_effort } else { &mut self.dfpn_effort };
            effort.add(result.is_ok(), self.nodes - start);
        }
        self.turn_ends = u64::MAX;
        match result {
            Ok(outcome) => Ok(Some(outcome)),
            Err(Pause::TurnOver) => Ok(None),
            Err(Pause::Stopped) => Err(Stopped),
        }
    }

    /// Runs `search` for a turn of `nodes`.
    pub(super) fn for_nodes<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        self.turn_ends = self.nodes.saturating_add(nodes);
        let result = search(self);
        self.turn_ends = u64::MAX;
        result
    }

    /// Answers `question`. Df-pn gets `dfpn_share` nodes for each of the exhaustive search's.
    pub fn decide(&mut self, question: &mut Question, dfpn_share: f32) -> Result<Outcome, Stopped> {
        turns().find_map(|nodes| self.take_turns(question, nodes, dfpn_share).transpose()).unwrap_or(Err(Stopped))
    }

    /// The exhaustive search's iterative deepening, from where its last turn ended.
    pub(super) fn deepen(&mut self, question: &mut Question) -> Result<Outcome, Pause> {
        while question.at_least <= question.moves {
            let skips = question.likely_fails && question.at_least + 1 == question.moves;
            let moves = question.at_least + u8::from(skips);
            let outcome = self.exhaustive(question, moves)?;
            if outcome != Outcome::Disproved {
                return Ok(outcome);
            }
            question.at_least = moves + 1;
        }
        Ok(Outcome::Disproved)
    }

    /// Logs how many questions each search has answered, and at what cost.
    pub fn log_effort(&self, task: fmt::Arguments) {
        debug!(
            "{task}, thread {}: the exhaustive search answered {} in {} nodes, df-pn {} in {} nodes",
            self.thread,
            self.exhaustive_effort.answers,
            self.exhaustive_effort.nodes,
            self.dfpn_effort.answers,
            self.dfpn_effort.nodes,
        );
    }

    /// Says in progress reports that no mate is shorter than the exhaustive search has shown.
    pub fn report(&self, question: &Question) {
        self.meter.budget().reach(Stage::Depth((2 * u32::from(question.at_least)).saturating_sub(1)));
    }
}
