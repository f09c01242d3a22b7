//! Df-pn within a bound on the moves.
//!
//! The moves left are part of a node, so the graph has no cycles and a disproof is as exact as a proof. The numbers
//! only steer. Thresholds are stretched as in Pawlewicz and Lew's 1+epsilon trick, to switch branches less often.
//!
//! Threads share the table and nothing else. Each raises the numbers of the lines that it has tried, which turns the
//! others away from them, and each has its own history. Virtual proof numbers and noise on top of that gain nothing.

use crate::board::{Cpu, Move, Position};
use crate::checkmate::forced::dfpn::guide::Guide;
use crate::checkmate::forced::dfpn::guide::history::SimilarityKeys;
use crate::checkmate::forced::dfpn::guide::network::{Context, material};
use crate::checkmate::forced::node::{Child, Outcome, PathEntry, Pause, Question, oriented};
use crate::checkmate::forced::rules::Aim;
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::table::Numbers;

/// How the numbers steer the search.
struct Parameters {
    /// The 1+epsilon factors: a move is searched until its number is this many times the second best's.
    attack_stretch: f32,
    defence_stretch: f32,
    /// The weight of all defences but the hardest in a proof number. They tend to lose to the same play, so a plain sum
    /// would count it many times.
    easier_defences: f32,
}

const BY_FORMULA: Parameters = Parameters { attack_stretch: 1.3, defence_stretch: 2.4, easier_defences: 0.5 };
/// The network's numbers are better, and the guide makes a return to a node cheap. So it pays to switch sooner.
const BY_NETWORK: Parameters = Parameters { attack_stretch: 1.08, defence_stretch: 2.4, easier_defences: 0.365 };
/// A shorter mate does not repay the network's time.
const GUIDED_MOVES: u8 = 5;

/// A node's state after a visit.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Decided(Outcome),
    Open(Numbers),
}

impl Value {
    #[inline(always)]
    fn numbers(self) -> Numbers {
        match self {
            Self::Open(numbers) => numbers,
            Self::Decided(Outcome::Disproved) => Numbers::DISPROVED,
            Self::Decided(Outcome::Proved(..)) => Numbers::PROVED,
        }
    }
}

impl Child {
    #[inline(always)]
    pub(super) fn set(&mut self, value: Value, attacking: bool) {
        if let Value::Decided(Outcome::Proved(needed, _)) = value {
            self.needed = needed;
        }
        let Numbers { proof, disproof } = value.numbers();
        (self.phi, self.delta) = oriented(proof, disproof, attacking);
    }
}

#[inline(always)]
fn numbers(phi: f32, delta: f32, attacking: bool) -> Numbers {
    let (proof, disproof) = oriented(phi, delta, attacking);
    Numbers { proof, disproof }
}

impl<C: Cpu> Searcher<'_, C> {
    /// Answers `question` by df-pn. The last two moves are left to the exhaustive search.
    pub fn dfpn(&mut self, question: &Question) -> Result<Outcome, Pause> {
        let Question { position, only, moves, .. } = *question;
        if moves <= 2 {
            return self.exhaustive(question, moves);
        } else if let Some(outcome) = self.terminal(&position).filter(|_| only.is_none()) {
            return Ok(outcome);
        }
        if moves >= GUIDED_MOVES && self.rules.aim == Aim::Mate {
            self.guide.get_or_insert_with(Guide::new);
        }
        let attacker = self.rules.attacker;
        self.root_material = [material(&position, attacker), material(&position, !attacker)];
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
        // Another thread may decide the node at any time.
        let is_shared = self.threads > 1 && only.is_none();
        if is_shared && let Some(outcome) = self.table.probe(key, moves).outcome(moves) {
            return Ok(Value::Decided(outcome));
        }
        let before = self.nodes;
        let first = self.children.len();
        let context = self.context(attacking, moves - u8::from(attacking));
        self.expand(position, key, only, &context)?;
        // The network's estimate does not notice every end of play.
        if self.children.len() == first && only.is_none() {
            let outcome = self.terminal(position).unwrap_or(Outcome::Disproved);
            self.record(key, moves, outcome, Move::NONE, before);
            return Ok(Value::Decided(outcome));
        }

        let (phi_limit, delta_limit) = oriented(limits.proof, limits.disproof, attacking);
        let parameters = if self.guide.is_some() { BY_NETWORK } else { BY_FORMULA };
        let stretch = if attacking { parameters.attack_stretch } else { parameters.defence_stretch };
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
            let delta = if attacking { sum } else { largest + (sum - largest) * parameters.easier_defences };
            let delta = delta.min(Numbers::MOST);
            let child = children[index];
            // The table's numbers can be out of date, so a node with stored numbers visits a child before it returns.
            let over = phi >= phi_limit || delta >= delta_limit;
            if paused.is_some() || over && (visited || self.table.probe(key, moves).numbers.is_none()) {
                break (Value::Open(numbers(phi, delta, attacking)), child.mv);
            }
            let room = (delta_limit - delta).max(child.delta * 0.05);
            let limits = numbers(phi_limit.min(second * stretch).max(phi * 1.01), child.delta + room, attacking);
            match self.descend(position, &context, child.mv, limits) {
                Ok(value) => self.children[first + index].set(value, attacking),
                Err(pause) => paused = Some(pause),
            }
            visited = true;
            if is_shared && let Some(outcome) = self.table.probe(key, moves).outcome(moves) {
                self.children.truncate(first);
                return Ok(Value::Decided(outcome));
            }
        };
        if let (Some(guide), None, Value::Open(_)) = (&mut self.guide, only, value) {
            guide.child_cache.store(key, &self.children[first..], attacking);
        }
        self.children.truncate(first);
        match value {
            _ if only.is_some() => {}
            Value::Decided(outcome) => self.record(key, moves, outcome, best, before),
            Value::Open(numbers) => self.table.store(key, moves, numbers, best, self.nodes - before),
        }
        paused.map_or(Ok(value), Err)
    }

    /// The context of the node that the path leads to.
    #[inline(always)]
    fn context(&self, attacking: bool, left: u8) -> Context {
        let played = |plies_ago| self.path.iter().nth_back(plies_ago).map_or(Move::NONE, |step| step.mv);
        Context {
            attacker: self.rules.attacker,
            attacking,
            left,
            ply: self.path.len() as u32,
            last_move: played(0),
            own_last_move: played(1),
            root_material: self.root_material,
        }
    }

    /// Visits the node that `mv` leads to, and tells the guide what became of it.
    #[inline(always)]
    fn descend(&mut self, position: &Position, context: &Context, mv: Move, limits: Numbers) -> Result<Value, Pause> {
        let next = position.play(self.cpu, mv);
        #[cfg(feature = "tuning")]
        self.journal_entry(position, context, mv, &next);
        let before = self.nodes;
        self.path.push(PathEntry { key: position.key(), mv });
        let result = self.visit(&next, None, context.left, limits);
        self.path.pop();
        let nodes = self.nodes - before;
        if let (Some(guide), Ok(value)) = (&mut self.guide, result) {
            let keys = SimilarityKeys::of(context.attacker, context.last_move, mv, &next);
            guide.history.note(&keys, value.numbers().proof, nodes);
        }
        #[cfg(feature = "tuning")]
        if let Some(Guide { journal: Some(journal), .. }) = &mut self.guide {
            let outcome = if let Ok(Value::Decided(outcome)) = result { Some(outcome) } else { None };
            journal.leave(context, &next, outcome, nodes);
        }
        result
    }
}
