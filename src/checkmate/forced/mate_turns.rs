//! Time-slicing one question among four searches: the exhaustive search, df-pn, the graph search, and df-pn with slack.

use super::dfpn::slack::Slack;
use super::graph::GraphTurns;
use super::node::{Outcome, Pause, Question, VERY_LONG};
use super::rules::Aim;
use super::searcher::{Searcher, falling_dfpn_share};
use crate::board::Cpu;
use crate::budget::Stopped;

/// The nodes of the search with slack, for each of df-pn's with no move to spare.
const SLACK_SHARE: f32 = 0.35;
/// That search starts only once turns have this many nodes. Most mates are found sooner without it.
const FIRST_SLACK_TURN: u64 = 10_000;

/// The searches that keep state between turns. Every turn must be about the same position.
pub struct MateTurns {
    graph: GraphTurns,
    slack: Option<Slack>,
}

impl MateTurns {
    /// For a question that stays the same.
    pub fn for_one_length() -> Self {
        Self { graph: GraphTurns::default(), slack: Some(Slack::default()) }
    }

    /// For a caller that tries several lengths by itself.
    pub fn for_any_length() -> Self {
        Self { graph: GraphTurns::default(), slack: None }
    }

    /// Gives each search a turn, the exhaustive search's being `nodes` long.
    pub fn take<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &mut Question,
        nodes: u64,
    ) -> Result<Option<Outcome>, Stopped> {
        let is_very_long = question.moves >= VERY_LONG;
        let dfpn_share = falling_dfpn_share(nodes);
        let dfpn_nodes = nodes as f32 * dfpn_share;
        // The exhaustive search has next to no hope of a very long mate, so it gets less of the same turn.
        let cut = if is_very_long && dfpn_share > 1.0 { 4 } else { 1 };
        let mut result = Ok(searcher.take_turns(question, nodes / cut, dfpn_share * cut as f32)?);
        if result == Ok(None) {
            result = self.graph.take_turn(searcher, question, dfpn_nodes);
        }
        let wants_slack = is_very_long && nodes >= FIRST_SLACK_TURN && searcher.rules.aim == Aim::Mate;
        if let Some(slack) = self.slack.as_mut().filter(|_| wants_slack)
            && matches!(result, Ok(None) | Err(Pause::TurnOver))
        {
            result = searcher.for_nodes((dfpn_nodes * SLACK_SHARE) as u64, |searcher| slack.search(searcher, question));
        }
        match result {
            Ok(outcome) => Ok(outcome),
            Err(Pause::TurnOver) => Ok(None),
            Err(Pause::Stopped) => Err(Stopped),
        }
    }
}
