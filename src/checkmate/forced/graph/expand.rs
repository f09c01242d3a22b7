//! Expanding the graph: listing a node's attacks, and examining the replies to one of them.

use arrayvec::ArrayVec;

use super::cost::{self, AttackKind};
use super::history::{AttackHistory, SimilarityKeys};
use super::store::{BATCH, NodeId, Store, UNPROVED, Untried};
use crate::board::{Cpu, Move, MoveList, Position};
use crate::checkmate::forced::exhaustive::ordering::material_gain;
use crate::checkmate::forced::node::{Outcome, Pause};
use crate::checkmate::forced::searcher::Searcher;

/// A reply that does not allow a mate in one.
#[derive(Clone, Copy)]
pub struct Reply {
    pub mv: Move,
    node: Option<NodeId>,
    pub distance: u8,
    /// Its first proof number.
    proof: f32,
    /// The material that it wins.
    gain: i32,
}

impl Reply {
    /// Its node, which is added if it is new. The defender is to move in `position`.
    pub fn node<C: Cpu>(&self, cpu: C, store: &mut Store, position: &Position) -> NodeId {
        self.node.unwrap_or_else(|| store.add_node(position.play(cpu, self.mv), cost::listing(self.proof)))
    }

    #[inline(always)]
    fn hardness(&self) -> (u8, f32) {
        (self.distance, cost::hardness(self.proof, self.gain, self.node.is_some()))
    }
}

/// What the defender can do after an attack.
pub enum Defence {
    /// The attack wins in this many moves, one or two, with no need of nodes.
    Mated(u8),
    /// The defender draws at once.
    Holds,
    /// `hardest` holds out longest or looks as if it will, and `open` replies are unproved.
    Resists { hardest: Reply, open: u8 },
}

impl<C: Cpu> Searcher<'_, C> {
    /// Gives `node` a batch of the cheapest moves that have no edge, out of `only` if it is given.
    pub(super) fn list_attacks(
        &mut self,
        store: &mut Store,
        history: &AttackHistory,
        node: NodeId,
        only: Option<&[Move]>,
    ) -> Result<(), Pause> {
        let position = store[node].position;
        let mut moves = MoveList::new();
        match only {
            Some(only) => moves.extend(only.iter().copied()),
            None => self.list_moves(&position, &mut moves),
        }
        for edge in std::iter::successors(store.first_edge(node), |&edge| store.next_edge(edge)) {
            if let Some(at) = moves.iter().position(|&mv| mv == store[edge].attack) {
                moves.swap_remove(at);
            }
        }
        let keys = SimilarityKeys::of(&position);
        // One more than a batch, to know what the next batch costs.
        let mut cheapest = ArrayVec::<Untried, { BATCH + 1 }>::new();
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                for &mv in &moves {
                    self.table.prefetch(self.shared_key(&position.play(cpu, mv)));
                    history.prefetch(&keys, mv);
                }
                for &mv in &moves {
                    self.tick()?;
                    let next = position.play(cpu, mv);
                    let history_cost = cost::history_cost(history, &keys, mv);
                    let discount = cost::discount(&self.shared(&next));
                    let priced = |force, proof| history_cost.saturating_sub(discount) + cost::attack(proof, force);
                    let cost = match self.estimate_attack(&position, mv, &next, 0) {
                        None => history_cost,
                        Some(numbers) if next.checkers(cpu).any() => priced(AttackKind::Check, numbers.proof),
                        Some(numbers) => {
                            let as_threat = priced(AttackKind::ThreatOfMate, numbers.proof);
                            if cheapest.get(BATCH).is_some_and(|dearest| as_threat >= dearest.cost) {
                                continue;
                            }
                            let threatens = self.mate_in_one(&next.pass()) != Outcome::Disproved;
                            if threatens { as_threat } else { priced(AttackKind::Quiet, numbers.proof) }
                        }
                    };
                    let at = cheapest.iter().take_while(|other| other.cost <= cost).count();
                    if at <= BATCH {
                        cheapest.truncate(BATCH);
                        cheapest.insert(at, Untried { mv, cost, history_cost });
                    }
                }
                Ok(())
            },
        )?;
        store[node].listing_cost = cheapest.get(BATCH).map(|untried| untried.cost);
        store[node].untried = cheapest.into_iter().take(BATCH).rev().collect();
        Ok(())
    }

    /// Looks at every reply in `position`, and passes `each` those that do not allow a mate in one.
    #[inline(always)]
    pub(super) fn survey(
        &mut self,
        store: &Store,
        position: &Position,
        mut each: impl FnMut(Reply),
    ) -> Result<Defence, Pause> {
        let cpu = self.cpu;
        let mut replies = MoveList::new();
        self.list_moves(position, &mut replies);
        if replies.is_empty() && position.is_check() {
            return Ok(Defence::Mated(1));
        } else if replies.is_empty() || self.rules.drawn(position) {
            return Ok(Defence::Holds);
        }
        cpu.run(
            #[inline(always)]
            || {
                for &mv in &replies {
                    let next = position.play(cpu, mv);
                    store.prefetch(&next);
                    self.table.prefetch(self.shared_key(&next));
                }
                let danger = position.danger(cpu);
                let mut hardest: Option<Reply> = None;
                let mut open = 0u8;
                let mut killer = Move::NONE;
                for &mv in &replies {
                    self.tick()?;
                    let next = position.play(cpu, mv);
                    if self.rules.drawn(&next) || self.rules.lacks_material(&next) {
                        return Ok(Defence::Holds);
                    }
                    let node = store.find(&next);
                    // Only the root can be a mate in one and have a node.
                    if node.is_none() && self.mates_at_once(&next, &mut killer) {
                        continue;
                    }
                    let Some(first) = self.estimate_defence(position, danger, mv, &next, 0) else {
                        return Ok(Defence::Holds);
                    };
                    let known = self.shared(&next);
                    let distance = node.map_or(UNPROVED, |node| store[node].distance);
                    let reply = Reply {
                        mv,
                        node,
                        distance: distance.min(known.proved_in.unwrap_or(UNPROVED)),
                        proof: cost::reply_proof(first.proof, &known),
                        gain: material_gain(position, mv),
                    };
                    each(reply);
                    open = open.saturating_add(u8::from(reply.distance == UNPROVED));
                    if hardest.is_none_or(|hardest| reply.hardness() > hardest.hardness()) {
                        hardest = Some(reply);
                    }
                }
                Ok(hardest.map_or(Defence::Mated(2), |hardest| Defence::Resists { hardest, open }))
            },
        )
    }
}
