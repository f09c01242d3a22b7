//! Reading a position, and `status`.

use super::session::Session;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Portable};
use crate::checkmate::{self, Status};
use crate::notation::{FenError, epd, fen, movetext};
use crate::protocol::{PositionText, Refusal};

impl Session<'_> {
    /// Answers `line` if it is `status fen` and a standard, sound FEN, as nearly every line of a large batch is.
    /// It allocates nothing. Any other line is left to the full grammar, which gives the same answer to these.
    #[inline(always)]
    pub(super) fn standard_status<C: Cpu>(&mut self, cpu: C, line: &[u8], status: &mut Status) -> bool {
        let Some(text) = line.strip_prefix(b"status fen ") else { return false };
        let Some(setup) = fen::read_standard(text) else { return false };
        match setup.validate(cpu, self.out.style.chess960) {
            Ok((position, dropped)) if !dropped.any() => status.scan(cpu, &Game::new(position)),
            _ => return false,
        }
        self.out.send(status);
        true
    }

    pub(super) fn status(&mut self, explain: bool, position: Option<PositionText>) -> Result<(), Refusal> {
        let game = match position {
            Some(text) => self.read_position(text)?,
            None => self.game()?.clone(),
        };
        if explain {
            checkmate::explain(&game).iter().for_each(|step| self.out.note(step));
        }
        self.out.send(&game.status());
        Ok(())
    }

    /// The game that `text` describes. It reports the claims of a FEN that it drops.
    pub(super) fn read_position(&mut self, text: PositionText) -> Result<Game, Refusal> {
        let (mut game, moves) = match text {
            PositionText::Start(moves) => (Game::default(), moves),
            PositionText::Fen(text) => {
                let record = epd::read(text)?;
                let checked = record.setup.validate(Portable, self.out.style.chess960);
                let (position, dropped) = checked.map_err(|cause| FenError::new(text, cause))?;
                if dropped.any() {
                    self.out.note(dropped);
                }
                (Game::new(position), record.moves)
            }
        };
        with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || movetext::play(cpu, &mut game, moves)
        ))?;
        Ok(game)
    }
}
