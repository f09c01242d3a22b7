//! Depth-first proof-number search (Nagai's df-pn) within a bound on the moves.
//!
//! The moves left are part of a node, so the graph has no cycles and a disproof is as exact as a proof. The numbers
//! only steer. Thresholds are stretched as in Pawlewicz and Lew's 1+epsilon trick, to switch branches less often.

use super::node::{Child, Outcome, Pause, Question};
use super::rules::Aim;
use super::searcher::Searcher;
use super::table::Numbers;
use crate::board::{Cpu, Move, MoveList, Position};

/// How far past its best rival a move is followed.
const ATTACK_STRETCH: f32 = 1.3;
const DEFENCE_STRETCH: f32 = 2.4;
/// Most defences fall to much the same play, so all but the hardest count only in part toward a proof number.
const EASIER_DEFENCES: f32 = 0.5;
/// The proof number of a position that is on the path already. A quickest mate never comes back to one.
const REPETITION: f32 = 1e8;

/// A node's state after a visit.
#[derive(Clone, Copy)]
enum Value {
    Decided(Outcome),
    Open(Numbers),
}

impl Child {
    #[inline(always)]
    fn set(&mut self, value: Value, attacking: bool) {
        let numbers = match value {
            Value::Open(numbers) => numbers,
            Value::Decided(Outcome::Disproved) => Numbers::DISPROVED,
            Value::Decided(Outcome::Proved(needed, _)) => {
                self.needed = needed;
                Numbers::PROVED
            }
        };
        (self.phi, self.delta) = oriented(numbers, attacking);
    }
}

/// The numbers as the side to move sees them: phi, for its own goal, and delta. It is its own inverse.
#[inline(always)]
fn oriented(Numbers { proof, disproof }: Numbers, attacking: bool) -> (f32, f32) {
    if attacking { (proof, disproof) } else { (disproof, proof) }
}

#[inline(always)]
fn numbers(phi: f32, delta: f32, attacking: bool) -> Numbers {
    let (proof, disproof) = oriented(Numbers { proof: phi, disproof: delta }, attacking);
    Numbers { proof, disproof }
}

