//! The search past the horizon, until nothing is hanging: captures, queen promotions and ways out of check.

use super::evaluation::evaluate;
use super::picker::{Picker, is_noisy};
use super::score::{DRAW, INFINITE, Value, is_loss, mated_at};
use super::search::{Node, Searcher};
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;

/// From this depth down only recaptures are tried, or a board full of queens would never come to rest.
const RECAPTURES_ONLY: i32 = -4;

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
        let (cpu, Node { position, depth, ply, mut alpha, beta, .. }) = (self.cpu, node);
        let threats = position.threats();
        let in_check = threats.checkers.any();
        if !position.has_moves(cpu, threats) {
            return Ok(if in_check { mated_at(ply) } else { DRAW });
        }
        let mut best = if in_check { -INFINITE } else { evaluate(cpu, position) };
        if best >= beta {
            return Ok(best);
        }
        alpha = alpha.max(best);

        let recaptures_only = depth <= RECAPTURES_ONLY;
        let mut picker = if in_check {
            Picker::all(threats, Move::NONE, [Move::NONE; 2])
        } else {
            Picker::noisy(threats, if recaptures_only { arrival } else { Bitboard::FULL })
        };
        while let Some(mv) = picker.next(cpu, position, &self.history) {
            // Once an escape from mate is known, quiet ones are not worth comparing.
            if !is_loss(best) && !is_noisy(position, mv) {
                break;
            }
            let next = self.play(position, mv, ply);
            let value = -self.quiesce(node.child(&next, depth - 1, alpha, beta), mv.to().bit())?;
            best = best.max(value);
            if value >= beta {
                break;
            }
            if value > alpha {
                alpha = value;
                self.extend_line(ply, mv);
            }
            if recaptures_only && !is_loss(best) {
                break;
            }
        }
        Ok(best)
    }
}
