//! One record of a file, and reading it as a game.

use std::borrow::Cow;

use super::diagram::Diagram;
use super::error::{Cause, RecordError};
use super::main_line::MainLine;
use super::puzzle_line;
use crate::board::{Bitboard, Color, Cpu, Dropped, Game, Portable, Role, Setup};
use crate::checkmate::{GameResult, Stipulation};
use crate::notation::fen::epd::{self, FenLine};
use crate::notation::fen::{self, GameError};
use crate::notation::tag::Tags;
use crate::notation::text::typography;

/// Every answer about a record repeats its id.
const MAX_ID_BYTES: usize = 64 << 10;

/// The value of a game's `FEN` tag, and the line that it stands on.
#[derive(Clone, Debug)]
pub(super) struct FenTag {
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// A FEN or EPD line, with its line end.
    Fen(Vec<u8>),
    Game {
        start: Option<FenTag>,
        moves: MainLine,
    },
    /// A twin of a problem in Popeye's input.
    Diagram(Box<Diagram>),
    Invalid(RecordError),
}

impl Body {
    pub fn fen(text: &[u8]) -> Self {
        Self::Fen([text, b"\n"].concat())
    }
}

/// A line of FEN or EPD, a row of a table, a JSON object, a PGN game, or a twin of a problem.
///
/// It holds text, and [`game`](Self::game) does the work of reading that, on any thread. A record that holds no sound
/// game still has its place in the file and its tags.
///
/// ```
/// let pgn = "[White \"Fool\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
/// let record = destrier::records::Reader::new(pgn.as_bytes()).next().unwrap()?;
/// assert_eq!(record.tag("White").unwrap(), "Fool");
///
/// let game = record.game()?;
/// let last = game.plies().next_back().unwrap();
/// assert_eq!(last.position.san(last.mv.unwrap())?, "Qh4#");
/// assert!(game.position().is_check());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) body: Body,
    /// Whether `K` and `Q` in its FEN are the castling rights of Chess960.
    pub(super) chess960: bool,
    /// Whether it is the second half of a duplex, which the other side starts.
    pub(super) is_swapped: bool,
    pub(super) tags: Tags,
    /// From a column. That of an EPD line stays in its text.
    pub(super) id: Option<Box<str>>,
    /// From a column or a tag. That of an EPD line stays in its text.
    pub(super) stipulation: Option<Box<str>>,
    /// The cell of moves beside a FEN.
    pub(super) puzzle_moves: Option<Box<str>>,
    /// The result that follows a game's moves.
    pub(super) ending: Option<GameResult>,
    /// The line where a PGN game ends.
    pub(super) last_line: u64,
    /// A PGN game as it was written, if the reader was asked to keep that.
    pub(super) text: Option<Box<str>>,
    /// The note that a title above it was skipped.
    pub(crate) title: Option<Box<str>>,
}

impl Record {
    /// A record that the reader has yet to number.
    pub(super) fn new(line: u64, body: Body) -> Self {
        Self {
            number: 0,
            line,
            body,
            chess960: false,
            is_swapped: false,
            tags: Tags::default(),
            id: None,
            stipulation: None,
            puzzle_moves: None,
            ending: None,
            last_line: line,
            text: None,
            title: None,
        }
    }

    pub(super) fn invalid(line: u64, cause: Cause) -> Self {
        Self::new(line, Body::Invalid(RecordError { line, cause }))
    }

    /// Its number in the file, counted from 1. Bad records count too.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The line of the file where it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The cell of a table's id column, such as `id` or `PuzzleId`, or else the `id` operation of an EPD line. At most
    /// 64 KiB of it is given.
    pub fn id(&self) -> Option<&str> {
        let may_have_id = || matches!(&self.body, Body::Fen(text) if text.contains(&b'i'));
        let id = self.id.as_deref().or_else(|| may_have_id().then(|| self.fen_line()?.id())?)?;
        Some(&id[..id.floor_char_boundary(MAX_ID_BYTES)])
    }

