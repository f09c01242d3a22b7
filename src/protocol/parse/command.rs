//! The commands, and the grammar of the short ones.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, rest, verify};
use nom::multi::{many_till, many0_count};
use nom::sequence::{preceded, terminated};

use super::go::{self, Go};
use super::grammar::{Parsed, any_label, choice, end, fail, file, finish, flag, keyword, label, named, word};
use super::numbers::{integer, natural};
use super::position::{PositionText, position};
use super::scan::{self, FileFormat, ScanCommand, file_format};
use super::solve::{self, SolveCommand};
use super::suggest::{nearest, unknown};
use super::tour::{self, Format, TourCommand};
use super::verb::{UnknownCommand, Verb};
use super::winnable::{self, WinnableCommand};
use crate::notation::Quoted;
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
    /// With the depth, if one is given.
    Bench(Option<u32>),
    /// With the moves, as text.
    Play(&'a str),
    /// With the number of plies.
    Undo(u64),
    Moves(Option<PositionText<'a>>),
    Diagram {
        format: DiagramFormat,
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
            Self::Solve(SolveCommand { format, .. })
            | Self::Scan(ScanCommand { format, .. })
            | Self::Winnable(WinnableCommand { format, .. })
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
            Verb::Status => finish(text, status(text)),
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
            Verb::Moves => finish(text, optional_position(text)).map(Command::Moves),
            Verb::Diagram => finish(text, diagram(text)).and_then(|(format, own)| {
                if format == DiagramFormat::Svg {
                    intent = Intent::Document;
                }
                finish(own, optional_position(own)).map(|position| Command::Diagram { format, position })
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
        if verb.takes_file() && command.as_ref().map_or_else(|_| scan::names_format(text), Command::has_file_format) {
            intent = Intent::Document;
        }
        Self { verb: Some(verb), command, intent }
    }
}

/// `[explain | format F] file PATH`, or a position with `explain` before or after it.
fn status(text: &str) -> Parsed<'_, Command<'_>> {
    const WORDS: [&str; 3] = ["explain", "format", "file"];
    let (text, leading) = opt(keyword("explain")).parse(text)?;
    match (opt(file_format), opt(file)).parse(text)? {
        (_, (Some(_), _)) if leading.is_some() => return fail("status takes explain or a format, not both"),
        (rest, (format, Some(path))) => {
            return Ok((rest, Command::StatusFile { explain: leading.is_some(), format, path }));
        }
        (_, (Some(_), None)) => return fail("format needs file PATH after it"),
        (_, (None, None)) => {}
    }
    let last_explain = || terminated(keyword("explain"), end);
    let words = recognize(many0_count(preceded(not(last_explain()), word)));
    let (rest, (own, trailing)) = (words, opt(last_explain())).parse(text)?;
    let position = match word(own) {
        Err(_) => None,
        Ok((_, first)) if nearest(first, &WORDS).is_some() => return fail(unknown(first, &WORDS, "expected here")),
        Ok(_) => Some(position(own)?.1),
    };
    Ok((rest, Command::Status { explain: leading.or(trailing).is_some(), position }))
}

/// A position, or nothing for the current one.
fn optional_position(text: &str) -> Parsed<'_, Option<PositionText<'_>>> {
    alt((end.map(|_| None), position.map(Some))).parse(text)
}

/// A position, with `format F` before or after it. The position is not read yet, so that the format is known even
/// if that fails.
fn diagram(text: &str) -> Parsed<'_, (DiagramFormat, &str)> {
    let format = || named("format", |text, name| choice(text, name, &DIAGRAM_FORMATS));
    let last_format = (any_label(&["format"]), opt(word), end);
    let words = recognize(many0_count(preceded(not(last_format), word)));
    let (rest, (leading, own, trailing)) = (opt(format()), words, opt(format())).parse(text)?;
    if leading.is_some() && trailing.is_some() {
        return fail("'format' is given twice");
    }
    Ok((rest, (trailing.or(leading).unwrap_or(DiagramFormat::Text), own)))
}

/// `[N]`.
fn undo(text: &str) -> Parsed<'_, u64> {
    alt((end.map(|_| 1), |text| natural(text, "undo"))).parse(text)
}

/// `[[depth] N]`.
fn bench(text: &str) -> Parsed<'_, Option<u32>> {
    if end(text).is_ok() {
        return Ok((text, None));
    }
    let (rest, depth) = preceded(opt(keyword("depth")), |text| integer(text, "bench")).parse(text)?;
    match u32::try_from(depth) {
        Ok(depth @ 1..=MAX_BENCH_DEPTH) => Ok((rest, Some(depth))),
        _ => fail(format!("bench takes a depth from 1 to {MAX_BENCH_DEPTH}, not {depth}")),
    }
}

/// `on` or `off`, among any other words. Alone it is `on`.
fn debug(text: &str) -> Command<'_> {
    let switch = alt((flag("on", true), flag("off", false)));
    let mut argument = alt((end.map(|_| true), many_till(word, switch).map(|(_, on)| on)));
    argument.parse(text).map_or(Command::Nothing, |(_, on)| Command::Debug(on))
}

/// `name NAME [value VALUE]`, where a name may hold spaces. Without the keywords, the last word is the value.
fn set_option(text: &str) -> Parsed<'_, Command<'_>> {
    let is_value = |found: &str| {
        found.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
            || ["true", "false", "on", "off", "yes", "no"].iter().any(|name| name.eq_ignore_ascii_case(found))
    };
    let labelled = || preceded(any_label(&["value"]), rest);
    let value = || alt((labelled(), terminated(verify(word, is_value), end)));
    let name_word = |text| alt((label, word)).parse(text);
    let name = recognize((not(labelled()), name_word, many0_count(preceded(not(value()), name_word))));
    // UCI asks that unknown words before `name` be skipped.
    let opening = (many0_count(preceded(not(any_label(&["name", "value"])), word)), any_label(&["name"]));
    let (after, (name, value)) = preceded(opt(opening), (opt(name), opt(value()))).parse(text)?;
    if name.or(value).is_none() {
        return fail("write setoption name NAME value VALUE");
    }
    let name = name.unwrap_or("").trim_end_matches('=').trim();
    Ok((after, Command::SetOption { name, value: value.map(str::trim) }))
}
