//! Quiescence search: captures, queen promotions and check evasions, until the position is quiet.

use super::node::SearchNode;
use super::worker::Worker;
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;
use crate::play::ordering::picker::MovePicker;
use crate::play::ordering::see::{gain, is_noisy};
use crate::play::score::{DRAW, MAX_EVALUATION, Value, is_loss, mated_at};
use crate::play::table::{Bound, Entry};

/// From this depth down only recaptures are tried, or a board full of queens would take too long.
const RECAPTURES_ONLY: i32 = -4;
/// Delta pruning: a capture is taken to bring at most this much beyond its victim.
const DELTA: Value = 180;
/// With so few men there is no such bound, since a capture may turn a known win into a draw.
const FEW_MEN: u32 = 7;

impl<C: Cpu> Worker<'_, C> {
    /// The value of a node whose depth counts down from zero. `last_capture` holds the square of the last capture.
    pub fn quiesce(&mut self, node: SearchNode, last_capture: Bitboard) -> Result<Value, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.quiesce_node(node, last_capture),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, node: SearchNode, last_capture: Bitboard) -> Result<Value, Stopped> {
        if let Some(value) = self.visit(node)? {
            return Ok(value);
        }
        // A side with pieces is stalemated too rarely to look for it here.
        if !node.has_pieces() && !node.in_check() && !node.position.has_moves(self.cpu, node.threats) {
            return Ok(DRAW);
        }
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.tt_cutoff(entry)) {
            return Ok(value);
        }

        let raw = self.raw_evaluation(node, entry);
        let stand_pat = if node.in_check() {
            mated_at(node.ply)
        } else {
            let evaluation = self.history.corrected(node.position, raw);
            entry.map_or(evaluation, |entry| entry.refine(evaluation))
        };
        let (value, best) = if stand_pat >= node.beta {
            (stand_pat, Move::NONE)
        } else {
            self.quiesce_moves(node, stand_pat, last_capture)?
        };
        let bound = Bound::of(value, node.alpha, node.beta);
        self.table.store(key, node.ply, Entry { best, value, evaluation: raw, depth: 0, bound });
        Ok(value)
    }

    /// The best value and move, where playing none is worth `stand_pat`.
    #[inline(always)]
    fn quiesce_moves(
        &mut self,
        mut node: SearchNode,
        stand_pat: Value,
        last_capture: Bitboard,
    ) -> Result<(Value, Move), Stopped> {
        let position = node.position;
        let recaptures_only = node.depth <= RECAPTURES_ONLY;
        let targets = if recaptures_only && !node.in_check() { last_capture } else { Bitboard::FULL };
        let mut picker = MovePicker::new(
            node.threats,
            Move::NONE,
            node.in_check().then(|| self.frames[node.ply].quiet_order()),
            targets,
        );
        let mut best = stand_pat;
        let mut best_move = Move::NONE;
        node.alpha = node.alpha.max(stand_pat);
        while let Some(mv) = picker.next(self.cpu, position, self.history) {
            // Once an escape from mate is known, quiet ones are not worth comparing.
            if !is_loss(best) && !is_noisy(position, mv) {
                break;
            }
            if !is_loss(best) && self.overlooks(node, mv) {
                continue;
            }
            let optimistic = (stand_pat + gain(position, mv) + DELTA).min(MAX_EVALUATION);
            if !node.in_check() && optimistic <= node.alpha && position.occupied().len() > FEW_MEN {
                best = best.max(optimistic);
                continue;
            }
            let next = self.play(position, mv, node.ply);
            let value = -self.quiesce(node.child(&next), mv.to().bit())?;
            best = best.max(value);
            if value >= node.beta {
                return Ok((value, mv));
            } else if value > node.alpha {
                node.alpha = value;
                best_move = mv;
                self.update_pv(node.ply, mv);
            }
            if recaptures_only && !is_loss(best) {
                break;
            }
        }
        Ok((best, best_move))
    }
}
