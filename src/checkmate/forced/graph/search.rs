//! Growing the graph, and passing distances back through it.

use super::cost;
use super::expand::{Defence, Reply};
use super::frontier::{Cost, Frontier};
use super::history::{AttackHistory, SimilarityKeys};
use super::store::{EdgeId, NodeId, Store, UNPROVED, Untried};
use crate::board::{Cpu, Move, MoveList, Position};
use crate::budget::{Memory, Reservation};
use crate::checkmate::forced::node::{Outcome, Pause, Question};
use crate::checkmate::forced::searcher::Searcher;

/// A round ends once it has spent this many nodes on growth, and [`GROWTH_A_STEP`] more for each step that it retraced.
const FIRST_GROWTH: u64 = 1700;
const GROWTH_A_STEP: u64 = 2;
/// An attack that allows a draw is remembered as if it left this many replies unproved.
const HOPELESS: u8 = 30;

#[derive(Clone, Copy)]
enum Task {
    /// Follow the node's edges.
    Follow(NodeId),
    /// List more of the node's moves, or make an edge of the next.
    Widen(NodeId),
    /// Follow the edge's other replies. Winning the easy ones makes the edge cheaper.
    Branch(EdgeId),
}

/// A search for a mate from one position. It keeps its work between turns, even if the moves allowed change.
pub struct Graph {
    store: Store,
    root: NodeId,
    frontier: Frontier<Task>,
    /// The edges that wait for a node whose distance has fallen, by that distance.
    outdated: Frontier<EdgeId>,
    history: AttackHistory,
    /// A buffer for one edge's replies.
    replies: Vec<Reply>,
    turn: u32,
    round: u32,
    /// This round's steps along edges.
    steps: u64,
    /// This round's nodes spent on listing attacks and looking at replies.
    growth: u64,
    reserved: Reservation,
}

