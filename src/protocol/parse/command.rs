//! The commands, and the grammar of the short ones.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::multi::many_till;
use nom::sequence::preceded;

use super::arguments::{read, store, store_one, switch};
use super::file::{FileFormat, check_source, file, file_format, names_format};
use super::go::{self, Go};
use super::grammar::{
    Parsed, any_label, choice, end, expecting, fail, finish, flag, keyword, named, word, words_until,
};
use super::numbers::{integer, natural};
use super::position::{PositionText, position};
use super::prove::{self, ProveCommand};
use super::scan::{self, ScanCommand};
use super::solve::{self, SolveCommand};
use super::suggest::nearest;
use super::testing::{self, CasesCommand, FileCommand, PerftCommand};
use super::tour::{self, Format, TourCommand};
use super::verb::{UnknownCommand, Verb};
use super::winnable::{self, WinnableCommand};
use crate::notation::Quoted;
use crate::notation::diagram::piece_list;
use crate::notation::moves::move_list;
use crate::protocol::{Code, Refusal};

const MAX_BENCH_DEPTH: u32 = 40;
pub(super) const DIAGRAM_FORMATS: [(&str, DiagramFormat); 2] =
    [("text", DiagramFormat::Text), ("svg", DiagramFormat::Svg)];

#[derive(Clone, Debug)]
pub enum Command<'a> {
    Status {
        explain: bool,
        position: Option<PositionText<'a>>,
    },
    StatusFile {
        explain: bool,
        format: Option<FileFormat>,
        path: &'a str,
    },
    Position(PositionText<'a>),
    Go(Go<'a>),
    Solve(SolveCommand<'a>),
    Scan(ScanCommand<'a>),
    Winnable(WinnableCommand<'a>),
    Tour(TourCommand),
    Prove(ProveCommand<'a>),
    Verify(FileCommand<'a>),
    Cases(CasesCommand),
    Compare(FileCommand<'a>),
    Perft(PerftCommand<'a>),
    /// With the depth, if one is given.
    Bench(Option<u32>),
    /// With the moves, as text.
    Play(&'a str),
    /// With the number of plies.
    Undo(u64),
    Moves(Option<PositionText<'a>>),
    MovesFile {
        format: Option<FileFormat>,
        path: &'a str,
    },
    Diagram {
        format: DiagramFormat,
        flip: bool,
        position: Option<PositionText<'a>>,
    },
    Help(Option<&'a str>),
    IsReady,
    PonderHit,
    SetOption {
        name: &'a str,
        value: Option<&'a str>,
    },
    Debug(bool),
    Uci,
    UciNewGame,
    Quit,
    /// A blank line, a command that acted as it arrived, or one that UCI lets an engine ignore.
    Nothing,
}

impl Command<'_> {
    fn has_file_format(&self) -> bool {
        match self {
            Self::Solve(SolveCommand { format, .. }) | Self::Scan(ScanCommand { format, .. }) => format.is_some(),
            Self::Winnable(WinnableCommand { format, .. })
            | Self::MovesFile { format, .. }
            | Self::StatusFile { format, .. } => format.is_some(),
            _ => false,
        }
    }
}

/// How `d` draws the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagramFormat {
    Text,
    Svg,
}

/// What a line was meant to do, where that matters even if it is refused.
#[derive(Clone, Debug)]
pub enum Intent<'a> {
    /// To change the position. The old one must not outlive a refusal.
    SetPosition,
    /// To go on from the position, or back.
    ChangeGame,
    /// To get a move, which a GUI waits for.
    Search {
        /// What could be read of a refused search.
        fallback: Option<Go<'a>>,
        /// Whether it is a `go mate`.
        mate: bool,
    },
    /// To print a document, which no error may end up in.
    Document,
    Other,
}

impl Intent<'_> {
    pub fn changes_position(&self) -> bool {
        matches!(self, Self::SetPosition | Self::ChangeGame)
    }
}

/// A line, parsed.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    /// `None` if its first word is no command.
    pub verb: Option<Verb>,
    pub command: Result<Command<'a>, Refusal>,
    pub intent: Intent<'a>,
}

impl<'a> Statement<'a> {
    /// Parses a line that a person typed, where a bare move is `play`.
    pub fn parse_typed(line: &'a str) -> Self {
        if Verb::split(line).is_none() && move_list::starts(line) {
            return Self { verb: Some(Verb::Play), command: Ok(Command::Play(line)), intent: Intent::ChangeGame };
        }
        Self::parse(line)
    }

    /// Parses a line that has been normalised.
    pub fn parse(line: &'a str) -> Self {
        let Some((verb, text)) = Verb::split(line) else {
            let unknown = UnknownCommand::new(line);
            let intent = if unknown.is_position() { Intent::SetPosition } else { Intent::Other };
            return Self { verb: None, command: Err(unknown.refusal()), intent };
        };
        let mut intent = Intent::Other;
        let command = match verb {
            Verb::Status => status(text),
            Verb::Position => {
                intent = Intent::SetPosition;
                finish(text, position(text)).map(Command::Position)
            }
            Verb::Go => {
                let (go, fallback) = go::parse(text);
                intent = Intent::Search { fallback, mate: go::asks_for_mate(text) };
                go.map(Command::Go)
            }
            Verb::Solve => solve::parse(text).map(Command::Solve),
            Verb::Scan => scan::parse(text).map(Command::Scan),
            Verb::Winnable => winnable::parse(text).map(Command::Winnable),
            Verb::Tour => {
                let (tour, format) = tour::parse(text);
                if format.is_some_and(Format::is_document) {
                    intent = Intent::Document;
                }
                tour.map(Command::Tour)
            }
            Verb::Prove => {
                intent = Intent::Document;
                prove::parse(text).map(Command::Prove)
            }
            Verb::Verify => testing::file_command("verify", text).map(Command::Verify),
            Verb::Cases => {
                intent = Intent::Document;
                testing::cases(text).map(Command::Cases)
            }
            Verb::Compare => testing::file_command("compare", text).map(Command::Compare),
            Verb::Perft => testing::perft(text).map(Command::Perft),
            Verb::Bench => finish(text, bench(text)).map(Command::Bench),
            Verb::Play => {
                intent = Intent::ChangeGame;
                Ok(Command::Play(text))
            }
            Verb::Undo => {
                intent = Intent::ChangeGame;
                finish(text, undo(text)).map(Command::Undo)
            }
            // This is more likely the second line of a `position` than a question about those moves.
            Verb::Moves if move_list::starts(text) => {
                intent = Intent::SetPosition;
                let advice = "write play to make moves, or moves startpos moves ... to list the replies to them";
                Err(Code::Syntax.because(format!("{} is not expected here; {advice}", Quoted(text.trim()))))
            }
            Verb::Moves => moves(text),
            Verb::Diagram => finish(text, diagram(text)).and_then(|(format, flip, own)| {
                if format == DiagramFormat::Svg {
                    intent = Intent::Document;
                }
                let position = if piece_list::starts(own) {
                    Some(PositionText::Fen(own))
                } else {
                    finish(own, optional_position(own))?
                };
                Ok(Command::Diagram { format, flip, position })
            }),
            // A page covers all the forms of its command, so `help tour count` is `help tour`.
            Verb::Help => Ok(Command::Help(word(text).ok().map(|(_, topic)| topic))),
            Verb::SetOption => finish(text, set_option(text)),
            // UCI asks that stray words after its own short commands be ignored.
            Verb::Debug => Ok(debug(text)),
            Verb::IsReady => Ok(Command::IsReady),
            Verb::Uci => Ok(Command::Uci),
            Verb::UciNewGame => Ok(Command::UciNewGame),
            Verb::Quit => Ok(Command::Quit),
            Verb::PonderHit => Ok(Command::PonderHit),
            Verb::Stop | Verb::Register | Verb::Blank => Ok(Command::Nothing),
        };
        if verb.takes_file() && command.as_ref().map_or_else(|_| names_format(text), Command::has_file_format) {
            intent = Intent::Document;
        }
        Self { verb: Some(verb), command, intent }
    }
}

/// The arguments of `status`.
#[derive(Default)]
pub(super) struct StatusArguments<'a> {
    explain: bool,
    format: Option<FileFormat>,
    file: Option<&'a str>,
    position: Option<PositionText<'a>>,
}

pub(super) fn status_argument<'a>(given: &mut StatusArguments<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((
        switch("explain", &mut given.explain),
        store(&mut given.format, file_format),
        store(&mut given.file, file),
        store_one("position", &mut given.position, status_position),
    ))
    .parse(text)
}

/// A position that takes the rest of the line, but for a last `explain`.
fn status_position(text: &str) -> Parsed<'_, PositionText<'_>> {
    if word(text).ok().is_none_or(|(_, first)| nearest(first, &["explain", "format", "file"]).is_some()) {
        return expecting(&["fen", "startpos", "moves"]);
    }
    let (rest, own) = words_until((keyword("explain"), end)).parse(text)?;
    Ok((rest, position(own)?.1))
}

fn status(text: &str) -> Result<Command<'_>, Refusal> {
    let StatusArguments { explain, format, file, position } = read(text, "an argument of status", status_argument)?;
    if explain && format.is_some() {
        return Err(Code::Syntax.because("status takes explain or a format, not both"));
    }
    check_source("status", position, file, format)?;
    Ok(file.map_or(Command::Status { explain, position }, |path| Command::StatusFile { explain, format, path }))
}

/// `[format F] file PATH`, or a position.
fn moves(text: &str) -> Result<Command<'_>, Refusal> {
    let (rest, (format, path)) = finish(text, (opt(file_format), opt(file)).parse(text).map(|parsed| ("", parsed)))?;
    check_source("moves", None, path, format)?;
    match path {
        Some(path) => Ok(Command::MovesFile { format, path }),
        None => finish(rest, optional_position(rest)).map(Command::Moves),
    }
}

