//! The naive method on a board that fits one word. It places the same pieces in the same order as `search`.
//!
//! Whether a square is free is a branch that no processor predicts, so this loop has none. It stacks all eight moves, and
//! keeps those that are free by where it leaves the top. Nothing is undone, since each depth has its own free squares.

use super::Ending;
use crate::budget::Allowance;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::{Method, Request};

const SQUARES: usize = 64;
/// Each square of a path leaves at most seven moves waiting.
const STACK: usize = 8 * SQUARES;

pub fn suits(request: &Request) -> bool {
    request.method == Method::Naive && !request.longest && request.grid.cell_count() <= SQUARES as u64
}

pub fn search(request: &Request, graph: &Graph, start: Vertex, allowance: &mut Allowance) -> Ending {
    let size = graph.size();
    // The first move comes last, to be on top. A square with fewer than eight has moves to itself, which are never free.
    let mut moves: [[u8; 8]; SQUARES] = std::array::from_fn(|square| [square as u8; 8]);
    for (square, moves) in moves.iter_mut().enumerate().take(size) {
        moves.iter_mut().rev().zip(graph.neighbours(square)).for_each(|(slot, next)| *slot = next as u8);
    }
    // Each entry is a square, plus `SQUARES` times the length of the path that it extends.
    let mut waiting = [start as u32; STACK];
    let mut top = 1;
    let mut free_at_depth = [u64::MAX >> (SQUARES - size); SQUARES + 1];
    let mut path = [0; SQUARES];
    let mut placed = 0;
    let (has_tour, length) = loop {
        if top == 0 {
            break (Ok(false), 0);
        }
        top -= 1;
        let entry = waiting[top % STACK] as usize;
        let square = entry % SQUARES;
        let depth = entry / SQUARES % SQUARES;
        if let Err(stopped) = allowance.tick() {
            break (Err(stopped), depth);
        }
        placed += 1;
        path[depth] = square;
        let free = free_at_depth[depth] & !(1 << square);
        if free == 0 && request.allows_ends(graph.cells[start], graph.cells[square], size) {
            break (Ok(true), size);
        }
        free_at_depth[depth + 1] = free;
        for next in moves[square] {
            waiting[top % STACK] = ((depth + 1) * SQUARES) as u32 + u32::from(next);
            top += (free >> next & 1) as usize;
        }
    };
    Ending { has_tour, path: path[..length].to_vec(), longest: Vec::new(), placed }
}
