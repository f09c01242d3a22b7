//! Why a king is in check or not, and why a legal move is legal.

use super::attempt::{across_edges, direction, is_slider, rays};
use super::rule::{Rule, Ruling};
use crate::board::{Bitboard, Cpu, Kind, Move, Piece, Portable, Position, Role, Square, attacks};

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

/// Why the side to move is in check, or is not. A check's form is its direction, or 8 across the whole board.
pub fn of_check(position: &Position) -> Ruling {
    let king = position.king(position.side());
    let Some(checker) = guards(position, king).first() else {
        return seeming_attack(position, king).unwrap_or(Ruling::new(Rule::NoCheck, Role::King));
    };
    let piece = man_on(position, checker);
    let rule = if is_pinned_enemy(position, checker) { Rule::CheckByPinned } else { Rule::Check };
    let form = if checker.distance(king) == 7 { 8 } else { direction(piece, checker, king) };
    Ruling::new(rule, piece.role).by(checker).form(form)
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
        _ if position.threats().pinned.has(mv.from()) => of_pinned_move(position, mv),
        _ => seeming_pin(position, mv).unwrap_or(of_plain_move(position, mv)),
    };
    Ruling { attempt: Some(mv.into()), ..ruling }
}

/// Form 1 is a pawn's promotion or double step.
fn of_pinned_move(position: &Position, mv: Move) -> Ruling {
    let rule = if position.is_capture(mv) { Rule::TakesPinner } else { Rule::AlongPin };
    Ruling::new(rule, mv.role()).form(mv.promotion().is_some() || mv.kind() == Kind::DoublePush)
}

/// Forms 0 and 1 are short and long. In form 2 the rook crosses an attack, or the king has both ways.
fn of_castling(position: &Position, mv: Move) -> Ruling {
    let is_long = mv.to().file() < mv.from().file();
    let crossed = attacks::between(mv.to(), mv.castling_squares().1).into_iter();
    if let Some(guard) = guards(position, mv.to()).first() {
        Ruling::new(Rule::CastlingPastAttack, Role::King).by(guard).form(is_long)
    } else if let Some(guard) = crossed.filter_map(|square| guards(position, square).first()).next() {
        Ruling::new(Rule::CastlingPastAttack, Role::King).by(guard).form(2)
    } else {
        let has_both = position.legal_moves().any(|other| other.is_castling() && other != mv);
        Ruling::new(Rule::Castling, Role::King).form(if has_both { 2 } else { u8::from(is_long) })
    }
}

/// A capture is of another man (form 0), of the checker (1), or in a double check (2). A step's form is its direction,
/// or 8 if it goes straight away from a checking pawn, whose attack does not reach so far.
fn of_king_step(position: &Position, mv: Move) -> Ruling {
    let checkers = position.checkers(Portable);
    if position.is_capture(mv) {
        let form = if checkers.many() { 2 } else { u8::from(checkers.has(mv.to())) };
        return Ruling::new(Rule::KingTakes, man_on(position, mv.to()).role).form(form);
    }
    let rule = match checkers.len() {
        0 => Rule::Move,
        1 => Rule::Flight,
        _ => Rule::DoubleCheckFlight,
    };
    let flees_pawn = (attacks::line(mv.from(), mv.to()) & checkers & position.by_role(Role::Pawn)).any();
    let form = if flees_pawn { 8 } else { direction(man_on(position, mv.from()), mv.from(), mv.to()) };
    seeming_attack(position, mv.to()).unwrap_or(Ruling::new(rule, Role::King).form(form))
}

/// Forms 0 and 1 take to the west and to the east. Forms 6 to 9 start or end on an edge.
fn of_en_passant(position: &Position, mv: Move) -> Ruling {
    let rule = match position.threats() {
        threats if threats.checkers.any() => Rule::EnPassantTakesChecker,
        threats if threats.pinned.has(mv.from()) => Rule::EnPassantAlongPin,
        _ => Rule::EnPassant,
    };
    let takers = attacks::pawn(!position.side(), mv.to()) & position.pieces(position.side(), Role::Pawn);
    let king = position.king(position.side());
    let taken = Square::at(mv.to().file(), mv.from().rank());
    let mut rooks =
        (position.them() & position.straight() & Portable.attacks(Role::Rook, king, Bitboard::EMPTY)).into_iter();
    let form = match (mv.from().file(), mv.to().file()) {
        (from, to) if rule != Rule::EnPassant => u8::from(from < to),
        // A second pawn may take too, or is pinned.
        _ if takers.many() => 2 + u8::from(!position.legal_moves().any(|other| other.is_en_passant() && other != mv)),
        // The taken pawn stands between the king and a rook or queen, and yet the line stays shut.
        _ if rooks.any(|rook| attacks::between(king, rook).has(taken)) => 4 + u8::from(king.file() == taken.file()),
        (0, _) => 6,
        (7, _) => 7,
        (_, 0) => 8,
        (_, 7) => 9,
        (from, to) => u8::from(from < to),
    };
    Ruling::new(rule, Role::Pawn).form(form)
}

/// The forms are a block (0), a capture to the west (1) or east (2), one that a pinned man on a later (3) or earlier
/// square (4) seems to have too, and the capture of a pawn (5).
fn of_answer_to_check(position: &Position, mv: Move) -> Ruling {
    let rule = match mv.kind() {
        _ if mv.promotion().is_some() => Rule::PromotionMeetsCheck,
        Kind::DoublePush => Rule::DoubleStepBlock,
        _ if position.is_capture(mv) => Rule::TakesChecker,
        _ => Rule::Block,
    };
    let rivals = position.attackers(Portable, position.side(), mv.to(), position.occupied());
    let form = match (rivals & position.threats().pinned).first() {
        _ if !position.is_capture(mv) => 0,
        Some(pinned) => 3 + u8::from(pinned < mv.from()),
        None if position.role_at(mv.to()) == Some(Role::Pawn) => 5,
        None => 1 + u8::from(mv.from().file() < mv.to().file()),
    };
    Ruling::new(rule, mv.role()).form(form)
}

/// A promotion of form 1 takes. A move of form 1 crosses the whole board, and one of form 2 is a pawn's first step.
fn of_plain_move(position: &Position, mv: Move) -> Ruling {
    match mv.kind() {
        _ if mv.promotion().is_some() => Ruling::new(Rule::Promotion, Role::Pawn).form(position.is_capture(mv)),
        Kind::DoublePush => Ruling::new(Rule::DoubleStep, Role::Pawn),
        _ if position.is_capture(mv) => Ruling::new(Rule::Capture, mv.role()),
        _ if mv.role() == Role::Pawn && mv.from().seen_by(position.side()).rank() == 1 => {
            Ruling::new(Rule::Move, Role::Pawn).form(2)
        }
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
