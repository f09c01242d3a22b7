//! An exact search over [frontier](crate::tour::model::frontier) states, for any board that is narrow enough.
//!
//! What can follow a state depends on nothing else, so a state that failed once is not tried again. On a narrow board
//! there are few states, and the work is linear in its length.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;

use arrayvec::ArrayVec;

use super::depth_first::SearchEnd;
use crate::budget::{Allowance, Reservation, Stopped};
use crate::tour::Request;
use crate::tour::model::frontier::{End, Goal, SquareStep, State, StateHasher, Word};
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::map_size::{doubling_map_bytes, map_bytes};
use crate::tour::model::network::Network;

/// The states that fill a table of 32 MiB. A full table is cleared, so that failures may have to be found again.
const MOST_STATES: usize = 900_000;
/// What one search allocates besides its table.
const BYTES_A_SQUARE: usize = 400;

/// A state, and the index of the square that led to it.
type Seen = (u128, u32);

/// A square, in the order of the search.
struct Square {
    vertex: Vertex,
    step: SquareStep,
    /// The vertex of each of `step.ahead`, and the moves that it must have by now to get all that it needs.
    ahead: ArrayVec<(u32, u8), 8>,
}

/// A search from one edge of the board, which can be paused.
pub struct FrontierSearch {
    squares: Vec<Square>,
    goal: Goal,
    start: Option<Vertex>,
    end: Option<Vertex>,
    /// Each entry is a state, the index of the square that led to it, and that square's moves.
    waiting: Vec<(State<u128>, u32, u8)>,
    /// The moves of each square so far, a bit for each of its `ahead`.
    moves: Vec<u8>,
    seen: HashSet<Seen, BuildHasherDefault<StateHasher>>,
    pub has_filled_table: bool,
    reserved: Reservation,
}

impl FrontierSearch {
    /// A search from either end, since an obstacle shows early from the nearer one. None if the board is too wide, or
    /// memory too short.
    pub fn from_both_edges(
        graph: &Graph,
        request: &Request,
        network: &Network,
        allowance: &mut Allowance,
    ) -> Result<Vec<Self>, Stopped> {
        let mut order: Vec<Vertex> = (0..graph.size()).collect();
        if graph.grid.files() > graph.grid.ranks() {
            order.sort_by_key(|&vertex| graph.cells[vertex].file);
        }
        let mut searches = Vec::new();
        for _ in 0..2 {
            allowance.sweep(graph.size())?;
            let reserved = allowance.memory().reserve(BYTES_A_SQUARE * graph.size()).ok();
            searches.extend(reserved.and_then(|reserved| Self::new(graph, request, network, &order, reserved)));
            order.reverse();
        }
        Ok(searches)
    }

    fn new(
        graph: &Graph,
        request: &Request,
        network: &Network,
        order: &[Vertex],
        reserved: Reservation,
    ) -> Option<Self> {
        let start = request.start.and_then(|cell| graph.vertex(cell));
        let end = request.end.and_then(|cell| graph.vertex(cell));
        // The first square of a prefix has lost the moves that would close a cycle, so that is searched as a path.
        let is_cycle = request.is_cycle() && end.is_none() && request.prefix.len() < 2;
        let free_ends = u8::from(start.is_none()) + u8::from(end.is_none());
        let goal = if is_cycle { Goal::Cycle } else { Goal::Path { free_ends } };
        let end_at = |vertex: Vertex| {
            if is_cycle {
                End::Never
            } else if [start, end].contains(&Some(vertex)) {
                End::Always
            } else if network.neighbours(vertex).any(|next| !network.is_square(next)) {
                End::Maybe
            } else {
                End::Never
            }
        };

        let mut free_slots: Vec<u8> = (0..u128::SLOTS).rev().collect();
        let mut slots = vec![None; graph.size()];
        let mut done = vec![false; graph.size()];
        let mut squares = Vec::new();
        for &vertex in order {
            done[vertex] = true;
            let slot = slots[vertex].or_else(|| free_slots.pop())?;
            let step = SquareStep { slot, ahead: ArrayVec::new(), end: end_at(vertex) };
            let mut square = Square { vertex, step, ahead: ArrayVec::new() };
            for next in graph.neighbours(vertex).filter(|&next| !done[next]) {
                slots[next] = slots[next].or_else(|| free_slots.pop());
                let needed = 1 + u8::from(end_at(next) == End::Never);
                let to_come = graph.neighbours(next).filter(|&other| !done[other]).count() as u8;
                square.step.ahead.push(slots[next]?);
                square.ahead.push((next as u32, needed.saturating_sub(to_come)));
            }
            free_slots.push(slot);
            squares.push(square);
        }
        let moves = vec![0; squares.len()];
        let mut search = Self {
            squares,
            goal,
            start,
            end,
            waiting: Vec::new(),
            moves,
            seen: HashSet::default(),
            has_filled_table: false,
            reserved,
        };
        search.expand(State::empty(), 0);
        Some(search)
    }

