//! The graph search's share of time.

use super::search::Graph;
use crate::board::Cpu;
use crate::checkmate::endgame::MAX_MEN;
use crate::checkmate::forced::node::{Outcome, Pause, Question, VERY_LONG};
use crate::checkmate::forced::rules::Aim;
use crate::checkmate::forced::searcher::Searcher;
use crate::logging::debug;

/// Shorter mates are left to the other searches.
const FEWEST_MOVES: u8 = 6;
/// The length at which the graph gets as many nodes as df-pn.
const EVEN_MOVES: f32 = 26.0;
/// For a mate that is not very long, the graph stops at this size. It finds such a mate early or not at all.
const EARLY_BYTES: usize = 3 << 20;
const LARGEST_SHARE: f32 = 2.0;

/// A graph search that starts at its first turn, and frees its memory when it can do no more.
#[derive(Default)]
pub enum GraphTurns {
    #[default]
    NotStarted,
    Searching(Box<Graph>),
    Over,
}

impl GraphTurns {
    /// Takes the turn that goes with `dfpn_nodes` of df-pn's. Only the first thread keeps a graph.
    pub fn take_turn<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &Question,
        dfpn_nodes: f32,
    ) -> Result<Option<Outcome>, Pause> {
        if question.moves < FEWEST_MOVES || searcher.rules.aim != Aim::Mate || searcher.thread > 0 {
            return Ok(None);
        }
        // The graph takes the side to move for the attacker.
        if question.position.side() != searcher.rules.attacker {
            return Ok(None);
        }
        // The endgame tables do better, and are paid for by the other searches' nodes.
        if question.position.occupied().len() <= MAX_MEN {
            return Ok(None);
        }
        if matches!(self, Self::NotStarted) {
            *self = Self::Searching(Box::new(Graph::new(question.position, searcher.budget().memory())));
        }
        let Self::Searching(graph) = self else { return Ok(None) };
        if question.moves < VERY_LONG && graph.bytes() >= EARLY_BYTES {
            return Ok(None);
        }
        let share = (f32::from(question.moves) / EVEN_MOVES).powi(4).min(LARGEST_SHARE);
        let outcome = searcher.for_nodes((dfpn_nodes * share) as u64, |searcher| graph.search(searcher, question))?;
        let result = if outcome.is_some() { "found a mate" } else { "gave up" };
        debug!("mate in {}: the graph search {result} with {} bytes", question.moves, graph.bytes());
        if outcome.is_none() {
            *self = Self::Over;
        }
        Ok(outcome)
    }
}
