//! Notes on a FEN that is sound, but may not be the problem that was meant.

use crate::board::{Game, Piece, Position};
use crate::checkmate::Stipulation;
use crate::notation::diagram::{Given, castling_at_home};

/// The note for a FEN that ends at its side to move, and so allows no castling although king and rook are at home.
pub fn lost_castling(game: &Game, given: impl FnOnce() -> Given) -> Option<String> {
    let stands = |color, role, square| game.start().piece_at(square) == Some(Piece { color, role });
    let [white, black] = castling_at_home(stands);
    let rights = [(white.short, 'K'), (white.long, 'Q'), (black.short, 'k'), (black.long, 'q')];
    let letters: String = rights.into_iter().filter_map(|(is_home, letter)| is_home.then_some(letter)).collect();
    let cause = "the FEN gives no castling rights, although king and rook are at home";
    (!letters.is_empty() && game.start().castling().is_empty() && given() == Given::Side)
        .then(|| format!("{cause}; add {letters} to allow castling, or - to say that there is none"))
}

/// The note for help play whose FEN has the unusual side to move.
pub fn unusual_starter(game: &Game, stipulation: Stipulation) -> Option<String> {
    let side = game.position().side();
    let usual = stipulation.starter();
    let is_diagram = game.plies().len() == 0 && *game.position() != Position::START;
    let advice = || format!("write {} in the FEN if {usual} is to start, as is usual", usual.pick('w', 'b'));
    (stipulation.is_help() && is_diagram && side != usual)
        .then(|| format!("{side} is to move, so {side} starts this {stipulation}; {}", advice()))
}