/// A position, or nothing for the current one.
fn optional_position(text: &str) -> Parsed<'_, Option<PositionText<'_>>> {
    alt((end.map(|_| None), position.map(Some))).parse(text)
}

/// A position, with `flip` and `format F` before or after it. The position is not read yet, so that the format is known
/// even if that fails.
fn diagram(text: &str) -> Parsed<'_, (DiagramFormat, bool, &str)> {
    let flip = || opt(keyword("flip"));
    let options = || (flip(), opt(diagram_format), flip());
    let words = words_until((flip(), opt((any_label(&["format"]), opt(word))), flip(), end));
    let (rest, (leading, own, trailing)) = (options(), words, options()).parse(text)?;
    if leading.1.is_some() && trailing.1.is_some() {
        return fail("'format' is given twice");
    }
    let flip = [leading.0, leading.2, trailing.0, trailing.2].iter().any(Option::is_some);
    Ok((rest, (trailing.1.or(leading.1).unwrap_or(DiagramFormat::Text), flip, own)))
}

fn diagram_format(text: &str) -> Parsed<'_, DiagramFormat> {
    named("format", |text, name| choice(text, name, &DIAGRAM_FORMATS)).parse(text)
}

/// `[N]`.
fn undo(text: &str) -> Parsed<'_, u64> {
    alt((end.map(|_| 1), |text| natural(text, "undo"))).parse(text)
}

