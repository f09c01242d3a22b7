//! Df-pn with *slack*: more moves than the mate that is wanted, for very long mates.
//!
//! Under a tight bound, df-pn rejects the right plan as soon as it wastes one move, and learns nothing from it. So this
//! search first proves a longer mate, and then lowers the bound step by step. Each proof leaves entries in the table
//! and the history, which lead the next search to the same plan.

use crate::board::Cpu;
use crate::checkmate::forced::node::{Outcome, Pause, Question};
use crate::checkmate::forced::rules::MAX_MOVES;
use crate::checkmate::forced::searcher::Searcher;

/// The state that is kept between turns. Every turn must ask the same question.
#[derive(Default)]
pub struct Slack {
    /// The length of the shortest mate found that is too long.
    too_long: Option<u8>,
}

impl Slack {
    /// The outcome of `question`, if a search for a longer mate gives it. `None` once there is no move to spare.
    pub fn search<C: Cpu>(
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