    /// The names and values of a PGN game's tags, in the order of the file. At most 1 MiB of them is kept.
    /// A problem of Popeye's may have `Author`, `Source`, `Title`, `Award`, `Remark`, `Twin` and `Duplex`, and a row or
    /// a JSON object `White`, `Black`, `Result`, `Event`, `Date` and `Site`.
    pub fn tags(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.tags.iter()
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.tags().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// How a PGN game ended, by its `Result` tag or else by the result after its moves.
    pub fn result(&self) -> Option<GameResult> {
        self.tag("Result").and_then(|tag| result_at_end(typography::plain(&tag).trim().as_bytes())).or(self.ending)
    }

    /// Its own stipulation, as text such as `#3`: from a CSV column, a PGN tag, or an EPD's `Stip`, `dm` or `bm #3`.
    /// It parses as a [`Stipulation`](crate::mate::Stipulation), unless the file holds one that the solver does not know.
    pub fn stipulation(&self) -> Option<String> {
        if let Some(text) = &self.stipulation {
            return Some(text.to_string());
        }
        let line = self.fen_line()?;
        let best = line.operand("bm").filter(|operand| is_stipulation(operand));
        line.stipulation().or(best).map(str::to_owned).or_else(|| Some(format!("#{}", line.operand("dm")?)))
    }

    pub(super) fn fen_line(&self) -> Option<FenLine<'_>> {
        let Body::Fen(text) = &self.body else { return None };
        epd::read_diagram(str::from_utf8(text).ok()?.trim_end(), Some(Color::White)).ok()
    }

    /// A game that has a `FEN` tag, without its moves: for a problem, they are the solution.
    pub(crate) fn unsolved(&self) -> Option<Self> {
        let Body::Game { start: Some(start), .. } = &self.body else { return None };
        Some(Self { body: Body::Game { start: Some(start.clone()), moves: MainLine::default() }, ..self.clone() })
    }

    /// Reads the position and plays the main line. [`Game::plies`] then gives each position with the move played from
    /// it, and [`Game::position`] the last. A castling right or an en passant square that the pieces contradict is
    /// dropped.
    pub fn game(&self) -> Result<Game, RecordError> {
        self.read().map(|(game, _)| game)
    }

