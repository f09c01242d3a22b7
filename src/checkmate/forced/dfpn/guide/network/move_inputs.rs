//! The inputs that describe a move.

use super::inputs::{
    Context, INPUTS, Inputs, POSITION_INPUTS, SearchFeatures, Term, Writer, coarse, flag, how_many, offset,
};
use super::move_facts::MoveFacts;
use crate::board::{Bitboard, Cpu, Position, Role, attacks};
use crate::checkmate::forced::dfpn::guide::history::Record;
use crate::checkmate::forced::fast_log::log2;

#[inline(always)]
pub fn move_inputs<C: Cpu>(
    cpu: C,
    facts: &MoveFacts,
    context: &Context,
    features: &SearchFeatures,
    inputs: &mut impl Inputs,
) {
    let mut writer = Writer::new(inputs, POSITION_INPUTS);
    route(&mut writer, facts, context);
    effects(&mut writer, cpu, facts, context);
    past(&mut writer, facts, context, features);
    writer.finish(INPUTS as u32);
}

#[inline(always)]
fn role(facts: &MoveFacts) -> Term {
    (facts.mv.kind().arriving() as u32, 6)
}

/// The best of `men`: none, a pawn, a minor piece or the king, a rook, a queen.
#[inline(always)]
fn best_of(position: &Position, men: Bitboard) -> Term {
    let pieces = men & !position.by_role(Role::Pawn);
    let majors = men & position.straight();
    let queens = majors & position.diagonal();
    (u32::from(men.any()) + u32::from(pieces.any()) + u32::from(majors.any()) + u32::from(queens.any()), 5)
}

/// Where the man comes from and goes to.
#[inline(always)]
fn route<I: Inputs>(writer: &mut Writer<I>, facts: &MoveFacts, context: &Context) {
    let &MoveFacts { position, map, mv, next, .. } = facts;
    let role = role(facts);
    let from = mv.from();
    let to = mv.to();
    writer.one_of([role, best_of(position, map.them.men & to.bit()), flag(mv.promotion().is_some())]);

    // A king's move is measured from the other king, and every other move from the defender's.
    let defender = next.king(!context.attacker);
    let anchor = if mv.role() == Role::King { map.them.king } else { defender };
    let distance = to.distance(anchor);
    let pawn_place = (u32::from(to.seen_by(map.us.color).rank() * 8 + distance), 64);
    writer.one_of([role, if mv.kind().arriving() == Role::Pawn { pawn_place } else { offset(to, anchor) }]);

    let approach = how_many(distance < from.distance(anchor), distance <= from.distance(anchor));
    writer.one_of([role, approach, flag(map.them.cover.has(from)), flag(attacks::king(defender).has(from))]);
}

/// What the move threatens, and what it allows.
#[inline(always)]
fn effects<C: Cpu, I: Inputs>(writer: &mut Writer<I>, cpu: C, facts: &MoveFacts, context: &Context) {
    let &MoveFacts { map, mv, next, reach, cover, checkers, reply_squares, king_steps, .. } = facts;
    let role = role(facts);
    let to = mv.to();
    let check = how_many(checkers.any(), (checkers & !to.bit()).any());
    writer.one_of([role, flag(reply_squares.has(to)), flag(king_steps.has(to)), flag(cover.has(to)), check]);

    let force = how_many(checkers.any() | facts.threatens_mate, checkers.any());
    writer.one_of([force, (coarse(facts.replies), 14), (facts.flights.len(), 5)]);

    let attacked = (reply_squares | king_steps) & next.them();
    writer.one_of([best_of(next, attacked), best_of(next, attacked & !cover), best_of(next, reach & next.us())]);

    let king = next.king(map.us.color);
    let their_checks = attacks::knight(king) & map.them.knight_cover
        | cpu.bishop(king, next.occupied()) & map.them.diagonal_cover
        | cpu.rook(king, next.occupied()) & map.them.straight_cover;
    let their_checks = their_checks & !map.them.men;
    let next_checks = reach & map.us.checks.of(mv.kind().arriving()) & !next.them() & !map.them.cover;
    writer.one_of([(their_checks.len(), 5), ((their_checks & !cover).len(), 4), flag(next_checks.any())]);

    let defender = next.king(!context.attacker);
    let room = if context.attacking {
        coarse((king_steps.grown() & !next.us() & !cover).len())
    } else {
        let files = defender.file().min(7 - defender.file());
        let ranks = defender.rank().min(7 - defender.rank());
        u32::from(2 * files.min(ranks) + files.max(ranks).min(1))
    };
    writer.one_of([role, ((reach & attacks::king(defender)).len(), 4), (room, 8)]);
}

/// What the search has seen of this move and of similar ones.
#[inline(always)]
fn past<I: Inputs>(writer: &mut Writer<I>, facts: &MoveFacts, context: &Context, features: &SearchFeatures) {
    let mv = facts.mv;
    let goes_on = context.own_last_move.to() == mv.from();
    let goes_back = goes_on && context.own_last_move.from() == mv.to();
    let answer = u32::from(context.last_move.to() == mv.to()) + 2 * u32::from(context.last_move.from() == mv.to());
    writer.one_of([role(facts), how_many(goes_on, goes_back), (answer, 3)]);

    let history = (8.0 * features.history_score + 0.95) as u32;
    writer.one_of([flag(mv == features.killers[0]), flag(mv == features.killers[1]), (history, 8)]);

    let known = &features.known;
    let proof_with_more = (log2(1.0 + known.proof_with_more) + 0.9) as u32;
    let too_slow_by = known.proved_in.unwrap_or(0).saturating_sub(context.left);
    writer.one_of([(proof_with_more, 9), (too_slow_by.into(), 4), flag(known.disproved_for > 2)]);

    for record in features.records {
        writer.one_of([(record.value(), Record::VALUES)]);
    }
}
