//! The naive method on a board that fits one word. It counts the same placings as `search`.
//!
//! Nearly all of them are in branches that hold no tour. Such a branch is searched to its end whatever the order of the
//! moves, so it is counted in the order that suits a processor: many paths side by side, with no jump to mispredict.
//! That is three times as fast.

use super::Ending;
use crate::budget::{Allowance, Stopped};
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::{Method, Request};

const SQUARES: usize = 64;
/// A branch is counted out of order once so few squares are free, unless it proves to have more placings than this.
const SMALL_BRANCH: u32 = 32;
const MOST_PLACINGS: u64 = 1 << 20;
/// The paths that are extended side by side.
const LANES: usize = 16;
const WAITING: usize = 2 * LANES * SQUARES;

pub fn suits(request: &Request) -> bool {
    request.method == Method::Naive && !request.longest && request.grid.cell_count() <= SQUARES as u64
}

pub fn search(request: &Request, graph: &Graph, start: Vertex, allowance: &mut Allowance) -> Ending {
    let size = graph.size();
    let mut moves = [0; SQUARES];
    let mut ends = 0;
    for (square, moves) in moves.iter_mut().enumerate().take(size) {
        *moves = graph.neighbours(square).fold(0, |set, next| set | 1 << next);
        ends |= u64::from(request.allows_ends(graph.cells[start], graph.cells[square], size)) << square;
    }
    let mut search = Search { graph, moves, ends, waiting: [Fork::default(); WAITING], path: Vec::new(), placed: 0 };
    let has_tour = search.place(start, u64::MAX >> (SQUARES - size), allowance);
    Ending { has_tour, path: search.path, longest: Vec::new(), placed: search.placed }
}

/// A path that has moves left to try.
#[derive(Clone, Copy, Default)]
struct Fork {
    free: u64,
    untried: u64,
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    moves: [u64; SQUARES],
    /// The squares where a tour may end.
    ends: u64,
    waiting: [Fork; WAITING],
    path: Vec<Vertex>,
    placed: u64,
}

impl Search<'_> {
    /// The textbook's recursion. It returns whether a tour goes on through `square`.
    fn place(&mut self, square: Vertex, free: u64, allowance: &mut Allowance) -> Result<bool, Stopped> {
        allowance.tick()?;
        self.placed += 1;
        self.path.push(square);
        let free = free & !(1 << square);
        if free == 0 && self.ends >> square & 1 == 1 {
            return Ok(true);
        }
        if free.count_ones() <= SMALL_BRANCH
            && let Some(placings) = self.count_in_vain(square, free, allowance.at_most_half(MOST_PLACINGS))
        {
            allowance.pay(placings);
            self.placed += placings;
        } else {
            for next in self.graph.neighbours(square).filter(|next| free >> next & 1 == 1) {
                if self.place(next, free, allowance)? {
                    return Ok(true);
                }
            }
        }
        self.path.pop();
        Ok(false)
    }

    /// The placings after `square`, unless one of them ends a tour, or they are more than `most`.
    fn count_in_vain(&mut self, square: Vertex, free: u64, most: u64) -> Option<u64> {
        self.waiting[0] = Fork { free, untried: self.moves[square] & free };
        let mut top = usize::from(self.waiting[0].untried != 0);
        let mut placings = 0;
        while top > 0 {
            let count = top.min(LANES);
            top -= count;
            let forks: [Fork; LANES] = *self.waiting[top..].first_chunk()?;
            for &Fork { free, untried } in &forks[..count] {
                let next = untried & untried.wrapping_neg();
                if free == next && next & self.ends != 0 {
                    return None;
                }
                let onward = self.moves[next.trailing_zeros() as usize % SQUARES] & free;
                // Both are written, and the top moves only past one that has a move.
                for fork in [Fork { free, untried: untried ^ next }, Fork { free: free ^ next, untried: onward }] {
                    *self.waiting.get_mut(top)? = fork;
                    top += usize::from(fork.untried != 0);
                }
            }
            placings += count as u64;
            if placings > most {
                return None;
            }
        }
        Some(placings)
    }
}
