//! The best-first search through every position that can be reached. It can pause and go on.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::estimate::Estimate;
use super::frontier::Frontier;
use super::proof::{has_no_picture, lacks_material, mating_squares, sampler};
use super::regions::Regions;
use super::seen::Seen;
use crate::board::{Bitboard, Color, Cpu, MAX_MOVES, Move, MoveList, Position, Role};
use crate::budget::{Budget, Meter, Stopped};

/// The memory for each node, at worst, with its place in the set, in a queue, and in growing vectors.
const NODE_BYTES: usize = 200;
/// The finer static test gets one call for this many nodes.
const NODES_A_FINE_TEST: u64 = 300;

/// A king leaves a square for good only if it starts in check, so among the first positions to be expanded.
const EARLY_POSITIONS: u32 = 16;

/// How a turn of the search ended.
pub enum End {
    Mate(Vec<Move>),
    /// No position is left, after so many.
    Exhausted(u64),
    TurnOver,
    OutOfMemory,
}

/// A position, as a move from an expanded one.
#[derive(Clone, Copy)]
struct Successor {
    parent: u32,
    mv: Move,
}

#[derive(Default)]
pub struct Search {
    nodes: Vec<Successor>,
    /// Each with the node that led to it. The first is the root.
    expanded: Vec<(Position, u32)>,
    seen: Seen,
    frontier: Frontier,
    /// Whether the finer static test has proved a set of regions dead, by a hash of them.
    verdicts: HashMap<u64, bool>,
    root: Option<Position>,
    /// Only the test of the static proof sets it.
    pub skips_proofs: bool,
}

impl Search {
    /// Forgets all but the memory that it has taken.
    pub fn start(&mut self, root: &Position) {
        self.nodes.clear();
        self.expanded.clear();
        self.verdicts.clear();
        self.frontier.clear();
        self.seen.clear();
        self.seen.insert(root.wide_key());
        self.root = Some(*root);
    }

    /// Goes on until it has met about `nodes` more positions, within `bytes` in all.
    pub fn go_on<C: Cpu>(
        &mut self,
        cpu: C,
        winner: Color,
        estimate: &Estimate,
        nodes: u64,
        bytes: usize,
        budget: &Budget,
    ) -> Result<End, Stopped> {
        let mut meter = budget.meter();
        let last_expansion = self.expanded.len() as u64 + nodes;
        while (self.expanded.len() as u64) < last_expansion {
            if self.nodes.len() > (bytes / NODE_BYTES).min(u32::MAX as usize / 2) {
                return Ok(End::OutOfMemory);
            }
            let (position, node) = match self.root.take() {
                Some(root) => (root, u32::MAX),
                None => {
                    let Some(node) = self.frontier.pop() else {
                        return Ok(End::Exhausted(self.nodes.len() as u64 + 1));
                    };
                    let Successor { parent, mv } = self.nodes[node as usize];
                    let before = self.expanded[parent as usize].0;
                    let position = before.play(cpu, mv);
                    // Only a capture, a pawn's move or a king that leaves a square for good can shrink the regions much.
                    meter.tick()?;
                    let may_be_new = position.halfmoves() == 0 || mv.role() == Role::King && parent < EARLY_POSITIONS;
                    if may_be_new && matches!(estimate, Estimate::General) && self.is_dead(&position, winner, budget)? {
                        continue;
                    }
                    (position, node)
                }
            };
            self.expanded.push((position, node));
            if let Some(mate) = self.expand(cpu, &position, winner, estimate, &mut meter)? {
                return Ok(End::Mate(self.line_to(node, mate)));
            }
        }
        Ok(End::TurnOver)
    }

    /// Queues the new children of the position last expanded, or returns its mating move.
    fn expand<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        winner: Color,
        estimate: &Estimate,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stopped> {
        cpu.run(
            #[inline(always)]
            || {
                let mut moves = MoveList::new();
                position.list_moves(cpu, Bitboard::FULL, &mut moves);
                let mut keys = ArrayVec::<_, MAX_MOVES>::new();
                for &mv in &moves {
                    let key = position.play(cpu, mv).wide_key();
                    self.seen.prefetch(key);
                    keys.push(key);
                }
                for (&mv, &key) in moves.iter().zip(&keys) {
                    meter.tick()?;
                    if !self.seen.insert(key) {
                        continue;
                    }
                    let next = position.play(cpu, mv);
                    if position.side() == winner && next.is_checkmate(cpu) {
                        return Ok(Some(mv));
                    }
                    if self.skips_proofs || next.halfmoves() > 0 || !lacks_material(&next, winner) {
                        self.frontier.push(self.nodes.len() as u32, mv, &next, estimate.of(cpu, &next, winner));
                        self.nodes.push(Successor { parent: self.expanded.len() as u32 - 1, mv });
                    }
                }
                Ok(None)
            },
        )
    }

    /// Whether the static proof shows that no mate follows from `position`, which is none itself.
    fn is_dead(&mut self, position: &Position, winner: Color, budget: &Budget) -> Result<bool, Stopped> {
        if self.skips_proofs {
            return Ok(false);
        }
        let regions = Regions::of(position);
        let kings = mating_squares(&regions, winner);
        if kings.is_empty() {
            return Ok(true);
        }
        let key = regions.key();
        if let Some(&is_dead) = self.verdicts.get(&key) {
            return Ok(is_dead);
        }
        if self.verdicts.len() as u64 > 8 + self.expanded.len() as u64 / NODES_A_FINE_TEST {
            return Ok(false);
        }
        let is_dead = match sampler(position, &regions, winner, kings) {
            Some(mut sampler) => has_no_picture(&mut sampler, budget)?,
            None => false,
        };
        self.verdicts.insert(key, is_dead);
        Ok(is_dead)
    }

    fn line_to(&self, mut node: u32, mate: Move) -> Vec<Move> {
        let mut line = vec![mate];
        while let Some(&Successor { parent, mv }) = self.nodes.get(node as usize) {
            line.push(mv);
            node = self.expanded[parent as usize].1;
        }
        line.reverse();
        line
    }
}