/// `[DEPTH]`.
fn bench(text: &str) -> Parsed<'_, Option<u32>> {
    if end(text).is_ok() {
        return Ok((text, None));
    }
    let (rest, depth) = integer(text, "bench")?;
    match u32::try_from(depth) {
        Ok(depth @ 1..=MAX_BENCH_DEPTH) => Ok((rest, Some(depth))),
        _ => fail(format!("bench takes a depth from 1 to {MAX_BENCH_DEPTH}, not {depth}")),
    }
}

/// `on` or `off`, among any other words. Alone it is `on`.
fn debug(text: &str) -> Command<'_> {
    let state = alt((flag("on", true), flag("off", false)));
    let mut argument = alt((end.map(|_| true), many_till(word, state).map(|(_, on)| on)));
    argument.parse(text).map_or(Command::Nothing, |(_, on)| Command::Debug(on))
}

/// `name NAME [value VALUE]`, where both may hold spaces. UCI asks that unknown words before `name` be skipped.
fn set_option(text: &str) -> Parsed<'_, Command<'_>> {
    let name = preceded((words_until(any_label(&["name"])), any_label(&["name"])), words_until(any_label(&["value"])));
    match (name, opt(preceded(any_label(&["value"]), rest))).parse(text) {
        Ok((after, (name, value))) if !name.is_empty() || value.is_some() => {
            Ok((after, Command::SetOption { name: name.trim(), value: value.map(str::trim) }))
        }
        _ => fail("write setoption name NAME value VALUE"),
    }
}
