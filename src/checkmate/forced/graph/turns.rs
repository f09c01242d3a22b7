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
/// The nodes of the other searches, for each of df-pn's.
const OTHER_NODES: f32 = 1.35;
/// The most of its thread's nodes that the graph takes.
const LARGEST_PART: f32 = 0.9;

/// The graph's nodes for each of df-pn's on the first thread. As far as one thread allows, the graph keeps the part of all
/// the nodes that it has when that thread is alone.
fn share(moves: u8, threads: usize) -> f32 {
    let alone = (f32::from(moves) / EVEN_MOVES).powi(4).min(LARGEST_SHARE);
    if threads == 1 {
        return alone;
    }
    let part = (threads as f32 * alone / (alone + OTHER_NODES)).min(LARGEST_PART);
    OTHER_NODES * part / (1.0 - part)
}

/// A graph search that starts at its first turn, and frees its memory when it can do no more.
#[derive(Default)]
pub enum GraphTurns {
    #[default]
    NotStarted,
    Searching(Box<Graph>),
    Over,
}

impl GraphTurns {
    /// Takes the turn that goes with `dfpn_nodes` of df-pn's. Only the first thread keeps a graph: more graphs
    /// would repeat its work.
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
        let share = share(question.moves, searcher.threads);
        let outcome = searcher.for_nodes((dfpn_nodes * share) as u64, |searcher| graph.search(searcher, question))?;
        let result = if outcome.is_some() { "found a mate" } else { "gave up" };
        debug!("mate in {}: the graph search {result} with {} bytes", question.moves, graph.bytes());
        if outcome.is_none() {
            *self = Self::Over;
        }
        Ok(outcome)
    }
}
