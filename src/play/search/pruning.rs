//! Nodes and moves that are not worth a search. Pruning may delay finding a mate, but never reports a false one.

use super::depth::reduced_depth;
use super::node::{Candidate, SearchNode};
use super::worker::Worker;
use crate::board::{Bitboard, Cpu, Move, Role, attacks};
use crate::budget::Stopped;
use crate::play::ordering::history::PieceTo;
use crate::play::ordering::see::see_at_least;
use crate::play::score::{Value, is_decisive};
use crate::play::tuned::tuned;

/// Margins prune nothing deeper than this.
const SHALLOW: i32 = 8;
/// A side with fewer legal moves may well have no harmless one, so it may not pass.
const NULL_MOVE_MOBILITY: u32 = 8;
/// From this depth on, a null move's cutoff is verified.
const VERIFICATION_DEPTH: i32 = 12;

/// Whether a move is pruned.
pub enum Pruning {
    Search,
    Skip,
    /// Skip it, and every quiet move after it.
    SkipQuiets,
}

/// Late-move pruning: after so many moves, a quiet one hardly ever matters.
#[inline(always)]
fn is_late_move(node: SearchNode, candidate: Candidate) -> bool {
    candidate.index as i32 >= (tuned().early_moves + node.depth * node.depth) >> i32::from(!candidate.improving)
}

/// Late quiet checks are still searched at PV nodes, and against three men or fewer, where they often mate.
#[inline(always)]
fn looks_for_late_checks(node: SearchNode) -> bool {
    node.is_pv() || node.position.them().len() <= 3
}

/// History pruning: the move has seldom caused a cutoff.
#[inline(always)]
fn has_bad_history(node: SearchNode, candidate: Candidate) -> bool {
    node.depth <= 4 && candidate.history_score < tuned().bad_history_slope * node.depth
}

