//! The last move of a selfmate, where nearly all of its search is spent. It needs neither the table nor recursion.

use super::pruning;
use crate::board::{Bitboard, Cpu, Kind, Move, MoveList, Position};
use crate::checkmate::forced::node::{Outcome, Pause};
use crate::checkmate::forced::searcher::Searcher;

impl<C: Cpu> Searcher<'_, C> {
    /// Whether the attacker, who is to move, is mated or can leave the defender nothing but mates.
    #[inline(never)]
    pub fn selfmate_in_one(&mut self, position: &Position) -> Result<Outcome, Pause> {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                let threats = position.threats();
                let mut list = MoveList::new();
                let mut flights = Bitboard::EMPTY;
                if threats.checkers.any() {
                    self.list_moves(position, &mut list);
                    if list.is_empty() {
                        return Ok(Outcome::Proved(0, Move::NONE));
                    }
                } else {
                    flights = pruning::flights::squares(cpu, position);
                    match pruning::flights::zone(cpu, position, flights).filter(|_| self.prunes) {
                        Some(zone) => zone.list_moves(cpu, position, threats, &mut list),
                        None => self.list_last_attacks(position, &mut list),
                    }
                }
                for &mv in &list {
                    self.tick()?;
                    if self.has_only_mates(&position.play(cpu, mv), flights) {
                        return Ok(Outcome::Proved(1, mv));
                    }
                }
                Ok(Outcome::Disproved)
            },
        )
    }

    /// Whether the side to move has a move, and each one mates. Nearly always a step onto one of the `flights` that it
    /// had gives no check, or else its first move does not.
    #[inline(always)]
    fn has_only_mates(&self, position: &Position, flights: Bitboard) -> bool {
        let cpu = self.cpu;
        let king = position.king(position.side());
        let bare = position.occupied() ^ king.bit();
        let mut first = None;
        for to in flights {
            if position.attackers(cpu, !position.side(), to, bare).is_empty() {
                first = Some(Move::new(Kind::King, king, to));
                break;
            }
        }
        if first.is_none() {
            first = position.first_move(cpu, position.threats());
        }
        let may_mate = match first {
            Some(mv) => position.play(cpu, mv).is_checkmate(cpu),
            None => (position.castling() & position.us()).any(),
        };
        if !may_mate {
            return false;
        }
        let mut list = MoveList::new();
        self.list_moves(position, &mut list);
        !list.is_empty() && list.iter().all(|&mv| position.play(cpu, mv).is_checkmate(cpu))
    }
}