impl Graph {
    /// The attacker is to move in `position`.
    pub fn new(position: Position, memory: &Memory) -> Self {
        let mut store = Store::new();
        let root = store.add_node(position, 0);
        Self {
            store,
            root,
            frontier: Frontier::new(),
            outdated: Frontier::new(),
            history: AttackHistory::new(memory.limit() / 16),
            replies: Vec::new(),
            turn: 0,
            round: 0,
            steps: 0,
            growth: 1,
            reserved: memory.empty(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.history.bytes() + 2 * (self.frontier.bytes() + self.outdated.bytes())
    }

    /// Whether the graph may grow. A fifth is kept spare, for the moment when the index doubles.
    fn has_room(&mut self) -> bool {
        let needed = self.bytes() + self.bytes() / 5;
        if needed > self.reserved.bytes() {
            self.reserved.grow_toward(needed + needed / 4);
        }
        needed <= self.reserved.bytes()
    }

    /// Searches until the turn ends. A proof is in the table when it is returned. `None` means that the graph is of no
    /// more use: its memory or its moves have run out, or its mate comes too late for the fifty-move rule.
    pub fn search<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        question: &Question,
    ) -> Result<Option<Outcome>, Pause> {
        self.turn += 1;
        while self.store[self.root].distance > question.moves {
            searcher.check_turn()?;
            if !self.has_room() {
                return Ok(None);
            }
            if let Some((_, edge)) = self.outdated.pop() {
                self.examine(searcher, edge)?;
                continue;
            }
            let round_over = self.growth > FIRST_GROWTH + GROWTH_A_STEP * self.steps;
            match self.frontier.pop().filter(|_| !round_over) {
                Some((cost, Task::Follow(node))) => self.follow_node(searcher, node, cost)?,
                Some((cost, Task::Widen(node))) => self.widen(searcher, node, cost, question)?,
                Some((cost, Task::Branch(edge))) => self.branch(searcher, edge, cost)?,
                None if self.growth == 0 => return Ok(None),
                None => self.start_round(question.moves),
            }
        }
        let root = &self.store[self.root];
        let wins = searcher.certify(&self.store, &root.position, root.best, root.distance)?;
        Ok(wins.then_some(Outcome::Proved(root.distance, root.best)))
    }

    fn start_round(&mut self, moves: u8) {
        self.frontier.clear();
        self.round += 1;
        self.steps = 0;
        self.growth = 0;
        self.reach(self.root, cost::ROOT, moves);
    }

    /// Notes a line of this cost that needs `node` to be won in `left` moves.
    #[inline(always)]
    fn reach(&mut self, id: NodeId, cost: Cost, left: u8) {
        let node = &mut self.store[id];
        // Only the root can be a mate in one.
        if left == 0 || left == 1 && id != self.root || node.distance <= left {
            return;
        }
        if node.round != self.round {
            node.round = self.round;
            node.cost = cost;
            node.left = left;
            node.queued = false;
        } else if cost < node.cost || left > node.left {
            node.cost = node.cost.min(cost);
            node.left = node.left.max(left);
        } else {
            return;
        }
        if !node.queued || cost == node.cost {
            node.queued = true;
            self.frontier.push(node.cost, Task::Follow(id));
        }
    }

    /// Whether a line of this round still needs a quicker win at `node`.
    #[inline(always)]
    fn wanted(&self, node: NodeId) -> bool {
        let node = &self.store[node];
        node.round == self.round && node.distance > node.left
    }

    fn follow_node<C: Cpu>(&mut self, searcher: &mut Searcher<C>, node: NodeId, cost: Cost) -> Result<(), Pause> {
        if self.store[node].cost != cost || !std::mem::take(&mut self.store[node].queued) || !self.wanted(node) {
            return Ok(());
        }
        // The other searches of this thread add proofs only between the graph's turns.
        if std::mem::replace(&mut self.store[node].turn, self.turn) != self.turn {
            self.adopt_proof(searcher, node);
        }
        if !self.wanted(node) {
            return Ok(());
        }
        let mut next = self.store.first_edge(node);
        while let Some(edge) = next {
            searcher.tick()?;
            self.steps += 1;
            self.follow_edge(edge);
            next = self.store.next_edge(edge);
        }
        self.plan_widening(node);
        Ok(())
    }

    #[inline(always)]
    fn follow_edge(&mut self, id: EdgeId) {
        let edge = self.store[id];
        let Some(hardest) = edge.hardest else { return };
        let from = &self.store[edge.from];
        let cost = from.cost.saturating_add_signed(edge.cost);
        self.reach(hardest, cost, from.left - 1);
        if edge.branches {
            self.frontier.push(self.branching_cost(id), Task::Branch(id));
        }
    }

    #[inline(always)]
    fn branching_cost(&self, edge: EdgeId) -> Cost {
        let edge = &self.store[edge];
        self.store[edge.from].cost.saturating_add_signed(edge.cost).saturating_add(cost::OTHER_REPLY + cost::BRANCHING)
    }

    #[inline(always)]
    fn widening_cost(&self, node: NodeId) -> Option<Cost> {
        let node = &self.store[node];
        let next = node.untried.last().map(|untried| untried.cost).or(node.listing_cost)?;
        Some(node.cost.saturating_add(next + cost::work_at(node)))
    }

    #[inline(always)]
    fn plan_widening(&mut self, node: NodeId) {
        if let Some(cost) = self.widening_cost(node) {
            self.frontier.push(cost, Task::Widen(node));
        }
    }

    fn widen<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        node: NodeId,
        cost: Cost,
        question: &Question,
    ) -> Result<(), Pause> {
        if self.widening_cost(node) != Some(cost) || !self.wanted(node) {
            return Ok(());
        }
        match self.store[node].untried.pop() {
            Some(attack) => self.try_attack(searcher, node, attack)?,
            None => {
                let before = searcher.nodes;
                let only = question.only.filter(|_| node == self.root);
                searcher.list_attacks(&mut self.store, &self.history, node, only)?;
                self.growth += searcher.nodes - before;
            }
        }
        self.plan_widening(node);
        Ok(())
    }

    /// Makes an edge of `attack`, unless it has fared badly elsewhere since it was listed.
    fn try_attack<C: Cpu>(&mut self, searcher: &mut Searcher<C>, node: NodeId, attack: Untried) -> Result<(), Pause> {
        let position = &self.store[node].position;
        let history_cost = cost::history_cost(&self.history, &SimilarityKeys::of(position), attack.mv);
        if history_cost > attack.history_cost + cost::TOLERANCE {
            let cost = attack.cost + history_cost - attack.history_cost;
            let untried = &mut self.store[node].untried;
            let at = untried.iter().take_while(|other| other.cost > cost).count();
            untried.insert(at, Untried { cost, history_cost, ..attack });
            return Ok(());
        }
        self.history.update(position, attack.mv, |stats| stats.tries = stats.tries.saturating_add(1));
        let edge = self.store.add_edge(node, attack.mv);
        self.examine(searcher, edge)
    }

