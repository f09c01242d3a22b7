//! What the searches are asked about a node, and what they answer.

use super::table::{Key, Probe};
use crate::board::{Move, Position};

/// From this many moves on, a mate counts as very long, and the searches share their time differently.
pub const VERY_LONG: u8 = 16;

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
    Proved(u8, Move),
    Disproved,
}

impl Probe {
    #[inline(always)]
    pub(super) fn outcome(&self, moves: u8) -> Option<Outcome> {
        match self.proved_in {
            Some(needed) if needed <= moves => Some(Outcome::Proved(needed, self.best)),
            _ => (self.disproved_for >= moves).then_some(Outcome::Disproved),
        }
    }
}

/// Whether the attacker wins a position in some number of moves, and how far the exhaustive search has come with it.
pub struct Question<'a> {
    pub position: Position,
    /// The moves to try there, or `None` for all. A result for only some of them is kept out of the table.
    pub only: Option<&'a [Move]>,
    pub moves: u8,
    /// It is not won in fewer moves than this.
    pub at_least: u8,
    /// Whether it is most likely not won. The exhaustive search then leaves out the last length but one.
    pub likely_fails: bool,
}

impl Question<'_> {
    pub fn new(position: Position, moves: u8) -> Self {
        Self { position, only: None, moves, at_least: 0, likely_fails: false }
    }
}

/// A node on df-pn's path.
pub struct PathEntry {
    pub key: u64,
    /// The move that is being visited.
    pub mv: Move,
}

/// Turns a proof and a disproof number into df-pn's phi and delta, or back. Phi is for the goal of the side to move.
#[inline(always)]
pub fn oriented<T>(first: T, second: T, attacking: bool) -> (T, T) {
    if attacking { (first, second) } else { (second, first) }
}

/// A move from a node on df-pn's path.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub mv: Move,
    pub key: Key,
    /// How hard it looks to show that the side that chooses this move reaches its goal by it.
    pub phi: f32,
    /// How hard it looks to show that it does not.
    pub delta: f32,
    /// The moves that a proof needs.
    pub needed: u8,
    /// Whether its numbers are those of the last visit. Its `key` is then not set.
    pub is_recalled: bool,
}

/// A searcher's probes that have found no endgame table.
#[derive(Default)]
pub struct EndgameMisses {
    pub count: u64,
    /// The searcher's nodes at the last report.
    pub reported_nodes: u64,
}
