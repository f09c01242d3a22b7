//! The search past the horizon, until nothing is hanging: captures, queen promotions and ways out of check.

use super::exchange::gain;
use super::node::Node;
use super::picker::{Picker, is_noisy};
use super::score::{DRAW, MAX_EVALUATION, Value, is_loss, mated_at};
use super::searcher::Searcher;
use super::table::{Bound, Entry};
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;

/// From this depth down only recaptures are tried, or a board full of queens would never come to rest.
const RECAPTURES_ONLY: i32 = -4;
/// Delta pruning: a capture is taken to bring at most this much beyond its victim.
const DELTA: Value = 180;

impl<C: Cpu> Searcher<'_, C> {
    /// The value of a node whose depth counts down from zero. `arrival` holds the square of the last capture.
    pub fn quiesce(&mut self, node: Node, arrival: Bitboard) -> Result<Value, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.quiesce_node(node, arrival),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, node: Node, arrival: Bitboard) -> Result<Value, Stopped> {
        if let Some(value) = self.visit(node)? {
            return Ok(value);
        }
        // A side with pieces is stalemated too rarely to look for it here.
        if !node.has_pieces() && !node.in_check() && !node.position.has_moves(self.cpu, node.threats) {
            return Ok(DRAW);
        }
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.table_cutoff(entry)) {
            return Ok(value);
        }

        let raw = self.raw_evaluation(node, entry);
        let standing = if node.in_check() {
            mated_at(node.ply)
        } else {
            let evaluation = self.history.corrected(node.position, raw);
            entry.map_or(evaluation, |entry| entry.refine(evaluation))
        };
        let (value, best) =
            if standing >= node.beta { (standing, Move::NONE) } else { self.quiesce_moves(node, standing, arrival)? };
        let bound = Bound::of(value, node.alpha, node.beta);
        self.table.store(key, node.ply, Entry { best, value, evaluation: raw, depth: 0, bound });
        Ok(value)
    }

    /// The best value and move, where playing none is worth `standing`.
    #[inline(always)]
    fn quiesce_moves(&mut self, mut node: Node, standing: Value, arrival: Bitboard) -> Result<(Value, Move), Stopped> {
        let (position, recaptures_only) = (node.position, node.depth <= RECAPTURES_ONLY);
        let targets = if recaptures_only && !node.in_check() { arrival } else { Bitboard::FULL };
        let mut picker = Picker::new(node.threats, Move::NONE, node.in_check().then(|| self.frames[node.ply]), targets);
        let (mut best, mut best_move) = (standing, Move::NONE);
        node.alpha = node.alpha.max(standing);
        while let Some(mv) = picker.next(self.cpu, position, self.history) {
            // Once an escape from mate is known, quiet ones are not worth comparing.
            if !is_loss(best) && !is_noisy(position, mv) {
                break;
            }
            let hope = (standing + gain(position, mv) + DELTA).min(MAX_EVALUATION);
            if !node.in_check() && hope <= node.alpha {
                best = best.max(hope);
                continue;
            }
            let next = self.play(position, mv, node.ply);
            let value = -self.quiesce(node.child(&next), mv.to().bit())?;
            best = best.max(value);
            if value >= node.beta {
                return Ok((value, mv));
            } else if value > node.alpha {
                (node.alpha, best_move) = (value, mv);
                self.extend_line(node.ply, mv);
            }
            if recaptures_only && !is_loss(best) {
                break;
            }
        }
        Ok((best, best_move))
    }
}
