//! The finder: depth-first proof-number search (Nagai's df-pn) within a bound on the moves.
//!
//! The moves left are part of a node, so the graph has no cycles and a refutation is as exact as a proof. The numbers
//! only steer. Thresholds are stretched as in Pawlewicz and Lew's 1+epsilon trick, to switch branches less often.

use super::rules::Aim;
use super::solver::{Outcome, Pause, Question, Solver};
use super::table::{Key, Numbers};
use crate::board::{Cpu, Move, MoveList, Position};

/// How far past its best rival a move is followed.
const ATTACK_STRETCH: f32 = 1.3;
const DEFENCE_STRETCH: f32 = 2.4;

/// A move from a node on the finder's path.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    mv: Move,
    key: Key,
    /// How hard it looks for the side that chooses it to reach its goal by this move, and to be shown that it cannot.
    succeed: f32,
    fail: f32,
    /// The moves that a proof needs.
    needed: u8,
}

/// A node's state after a visit.
#[derive(Clone, Copy)]
enum Value {
    Settled(Outcome),
    Open(Numbers),
}

impl Child {
    #[inline(always)]
    fn set(&mut self, value: Value, attacking: bool) {
        let numbers = match value {
            Value::Open(numbers) => numbers,
            Value::Settled(Outcome::Safe) => Numbers::REFUTED,
            Value::Settled(Outcome::Won(needed, _)) => {
                self.needed = needed;
                Numbers::PROVED
            }
        };
        (self.succeed, self.fail) = oriented(numbers, attacking);
    }
}

/// The numbers as the side to move sees them: its own goal first. It is its own inverse.
#[inline(always)]
fn oriented(Numbers { proof, disproof }: Numbers, attacking: bool) -> (f32, f32) {
    if attacking { (proof, disproof) } else { (disproof, proof) }
}

#[inline(always)]
fn numbers(succeed: f32, fail: f32, attacking: bool) -> Numbers {
    let (proof, disproof) = oriented(Numbers { proof: succeed, disproof: fail }, attacking);
    Numbers { proof, disproof }
}

