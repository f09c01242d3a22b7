//! The scan, step by step, in words.

use super::{Status, Verdict};
use crate::board::{Bitboard, Game, Kind, Move, Portable, Position, Role, Square, attacks};

/// Sentences that take a club player through the scan of `game`.
pub fn explain(game: &Game) -> Vec<String> {
    let (position, status) = (game.position(), game.status());
    let (side, checkers) = (position.side(), position.checkers(Portable));
    let king = position.king(side);
    let mut steps = Vec::new();
    if checkers.is_empty() {
        steps.push(format!("The {side} king on {king} is not in check."));
    } else {
        steps.push(format!("The {side} king on {king} is in check from {}.", pieces(position, checkers)));
    }
    if status.verdict() != Verdict::Normal {
        steps.extend(attacks::king(king).into_iter().map(|square| king_step(position, square)));
    }
    match checkers.first() {
        Some(_) if checkers.many() => {
            let kind = if checkers.len() == 2 { "a double check" } else { "a check from several pieces" };
            steps.push(format!("This is {kind}: no capture or block meets them all, so only the king may move."));
        }
        Some(checker) => {
            steps.extend(captures(position, &status, checker));
            steps.extend(blocks(position, &status, checker));
        }
        None => {
            let pinned = position.threats().pinned.into_iter();
            steps.extend(pinned.map(|square| format!("Pinned: {}.", pin(position, square))));
        }
    }
    steps.push(match (status.verdict(), status.move_count()) {
        (Verdict::Checkmate, _) => format!("There is no way out: {side} is checkmated."),
        (Verdict::Stalemate, _) => format!("No other {side} piece can move either: it is stalemate, a draw."),
        (Verdict::Check, 1) => "It is check, not mate: there is one way out.".into(),
        (Verdict::Check, count) => format!("It is check, not mate: there are {count} ways out."),
        (Verdict::Normal, 1) => format!("Play goes on: {side} has one legal move."),
        (Verdict::Normal, count) => format!("Play goes on: {side} has {count} legal moves."),
    });
    let draws = status.draws();
    let rules = [
        (draws.material, "The game is drawn: neither side has the pieces to mate."),
        (draws.fivefold, "The game is drawn: this position has stood five times."),
        (draws.seventyfive, "The game is drawn: 75 moves have passed with no capture or pawn move."),
        (draws.threefold && !draws.fivefold, "A draw can be claimed: this position has stood three times."),
        (
            draws.fifty && !draws.seventyfive,
            "A draw can be claimed: 50 moves have passed with no capture or pawn move.",
        ),
    ];
    steps.extend(rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.to_owned()));
    steps
}

fn piece(position: &Position, square: Square) -> String {
    position.role_at(square).map_or(square.to_string(), |role| format!("the {role} on {square}"))
}

fn pieces(position: &Position, squares: Bitboard) -> String {
    series(squares.into_iter().map(|square| piece(position, square)), "and")
}

/// "a", "a or b", "a, b or c".
fn series(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    match items.map(|item| item.to_string()).collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

fn king_step(position: &Position, square: Square) -> String {
    let (side, occupied) = (position.side(), position.occupied());
    let attackers = position.attackers(Portable, !side, square, occupied ^ position.king(side).bit());
    let direct = position.attackers(Portable, !side, square, occupied);
    let (by, there) = (pieces(position, attackers), piece(position, square));
    match (position.us().has(square), position.them().has(square), attackers.any()) {
        (true, ..) => format!(
            "{square} is closed: the king's own {} stands there.",
            position.role_at(square).unwrap_or(Role::Pawn)
        ),
        (_, true, true) => format!("{square} is closed: {there} is guarded by {by}."),
        (_, true, false) => format!("{square} is open: the king can take {there}."),
        (_, _, true) if direct.is_empty() => {
            format!("{square} is closed: it lies behind the king on the line of {by}.")
        }
        (_, _, true) => format!("{square} is closed: it is attacked by {by}."),
        (_, _, false) => format!("{square} is open: the king can step there."),
    }
}

/// "the rook on g7 shields its king from the bishop on b2".
fn pin(position: &Position, square: Square) -> String {
    let (side, occupied) = (position.side(), position.occupied());
    let behind = position.attackers(Portable, !side, position.king(side), occupied ^ square.bit());
    let pinners = behind & !position.checkers(Portable);
    format!("{} shields its king from {}", piece(position, square), pieces(position, pinners))
}

fn described(position: &Position, moves: impl Iterator<Item = Move>) -> String {
    let describe = |mv: Move| {
        let note = match mv.kind() {
            Kind::EnPassant => ", en passant",
            Kind::PromoteQueen => ", or another promotion",
            _ if mv.promotion().is_some() => return None,
            _ => "",
        };
        Some(format!("{} ({mv}{note})", piece(position, mv.from())))
    };
    series(moves.filter_map(describe), "or")
}

fn captures(position: &Position, status: &Status, checker: Square) -> Vec<String> {
    let (side, target) = (position.side(), piece(position, checker));
    let held = position.attackers(Portable, side, checker, position.occupied()) & position.threats().pinned;
    let mut steps: Vec<_> = held
        .into_iter()
        .map(|from| format!("A capture on {checker} fails to a pin: {}.", pin(position, from)))
        .collect();
    steps.push(match described(position, status.captures()) {
        takers if takers.is_empty() => format!("Leaving the king aside, no {side} piece can take {target}."),
        takers => format!("The checker can be taken by {takers}."),
    });
    steps
}

fn blocks(position: &Position, status: &Status, checker: Square) -> Vec<String> {
    let line = attacks::between(position.king(position.side()), checker);
    match position.role_at(checker) {
        Some(role @ (Role::Knight | Role::Pawn)) => return vec![format!("A {role}'s check has no line to block.")],
        _ if line.is_empty() => return vec!["The checker is next to the king, so there is no line to block.".into()],
        _ => {}
    }
    let mut steps = Vec::new();
    for from in position.threats().pinned {
        let squares = series((position.reach(from) & line).into_iter(), "or");
        if !squares.is_empty() {
            steps.push(format!("A block on {squares} fails to a pin: {}.", pin(position, from)));
        }
    }
    steps.push(match described(position, status.blocks()) {
        blockers if blockers.is_empty() => format!("No piece can block on {}.", series(line.into_iter(), "or")),
        blockers => format!("The line can be blocked by {blockers}."),
    });
    steps
}
