//! Turns at one mate, which for a very long one include a search with moves to spare.
//!
//! With no move to spare, df-pn gives up a sound plan at its first slow move, and learns nothing from it. So it also
//! looks for a longer mate than is wanted, and then for ever shorter ones. Each leaves proofs in the table and wins in
//! the history, which lead the next to the same plan.

use super::graph::{GraphTurns, VERY_LONG};
use super::node::{Outcome, Pause, Question};
use super::rules::{Aim, MAX_MOVES};
use super::searcher::{Searcher, falling_dfpn_share};
use crate::board::Cpu;
use crate::budget::Stopped;

/// Its nodes for each of df-pn's with no move to spare.
const SHARE: f32 = 0.65;
/// It waits for turns of this length. Most mates are found sooner without it.
const FIRST_TURN: u64 = 10_000;

/// Every search for one mate. The question must be the same in every turn.
#[derive(Default)]
pub struct MateTurns {
    graph: GraphTurns,
    /// The length of the shortest mate found that is too long.
    too_long: Option<u8>,
}

impl MateTurns {
    /// Gives each search a turn, the exhaustive search's being `nodes` long.
    pub fn take<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &mut Question,
        nodes: u64,
    ) -> Result<Option<Outcome>, Stopped> {
        let outcome = self.graph.take_turns(searcher, question, nodes)?;
        if outcome.is_some() || nodes < FIRST_TURN || question.moves < VERY_LONG || searcher.rules.aim != Aim::Mate {
            return Ok(outcome);
        }
        let nodes = nodes as f32 * falling_dfpn_share(nodes, searcher.thread) * SHARE;
        match searcher.for_nodes(nodes as u64, |searcher| self.search_with_slack(searcher, question)) {
            Ok(outcome) => Ok(outcome),
            Err(Pause::TurnOver) => Ok(None),
            Err(Pause::Stopped) => Err(Stopped),
        }
    }

    /// The outcome of `question`, if a search for a longer mate gives it. `None` once there is no move to spare.
    pub(super) fn search_with_slack<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &Question,
    ) -> Result<Option<Outcome>, Pause> {
        // Where the fifty-move clock could run out it is part of every key, and transpositions are lost.
        let is_in_time = |&moves: &u8| !searcher.rules.clock_may_run_out(&question.position, 2 * u32::from(moves));
        let longest = question.moves.saturating_mul(2).min(MAX_MOVES as u8);
        let first = (0..=longest).rfind(is_in_time).unwrap_or(0);
        loop {
            let moves = self.too_long.map_or(first, |found| found - 1);
            if moves <= question.moves {
                return Ok(None);
            }
            match searcher.dfpn(&Question { moves, ..*question })? {
                Outcome::Proved(needed, _) if needed > question.moves => self.too_long = Some(needed),
                // The mate is short enough, or there is none even with more moves.
                outcome => return Ok(Some(outcome)),
            }
        }
    }
}
