//! Listing a node's children, and giving each its first value.

use super::search::Value;
use crate::board::{Bitboard, Cpu, Move, MoveList, Position};
use crate::checkmate::forced::dfpn::guide::Parent;
use crate::checkmate::forced::dfpn::guide::network::Context;
use crate::checkmate::forced::node::{Child, Outcome, Pause};
use crate::checkmate::forced::rules::Aim;
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::table::{Key, Numbers, Probe};

/// The proof number of a position that is on the path already. A quickest mate never comes back to one.
const REPETITION: f32 = 1e8;
/// How much harder a proof looks, at least, than it did with more moves left. This also discourages repeating moves.
const FEWER_MOVES: f32 = 1.13;

/// Where the first numbers of a node's children come from.
#[expect(clippy::large_enum_variant, reason = "there is one at a time, on the stack")]
enum Estimator {
    /// `danger` is what the side not to move attacks.
    Formula {
        danger: Bitboard,
    },
    Network(Parent),
}

impl<C: Cpu> Searcher<'_, C> {
    /// Whether `next`, a child of the node being expanded, is one of its ancestors.
    #[inline(always)]
    fn is_on_path(&self, next: &Position) -> bool {
        let reversible_moves = usize::from(next.halfmoves() / 2);
        reversible_moves >= 2 && {
            let key = next.key();
            self.path.iter().rev().step_by(2).take(reversible_moves).any(|step| step.key == key)
        }
    }

    /// Pushes the children of a node, each valued by its last visit, by the table, by a test for the end of play,
    /// or by an estimate.
    pub(super) fn expand(
        &mut self,
        position: &Position,
        key: Key,
        only: Option<&[Move]>,
        context: &Context,
    ) -> Result<(), Pause> {
        let &Context { attacking, left, .. } = context;
        let cpu = self.cpu;
        let first = self.children.len();
        self.guide.iter().for_each(|guide| guide.child_cache.prefetch(key));
        let mut list = MoveList::new();
        match only {
            Some(only) => list.extend(only.iter().copied()),
            None => self.list_moves(position, &mut list),
        }
        cpu.run(
            #[inline(always)]
            || {
                let child = |&mv| Child { mv, key, phi: 1.0, delta: 1.0, needed: 0, is_recalled: false };
                self.children.extend(list.iter().map(child));
                if let (Some(guide), None) = (&self.guide, only) {
                    guide.child_cache.recall(key, &mut self.children[first..], attacking, left);
                }
                for child in self.children[first..].iter_mut().filter(|child| !child.is_recalled) {
                    child.key = self.rules.key(self.table, &position.play(cpu, child.mv), left);
                    self.table.prefetch(child.key);
                }
                let estimator = match &self.guide {
                    Some(guide) => Estimator::Network(guide.parent(cpu, position, context)),
                    None => Estimator::Formula { danger: position.danger(cpu) },
                };
                let may_mate = !attacking && self.rules.aim == Aim::Mate;
                let mut killer = Move::NONE;
                for index in first..self.children.len() {
                    let Child { mv, key, is_recalled: false, .. } = self.children[index] else { continue };
                    self.tick()?;
                    let next = position.play(cpu, mv);
                    let known = self.table.probe(key, left);
                    let value = match (self.ending(&next, left).or(known.outcome(left)), known.numbers) {
                        (Some(outcome), _) => Value::Decided(outcome),
                        (_, numbers) if self.is_on_path(&next) && !self.rules.drawn(&next) => {
                            let Numbers { proof, disproof } = numbers.unwrap_or(Numbers { proof: 0.0, disproof: 0.01 });
                            Value::Open(Numbers { proof: proof.max(REPETITION), disproof })
                        }
                        (_, Some(numbers)) => Value::Open(numbers),
                        _ => {
                            // The searches share their time by nodes, and the network takes as long as one more.
                            if self.guide.is_some() {
                                self.tick()?;
                            }
                            if may_mate && !self.rules.may_have_ended(&next) && self.mates_at_once(&next, &mut killer) {
                                Value::Decided(Outcome::Proved(1, killer))
                            } else {
                                let estimate = self.estimate(&estimator, position, context, mv, &next, &known);
                                self.first_value(&next, estimate, &known)
                            }
                        }
                    };
                    self.children[index].set(value, attacking);
                    if self.children[index].phi == 0.0 {
                        break;
                    }
                }
                Ok(())
            },
        )
    }

    /// The value of a node that has had no visit: its outcome if play has ended there, or else its estimate.
    #[inline(always)]
    fn first_value(&self, position: &Position, estimate: Option<Numbers>, known: &Probe) -> Value {
        let may_be_terminal = estimate.is_none() || self.rules.may_have_ended(position);
        if may_be_terminal && let Some(outcome) = self.terminal(position) {
            return Value::Decided(outcome);
        }
        let Numbers { proof, disproof } = estimate.unwrap_or(Numbers::DISPROVED);
        let proof = proof.max(FEWER_MOVES * known.proof_with_more).min(Numbers::MOST);
        Value::Open(Numbers { proof, disproof })
    }

    /// First numbers for `next`, which `mv` leads to; `None` only if there is no move there.
    #[inline(always)]
    fn estimate(
        &self,
        estimator: &Estimator,
        position: &Position,
        context: &Context,
        mv: Move,
        next: &Position,
        known: &Probe,
    ) -> Option<Numbers> {
        match *estimator {
            Estimator::Formula { .. } if context.attacking => self.estimate_attack(position, mv, next, context.left),
            Estimator::Formula { danger } => self.estimate_defence(position, danger, mv, next, context.left),
            Estimator::Network(ref parent) => {
                let features = self.guide.as_ref()?.features(&self.ordering, context, mv, next, known);
                parent.estimate(self.cpu, position, context, mv, next, &features)
            }
        }
    }
}
