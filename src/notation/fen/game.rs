//! From a FEN in any form to a game. Commands and the records of a file both come this way.

use super::{FenError, epd, link};
use crate::board::{Color, Dropped, Game, Setup};
use crate::notation::moves::move_list;
use crate::notation::moves::movetext::PlayError;

/// Why a FEN and its moves make no game.
#[derive(Clone, Debug)]
pub enum GameError {
    Fen(FenError),
    Moves(PlayError),
}

/// Reads a FEN, an EPD line or a link, and plays the moves after it. Also returns the claims that were dropped.
///
/// With a `starter` the text is a problem's diagram. `is_chess960` says how to read the castling rights of a setup.
pub fn read_game(
    text: &str,
    starter: Option<Color>,
    is_chess960: impl FnOnce(&Setup) -> bool,
) -> Result<(Game, Dropped), GameError> {
    let unlinked = link::without_link(text).map_err(GameError::Fen)?;
    let line = epd::read_diagram(&unlinked.text, starter).map_err(GameError::Fen)?;
    let start = line.start(unlinked.chess960 || is_chess960(&line.setup));
    let (mut game, dropped) = start.map_err(|cause| GameError::Fen(FenError::new(&unlinked.text, cause)))?;
    move_list::play_in_any_language(&mut game, line.moves).map_err(GameError::Moves)?;
    Ok((game, dropped))
}
