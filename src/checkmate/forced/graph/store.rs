//! The graph's nodes and edges, and the index that finds a position's node.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;

use super::frontier::{Cost, END};
use crate::board::{Move, Position};
use crate::memory::prefetch;

/// The distance of a node with no known mate.
pub const UNPROVED: u8 = u8::MAX;
/// How many untried moves a node keeps at a time.
pub const BATCH: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EdgeId(u32);

/// An attacker's move that has no edge yet.
#[derive(Clone, Copy)]
pub struct Untried {
    pub mv: Move,
    pub cost: Cost,
    /// The part of `cost` that comes from similar positions.
    pub history_cost: Cost,
}

/// A position with the attacker to move.
pub struct OrNode {
    /// Its clock is that of the first line to reach it.
    pub position: Position,
    /// The fewest moves that it is known to be won in.
    pub distance: u8,
    /// The move that wins in that many.
    pub best: Move,
    /// The last round to reach it. `cost` and `left` belong to that round.
    pub round: u32,
    /// The last turn in which the table was asked for its proof.
    pub turn: u32,
    /// The cost of the cheapest line to it.
    pub cost: Cost,
    /// The most moves left on any line for which `distance` is too long.
    pub left: u8,
    /// Whether its edges are still to be followed at that cost and with those moves left.
    pub queued: bool,
    /// What it costs to list more of its moves; `None` once all have been listed.
    pub listing_cost: Option<Cost>,
    /// The cheapest comes last.
    pub untried: ArrayVec<Untried, BATCH>,
    first_edge: u32,
    first_waiter: u32,
}

/// An attacker's move, with all the replies to it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: NodeId,
    pub attack: Move,
    /// The reply that holds out longest, or looks as if it will. `None` if the edge needs no more work.
    pub hardest: Option<NodeId>,
    /// What the line pays to go on to the hardest reply.
    pub cost: i16,
    /// Whether more than one reply is unproved.
    pub branches: bool,
    /// Whether it waits for every reply, and not only for the hardest.
    pub waits_for_all: bool,
    next: u32,
}

/// An entry in a node's list of the edges to look at again when its distance falls.
struct Waiter {
    edge: EdgeId,
    next: u32,
}

/// A slot of the index: the top half of a key, and a node.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    node: u32,
}

const EMPTY: Slot = Slot { tag: 0, node: END };

pub struct Store {
    nodes: Vec<OrNode>,
    edges: Vec<Edge>,
    waiters: Vec<Waiter>,
    /// Open addressing, at most half full. The length is a power of two.
    slots: Vec<Slot>,
}

impl Store {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), waiters: Vec::new(), slots: vec![EMPTY; 256] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.edges) + size_of_val(&*self.waiters) + size_of_val(&*self.slots)
    }

    #[inline(always)]
    fn tag(position: &Position) -> u32 {
        (position.key() >> 32) as u32
    }

    #[inline(always)]
    fn home(&self, tag: u32) -> usize {
        tag as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position) {
        prefetch(&self.slots[self.home(Self::tag(position))]);
    }

    #[inline(always)]
    pub fn find(&self, position: &Position) -> Option<NodeId> {
        let tag = Self::tag(position);
        let mut at = self.home(tag);
        loop {
            let slot = self.slots[at];
            if slot.node == END {
                return None;
            }
            if slot.tag == tag && self.nodes[slot.node as usize].position.identity() == position.identity() {
                return Some(NodeId(slot.node));
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Adds a position that has no node yet.
    pub fn add_node(&mut self, position: Position, listing_cost: Cost) -> NodeId {
        if 2 * self.nodes.len() >= self.slots.len() {
            let larger = vec![EMPTY; 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.node != END) {
                self.place(slot);
            }
        }
        let node = self.nodes.len() as u32;
        self.place(Slot { tag: Self::tag(&position), node });
        self.nodes.push(OrNode {
            position,
            distance: UNPROVED,
            best: Move::NONE,
            round: 0,
            turn: 0,
            cost: 0,
            left: 0,
            queued: false,
            listing_cost: Some(listing_cost),
            untried: ArrayVec::new(),
            first_edge: END,
            first_waiter: END,
        });
        NodeId(node)
    }

    fn place(&mut self, slot: Slot) {
        let mut at = self.home(slot.tag);
        while self.slots[at].node != END {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    pub fn add_edge(&mut self, from: NodeId, attack: Move) -> EdgeId {
        let edge = self.edges.len() as u32;
        let next = std::mem::replace(&mut self[from].first_edge, edge);
        self.edges.push(Edge { from, attack, hardest: None, cost: 0, branches: false, waits_for_all: false, next });
        EdgeId(edge)
    }

    pub fn first_edge(&self, node: NodeId) -> Option<EdgeId> {
        Some(EdgeId(self[node].first_edge)).filter(|edge| edge.0 != END)
    }

    /// The next edge from the same node.
    pub fn next_edge(&self, edge: EdgeId) -> Option<EdgeId> {
        Some(EdgeId(self[edge].next)).filter(|edge| edge.0 != END)
    }

    pub fn add_waiter(&mut self, node: NodeId, edge: EdgeId) {
        let waiter = self.waiters.len() as u32;
        let next = std::mem::replace(&mut self[node].first_waiter, waiter);
        self.waiters.push(Waiter { edge, next });
    }

    /// The edges that wait for `node`.
    pub fn waiters(&self, node: NodeId) -> impl Iterator<Item = EdgeId> {
        let at = |index: u32| self.waiters.get(index as usize);
        std::iter::successors(at(self[node].first_waiter), move |waiter| at(waiter.next)).map(|waiter| waiter.edge)
    }
}

impl Index<NodeId> for Store {
    type Output = OrNode;

    fn index(&self, node: NodeId) -> &OrNode {
        &self.nodes[node.0 as usize]
    }
}

impl IndexMut<NodeId> for Store {
    fn index_mut(&mut self, node: NodeId) -> &mut OrNode {
        &mut self.nodes[node.0 as usize]
    }
}

impl Index<EdgeId> for Store {
    type Output = Edge;

    fn index(&self, edge: EdgeId) -> &Edge {
        &self.edges[edge.0 as usize]
    }
}

impl IndexMut<EdgeId> for Store {
    fn index_mut(&mut self, edge: EdgeId) -> &mut Edge {
        &mut self.edges[edge.0 as usize]
    }
}
