//! Why a move is illegal. This states the rules afresh, and a test holds it against the move generator.

use super::attempt::{Attempt, across_edges, offset, rays};
use super::legal::{guards, is_pinned_enemy, man_on};
use super::rule::{Rule, Ruling};
use crate::board::{Bitboard, Kind, Move, Piece, Portable, Position, Role, Square, attacks};

/// The rule that forbids `attempt`, or `None` if it is legal.
pub fn fault(position: &Position, attempt: Attempt) -> Option<Ruling> {
    first_fault(position, attempt).map(|ruling| Ruling { attempt: Some(attempt), ..ruling })
}

fn first_fault(position: &Position, attempt: Attempt) -> Option<Ruling> {
    let Attempt { from, to, promotion } = attempt;
    let Some(piece) = position.piece_at(from).filter(|piece| piece.color == position.side()) else {
        return Some(Ruling::new(Rule::NoMan, Role::King));
    };
    let fault = if let Some(rook) = castling_rook(position, attempt) {
        castling_fault(position, rook)
    } else if let Some(taken) = en_passant_victim(position, attempt) {
        en_passant_fault(position, attempt, taken)
    } else if let Some(fault) = movement_fault(position, piece, from, to) {
        let is_safe = checkers_after(position, attempt, to).is_empty() && to != position.king(!piece.color);
        Some(fault.decisive_if(is_safe && (fault.rule == Rule::OwnMan || !position.us().has(to))))
    } else if piece.role == Role::King {
        king_step_fault(position, attempt)
    } else {
        exposure_fault(position, attempt, piece.role)
    };
    let must_promote = piece.role == Role::Pawn && to.seen_by(piece.color).rank() == 7;
    let is_right = promotion.map_or(!must_promote, |role| must_promote && !matches!(role, Role::Pawn | Role::King));
    fault.or((!is_right).then(|| Ruling::new(Rule::PromotionPiece, piece.role)))
}

/// The men that would attack the king if `attempt` were made, and took whatever is on `taken`.
fn checkers_after(position: &Position, Attempt { from, to, .. }: Attempt, taken: Square) -> Bitboard {
    let side = position.side();
    let king = if from == position.king(side) { to } else { position.king(side) };
    let occupied = position.occupied() & !from.bit() & !taken.bit() | to.bit();
    position.attackers(Portable, !side, king, occupied) & !taken.bit()
}

/// Why a man cannot go from one square to another, whatever becomes of its king.
fn movement_fault(position: &Position, piece: Piece, from: Square, to: Square) -> Option<Ruling> {
    let (files, ranks) = offset(from.seen_by(piece.color), to.seen_by(piece.color));
    let blockers = attacks::between(from, to) & position.occupied();
    let is_pawn = piece.role == Role::Pawn;
    let is_push = is_pawn && files == 0 && (1..=2).contains(&ranks);
    let ruling = |rule| Ruling::new(rule, piece.role);
    if is_pawn && files.abs() <= 1 && ranks == -1 {
        Some(ruling(Rule::PawnBackward).form(files != 0).decisive_if((files != 0) == position.them().has(to)))
    } else if !is_push && !rays(piece, from).has(to) {
        let way = across_edges(piece, from, position.occupied()).iter().position(|squares| squares.has(to));
        let Some(way) = way else { return Some(ruling(Rule::NoSuchMove)) };
        let is_en_passant = is_pawn && is_behind_a_double_step(position, to);
        let form = if is_en_passant { 2 } else { way as u8 };
        Some(ruling(Rule::OffTheEdge).form(form).decisive_if(!is_pawn || is_en_passant || position.them().has(to)))
    } else if is_push && ranks == 2 && from.seen_by(piece.color).rank() != 1 {
        let rank = from.seen_by(piece.color).rank();
        Some(ruling(Rule::DoubleStepLate).form(rank).decisive_if(blockers.is_empty() && !position.them().has(to)))
    } else if let Some(blocker) = blockers.first() {
        let ruling = ruling(if is_push { Rule::DoubleStepJump } else { Rule::Jump }).by(blocker);
        let is_decisive = !(blockers.many() || is_push && position.them().has(to));
        Some(ruling.form(position.them().has(blocker)).decisive_if(is_decisive))
    } else if position.us().has(to) {
        Some(ruling(Rule::OwnMan).by(to).decisive_if(to != position.king(piece.color)))
    } else if is_push && position.them().has(to) {
        Some(ruling(Rule::PawnTakesAhead).by(to).form(ranks == 2))
    } else if is_pawn && !is_push && !position.them().has(to) {
        Some(ruling(Rule::PawnNoCapture))
    } else {
        None
    }
}

