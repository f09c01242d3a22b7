//! Why a king is in check or not, and why a legal move is legal.

use super::attempt::{across_edges, direction, is_slider, rays};
use super::rule::{Rule, Ruling};
use crate::board::{Bitboard, Kind, Move, Piece, Portable, Position, Role, Square, attacks};

/// The man on a square that has one.
pub fn man_on(position: &Position, square: Square) -> Piece {
    position.piece_at(square).unwrap_or(Piece { color: position.side(), role: Role::King })
}

/// The men of the side not to move that attack `square`.
pub fn guards(position: &Position, square: Square) -> Bitboard {
    position.attackers(Portable, !position.side(), square, position.occupied())
}

/// Whether a man of the side not to move is pinned to its own king.
pub fn is_pinned_enemy(position: &Position, man: Square) -> bool {
    position.lines_to(position.king(!position.side()), position.us()).1.has(man)
}

/// Why the side to move is in check, or is not.
pub fn of_check(position: &Position) -> Ruling {
    let king = position.king(position.side());
    let Some(checker) = guards(position, king).first() else {
        return seeming_attack(position, king).unwrap_or(Ruling::new(Rule::NoCheck, Role::King));
    };
    let piece = man_on(position, checker);
    let rule = if is_pinned_enemy(position, checker) { Rule::CheckByPinned } else { Rule::Check };
    Ruling::new(rule, piece.role).by(checker).form(direction(piece, checker, king))
}

/// The likeliest reason to think that `square` is attacked, when it is not.
fn seeming_attack(position: &Position, square: Square) -> Option<Ruling> {
    let enemies = (position.them() & !square.bit()).into_iter();
    enemies.filter_map(|man| seeming_attack_by(position, man, square)).min_by_key(|ruling| ruling.rule)
}

fn seeming_attack_by(position: &Position, man: Square, square: Square) -> Option<Ruling> {
    let piece = man_on(position, man);
    let blockers = attacks::between(man, square) & position.occupied();
    let ruling = if piece.role == Role::Pawn && man.bit().forward(piece.color).has(square) {
        Ruling::new(Rule::PawnAhead, Role::Pawn)
    } else if piece.role == Role::Pawn && attacks::pawn(!piece.color, man).has(square) {
        Ruling::new(Rule::PawnBehind, Role::Pawn)
    } else if is_slider(piece.role) && rays(piece, man).has(square) && blockers.len() == 1 {
        Ruling::new(Rule::BlockedLine, piece.role).form((blockers & position.them()).any())
    } else {
        let way = across_edges(piece, man, position.occupied()).iter().position(|squares| squares.has(square))?;
        Ruling::new(Rule::AcrossEdge, piece.role).form(way as u8)
    };
    Some(ruling.by(man))
}

/// Why the legal move `mv` is legal.
pub fn of_move(position: &Position, mv: Move) -> Ruling {
    let ruling = match mv.kind() {
        Kind::Castle => of_castling(position, mv),
        Kind::King => of_king_step(position, mv),
        Kind::EnPassant => of_en_passant(position, mv),
        _ if position.is_check() => seeming_pin(position, mv).unwrap_or(of_answer_to_check(position, mv)),
        _ if position.threats().pinned.has(mv.from()) => {
            Ruling::new(if position.is_capture(mv) { Rule::TakesPinner } else { Rule::AlongPin }, mv.role())
        }
        _ => seeming_pin(position, mv).unwrap_or(of_plain_move(position, mv)),
    };
    Ruling { attempt: Some(mv.into()), ..ruling }
}

fn of_castling(position: &Position, mv: Move) -> Ruling {
    let is_long = mv.to().file() < mv.from().file();
    let crossed = attacks::between(mv.to(), mv.castling_squares().1).into_iter();
    if let Some(guard) = guards(position, mv.to()).first() {
        Ruling::new(Rule::CastlingPastAttack, Role::King).by(guard).form(is_long)
    } else if let Some(guard) = crossed.filter_map(|square| guards(position, square).first()).next() {
        Ruling::new(Rule::CastlingPastAttack, Role::King).by(guard).form(2)
    } else {
        Ruling::new(Rule::Castling, Role::King).form(is_long)
    }
}

fn of_king_step(position: &Position, mv: Move) -> Ruling {
    let checkers = position.checkers(Portable);
    if position.is_capture(mv) {
        return Ruling::new(Rule::KingTakes, Role::King).form(checkers.has(mv.to()));
    }
    let rule = match checkers.len() {
        0 => Rule::Move,
        1 => Rule::Flight,
        _ => Rule::DoubleCheckFlight,
    };
    let direction = direction(man_on(position, mv.from()), mv.from(), mv.to());
    seeming_attack(position, mv.to()).unwrap_or(Ruling::new(rule, Role::King).form(direction))
}

fn of_en_passant(position: &Position, mv: Move) -> Ruling {
    let rule = match position.threats() {
        threats if threats.checkers.any() => Rule::EnPassantTakesChecker,
        threats if threats.pinned.has(mv.from()) => Rule::EnPassantAlongPin,
        _ => Rule::EnPassant,
    };
    let takers = attacks::pawn(!position.side(), mv.to()) & position.pieces(position.side(), Role::Pawn);
    Ruling::new(rule, Role::Pawn).form(if takers.many() { 2 } else { u8::from(mv.from().file() < mv.to().file()) })
}

fn of_answer_to_check(position: &Position, mv: Move) -> Ruling {
    let rule = match mv.kind() {
        _ if mv.promotion().is_some() => Rule::PromotionMeetsCheck,
        Kind::DoublePush => Rule::DoubleStepBlock,
        _ if position.is_capture(mv) => Rule::TakesChecker,
        _ => Rule::Block,
    };
    Ruling::new(rule, mv.role()).form(position.is_capture(mv))
}

fn of_plain_move(position: &Position, mv: Move) -> Ruling {
    match mv.kind() {
        _ if mv.promotion().is_some() => Ruling::new(Rule::Promotion, Role::Pawn).form(position.is_capture(mv)),
        Kind::DoublePush => Ruling::new(Rule::DoubleStep, Role::Pawn),
        _ if position.is_capture(mv) => Ruling::new(Rule::Capture, mv.role()),
        _ => Ruling::new(Rule::Move, mv.role()).form(mv.from().distance(mv.to()) == 7),
    }
}

/// A reason to think that the man that leaves a line by `mv` is pinned: a second man stands on that line, of either
/// side, or the piece behind it moves along other lines.
fn seeming_pin(position: &Position, mv: Move) -> Option<Ruling> {
    let king = position.king(position.side());
    let line = attacks::line(king, mv.from());
    let pieces = (line & position.them() & (position.diagonal() | position.straight())).when(!line.has(mv.to()));
    pieces.into_iter().filter(|&piece| attacks::between(king, piece).has(mv.from())).find_map(|piece| {
        let others = attacks::between(king, piece) & position.occupied() & !mv.from().bit();
        let form = match (rays(man_on(position, piece), piece).has(king), others.len()) {
            (true, 1) => u8::from((others & position.them()).any()),
            (false, 0) => 2,
            _ => return None,
        };
        Some(Ruling::new(Rule::NoPin, mv.role()).by(piece).form(form))
    })
}
