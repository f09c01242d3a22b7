//! The `Moves` of a Lichess puzzle: the opponent's move, and then the solution.

use super::error::Cause;
use crate::board::{Game, Portable, Position, Square};
use crate::notation::moves::move_list;

/// Whether `text` is written as Lichess writes a puzzle's moves: in UCI, and as many for each side.
pub fn is_puzzle_line(text: &str) -> bool {
    let is_square = |name: Option<&str>| name.is_some_and(|name| name.parse::<Square>().is_ok());
    let is_uci = |word: &str| word.len() <= 5 && is_square(word.get(..2)) && is_square(word.get(2..4));
    let mut words = text.split_ascii_whitespace();
    let count = words.clone().count();
    count > 0 && count.is_multiple_of(2) && words.all(is_uci)
}

/// The game that starts after the first move of `text`, and holds the rest.
pub fn solution(position: Position, text: &str) -> Result<Game, Cause> {
    let mut whole = Game::new(position);
    move_list::play(&mut whole, text).map_err(Cause::Moves)?;
    let moves: Option<Vec<_>> = whole.plies().map(|ply| ply.mv).collect();
    let moves = moves.ok_or_else(|| Cause::Syntax("a puzzle cannot have a null move".into()))?;
    let Some((&first, rest)) = moves.split_first() else {
        return Err(Cause::Syntax("the record has no Moves; a puzzle is a CSV row with a FEN and Moves".into()));
    };
    let mut game = Game::new(position.play(Portable, first));
    rest.iter().for_each(|&mv| game.play(Portable, mv));
    Ok(game)
}
