//! Quiescence search: captures, queen promotions and check evasions, until the position is quiet.

use super::node::SearchNode;
use super::worker::Worker;
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;
use crate::play::ordering::danger::Danger;
use crate::play::ordering::history::{Context, corrected};
use crate::play::ordering::picker::{MovePicker, legal_or_none};
use crate::play::ordering::see::{gain, is_noisy, see_at_least};
use crate::play::score::{DRAW, MAX_EVALUATION, Value, is_loss, mated_at};
use crate::play::table::{Bound, Entry};
use crate::play::tuned::tuned;

/// From this depth down only recaptures are tried, or a board full of queens would take too long.
const RECAPTURES_ONLY: i32 = -4;
/// With so few men no margin or count prunes a capture, since one may turn a known win into a draw.
const FEW_MEN: u32 = 7;
/// A trade that wins less is even.
const LEAST_WIN: Value = 30;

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
        let correction = self.history.correction(node.position);
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.tt_cutoff(entry)) {
            return Ok(value);
        }

        let raw = self.raw_evaluation(node, entry);
        let stand_pat = if node.in_check() {
            mated_at(node.ply)
        } else {
            let evaluation = corrected(node.position, raw, correction);
            entry.map_or(evaluation, |entry| entry.refine(evaluation))
        };
        let (value, best) = if stand_pat >= node.beta {
            (stand_pat, Move::NONE)
        } else {
            self.quiesce_moves(node, stand_pat, entry.map_or(Move::NONE, |entry| entry.best), last_capture)?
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
        tt_move: Move,
        last_capture: Bitboard,
    ) -> Result<(Value, Move), Stopped> {
        let position = node.position;
        let recaptures_only = node.depth <= RECAPTURES_ONLY;
        let targets = if recaptures_only && !node.in_check() { last_capture } else { Bitboard::FULL };
        let is_wanted = is_noisy(position, tt_move) && targets.has(tt_move.to());
        let tt_move = legal_or_none(self.cpu, position, node.threats, if is_wanted { tt_move } else { Move::NONE });
        let mut picker = MovePicker::new(node.threats, tt_move, targets);
        let context = node
            .in_check()
            .then(|| Context { danger: Danger::of(self.cpu, position), ..self.frames[node.ply].context });
        let may_prune = !node.in_check() && position.occupied().len() > FEW_MEN;
        let mut captures = 0;
        let mut best = stand_pat;
        let mut best_move = Move::NONE;
        node.alpha = node.alpha.max(stand_pat);
        while let Some(mv) = picker.next(self.cpu, position, self.history, context.as_ref()) {
            // Once an escape from mate is known, quiet ones are not worth comparing.
            if !is_loss(best) && !is_noisy(position, mv) {
                break;
            }
            if !is_loss(best) && self.overlooks(node, mv) {
                continue;
            }
            if may_prune {
                let optimistic = (stand_pat + gain(position, mv) + tuned().delta_margin).min(MAX_EVALUATION);
                if optimistic <= node.alpha {
                    best = best.max(optimistic);
                    continue;
                }
                if stand_pat + tuned().even_trade_margin <= node.alpha
                    && !see_at_least(self.cpu, position, mv, LEAST_WIN)
                {
                    continue;
                }
                captures += 1;
                if captures > tuned().quiescence_captures && !last_capture.has(mv.to()) {
                    continue;
                }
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