    /// Reads a row of a Lichess puzzle file. The game starts after the first of its `Moves`, and holds the rest: it is
    /// the solution that [`Solver::check_puzzle`](crate::mate::Solver::check_puzzle) takes.
    ///
    /// ```
    /// let csv = "FEN,Moves\n7k/R7/8/8/8/8/8/1R2K3 b - - 0 1,h8g8 b1b8\n";
    /// let record = destrier::records::Reader::new(csv.as_bytes()).next().unwrap()?;
    /// assert_eq!(record.puzzle()?.plies().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle(&self) -> Result<Game, RecordError> {
        self.puzzle_from(&self.game()?.as_problem())
    }

    /// The solution of its puzzle, whose `Moves` follow `game`.
    pub(super) fn puzzle_from(&self, game: &Game) -> Result<Game, RecordError> {
        puzzle_line::solution(*game.position(), self.puzzle_moves.as_deref().unwrap_or_default())
            .map_err(|cause| RecordError { line: self.line, cause })
    }

    /// Whether it is a row of a Lichess puzzle file. The solution of a helpmate or a selfmate has as many moves for
    /// each side too, but that of a direct mate has not.
    pub(super) fn is_puzzle(&self) -> bool {
        let is_direct = |text: &str| text.parse().is_ok_and(Stipulation::is_direct);
        self.puzzle_moves.as_deref().is_some_and(puzzle_line::is_puzzle_line)
            && self.stipulation.as_deref().is_none_or(is_direct)
    }

    /// Whether its file or the reader says that it is Chess960.
    pub(crate) fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// About the most memory that it takes, with its game and its answer.
    pub(crate) fn weight(&self) -> usize {
        const ANSWER_BYTES: usize = 1 << 10;
        /// A position of the game, and its share of the hits.
        const PLY_BYTES: usize = 100;
        // A move and its space take three bytes at least, and the first 64 bytes are mostly the FEN.
        let fen_weight = |bytes: usize| bytes + bytes.saturating_sub(64) / 3 * PLY_BYTES;
        let body = match &self.body {
            Body::Fen(text) => fen_weight(text.len()),
            Body::Game { start, moves } => {
                fen_weight(start.as_ref().map_or(0, |tag| tag.text.len())) + moves.plies as usize * PLY_BYTES
            }
            Body::Diagram(_) | Body::Invalid(_) => 0,
        };
        let cells = [&self.id, &self.stipulation, &self.puzzle_moves].into_iter().flatten();
        let text = self.text.as_ref().map_or(0, |text| text.len());
        // The answer may repeat the text, and is copied on its way out.
        ANSWER_BYTES + body + 3 * (self.tags.bytes() + text + cells.map(|cell| cell.len()).sum::<usize>())
    }

    /// The game, and the claims of its FEN that were dropped.
    #[inline(never)]
    pub(crate) fn read(&self) -> Result<(Game, Dropped), RecordError> {
        self.read_with(Portable)
    }

    /// [`read`](Self::read), with the case of a standard FEN inlined into a hot loop.
    #[inline(always)]
    pub(crate) fn read_with<C: Cpu>(&self, cpu: C) -> Result<(Game, Dropped), RecordError> {
        if let Body::Fen(text) = &self.body
            && let Some((setup, _)) = fen::read_standard(cpu, text)
            && let Ok((position, dropped)) = setup.validate_with(cpu, self.chess960)
        {
            return Ok((Game::new(position), dropped));
        }
        self.read_any(None)
    }

    /// With a `starter`, its position is read as a problem's diagram.
    #[inline(never)]
    pub(super) fn read_any(&self, starter: Option<Color>) -> Result<(Game, Dropped), RecordError> {
        match &self.body {
            Body::Fen(text) => {
                read_fen(self.line, String::from_utf8_lossy(text).trim_end(), starter, &|_| self.chess960)
            }
            Body::Game { start, moves } => {
                let (mut game, dropped) = match start {
                    Some(tag) => read_fen(tag.line, &tag.text, starter, &|setup| self.chess960 || is_unmoved(setup))?,
                    None => Default::default(),
                };
                moves.play(&mut game)?;
                Ok((game, dropped))
            }
            Body::Diagram(diagram) => {
                let starter = starter.unwrap_or(diagram.starter);
                let position = diagram.position(if self.is_swapped { !starter } else { starter });
                let (position, dropped) = position.map_err(|cause| RecordError { line: self.line, cause })?;
                Ok((Game::new(position), dropped))
            }
            Body::Invalid(error) => Err(error.clone()),
        }
    }
}

/// Whether the operand of a `bm` is meant as a stipulation, known or not. In a move, no digit follows `#` or `=`.
fn is_stipulation(operand: &str) -> bool {
    let has_length = operand.as_bytes().windows(2).any(|pair| matches!(pair, [b'#' | b'=', b'0'..=b'9']));
    has_length || operand.trim_start_matches(['h', 's']).starts_with(['#', '='])
}

/// The result that `text` ends with.
pub(super) fn result_at_end(text: &[u8]) -> Option<GameResult> {
    match text {
        [.., b'1', b'-' | b':', b'0'] => Some(GameResult::Win(Color::White)),
        [.., b'0', b'-' | b':', b'1'] => Some(GameResult::Win(Color::Black)),
        _ => ["1/2", "0.5", "½"].iter().any(|half| text.ends_with(half.as_bytes())).then_some(GameResult::Draw),
    }
}

/// Whether all the pieces stand as a game starts. Castling rights there can only be Chess960's, tag or no tag.
fn is_unmoved(setup: &Setup) -> bool {
    let pieces = setup.by_role[1..].iter().fold(Bitboard::EMPTY, |all, &role| all | role);
    pieces == Bitboard::BACK_RANKS && setup.by_role[Role::Pawn as usize] == Bitboard::rank(1) | Bitboard::rank(6)
}

/// Reads a FEN in any form, and plays the moves after it.
fn read_fen(
    line: u64,
    text: &str,
    starter: Option<Color>,
    is_chess960: &dyn Fn(&Setup) -> bool,
) -> Result<(Game, Dropped), RecordError> {
    fen::read_game(text, starter, is_chess960).map_err(|error| match error {
        GameError::Fen(error) => RecordError { line, cause: Cause::Position(error.to_string()) },
        GameError::Moves(error) => RecordError { line, cause: Cause::Moves(error) },
    })
}
