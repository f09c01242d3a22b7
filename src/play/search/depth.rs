//! How deep each move is searched: extensions and reductions.

use super::node::{Candidate, SearchNode, TtMove};
use super::worker::Worker;
use crate::board::{Cpu, Move};
use crate::budget::Stopped;
use crate::play::ordering::see::see_at_least;
use crate::play::score::{Value, is_decisive};
use crate::play::table::Entry;
use crate::play::tuned::tuned;

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1024;
/// A singular move is extended twice if all others fall this far below the singular beta.
const DOUBLE_MARGIN: Value = 30;

/// Binary logarithms in 256ths. Floats might round differently on another machine, and change the tree.
const LOGARITHMS: [i32; 64] = {
    let mut table = [0; 64];
    let mut number = 1_usize;
    while number < table.len() {
        let mut logarithm = number.ilog2();
        let mut mantissa = (number as u64) << 16 >> logarithm;
        let mut digits = 0;
        // Squaring doubles a logarithm, which brings its next binary digit before the point.
        while digits < 8 {
            mantissa = (mantissa * mantissa) >> 16;
            let digit = (mantissa >> 17) as u32;
            logarithm = 2 * logarithm + digit;
            mantissa >>= digit;
            digits += 1;
        }
        table[number] = logarithm as i32;
        number += 1;
    }
    table
};

/// The late move reduction before any adjustment, in fractions of a ply.
#[inline(always)]
fn base_reduction(depth: i32, index: usize) -> i32 {
    let product = LOGARITHMS[(depth as usize).min(63)] * LOGARITHMS[(index + 1).min(63)];
    tuned().reduction_base + ((tuned().reduction_slope * product) >> 16)
}

/// About how deep a quiet move would be searched.
#[inline(always)]
pub fn reduced_depth(node: SearchNode, candidate: Candidate) -> i32 {
    (node.depth - base_reduction(node.depth, candidate.index) / PLY).max(0)
}

/// Internal iterative reduction: a node with no table move has poor move ordering, so it is searched a ply less.
#[inline(always)]
pub fn internal_iterative_reduction(node: SearchNode, tt_move: Move) -> SearchNode {
    let reduce = tt_move == Move::NONE && node.depth >= 3 && (node.cut || node.is_pv());
    SearchNode { depth: node.depth - i32::from(reduce), ..node }
}

/// How the table's move compares with the others.
pub enum Singularity {
    /// Extend it by this many plies, which may be negative.
    Extend(i32),
    /// Another move reaches beta too, so the node is taken to have this value.
    MultiCut(Value),
}

impl<C: Cpu> Worker<'_, C> {
    /// The plies taken off the first search of a move that leads to `child`.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: SearchNode, child: SearchNode, candidate: Candidate) -> i32 {
        let Candidate { index, quiet, losing, history_score, improving, .. } = candidate;
        let unreduced_moves = 1 + usize::from(node.is_pv()) + usize::from(node.ply == 0);
        if node.depth < 3 || index < unreduced_moves || !(quiet || losing) {
            return 0;
        }
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = base_reduction(node.depth, index)
            + when(node.cut, tuned().reduction_at_cut_node)
            + when(!improving, tuned().reduction_not_improving)
            + when(self.frames[child.ply].cutoffs > 2, tuned().reduction_after_cutoffs)
            - when(node.is_pv(), tuned().reduction_at_pv_node)
            - when(node.ply == 0, tuned().reduction_at_root)
            - when(losing, PLY)
            - when(node.in_check() || child.in_check(), tuned().reduction_for_check)
            - history_score * tuned().reduction_for_history / 1024;
        (reduction / PLY).min(child.depth - 1).max(0)
    }

    /// A reduced move is searched another ply less if the evaluation after it shows that it lost ground.
    #[inline(always)]
    pub fn hindsight_reduction<'p>(&mut self, node: SearchNode<'p>) -> SearchNode<'p> {
        // A second search of the node, which verifies a null move, is not reduced again.
        let is_reduced = std::mem::take(&mut self.frames[node.ply].is_reduced);
        let frame = &self.frames[node.ply];
        let loss = frame.evaluation.zip(self.frames[node.ply - 1].evaluation).map_or(0, |(ours, theirs)| ours + theirs);
        let reduce = is_reduced && node.depth >= 2 && loss > tuned().hindsight_margin;
        SearchNode { depth: node.depth - i32::from(reduce), ..node }
    }

    /// A check that loses no material is searched a ply deeper.
    #[inline(always)]
    pub fn check_extension(&self, node: SearchNode, child: SearchNode, mv: Move) -> i32 {
        i32::from(child.in_check() && self.may_extend(node) && see_at_least(self.cpu, node.position, mv, 0))
    }

    /// Extensions stop at twice the iteration's depth, so that a run of checks or only moves comes to an end.
    #[inline(always)]
    fn may_extend(&self, node: SearchNode) -> bool {
        node.ply < 2 * self.root_depth
    }

    /// Singular extension: a shallow search of the other moves shows whether only the table's move is good.
    #[inline(always)]
    pub fn singularity(
        &mut self,
        node: SearchNode,
        entry: Option<Entry>,
        tt_move: Move,
    ) -> Result<Singularity, Stopped> {
        let eligible = node.depth >= tuned().singular_depth && tt_move != Move::NONE && self.may_extend(node);
        let trusted =
            |entry: &Entry| entry.bound.is_lower() && entry.depth >= node.depth - 3 && !is_decisive(entry.value);
        let Some(entry) = entry.filter(|entry| eligible && trusted(entry)) else {
            return Ok(Singularity::Extend(0));
        };
        let singular_beta = entry.value - 2 * node.depth;
        let others = SearchNode { beta: singular_beta, ..node }.null_window((node.depth - 1) / 2, node.cut);
        let (value, _) = self.search_moves(others, TtMove::Exclude(tt_move))?;
        Ok(if value < singular_beta {
            let twice = !node.is_pv() && value < singular_beta - DOUBLE_MARGIN && node.ply < self.root_depth / 2;
            Singularity::Extend(1 + i32::from(twice))
        } else if singular_beta >= node.beta && !is_decisive(node.beta) {
            Singularity::MultiCut(singular_beta)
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
