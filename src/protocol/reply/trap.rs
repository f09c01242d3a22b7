//! Notes on a FEN that is sound, but may not be the problem that was meant.

use crate::board::{Game, Position};
use crate::checkmate::Stipulation;

/// The note for help play whose FEN has the unusual side to move.
pub fn unusual_starter(game: &Game, stipulation: Stipulation) -> Option<String> {
    let side = game.position().side();
    let usual = stipulation.starter();
    let is_diagram = game.plies().len() == 0 && *game.position() != Position::START;
    let advice = || format!("write {} in the FEN if {usual} is to start, as is usual", usual.pick('w', 'b'));
    (stipulation.is_help() && is_diagram && side != usual)
        .then(|| format!("{side} is to move, so {side} starts this {stipulation}; {}", advice()))
}