impl<C: Cpu> Solver<'_, C> {
    pub(super) fn find(&mut self, question: &Question) -> Result<Outcome, Pause> {
        let Question { position, only, moves, .. } = *question;
        if moves <= 2 {
            return self.prove(question, moves);
        } else if let Some(outcome) = self.ended(&position).filter(|_| only.is_none()) {
            return Ok(outcome);
        }
        let unlimited = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        loop {
            self.children.clear();
            if let Value::Settled(outcome) = self.visit(&position, only, moves, unlimited)? {
                return Ok(outcome);
            }
        }
    }

    /// Searches a node until it is settled or one of its numbers reaches its limit.
    fn visit(
        &mut self,
        position: &Position,
        only: Option<&[Move]>,
        moves: u8,
        limits: Numbers,
    ) -> Result<Value, Pause> {
        let attacking = position.side() == self.rules.attacker;
        // The prover is the quicker over the last two moves.
        if moves <= 1 + u8::from(attacking) {
            return self.prove(&Question::new(*position, moves), moves).map(Value::Settled);
        }
        self.carry_on()?;
        let (key, before, first) = (self.key(position, moves), self.nodes, self.children.len());
        let left = moves - u8::from(attacking);
        self.expand(position, only, left, attacking)?;

        let (succeed_limit, fail_limit) = oriented(limits, attacking);
        let stretch = if attacking { ATTACK_STRETCH } else { DEFENCE_STRETCH };
        let (mut paused, mut visited) = (None, false);
        let (value, best) = loop {
            let children = &self.children[first..];
            let (mut index, mut succeed, mut second) = (0, f32::INFINITY, f32::INFINITY);
            let mut sum = 0.0;
            for (at, child) in children.iter().enumerate() {
                if child.succeed < second {
                    second = if child.succeed < succeed { succeed } else { child.succeed };
                    (index, succeed) = if child.succeed < succeed { (at, child.succeed) } else { (index, succeed) };
                }
                sum += child.fail;
            }
            if succeed == 0.0 || succeed == f32::INFINITY {
                let needed = || children.iter().map(|child| child.needed).max().unwrap_or(0);
                break match (succeed == 0.0, attacking) {
                    (true, true) => {
                        let quickest =
                            children.iter().filter(|child| child.succeed == 0.0).min_by_key(|child| child.needed);
                        let Child { needed, mv, .. } = *quickest.unwrap_or(&children[index]);
                        self.hints.won_by(mv, moves);
                        (Value::Settled(Outcome::Won(needed + 1, mv)), mv)
                    }
                    (true, false) => {
                        let mv = children[index].mv;
                        self.hints.held_by(mv, moves);
                        (Value::Settled(Outcome::Safe), mv)
                    }
                    (false, true) => (Value::Settled(Outcome::Safe), Move::NONE),
                    (false, false) => (Value::Settled(Outcome::Won(needed(), Move::NONE)), Move::NONE),
                };
            }
            let (fail, child) = (Numbers::MOST.min(sum), children[index]);
            // The table's numbers can be out of date, so a node that was sent for does some work before it returns.
            let over = succeed >= succeed_limit || fail >= fail_limit;
            if paused.is_some() || over && (visited || self.table.probe(key, moves).numbers.is_none()) {
                break (Value::Open(numbers(succeed, fail, attacking)), child.mv);
            }
            let room = (fail_limit - fail).max(child.fail * 0.05);
            let limits = numbers(succeed_limit.min(second * stretch).max(succeed * 1.01), child.fail + room, attacking);
            match self.visit(&position.play(self.cpu, child.mv), None, left, limits) {
                Ok(value) => self.children[first + index].set(value, attacking),
                Err(pause) => paused = Some(pause),
            }
            visited = true;
        };
        self.children.truncate(first);
        match value {
            _ if only.is_some() => {}
            Value::Settled(outcome) => self.record(key, moves, outcome, best, before),
            Value::Open(numbers) => self.table.store(key, moves, numbers, best, self.nodes - before),
        }
        paused.map_or(Ok(value), Err)
    }

    /// Pushes the children of a node, each valued by the table, by a glance that settles it, or by an estimate.
    fn expand(&mut self, position: &Position, only: Option<&[Move]>, left: u8, attacking: bool) -> Result<(), Pause> {
        let (cpu, first, mut list) = (self.cpu, self.children.len(), MoveList::new());
        match only {
            Some(only) => list.extend(only.iter().copied()),
            None => self.list(position, &mut list),
        }
        cpu.run(
            #[inline(always)]
            || {
                for &mv in &list {
                    let key = self.key(&position.play(cpu, mv), left);
                    self.table.prefetch(key);
                    self.children.push(Child { mv, key, succeed: 1.0, fail: 1.0, needed: 0 });
                }
                let danger = position.danger(cpu);
                for index in first..self.children.len() {
                    self.tick()?;
                    let Child { mv, key, .. } = self.children[index];
                    let (next, known) = (position.play(cpu, mv), self.table.probe(key, left));
                    let value = match (known.outcome(left), known.numbers) {
                        (Some(outcome), _) => Value::Settled(outcome),
                        (_, Some(numbers)) => Value::Open(numbers),
                        _ => {
                            let estimate = match attacking {
                                true => self.estimate_attack(position, mv, &next, left),
                                false => self.estimate_defence(position, danger, mv, &next, left),
                            };
                            let doubtful = estimate.is_none() || self.rules.drawn(&next) || self.rules.hopeless(&next);
                            let glance = match () {
                                () if doubtful => self.ended(&next),
                                () if attacking || self.rules.aim != Aim::Mate => None,
                                () => Some(self.mate_in_one(&next)).filter(|&outcome| outcome != Outcome::Safe),
                            };
                            let Numbers { proof, disproof } = estimate.unwrap_or(Numbers::REFUTED);
                            // With fewer moves left it is no easier, which also keeps the finder from going in circles.
                            let proof = proof.max(known.proof_with_more).min(Numbers::MOST);
                            glance.map_or(Value::Open(Numbers { proof, disproof }), Value::Settled)
                        }
                    };
                    self.children[index].set(value, attacking);
                    if self.children[index].succeed == 0.0 {
                        break;
                    }
                }
                Ok(())
            },
        )
    }
}