impl<C: Cpu> Searcher<'_, C> {
    /// Answers `question` by df-pn. The last two moves are left to the exhaustive search.
    pub(super) fn dfpn(&mut self, question: &Question) -> Result<Outcome, Pause> {
        let Question { position, only, moves, .. } = *question;
        if moves <= 2 {
            return self.exhaustive(question, moves);
        } else if let Some(outcome) = self.terminal(&position).filter(|_| only.is_none()) {
            return Ok(outcome);
        }
        let unlimited = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        loop {
            self.children.clear();
            self.path.clear();
            if let Value::Decided(outcome) = self.visit(&position, only, moves, unlimited)? {
                return Ok(outcome);
            }
        }
    }

    /// Searches a node until it is decided or one of its numbers reaches its limit.
    fn visit(
        &mut self,
        position: &Position,
        only: Option<&[Move]>,
        moves: u8,
        limits: Numbers,
    ) -> Result<Value, Pause> {
        let attacking = position.side() == self.rules.attacker;
        // The exhaustive search is the quicker over the last two moves.
        if moves <= 1 + u8::from(attacking) {
            return self.exhaustive(&Question::new(*position, moves), moves).map(Value::Decided);
        }
        self.check_turn()?;
        let key = self.key(position, moves);
        let before = self.nodes;
        let first = self.children.len();
        let left = moves - u8::from(attacking);
        self.expand(position, only, left, attacking)?;
        self.path.push(position.key());

        let (phi_limit, delta_limit) = oriented(limits, attacking);
        let stretch = if attacking { ATTACK_STRETCH } else { DEFENCE_STRETCH };
        let mut paused = None;
        let mut visited = false;
        let (value, best) = loop {
            let children = &self.children[first..];
            let mut index = 0;
            let mut phi = f32::INFINITY;
            let mut second = f32::INFINITY;
            let mut sum = 0.0;
            let mut largest = 0.0_f32;
            for (at, child) in children.iter().enumerate() {
                if child.phi < second {
                    if child.phi < phi {
                        second = phi;
                        phi = child.phi;
                        index = at;
                    } else {
                        second = child.phi;
                    }
                }
                sum += child.delta;
                largest = if child.delta > largest { child.delta } else { largest };
            }
            if phi == 0.0 || phi == f32::INFINITY {
                let needed = || children.iter().map(|child| child.needed).max().unwrap_or(0);
                break match (phi == 0.0, attacking) {
                    (true, true) => {
                        let quickest =
                            children.iter().filter(|child| child.phi == 0.0).min_by_key(|child| child.needed);
                        let Child { needed, mv, .. } = *quickest.unwrap_or(&children[index]);
                        self.ordering.note_attack(mv, moves);
                        (Value::Decided(Outcome::Proved(needed + 1, mv)), mv)
                    }
                    (true, false) => {
                        let mv = children[index].mv;
                        self.ordering.note_defence(mv, moves);
                        (Value::Decided(Outcome::Disproved), mv)
                    }
                    (false, true) => (Value::Decided(Outcome::Disproved), Move::NONE),
                    (false, false) => (Value::Decided(Outcome::Proved(needed(), Move::NONE)), Move::NONE),
                };
            }
            let delta = Numbers::MOST.min(if attacking { sum } else { largest + (sum - largest) * EASIER_DEFENCES });
            let child = children[index];
            // The table's numbers can be out of date, so a node with stored numbers visits a child before it returns.
            let over = phi >= phi_limit || delta >= delta_limit;
            if paused.is_some() || over && (visited || self.table.probe(key, moves).numbers.is_none()) {
                break (Value::Open(numbers(phi, delta, attacking)), child.mv);
            }
            let room = (delta_limit - delta).max(child.delta * 0.05);
            let limits = numbers(phi_limit.min(second * stretch).max(phi * 1.01), child.delta + room, attacking);
            match self.visit(&position.play(self.cpu, child.mv), None, left, limits) {
                Ok(value) => self.children[first + index].set(value, attacking),
                Err(pause) => paused = Some(pause),
            }
            visited = true;
        };
        self.children.truncate(first);
        self.path.pop();
        match value {
            _ if only.is_some() => {}
            Value::Decided(outcome) => self.record(key, moves, outcome, best, before),
            Value::Open(numbers) => self.table.store(key, moves, numbers, best, self.nodes - before),
        }
        paused.map_or(Ok(value), Err)
    }

    /// Whether `next`, a child of the node being expanded, is one of its ancestors.
    #[inline(always)]
    fn is_on_path(&self, next: &Position) -> bool {
        let reversible_moves = usize::from(next.halfmoves() / 2);
        reversible_moves >= 2 && {
            let key = next.key();
            self.path.iter().rev().step_by(2).take(reversible_moves).any(|&earlier| earlier == key)
        }
    }

    /// Pushes the children of a node, each valued by the table, by a test for the end of play, or by an estimate.
    fn expand(&mut self, position: &Position, only: Option<&[Move]>, left: u8, attacking: bool) -> Result<(), Pause> {
        let cpu = self.cpu;
        let first = self.children.len();
        let mut list = MoveList::new();
        match only {
            Some(only) => list.extend(only.iter().copied()),
            None => self.list_moves(position, &mut list),
        }
        cpu.run(
            #[inline(always)]
            || {
                for &mv in &list {
                    let key = self.key(&position.play(cpu, mv), left);
                    self.table.prefetch(key);
                    self.children.push(Child { mv, key, phi: 1.0, delta: 1.0, needed: 0 });
                }
                let danger = position.danger(cpu);
                for index in first..self.children.len() {
                    self.tick()?;
                    let Child { mv, key, .. } = self.children[index];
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
                            let estimate = match attacking {
                                true => self.estimate_attack(position, mv, &next, left),
                                false => self.estimate_defence(position, danger, mv, &next, left),
                            };
                            let may_be_terminal = estimate.is_none() || self.rules.may_have_ended(&next);
                            let outcome = if may_be_terminal {
                                self.terminal(&next)
                            } else if attacking || self.rules.aim != Aim::Mate {
                                None
                            } else {
                                Some(self.mate_in_one(&next)).filter(|&outcome| outcome != Outcome::Disproved)
                            };
                            let Numbers { proof, disproof } = estimate.unwrap_or(Numbers::DISPROVED);
                            // A proof is no easier with fewer moves left. This also discourages repeating moves.
                            let proof = proof.max(known.proof_with_more).min(Numbers::MOST);
                            outcome.map_or(Value::Open(Numbers { proof, disproof }), Value::Decided)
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
}