    /// Looks at every reply of an edge, waits for the hardest, and passes its distance back.
    fn examine<C: Cpu>(&mut self, searcher: &mut Searcher<C>, id: EdgeId) -> Result<(), Pause> {
        let edge = self.store[id];
        let from = self.store[edge.from].position;
        let position = from.play(searcher.cpu, edge.attack);
        let before = searcher.nodes;
        let defence = searcher.survey(&self.store, &position, |_| {})?;
        self.growth += 1 + searcher.nodes - before;
        self.store[id].hardest = None;
        self.store[id].branches = false;
        match defence {
            Defence::Holds => self.history.update(&from, edge.attack, |stats| stats.open = HOPELESS),
            Defence::Mated(distance) => {
                self.history.update(&from, edge.attack, |stats| stats.open = 0);
                self.lower(searcher, edge.from, distance, edge.attack);
            }
            Defence::Resists { hardest, open } => {
                self.history.update(&from, edge.attack, |stats| stats.open = open);
                let node = hardest.node(searcher.cpu, &mut self.store, &position);
                if hardest.distance < self.store[node].distance {
                    self.adopt_proof(searcher, node);
                }
                if !edge.waits_for_all && edge.hardest != Some(node) {
                    self.store.add_waiter(node, id);
                }
                self.store[id].hardest = Some(node);
                self.store[id].cost = cost::edge(&position, hardest.mv, open);
                self.store[id].branches = open > 1;
                self.lower(searcher, edge.from, hardest.distance.saturating_add(1), edge.attack);
                if self.wanted(edge.from) {
                    self.follow_edge(id);
                }
            }
        }
        Ok(())
    }

    /// Takes over the table's proof of `node`, if it has one. At the root, the table's move might not be allowed.
    fn adopt_proof<C: Cpu>(&mut self, searcher: &Searcher<C>, node: NodeId) {
        let known = searcher.shared(&self.store[node].position);
        if let Some(distance) = known.proved_in.filter(|_| node != self.root) {
            self.lower(searcher, node, distance, known.best);
        }
    }

    /// Notes that `mv` wins at `node` in `distance` moves.
    fn lower<C: Cpu>(&mut self, searcher: &Searcher<C>, node: NodeId, distance: u8, mv: Move) {
        if distance >= self.store[node].distance {
            return;
        }
        if self.store[node].distance == UNPROVED {
            self.history.update(&self.store[node].position, mv, |stats| stats.won = true);
        }
        self.store[node].distance = distance;
        self.store[node].best = mv;
        // The root may have stood twice already, and then a line that comes back to it is drawn.
        if node != self.root {
            searcher.share_win(&self.store[node].position, mv, distance);
        }
        for edge in self.store.waiters(node) {
            let waiting = &self.store[edge];
            if waiting.hardest == Some(node) || waiting.branches {
                self.outdated.push(distance.into(), edge);
            }
        }
    }

    fn branch<C: Cpu>(&mut self, searcher: &mut Searcher<C>, id: EdgeId, cost: Cost) -> Result<(), Pause> {
        let edge = self.store[id];
        if !edge.branches || self.branching_cost(id) != cost || !self.wanted(edge.from) {
            return Ok(());
        }
        let cpu = searcher.cpu;
        let position = self.store[edge.from].position.play(cpu, edge.attack);
        if !edge.waits_for_all {
            self.wait_for_all(searcher, id, &position)?;
        }
        let left = self.store[edge.from].left - 1;
        let mut replies = MoveList::new();
        searcher.list_moves(&position, &mut replies);
        for &mv in &replies {
            searcher.tick()?;
            self.steps += 1;
            let node = self.store.find(&position.play(cpu, mv));
            if let Some(node) = node.filter(|&node| self.store[node].distance == UNPROVED) {
                self.reach(node, cost - cost::BRANCHING, left);
            }
        }
        Ok(())
    }

    /// Gives a node to every reply of `edge`, whose attack leads to `position`.
    fn wait_for_all<C: Cpu>(
        &mut self,
        searcher: &mut Searcher<C>,
        edge: EdgeId,
        position: &Position,
    ) -> Result<(), Pause> {
        let mut replies = std::mem::take(&mut self.replies);
        searcher.survey(&self.store, position, |reply| replies.push(reply))?;
        for reply in replies.drain(..) {
            let node = reply.node(searcher.cpu, &mut self.store, position);
            if self.store[edge].hardest != Some(node) {
                self.store.add_waiter(node, edge);
            }
        }
        self.replies = replies;
        self.store[edge].waits_for_all = true;
        Ok(())
    }
}
