//! What the maker of a proof asks of the searches for a direct mate, under the rules of composed problems.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::board::cpu::with_cpu;
use crate::board::{Color, Cpu, Position};
use crate::budget::{Budget, Stopped, run_on_threads};
use crate::checkmate::forced::mate_turns::MateTurns;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::rules::{Aim, Rules};
use crate::checkmate::forced::searcher::{SEARCHER_BYTES, Searcher, turns};
use crate::checkmate::forced::table::Table;

/// Up to this length, there may as well be no mate as one. Beyond it, only a mate is likely to be decided.
pub const SHORT_QUESTION: u8 = 6;
/// Df-pn's nodes for each of the exhaustive search's, in a short question.
const DFPN_SHARE: f32 = 0.5;

/// Answers about mates within some number of moves. Either side may be to move.
pub trait Oracle {
    fn has_mate_in_one(&self, position: &Position) -> bool;

    /// The outcome, if the hash table or an endgame table has it.
    fn known(&mut self, position: &Position, moves: u8) -> Option<Outcome>;

    /// The outcome, by a search if need be.
    fn decide(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped>;
}

impl<C: Cpu> Oracle for Searcher<'_, C> {
    fn has_mate_in_one(&self, position: &Position) -> bool {
        self.cpu.run(
            #[inline(always)]
            || position.mate_in_one(self.cpu).is_some(),
        )
    }

    fn known(&mut self, position: &Position, moves: u8) -> Option<Outcome> {
        self.look_up(position, moves)
    }

    fn decide(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped> {
        self.tick().map_err(|_| Stopped)?;
        match self.look_up(position, moves) {
            Some(outcome) => Ok(outcome),
            None => Searcher::decide(self, &mut Question::new(*position, moves), DFPN_SHARE),
        }
    }
}

/// Calls `work` with an [`Oracle`] of the mates of `attacker`, which searches on one thread.
pub fn with_oracle<T>(attacker: Color, table: &Table, budget: &Budget, work: impl FnOnce(&mut dyn Oracle) -> T) -> T {
    let rules = Rules::composed(Aim::Mate, attacker);
    with_cpu!(|cpu| work(&mut Searcher::new(cpu, &rules, table, budget, 0)))
}

/// Whether the side to move mates within `moves`, by all the searches and threads.
pub fn find_mate(position: &Position, moves: u8, table: &Table, budget: &Budget) -> Result<Outcome, Stopped> {
    let rules = Rules::composed(Aim::Mate, position.side());
    let attacks = position.move_list();
    if attacks.is_empty() || position.insufficient_material() {
        return Ok(Outcome::Disproved);
    }
    let answered = AtomicBool::new(false);
    let crew = budget.crew(SEARCHER_BYTES);
    let outcomes = run_on_threads(crew.threads, |thread| {
        let mut question = Question { only: Some(&attacks), ..Question::new(*position, moves) };
        let mut mate_turns = MateTurns::for_one_length();
        let outcome = with_cpu!(|cpu| {
            let mut searcher = Searcher::new(cpu, &rules, table, budget, thread);
            searcher.answered = Some(&answered);
            searcher.threads = crew.threads;
            turns().find_map(|nodes| {
                searcher.report(&question);
                match moves {
                    ..=SHORT_QUESTION => searcher.take_turns(&mut question, nodes, DFPN_SHARE).transpose(),
                    _ => mate_turns.take(&mut searcher, &mut question, nodes).transpose(),
                }
            })
        });
        answered.store(true, Relaxed);
        outcome?.ok()
    });
    outcomes.into_iter().flatten().next().ok_or(Stopped)
}
