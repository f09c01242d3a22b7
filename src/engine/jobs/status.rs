//! Reading a position, and `status`.

use crate::board::{Cpu, Game, Position};
use crate::checkmate::Status;
use crate::engine::session::Session;
use crate::notation::fen;
use crate::protocol::reply::explain::Explanation;
use crate::protocol::{PositionText, Refusal};

impl Session<'_> {
    /// Answers the first of `lines` if it is `status fen` and a standard, sound FEN, as nearly every line of a large
    /// batch is, and returns the others. It allocates nothing. The full grammar gives the same answer to such a line.
    #[inline(always)]
    pub(in crate::engine) fn standard_status<'t, C: Cpu>(
        &mut self,
        cpu: C,
        lines: &'t [u8],
        status: &mut Status,
    ) -> Option<&'t [u8]> {
        let (setup, rest) = fen::read_standard(cpu, lines.strip_prefix(b"status fen ")?)?;
        match setup.validate_with(cpu, self.out.style.chess960) {
            Ok((position, dropped)) if !dropped.any() => status.scan(cpu, &position, &[]),
            _ => return None,
        }
        self.out.send(status);
        Some(rest)
    }

    pub(in crate::engine) fn status(&mut self, explain: bool, position: Option<PositionText>) -> Result<(), Refusal> {
        let game = match position {
            Some(text) => self.read_position(text)?,
            None => self.game()?.clone(),
        };
        if explain {
            self.out.send(&Explanation { position: game.position(), steps: &game.explain() });
        }
        self.out.send(&game.status());
        Ok(())
    }

    /// The game that `text` describes. It reports the claims of a FEN that it drops.
    pub(in crate::engine) fn read_position(&mut self, text: PositionText) -> Result<Game, Refusal> {
        let at_start = self.game().is_ok_and(|game| *game.position() == Position::START);
        let (game, dropped) = text.read(self.out.style.chess960, at_start)?;
        if dropped.any() {
            self.out.note(dropped);
        }
        Ok(game)
    }
}