impl<C: Cpu> Worker<'_, C> {
    /// The value to return for a node that is not in check, if `estimate` lies far enough from its window.
    #[inline(always)]
    pub fn prune_node(&mut self, node: SearchNode, estimate: Value) -> Result<Option<Value>, Stopped> {
        if node.is_pv() || is_decisive(node.alpha) || is_decisive(node.beta) {
            Ok(None)
        } else if estimate < node.beta {
            self.razor(node, estimate)
        } else if let Some(value) = self.reverse_futility(node, estimate) {
            Ok(Some(value))
        } else {
            self.null_move_cutoff(node, estimate)
        }
    }

    /// Reverse futility: a side far above beta is taken to stay there.
    #[inline(always)]
    fn reverse_futility(&self, node: SearchNode, estimate: Value) -> Option<Value> {
        let is_at_ease =
            self.is_improving(node.ply) && !self.frames[node.ply].context.danger.threatens_piece(node.position);
        let margin =
            tuned().reverse_futility_slope * node.depth - tuned().reverse_futility_improving * Value::from(is_at_ease);
        (node.depth <= SHALLOW && estimate - margin >= node.beta).then_some((estimate + node.beta) / 2)
    }

    /// Razoring: a side far below alpha is given up unless a capture saves it.
    #[inline(always)]
    fn razor(&mut self, node: SearchNode, estimate: Value) -> Result<Option<Value>, Stopped> {
        if node.depth > 3 || estimate + 100 + tuned().razor_slope * node.depth > node.alpha {
            return Ok(None);
        }
        let value = self.quiesce(SearchNode { depth: 0, ..node }, Bitboard::EMPTY)?;
        Ok((value <= node.alpha).then_some(value))
    }

    /// Null-move pruning: a side that reaches beta even by passing needs no search of its moves.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: SearchNode, estimate: Value) -> Result<Option<Value>, Stopped> {
        if node.depth < 3 || estimate < node.beta + tuned().null_move_margin || !self.may_pass(node) {
            return Ok(None);
        }
        let reduction = 4 + node.depth / 4 + ((estimate - node.beta) / 200).min(3);
        let passed = self.pass(node.position, node.ply);
        let value = -self.search(node.child(&passed).null_window(node.depth - reduction, !node.cut))?;
        if value < node.beta || node.depth >= VERIFICATION_DEPTH && !self.verify(node, node.depth - reduction)? {
            return Ok(None);
        }
        // A win after a pass is not proved, and is no evaluation either: the table would spread it as one.
        Ok(Some(if is_decisive(value) { node.beta } else { value }))
    }

    /// A pass is better than any move in zugzwang, which is likely for a side with only pawns or with few moves.
    #[inline(always)]
    fn may_pass(&self, node: SearchNode) -> bool {
        node.ply >= self.first_null_move_ply
            && self.frames[node.ply].context.earlier[0] != PieceTo::NONE
            && node.has_pieces()
            && node.position.count_moves(self.cpu, node.threats) >= NULL_MOVE_MOBILITY
    }

    /// Verification search: whether a real move reaches beta too, at `depth` and with no null move in the first plies.
    fn verify(&mut self, node: SearchNode, depth: i32) -> Result<bool, Stopped> {
        let outer = std::mem::replace(&mut self.first_null_move_ply, node.ply + 1 + 3 * depth.max(0) as usize / 4);
        let value = self.search(node.null_window(depth, false));
        self.first_null_move_ply = outer;
        Ok(value? >= node.beta)
    }

    /// Whether to search a move, at a node that already has one that escapes mate.
    #[inline(always)]
    pub fn prune_move(&self, node: SearchNode, candidate: Candidate) -> Pruning {
        if self.overlooks(node, candidate.mv) {
            return Pruning::Skip;
        }
        if node.depth > SHALLOW || !node.has_pieces() {
            return Pruning::Search;
        }
        let costs_more_than = |margin: Value| !see_at_least(self.cpu, node.position, candidate.mv, -margin);
        let skip = if !candidate.quiet {
            candidate.losing && costs_more_than(tuned().noisy_loss_slope * node.depth)
        } else if is_late_move(node, candidate) {
            if !looks_for_late_checks(node) {
                return Pruning::SkipQuiets;
            }
            !self.checks_directly(node, candidate.mv) || costs_more_than(0)
        } else {
            has_bad_history(node, candidate)
                || self.is_futile(node, candidate)
                || costs_more_than(tuned().quiet_loss_slope * node.depth)
        };
        if skip { Pruning::Skip } else { Pruning::Search }
    }

    /// Futility pruning: a quiet move that gives no check cannot make up so much ground.
    #[inline(always)]
    fn is_futile(&self, node: SearchNode, candidate: Candidate) -> bool {
        let margin = tuned().futility_base + tuned().futility_slope * reduced_depth(node, candidate);
        self.frames[node.ply].evaluation.is_some_and(|evaluation| evaluation + margin <= node.alpha)
            && !self.checks_directly(node, candidate.mv)
    }

    #[inline(always)]
    fn checks_directly(&self, node: SearchNode, mv: Move) -> bool {
        let position = node.position;
        let attacked = match mv.kind().arriving() {
            Role::Pawn => attacks::pawn(position.side(), mv.to()),
            role => self.cpu.attacks(role, mv.to(), position.occupied()),
        };
        (attacked & position.pieces(!position.side(), Role::King)).any()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Game, Portable};
    use crate::budget::Budget;
    use crate::play::clock::Clock;
    use crate::play::options::Options;
    use crate::play::ordering::history::History;
    use crate::play::search::worker::Shared;
    use crate::play::table::Table;

    #[test]
    fn a_mate_after_a_pass_is_worth_only_beta() {
        // After ...Kh8 White may pass, and Black's one move allows Rh1 mate.
        let game = Game::new("8/5K1k/8/6p1/6P1/8/8/R7 b - -".parse().unwrap());
        let table = Table::new(1 << 20, &crate::Memory::new(1 << 20)).unwrap();
        let budget = Budget::unlimited();
        let shared = Shared::new(&game, &table, &budget, &Options::new());
        let mut history = History::new();
        let mut worker = Worker::new(Portable, &shared, &mut history, Clock::default());
        let retreat = game.position().legal_moves().find(|mv| mv.to_string() == "h7h8").unwrap();
        let position = worker.play(game.position(), retreat, 0);
        // No evaluation reaches this beta, and no margin prunes this deep, so the search after the pass has to find the mate.
        let beta = 5000;
        let node = SearchNode { ply: 1, ..SearchNode::root(&position, 24, beta - 1, beta) };
        assert_eq!(worker.null_move_cutoff(node, beta + tuned().null_move_margin), Ok(Some(beta)));
    }
}