fn king_step_fault(position: &Position, attempt: Attempt) -> Option<Ruling> {
    let all = checkers_after(position, attempt, attempt.to);
    let direct = all & guards(position, attempt.to);
    let guard = direct.first().or(all.first())?;
    let role = man_on(position, guard).role;
    let takes = position.them().has(attempt.to);
    let rule = match role {
        _ if direct.is_empty() => Rule::BehindKing,
        Role::King => Rule::KingsTouch,
        _ if is_pinned_enemy(position, guard) => Rule::PinnedGuard,
        _ if takes => Rule::GuardedMan,
        _ => Rule::AttackedSquare,
    };
    Some(Ruling::new(rule, role).by(guard).form(takes).decisive_if(!all.many()))
}

/// Why the king would be in check after the move of another man. Form 1 takes, and form 2 is a double step.
fn exposure_fault(position: &Position, attempt: Attempt, role: Role) -> Option<Ruling> {
    let before = position.checkers(Portable);
    let after = checkers_after(position, attempt, attempt.to);
    let takes = position.them().has(attempt.to);
    let rule = match before & after {
        unmet if unmet.any() && unmet != before => Rule::DoubleCheck,
        unmet if unmet.any() => Rule::IgnoresCheck,
        _ if before.is_empty() => Rule::Pin,
        _ if takes => Rule::PinnedCapture,
        _ => Rule::PinnedBlock,
    };
    let checker = (before & after).first().or(after.first())?;
    let king = position.king(position.side());
    let mut other_pins = (position.threats().pinned & !attempt.from.bit()).into_iter();
    let form = match rule {
        Rule::Pin if role == Role::Pawn && attempt.from.distance(attempt.to) == 2 => 2,
        // It lands on the line of another pin.
        Rule::Pin if other_pins.any(|man| attacks::between(king, man).has(attempt.to)) => 3,
        // A pawn that is pinned on a diagonal steps, or takes the other way.
        Rule::Pin if role == Role::Pawn && king.file() != checker.file() && king.rank() != checker.rank() => {
            5 + u8::from(takes)
        }
        // It seems to take the checking pawn en passant.
        Rule::IgnoresCheck
            if is_behind_a_double_step(position, attempt.to)
                && checker.bit().forward(position.side()).has(attempt.to) =>
        {
            4
        }
        _ => u8::from(takes),
    };
    Some(Ruling::new(rule, role).by(checker).form(form).decisive_if(!after.many()))
}

/// Whether a pawn of the side not to move may just have passed `square`.
fn is_behind_a_double_step(position: &Position, square: Square) -> bool {
    let side = position.side();
    square.seen_by(side).rank() == 5
        && (position.pieces(!side, Role::Pawn) & square.bit().forward(!side)).any()
        && (position.occupied() & (square.bit() | square.bit().forward(side))).is_empty()
}

/// The pawn that `attempt` would take, if it has the look of en passant.
fn en_passant_victim(position: &Position, Attempt { from, to, .. }: Attempt) -> Option<Square> {
    let side = position.side();
    let is_capture = position.by_role(Role::Pawn).has(from) && attacks::pawn(side, from).has(to);
    (is_capture && is_behind_a_double_step(position, to)).then(|| to.offset(-side.forward()))
}

fn en_passant_fault(position: &Position, attempt: Attempt, taken: Square) -> Option<Ruling> {
    let after = checkers_after(position, attempt, taken);
    let Some(checker) = after.first() else {
        // In form 1, another pawn has just made its double step.
        let late = Ruling::new(Rule::EnPassantLate, Role::Pawn).form(position.en_passant().is_some());
        return (position.en_passant() != Some(attempt.to)).then_some(late);
    };
    let line = attacks::between(position.king(position.side()), checker);
    let rule = match line.has(taken) {
        _ if position.checkers(Portable).has(checker) => Rule::EnPassantInCheck,
        true => Rule::EnPassantRank,
        false => Rule::EnPassantPin,
    };
    Some(Ruling::new(rule, man_on(position, checker).role).by(checker).decisive_if(!after.many()))
}

