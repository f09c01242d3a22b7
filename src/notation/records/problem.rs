//! Reading a record as a composed problem.

use std::time::Duration;

use super::diagram::Options;
use super::error::{Cause, RecordError};
use super::record::{Body, Record};
use crate::board::{Color, Dropped, Game, Portable};
use crate::checkmate::{Problem, Stipulation};
use crate::notation::Quoted;
use crate::notation::fen;

impl Record {
    /// The record as a problem with its own stipulation. Unlike [`game`](Self::game), it also reads a list of pieces or
    /// a bare placement. A game with a `FEN` tag is that diagram, since its moves are the solution, and a Lichess puzzle
    /// starts after the first of its `Moves`. With no castling field, a king and rook at home may castle.
    ///
    /// ```
    /// let popeye = "BeginProblem Pieces White Kc6 Pc7 Black Ka7 Stipulation #2 Twin Move a7 a6 EndProblem";
    /// let twin = destrier::records::Reader::new(popeye.as_bytes()).nth(1).unwrap()?;
    /// assert_eq!(twin.tag("Twin").unwrap(), "b");
    /// assert_eq!(twin.problem()?.position().to_string(), "8/2P5/k1K5/8/8/8/8/8 w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it has no sound position, or no stipulation that the solver knows.
    pub fn problem(&self) -> Result<Problem, RecordError> {
        let stipulation = match self.stipulation() {
            Some(text) => text.parse::<Stipulation>().map_err(|cause| format!("{}: {cause}", Quoted(&text))),
            None => Err("the record has no stipulation".into()),
        };
        match stipulation {
            Ok(stipulation) => self.problem_with(stipulation),
            Err(cause) => {
                self.read_problem(Color::White)?;
                Err(RecordError { line: self.line, cause: Cause::Syntax(cause) })
            }
        }
    }

    /// As [`problem`](Self::problem), with `stipulation` in place of the record's own, which it need not have.
    ///
    /// ```
    /// let pgn = "[FEN \"8/k1P5/2K5/8/8/8/8/8 w - - 0 1\"]\n\n1. c8=R Ka6 2. Ra8# *\n";
    /// let record = destrier::records::Reader::new(pgn.as_bytes()).next().unwrap()?;
    /// assert_eq!(record.problem_with("#2".parse()?)?.position(), record.game()?.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it has no sound position.
    pub fn problem_with(&self, stipulation: Stipulation) -> Result<Problem, RecordError> {
        let (game, _) = self.read_problem(stipulation.starter())?;
        Ok(Problem::new(*game.position(), stipulation)
            .with_full(self.wants_full())
            .with_refutations(self.refutations()))
    }

    /// The time that its file allows for solving it: Popeye's `MaxTime`.
    pub fn max_time(&self) -> Option<Duration> {
        self.options().max_time
    }

    /// The game to solve, and the claims that were dropped. `starter` moves first if the record does not say who does.
    pub(crate) fn read_problem(&self, starter: Color) -> Result<(Game, Dropped), RecordError> {
        let (mut game, dropped) = match &self.body {
            Body::Fen(text) if fen::read_standard(Portable, text).is_some() => self.read()?,
            _ => self.unsolved().as_ref().unwrap_or(self).read_any(Some(starter))?,
        };
        if self.is_puzzle() {
            game = Game::new(*self.puzzle_from(&game)?.start());
        }
        if !self.is_swapped || matches!(self.body, Body::Diagram(_)) {
            return Ok((game, dropped));
        }
        let side = game.position().side();
        let cause = || Cause::Position(format!("{side} is in check, so {} cannot start a duplex", !side));
        let swapped =
            game.position().with_other_side().ok_or_else(|| RecordError { line: self.line, cause: cause() })?;
        Ok((Game::new(swapped), Dropped::default()))
    }

    /// The second half of its duplex.
    pub(super) fn swapped(mut self) -> Self {
        self.is_swapped = true;
        self.tags.push_text("Duplex", "2");
        self
    }

    /// Whether it is the second half of a duplex.
    pub(crate) fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    /// Itself and the second half of its duplex, unless its file has seen to that.
    pub(super) fn with_duplex(self) -> impl Iterator<Item = Self> {
        let Options { duplex, half_duplex, .. } = self.options();
        let is_single = !(duplex || half_duplex || matches!(self.body, Body::Invalid(_)));
        let second = is_single.then(|| Self { title: None, ..self.clone() }.swapped());
        [self].into_iter().chain(second)
    }

    /// The records of a duplex that was given on this line of the commands. They hold no position.
    pub(crate) fn duplex_of_command(line: u64) -> [Self; 2] {
        let record = |number| Self { number, ..Self::new(line, Body::fen(b"")) };
        [record(1), record(2).swapped()]
    }

    /// Whether its file asks for the full solution.
    pub(crate) fn wants_full(&self) -> bool {
        let options = self.options();
        options.variations || options.set_play || options.refutations.is_some()
    }

    /// The most refutations that a try may have.
    pub(crate) fn refutations(&self) -> u32 {
        self.options().refutations.unwrap_or(1)
    }

    pub(crate) fn wants_set_play(&self) -> bool {
        self.options().set_play
    }

    fn options(&self) -> Options {
        match &self.body {
            Body::Diagram(diagram) => diagram.options,
            _ => Options::default(),
        }
    }
}
