//! What a move does. Only a check, or an attack that leaves few moves, has its replies generated. The rest is read
//! from the attack map, which overlooks pins and the lines that the move opens or closes.

use super::attack_map::{AttackMap, lines_from};
use super::inputs::Context;
use crate::board::{Bitboard, Cpu, Move, Position, Role, attacks};
use crate::checkmate::forced::dfpn::tally::tally;

/// With fewer replies than this, zugzwang is near and the true number matters.
const FEW_REPLIES: u32 = 6;
/// A king with this many flights is seldom threatened with mate.
const MANY_FLIGHTS: u32 = 3;

pub struct MoveFacts<'a> {
    pub position: &'a Position,
    pub map: &'a AttackMap,
    pub mv: Move,
    pub next: &'a Position,
    /// What the man that has moved attacks.
    pub reach: Bitboard,
    /// What its side attacks.
    pub cover: Bitboard,
    pub checkers: Bitboard,
    /// The replies by men other than the king.
    pub replies: u32,
    /// Where those men can go.
    pub reply_squares: Bitboard,
    /// Where the king can go in reply.
    pub king_steps: Bitboard,
    /// The flights of the defender's king, whichever side has moved.
    pub flights: Bitboard,
    pub threatens_mate: bool,
}

impl<'a> MoveFacts<'a> {
    #[inline(always)]
    pub fn new<C: Cpu>(
        cpu: C,
        position: &'a Position,
        map: &'a AttackMap,
        context: &Context,
        mv: Move,
        next: &'a Position,
    ) -> Self {
        let AttackMap { us, them, .. } = map;
        let role = mv.kind().arriving();
        let [diagonal, straight] = lines_from(cpu, next, mv.to(), next.occupied() ^ them.king.bit());
        let reach = diagonal
            | straight
            | attacks::knight(mv.to()).when(role == Role::Knight)
            | attacks::king(mv.to()).when(role == Role::King)
            | attacks::pawn(us.color, mv.to()).when(role == Role::Pawn);
        let cover = us.cover & !(map.reach(mv.from()) & !us.double_cover) | reach;

        let victims_moves = (map.reach(mv.to()) & !them.men).when(them.pieces.has(mv.to()));
        let mut replies = them.piece_moves + them.pawn_moves - victims_moves.len();
        let mut reply_squares = them.guard();
        let mut king_steps = attacks::king(them.king) & !next.us() & !cover;
        let mut checkers = Bitboard::EMPTY;
        if reach.has(them.king) | us.checks.may_uncover(mv.from()) | context.attacking & (replies < FEW_REPLIES) {
            let threats = next.threats();
            let (men, king) = tally(cpu, next, threats);
            checkers = threats.checkers;
            replies = men.count;
            reply_squares = men.targets;
            king_steps = king.targets;
        }

        let own_flights = attacks::king(next.king(us.color)) & !next.them() & !them.cover;
        let flights = if context.attacking { king_steps } else { own_flights };
        let may_threaten = context.attacking && checkers.is_empty() && flights.len() < MANY_FLIGHTS;
        let threatens_mate = may_threaten && next.pass().mate_in_one(cpu).is_some();
        Self {
            position,
            map,
            mv,
            next,
            reach,
            cover,
            checkers,
            replies,
            reply_squares,
            king_steps,
            flights,
            threatens_mate,
        }
    }

    /// It can miss a mate by castling or en passant.
    #[inline(always)]
    pub fn is_mate(&self) -> bool {
        self.checkers.any() && self.replies == 0 && self.king_steps.is_empty()
    }
}
