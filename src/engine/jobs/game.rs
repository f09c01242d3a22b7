//! `play` and `undo`, which change the current game.

use crate::engine::session::Session;
use crate::notation::moves::move_list;
use crate::notation::moves::movetext::{MAX_PLIES, PlayError};
use crate::protocol::reply::board::GameChanged;
use crate::protocol::{Code, Line, Refusal};

impl Session<'_> {
    /// Plays all of `moves`, or none.
    pub(in crate::engine) fn play(&mut self, moves: &str) -> Result<(), Refusal> {
        let game = self.game.as_mut().map_err(|&mut lost| lost)?;
        let before = game.plies().len();
        let played = move_list::play(game, moves).map_err(Refusal::from).and_then(|()| match game.plies().len() {
            plies if plies == before => Err(Code::Syntax.because("play needs a move, such as e4 or e2e4")),
            plies if plies > MAX_PLIES as usize => Err(PlayError::TooLong.into()),
            _ => Ok(()),
        });
        if played.is_err() {
            while game.plies().len() > before {
                game.undo();
            }
            return played;
        }
        self.out.line(Line::Play(GameChanged::new(game, &self.out.style)));
        Ok(())
    }

    /// Takes back that many plies, or none.
    pub(in crate::engine) fn undo(&mut self, plies: u64) -> Result<(), Refusal> {
        let game = self.game.as_mut().map_err(|&mut lost| lost)?;
        let played = game.plies().len() as u64;
        if plies > played {
            let cause = match played {
                0 => "no move has been played since the position was set".to_owned(),
                1 => "only one ply has been played".to_owned(),
                _ => format!("only {played} plies have been played"),
            };
            return Err(Code::IllegalMove.because(format!("undo {plies} goes too far back: {cause}")));
        }
        for _ in 0..plies {
            game.undo();
        }
        self.out.line(Line::Undo(GameChanged::new(game, &self.out.style)));
        Ok(())
    }
}
