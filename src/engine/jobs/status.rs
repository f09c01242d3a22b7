//! Reading a position, and the questions about one: `status`, `moves` and `d`.

use super::files::{Effort, Plan, Task};
use crate::board::cpu::with_cpu;
use crate::board::{Color, Cpu, Game, Position};
use crate::budget::Limits;
use crate::checkmate::Status;
use crate::engine::session::Session;
use crate::notation::diagram::piece_list;
use crate::notation::fen;
use crate::protocol::reply::board::{Drawing, LegalMoves};
use crate::protocol::reply::explain::Explanation;
use crate::protocol::reply::export::{MOVES_COLUMNS, STATUS_COLUMNS};
use crate::protocol::reply::record::RecordLine;
use crate::protocol::reply::status::{StatusFields, fast};
use crate::protocol::{Code, DiagramFormat, FileFormat, Line, PositionText, PuzzleFormat, Refusal};
use crate::render::Diagram;

impl Session<'_> {
    /// Answers the first of `lines` if it is `status fen` and a standard, sound FEN, with an id or without, as nearly
    /// every line of a large batch is, and returns the others. It allocates nothing. The full grammar gives the same
    /// answer to such a line.
    #[inline(always)]
    pub(in crate::engine) fn standard_status<'t, C: Cpu>(
        &mut self,
        cpu: C,
        mut lines: &'t [u8],
        status: &mut Status,
    ) -> Option<&'t [u8]> {
        self.out.style.request.take_standard(&mut lines);
        let (setup, rest) = fen::read_standard(cpu, lines.strip_prefix(b"status fen ")?)?;
        let (position, dropped) = setup.validate_with(cpu, self.out.style.chess960).ok()?;
        if dropped.any() {
            return None;
        }
        status.scan(cpu, &position, &[]);
        fast::write_status(&mut self.out, status, &position);
        Some(rest)
    }

    pub(in crate::engine) fn status(&mut self, explain: bool, position: Option<PositionText>) -> Result<(), Refusal> {
        let game = self.given_or_current(position)?;
        if explain {
            self.out.send(&Explanation { game: &game, record: None });
        } else {
            self.out.line(Line::Status(StatusFields::new(&game.status(), game.position(), &self.out.style)));
        }
        Ok(())
    }

    pub(in crate::engine) fn status_file(
        &mut self,
        path: &str,
        explain: bool,
        format: Option<FileFormat>,
    ) -> Result<(), Refusal> {
        let plan = Plan {
            format: format.map(PuzzleFormat::Data),
            columns: STATUS_COLUMNS,
            ..self.plan(path, Effort::Glance, Limits::default())
        };
        let counts = self.run_file(&plan, |_, _| Ok(Status::empty()), &|status, task| {
            let game = with_cpu!(|cpu| scan_record(cpu, status, task))?;
            let Task { record, out, .. } = task;
            match format {
                Some(format) => out.document(&format.status(record, game.position(), status)),
                None if explain => out.send(&Explanation { game: &game, record: Some(record) }),
                None => fast::write_record(out, status, game.position(), record),
            }
            Ok(())
        })?;
        self.out.line(Line::StatusDone(counts.done()));
        Ok(())
    }

    pub(in crate::engine) fn legal_moves(&mut self, position: Option<PositionText>) -> Result<(), Refusal> {
        let game = self.given_or_current(position)?;
        self.out.line(Line::Moves(LegalMoves::new(game.position(), &self.out.style)));
        Ok(())
    }

    pub(in crate::engine) fn moves_file(&mut self, path: &str, format: Option<FileFormat>) -> Result<(), Refusal> {
        let plan = Plan {
            format: format.map(PuzzleFormat::Data),
            columns: MOVES_COLUMNS,
            ..self.plan(path, Effort::Glance, Limits::default())
        };
        let counts = self.run_file(&plan, |_, _| Ok(()), &|(), task| {
            let position = *task.game()?.position();
            let Task { record, out, .. } = task;
            match format {
                Some(format) => out.document(&format.moves(record, &position, out)),
                None => out.line(Line::MovesRecord(RecordLine::new(
                    record,
                    &position,
                    LegalMoves::new(&position, &out.style),
                ))),
            }
            Ok(())
        })?;
        self.out.line(Line::MovesDone(counts.done()));
        Ok(())
    }

    pub(in crate::engine) fn diagram(
        &mut self,
        format: DiagramFormat,
        flip: bool,
        position: Option<PositionText>,
    ) -> Result<(), Refusal> {
        let diagram = match (self.given_or_current(position), position) {
            (Ok(game), _) => Diagram::new(game),
            (Err(_), Some(PositionText::Fen(text))) if piece_list::starts(text) => text.parse()?,
            (Err(refusal), Some(PositionText::Fen(text))) if refusal.code == Code::BadPosition => {
                text.parse().map_err(|_| refusal)?
            }
            (Err(refusal), _) => return Err(refusal),
        };
        self.out.send(&Drawing { diagram: diagram.with_flip(flip), format });
        Ok(())
    }

    /// The game that a command asks about.
    pub(in crate::engine) fn given_or_current(&mut self, position: Option<PositionText>) -> Result<Game, Refusal> {
        match position {
            Some(text) => self.read_position(text),
            None => self.game().cloned(),
        }
    }

    /// The game that `text` describes. It reports the claims of a FEN that it drops.
    pub(in crate::engine) fn read_position(&mut self, text: PositionText) -> Result<Game, Refusal> {
        self.read_diagram(text, None)
    }

    /// As [`read_position`](Self::read_position). With a `starter`, the text is a problem's diagram.
    pub(super) fn read_diagram(&mut self, text: PositionText, starter: Option<Color>) -> Result<Game, Refusal> {
        let at_start = self.game().is_ok_and(|game| *game.position() == Position::START);
        let (game, dropped) = text.read(self.out.style.chess960, at_start, starter)?;
        if dropped.any() {
            self.out.note(dropped);
        }
        Ok(game)
    }
}

/// Reads the game of a record, and puts its status in `status`.
#[inline(always)]
fn scan_record<C: Cpu>(cpu: C, status: &mut Status, task: &mut Task) -> Result<Game, Refusal> {
    cpu.run(
        #[inline(always)]
        || {
            let game = task.accept(task.record.read_with(cpu))?;
            status.scan(cpu, game.position(), game.earlier());
            Ok(game)
        },
    )
}
