//! Holding an answer against the rules.

use super::answer::Answer;
use super::attempt::{Attempt, plausible};
use super::rule::{Rule, Ruling};
use super::{illegal, legal};
use crate::board::{Move, Position, Role, perft};
use crate::budget::{Budget, Stopped};
use crate::checkmate::Verdict;

/// How an [`Answer`] is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// The status or the code is wrong.
    Status {
        /// The true status.
        right: Verdict,
        /// The rule that the program has most likely missed. If the position has no move and was said to have one, this
        /// is the rarest rule that alone forbids a move.
        why: Ruling,
    },
    /// The list of moves is wrong.
    Moves {
        /// The legal moves that it lacks, each with what allows it.
        missing: Vec<(Move, Ruling)>,
        /// The moves that it should not have, each with what forbids it.
        extra: Vec<(Attempt, Ruling)>,
    },
    /// The count is wrong.
    Perft {
        /// The true count.
        right: u64,
    },
}

impl Difference {
    /// The rule that best explains it. A count names none.
    pub fn rule(&self) -> Option<Rule> {
        match self {
            Self::Status { why, .. } => Some(why.rule),
            Self::Moves { missing, extra } => {
                missing.iter().map(|(_, why)| why.rule).chain(extra.iter().map(|(_, why)| why.rule)).min()
            }
            Self::Perft { .. } => None,
        }
    }
}

/// How `answer` is wrong about `position`, if it is. The [module](super) has an example.
///
/// # Errors
/// If `budget` ends a perft count.
pub fn compare(position: &Position, answer: &Answer, budget: &Budget) -> Result<Option<Difference>, Stopped> {
    let right = position.status().verdict();
    let says_check = match *answer {
        Answer::Status(given) if given != right => matches!(given, Verdict::Check | Verdict::Checkmate),
        Answer::Code(given) if given != right.code() => given > 0,
        Answer::Status(_) | Answer::Code(_) => return Ok(None),
        Answer::Moves(ref given) => return Ok(compare_moves(position, given)),
        Answer::Perft { depth, nodes } => {
            let right = perft::count(position, depth, budget)?;
            return Ok((right != nodes).then_some(Difference::Perft { right }));
        }
    };
    let about_moves = if says_check == position.is_check() { likeliest_slip(position) } else { None };
    Ok(Some(Difference::Status { right, why: about_moves.unwrap_or(legal::of_check(position)) }))
}

/// The rarest rule that allows a move, or if there is no move, that alone forbids one.
fn likeliest_slip(position: &Position) -> Option<Ruling> {
    let allowing = position.legal_moves().map(|mv| legal::of_move(position, mv)).min_by_key(|ruling| ruling.rule);
    let forbidding = plausible(position).filter_map(|attempt| illegal::fault(position, attempt));
    allowing.or_else(|| forbidding.min_by_key(|ruling| (!ruling.is_decisive, ruling.rule)))
}

fn compare_moves(position: &Position, given: &[Attempt]) -> Option<Difference> {
    let mut unlisted = position.move_list();
    let mut extra: Vec<(Attempt, Ruling)> = Vec::new();
    for &attempt in given {
        if let Some(mv) = attempt.among(&unlisted) {
            unlisted.retain(|other| *other != mv);
        } else if extra.iter().all(|&(other, _)| other != attempt) {
            let repeated = Ruling { attempt: Some(attempt), ..Ruling::new(Rule::Repeated, Role::King) };
            extra.push((attempt, illegal::fault(position, attempt).unwrap_or(repeated)));
        }
    }
    let missing: Vec<_> = unlisted.into_iter().map(|mv| (mv, legal::of_move(position, mv))).collect();
    (!missing.is_empty() || !extra.is_empty()).then_some(Difference::Moves { missing, extra })
}