/// The square of the rook, if `attempt` is castling in either notation.
fn castling_rook(position: &Position, Attempt { from, to, .. }: Attempt) -> Option<Square> {
    let side = position.side();
    if from != position.king(side) || from.rank() != side.back_rank() || to.rank() != from.rank() {
        return None;
    }
    let (files, _) = offset(from, to);
    if position.castling().has(to) || files.abs() > 1 && position.pieces(side, Role::Rook).has(to) {
        return Some(to);
    }
    let corner = Square::at(if files > 0 { 7 } else { 0 }, from.rank());
    let wing = attacks::between(from, corner) | corner.bit();
    (from.file() == 4 && files.abs() == 2).then(|| (position.castling() & wing).first().unwrap_or(corner))
}

/// Forms 0 and 1 are short and long. Higher ones add other rights, a second attack, or a guard that is pinned. The form
/// of a blocked castling is the file of the man in the way.
fn castling_fault(position: &Position, rook: Square) -> Option<Ruling> {
    let side = position.side();
    let king = position.king(side);
    let is_long = rook.file() < king.file();
    let (king_to, rook_to) = Move::new(Kind::Castle, king, rook).castling_squares();
    let others = position.occupied() & !king.bit() & !rook.bit();
    let path = attacks::between(king, king_to) | attacks::between(rook, rook_to) | king_to.bit() | rook_to.bit();
    let blockers = path & others;
    let checkers = guards(position, king);
    let crossed = attacks::between(king, king_to).into_iter();
    let passed = crossed.fold(Bitboard::EMPTY, |all, square| all | guards(position, square));
    let landing = position.attackers(Portable, !side, king_to, others | rook_to.bit());
    let is_safe = (checkers | passed | landing).is_empty();
    let by_guard = |rule, guard| Ruling::new(rule, man_on(position, guard).role).by(guard);

    Some(if !position.castling().has(rook) {
        // A program may read the right of the other wing, or of the other side.
        let other_rights = u8::from((position.castling() & position.us()).any())
            + 2 * u8::from((position.castling() & position.them()).any());
        let is_decisive = is_safe && blockers.is_empty() && position.pieces(side, Role::Rook).has(rook);
        Ruling::new(Rule::CastlingNoRight, Role::King)
            .form(u8::from(is_long) + 2 * other_rights)
            .decisive_if(is_decisive)
    } else if let Some(blocker) = blockers.first() {
        let ruling = Ruling::new(Rule::CastlingBlocked, Role::King).by(blocker);
        ruling.form(blocker.file()).decisive_if(is_safe && !blockers.many())
    } else if let Some(checker) = checkers.first() {
        let form = u8::from(is_long) + 2 * u8::from(passed.any());
        by_guard(Rule::CastlingInCheck, checker).form(form).decisive_if(landing.is_empty())
    } else if let Some(guard) = passed.first() {
        let form = if is_pinned_enemy(position, guard) { 2 } else { u8::from(is_long) };
        by_guard(Rule::CastlingThroughCheck, guard).form(form).decisive_if(landing.is_empty() && !passed.many())
    } else {
        by_guard(Rule::CastlingIntoCheck, landing.first()?).form(is_long).decisive_if(!landing.many())
    })
}

#[test]
fn just_the_illegal_moves_have_a_fault() {
    use crate::board::testing::{playouts, scattered};

    let chess960 =
        ["1r2k1r1/8/8/8/8/8/8/qR2K1R1 w GBgb -", "rk5r/8/8/8/8/8/8/RKR5 w CAha -", "4k3/8/8/8/8/8/8/4KR2 w F -"];
    let chess960 = chess960.map(|fen| fen.parse::<Position>().unwrap());
    let cases = super::Cases::new(3).take(500).map(|case| *case.position());
    for position in playouts(1, 3).chain(scattered(2, 200, 14)).chain(cases).chain(chess960) {
        let legal = position.move_list();
        for from in position.us() {
            for (to, promotion) in Square::all().flat_map(|to| [(to, None), (to, Some(Role::Knight))]) {
                let attempt = Attempt { from, to, promotion };
                let fault = fault(&position, attempt);
                assert_eq!(fault.is_none(), attempt.among(&legal).is_some(), "{position} {attempt} {fault:?}");
            }
        }
    }
}
