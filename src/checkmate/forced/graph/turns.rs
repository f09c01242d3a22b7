//! The graph search's turns beside the other two searches, and its share of time and memory.

use super::search::Graph;
use crate::board::Cpu;
use crate::budget::Stopped;
use crate::checkmate::endgame::MAX_MEN;
use crate::checkmate::forced::node::{Outcome, Pause, Question};
use crate::checkmate::forced::rules::Aim;
use crate::checkmate::forced::searcher::{Searcher, falling_dfpn_share};
use crate::logging::debug;
use crate::memory::admit_table;

/// Shorter mates are left to the other searches.
const FEWEST_MOVES: u8 = 6;
const VERY_LONG: u8 = 16;
/// The length at which the graph gets as many nodes as df-pn: while it is small, and after. Where it finds a mate in
/// under 30 at all it does so early, and df-pn is the better at the rest.
const EARLY_EVEN_MOVES: f32 = 20.0;
const LATE_EVEN_MOVES: f32 = 30.0;
const EARLY_BYTES: usize = 3 << 20;
const LARGEST_SHARE: f32 = 3.0;
/// The graph may take this many bytes for each of the table's, up to [`MOST_BYTES`].
const MEMORY_SHARE: f32 = 0.5;
const MOST_BYTES: usize = 1 << 30;

/// A graph search that starts at its first turn, and frees its memory when it can do no more.
#[derive(Default)]
pub enum GraphTurns {
    #[default]
    NotStarted,
    Searching(Box<Graph>),
    Over,
}

impl GraphTurns {
    /// Gives all three searches a turn at one mate, the exhaustive search's being `nodes` long. The attacker must be
    /// to move, and the position the same in every turn.
    pub fn take_turns<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &mut Question,
        nodes: u64,
    ) -> Result<Option<Outcome>, Stopped> {
        let dfpn_share = falling_dfpn_share(nodes, searcher.thread);
        // The exhaustive search has next to no hope of a very long mate, so it gets less of the same turn.
        let cut = if question.moves >= VERY_LONG && dfpn_share > 1.0 { 4 } else { 1 };
        match searcher.take_turns(question, nodes / cut, dfpn_share * cut as f32)? {
            None => self.take_own_turn(searcher, question, nodes as f32 * dfpn_share),
            outcome => Ok(outcome),
        }
    }

    /// Takes the turn that goes with `dfpn_nodes` of df-pn's. Only the first thread keeps a graph.
    fn take_own_turn<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &Question,
        dfpn_nodes: f32,
    ) -> Result<Option<Outcome>, Stopped> {
        if question.moves < FEWEST_MOVES || searcher.rules.aim != Aim::Mate || searcher.thread > 0 {
            return Ok(None);
        }
        // The endgame tables do better, and are paid for by the other searches' nodes.
        if question.position.occupied().len() <= MAX_MEN {
            return Ok(None);
        }
        if matches!(self, Self::NotStarted) {
            let bytes = ((searcher.table.bytes() as f32 * MEMORY_SHARE) as usize).min(MOST_BYTES);
            // A growing vector reserves up to twice what it holds.
            *self = match admit_table(2 * bytes) {
                Ok(()) => Self::Searching(Box::new(Graph::new(question.position, bytes))),
                Err(_) => Self::Over,
            };
        }
        let Self::Searching(graph) = self else { return Ok(None) };
        let moves = f32::from(question.moves);
        let is_small = graph.bytes() < EARLY_BYTES;
        let share = if is_small { (moves / EARLY_EVEN_MOVES).powi(2) } else { (moves / LATE_EVEN_MOVES).powi(8) };
        let share = share.min(LARGEST_SHARE);
        match searcher.for_nodes((dfpn_nodes * share) as u64, |searcher| graph.search(searcher, question)) {
            Ok(outcome) => {
                let result = if outcome.is_some() { "found a mate" } else { "gave up" };
                debug!("mate in {}: the graph search {result} with {} bytes", question.moves, graph.bytes());
                if outcome.is_none() {
                    *self = Self::Over;
                }
                Ok(outcome)
            }
            Err(Pause::TurnOver) => Ok(None),
            Err(Pause::Stopped) => Err(Stopped),
        }
    }
}
