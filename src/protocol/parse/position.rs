//! From a position as it was typed to the game that it means.

use crate::board::{Dropped, Game};
use crate::notation::fen::{epd, link};
use crate::notation::moves::move_list;
use crate::notation::pgn::pasted;
use crate::notation::{FenError, Quoted};
use crate::protocol::{Code, PositionText, Refusal};

impl PositionText<'_> {
    /// The game, and the claims of its FEN that were dropped. Bare moves may be meant from the start or from the
    /// current position, so they are read only `at_start`, where those are the same.
    pub fn read(self, chess960: bool, at_start: bool) -> Result<(Game, Dropped), Refusal> {
        let (Self::Start(text) | Self::Fen(text) | Self::Moves(text)) = self;
        match (self, pasted::tagged(text)?) {
            (Self::Start(_), Some(pasted::Tagged { fen: Some(_), .. })) => {
                Err(Code::Syntax.because("startpos and a FEN tag are two positions: write one"))
            }
            (_, Some(pasted::Tagged { fen: Some(fen), chess960: tagged_960, moves })) => {
                let (game, dropped) = from_fen(fen, chess960 || tagged_960)?;
                Ok((play(game, moves)?, dropped))
            }
            (_, Some(tagged)) => Ok((play(Game::default(), tagged.moves)?, Dropped::default())),
            (Self::Fen(_), None) => from_fen(&link::without_link(text)?, chess960),
            (Self::Moves(_), None) if !at_start => Err(Code::Syntax.because(format!(
                "{} may start from the start or from the last position: put startpos or fen FEN first",
                Quoted(text.trim())
            ))),
            (_, None) => Ok((play(Game::default(), text)?, Dropped::default())),
        }
    }
}

fn from_fen(text: &str, chess960: bool) -> Result<(Game, Dropped), Refusal> {
    let record = epd::read(text)?;
    let (position, dropped) = record.setup.validate(chess960).map_err(|cause| FenError::new(text, cause))?;
    Ok((play(Game::new(position), record.moves)?, dropped))
}

fn play(mut game: Game, moves: &str) -> Result<Game, Refusal> {
    move_list::play(&mut game, moves)?;
    Ok(game)
}