    /// Searches on for at most `nodes` nodes.
    pub fn run(&mut self, nodes: u64, allowance: &mut Allowance) -> Result<SearchEnd, Stopped> {
        for _ in 0..nodes {
            allowance.tick()?;
            let Some((state, index, moves)) = self.waiting.pop() else { return Ok(SearchEnd::Exhausted) };
            self.moves[index as usize] = moves;
            let next = index as usize + 1;
            if self.seen.len() == MOST_STATES || self.seen.len() == self.seen.capacity() && !self.grow_table() {
                self.seen.clear();
                self.has_filled_table = true;
            }
            if next == self.squares.len() {
                if state.complete() {
                    return Ok(SearchEnd::Found(self.path()));
                }
            } else if self.seen.insert((state.0, index)) {
                self.expand(state, next);
            }
        }
        Ok(SearchEnd::Unfinished)
    }

    /// Doubles the table, if there is memory for that. It leaves most to the other searches.
    fn grow_table(&mut self) -> bool {
        let lists = BYTES_A_SQUARE * self.squares.len();
        let peak = doubling_map_bytes::<Seen>(self.seen.len());
        if peak > self.reserved.memory().table_bytes() || self.reserved.grow_to(lists + peak).is_err() {
            return false;
        }
        self.seen.reserve(1);
        self.reserved.shrink_to(lists + map_bytes::<Seen>(self.seen.capacity()));
        true
    }

    fn expand(&mut self, state: State<u128>, index: usize) {
        let Square { step, ahead, .. } = &self.squares[index];
        let first = self.waiting.len();
        state.for_each_successor(step, self.goal, |next, moves| {
            if step.ahead.iter().zip(ahead).all(|(&slot, &(_, least))| next.degree(slot) >= least) {
                self.waiting.push((next, index as u32, moves));
            }
        });
        // A free end that is spent early is missed only much later, so that choice is tried last.
        self.waiting[first..].reverse();
    }

    /// The tour that `moves` make.
    fn path(&self) -> Vec<Vertex> {
        let size = self.squares.len();
        let mut mates = vec![ArrayVec::<u32, 2>::new(); size];
        for (square, moves) in self.squares.iter().zip(&self.moves) {
            for (_, &(next, _)) in square.ahead.iter().enumerate().filter(|(index, _)| moves >> index & 1 == 1) {
                mates[square.vertex].push(next);
                mates[next as Vertex].push(square.vertex as u32);
            }
        }
        let free_end = (0..size).find(|&vertex| mates[vertex].len() == 1 && Some(vertex) != self.end);
        let mut previous = None;
        let onward = |&here: &Vertex| {
            let next = mates[here].iter().map(|&mate| mate as Vertex).find(|&mate| Some(mate) != previous);
            previous = Some(here);
            next
        };
        std::iter::successors(self.start.or(free_end).or(Some(0)), onward).take(size).collect()
    }
}
