//! How deep each move is searched: extensions and reductions.

use super::exchange::wins_at_least;
use super::node::Node;
use super::score::{Value, is_mate};
use super::search::{Candidate, Lead};
use super::searcher::Searcher;
use super::table::Entry;
use crate::board::{Cpu, Move};
use crate::budget::Stopped;

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1024;
const SINGULAR_DEPTH: i32 = 7;
/// A move that leads by this much more than a singular one must is extended twice.
const DOUBLE_MARGIN: Value = 30;

/// Binary logarithms in 256ths. Floats might round differently on another machine, and change the tree.
const LOGARITHMS: [i32; 64] = {
    let (mut table, mut number) = ([0; 64], 1_usize);
    while number < table.len() {
        let mut logarithm = number.ilog2();
        let (mut mantissa, mut digits) = ((number as u64) << 16 >> logarithm, 0);
        // Squaring doubles a logarithm, which brings its next binary digit before the point.
        while digits < 8 {
            mantissa = (mantissa * mantissa) >> 16;
            let digit = (mantissa >> 17) as u32;
            (logarithm, mantissa, digits) = (2 * logarithm + digit, mantissa >> digit, digits + 1);
        }
        table[number] = logarithm as i32;
        number += 1;
    }
    table
};

/// What a move loses for coming late, in fractions of a ply.
#[inline(always)]
fn lateness(depth: i32, index: usize) -> i32 {
    PLY * 3 / 4 + LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[(index + 1).min(63)] / 320
}

/// About how deep a quiet move would be searched.
#[inline(always)]
pub fn likely_depth(node: Node, candidate: Candidate) -> i32 {
    (node.depth - lateness(node.depth, candidate.index) / PLY).max(0)
}

/// Internal iterative reduction: a node with no move to start from is searched badly, so it had better be cheap.
#[inline(always)]
pub fn reduce_without_table_move(node: Node, table_move: Move) -> Node {
    let reduce = table_move == Move::NONE && node.depth >= 4 && (node.cut || node.is_principal());
    Node { depth: node.depth - i32::from(reduce), ..node }
}

/// How the table's move compares with the others.
pub enum Singularity {
    /// It deserves so many plies more, or fewer.
    Extend(i32),
    /// Another move reaches beta too, so the node is taken to have this value.
    MultiCut(Value),
}

impl<C: Cpu> Searcher<'_, C> {
    /// The plies taken off the first search of a move that leads to `child`.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: Node, child: Node, candidate: Candidate) -> i32 {
        let Candidate { mv, index, quiet, losing, merit, improving } = candidate;
        let spared = 1 + usize::from(node.is_principal()) + usize::from(node.ply == 0);
        if node.depth < 3 || index < spared || !(quiet || losing) {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = lateness(node.depth, index) + when(node.cut, PLY) + when(!improving, PLY / 2)
            - when(node.is_principal(), PLY)
            - when(losing, PLY)
            - when(node.in_check() || child.in_check(), PLY)
            - when(self.frames[node.ply].killers.contains(&mv), PLY)
            - merit / 10;
        (reduction / PLY).min(child.depth - 1).max(0)
    }

    /// A check that gives nothing away is searched a ply deeper.
    #[inline(always)]
    pub fn check_extension(&self, node: Node, child: Node, mv: Move) -> i32 {
        i32::from(child.in_check() && self.may_extend(node) && wins_at_least(self.cpu, node.position, mv, 0))
    }

    /// Extensions stop at twice the iteration's depth, so that a run of checks or only moves comes to an end.
    #[inline(always)]
    fn may_extend(&self, node: Node) -> bool {
        node.ply < 2 * self.horizon
    }

    /// Singular extension: a shallow search of the other moves shows whether all hangs on the table's.
    #[inline(always)]
    pub fn singularity(&mut self, node: Node, entry: Option<Entry>, table_move: Move) -> Result<Singularity, Stopped> {
        let worth_asking = node.depth >= SINGULAR_DEPTH && table_move != Move::NONE && self.may_extend(node);
        let trusted = |entry: &Entry| entry.bound.is_floor() && entry.depth >= node.depth - 3 && !is_mate(entry.value);
        let Some(entry) = entry.filter(|entry| worth_asking && trusted(entry)) else {
            return Ok(Singularity::Extend(0));
        };
        let bar = entry.value - 2 * node.depth;
        let others = Node { beta: bar, ..node }.scout((node.depth - 1) / 2, node.cut);
        let (value, _) = self.search_moves(others, Lead::Exclude(table_move))?;
        Ok(if value < bar {
            let twice = !node.is_principal() && value < bar - DOUBLE_MARGIN && node.ply < self.horizon / 2;
            Singularity::Extend(1 + i32::from(twice))
        } else if bar >= node.beta && !is_mate(node.beta) {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extend(-i32::from(entry.value >= node.beta))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_right_to_their_last_digit() {
        for (number, &logarithm) in LOGARITHMS.iter().enumerate().skip(1) {
            assert!(((number as f64).log2() * 256.0 - f64::from(logarithm)).abs() < 1.1, "{number}");
        }
    }
}
