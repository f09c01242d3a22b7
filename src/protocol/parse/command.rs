//! The commands, and the grammar of the simple ones.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::go;
use super::go::Go;
use super::grammar::{Parsed, fail, finish, integer, keyword, nearest, path, unknown, word};
use super::solve;
use super::solve::SolveCommand;
use super::tour;
use super::tour::TourCommand;
use crate::notation::moves::move_list;
use crate::notation::{Quoted, fen};
use crate::protocol::{Code, Refusal};

const MAX_BENCH_DEPTH: u32 = 40;

/// A command's first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Status,
    Position,
    Go,
    Solve,
    Tour,
    Bench,
    Moves,
    Draw,
    Help,
    Stop,
    PonderHit,
    IsReady,
    SetOption,
    Uci,
    UciNewGame,
    Debug,
    Register,
    Quit,
}

const VERBS: &[(&str, Verb)] = &[
    ("status", Verb::Status),
    ("position", Verb::Position),
    ("go", Verb::Go),
    ("solve", Verb::Solve),
    ("tour", Verb::Tour),
    ("bench", Verb::Bench),
    ("moves", Verb::Moves),
    ("d", Verb::Draw),
    ("help", Verb::Help),
    ("stop", Verb::Stop),
    ("ponderhit", Verb::PonderHit),
    ("isready", Verb::IsReady),
    ("setoption", Verb::SetOption),
    ("uci", Verb::Uci),
    ("ucinewgame", Verb::UciNewGame),
    ("debug", Verb::Debug),
    ("register", Verb::Register),
    ("quit", Verb::Quit),
    ("exit", Verb::Quit),
];

impl Verb {
    /// Splits a line into its verb and the rest. A blank line or a comment has none.
    pub fn split(line: &str) -> Result<Option<(Self, &str)>, Refusal> {
        let Some((rest, first)) = word(line).ok().filter(|(_, first)| !first.starts_with('#')) else { return Ok(None) };
        if let Some(&(_, verb)) = VERBS.iter().find(|(name, _)| name.eq_ignore_ascii_case(first)) {
            return Ok(Some((verb, rest)));
        }
        // Only `position` is plausible before these, so it may be left out.
        if ["startpos", "fen", "fen:"].iter().any(|name| name.eq_ignore_ascii_case(first)) {
            return Ok(Some((Self::Position, line)));
        }
        let advice = match nearest(first, &VERBS.iter().map(|verb| verb.0).collect::<Vec<_>>()) {
            _ if first.matches('/').count() == 7 => "put position or status before a FEN".into(),
            _ if move_list::starts(line) => "put position startpos moves before the moves of a game".into(),
            Some(name) => format!("did you mean {name}?"),
            None => "help lists them".into(),
        };
        Err(Code::UnknownCommand.because(format!("{} is not a command; {advice}", Quoted(first))))
    }

    /// Whether UCI defines it. A GUI hears of a refused one through `info string`.
    pub fn is_uci(self) -> bool {
        !matches!(self, Self::Status | Self::Solve | Self::Tour | Self::Bench | Self::Moves | Self::Draw | Self::Help)
    }
}

/// A position as it was typed. What it means depends on `UCI_Chess960`, so the engine reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionText<'a> {
    /// The start position, and the moves from it.
    Start(&'a str),
    /// A FEN, a link or the tags of a PGN, and whatever follows.
    Fen(&'a str),
    /// Moves, with no word of where they start.
    Moves(&'a str),
}

/// A command that has something to do.
#[derive(Clone, Debug)]
pub enum Command<'a> {
    Status {
        explain: bool,
        position: Option<PositionText<'a>>,
    },
    StatusFile {
        explain: bool,
        path: &'a str,
    },
    Position(PositionText<'a>),
    Go(Go<'a>),
    Solve(SolveCommand<'a>),
    Tour(TourCommand),
    /// With the depth, if one is given.
    Bench(Option<u32>),
    Moves,
    Draw,
    Help(Option<&'a str>),
    IsReady,
    SetOption {
        name: &'a str,
        value: Option<&'a str>,
    },
    Uci,
    UciNewGame,
    Quit,
    /// A command that acted as it arrived, or that UCI lets an engine ignore.
    Nothing,
}

impl<'a> Command<'a> {
    /// Parses what follows `verb`.
    pub fn parse(verb: Verb, text: &'a str) -> Result<Self, Refusal> {
        // UCI asks that stray words after its own bare commands be ignored.
        let parsed = match verb {
            Verb::Status => status(text),
            Verb::Position => position(text).map(|(rest, position)| (rest, Self::Position(position))),
            Verb::Go => go::parse(text).map(|(rest, go)| (rest, Self::Go(go))),
            Verb::Solve => solve::parse(text).map(|(rest, solve)| (rest, Self::Solve(solve))),
            Verb::Tour => tour::parse(text).map(|(rest, tour)| (rest, Self::Tour(tour))),
            Verb::Bench => bench(text),
            Verb::Moves => Ok((text, Self::Moves)),
            Verb::Draw => Ok((text, Self::Draw)),
            // A page covers all the forms of its command, so `help tour count` is `help tour`.
            Verb::Help => opt(word).parse(text).map(|(_, topic)| ("", Self::Help(topic))),
            Verb::SetOption => set_option(text),
            Verb::IsReady => Ok(("", Self::IsReady)),
            Verb::Uci => Ok(("", Self::Uci)),
            Verb::UciNewGame => Ok(("", Self::UciNewGame)),
            Verb::Quit => Ok(("", Self::Quit)),
            Verb::Stop | Verb::PonderHit | Verb::Debug | Verb::Register => Ok(("", Self::Nothing)),
        };
        finish(text, parsed)
    }
}

/// `startpos` or `fen FEN`, and moves. It takes the rest of the line.
pub(super) fn position(text: &str) -> Parsed<'_, PositionText<'_>> {
    let rest = fen::without_label(opt(keyword("pgn")).parse(text)?.0);
    let (labelled, moves_word) =
        (rest.len() < text.len(), || alt((keyword("moves"), keyword("move"), keyword("moves:"))));
    let two_words = (keyword("start"), alt((keyword("pos"), keyword("position")))).map(|(first, _)| first);
    if let Ok((moves, _)) =
        alt((keyword("startpos"), keyword("startposition"), two_words, keyword("start"))).parse(rest)
    {
        if word(moves).is_ok_and(|(_, next)| next.eq_ignore_ascii_case("fen") || next.matches('/').count() == 7) {
            return fail(Code::Syntax.because("startpos and a FEN are two positions: write one"));
        }
        return Ok(("", PositionText::Start(opt(moves_word()).parse(moves)?.0)));
    } else if let Ok((moves, _)) = moves_word().parse(rest) {
        return Ok(("", PositionText::Moves(moves)));
    }
    match word(rest) {
        Ok((_, first)) if first.contains(['/', '%']) || first.starts_with('[') => Ok(("", PositionText::Fen(rest))),
        _ if move_list::starts(rest) => Ok(("", PositionText::Moves(rest))),
        _ if labelled => Ok(("", PositionText::Fen(rest))),
        Ok((_, first)) => match nearest(first, &["startpos", "fen", "moves"]) {
            Some(_) => fail(Code::Syntax.because(unknown(first, &["startpos", "fen", "moves"], "a position"))),
            None => fail(Code::Syntax.because(format!("put startpos or fen FEN before {}", Quoted(rest.trim())))),
        },
        Err(_) => fail(Code::Syntax.because("a position is missing: write startpos or fen FEN")),
    }
}

/// Takes the word `explain` off the end of a position.
fn trailing_explain(text: &str) -> Option<&str> {
    let (position, last) = text.trim_end().rsplit_once([' ', '\t'])?;
    last.eq_ignore_ascii_case("explain").then_some(position)
}

fn status(text: &str) -> Parsed<'_, Command<'_>> {
    let (rest, explain) = opt(keyword("explain")).map(|found| found.is_some()).parse(text)?;
    if let Ok((rest, _)) = keyword("file").parse(rest) {
        return path.map(|path| Command::StatusFile { explain, path }).parse(rest);
    }
    let (rest, explain) = trailing_explain(rest).map_or((rest, explain), |position| (position, true));
    let (rest, position) = match word(rest) {
        Err(_) => (rest, None),
        Ok((_, first)) if nearest(first, &["explain", "file"]).is_some() => {
            return fail(Code::Syntax.because(unknown(first, &["explain", "file"], "expected here")));
        }
        Ok(_) => position.map(Some).parse(rest)?,
    };
    Ok((rest, Command::Status { explain, position }))
}

fn bench(text: &str) -> Parsed<'_, Command<'_>> {
    if word(text).is_err() {
        return Ok((text, Command::Bench(None)));
    }
    let (rest, depth) = integer(opt(keyword("depth")).parse(text)?.0, "bench")?;
    match u32::try_from(depth) {
        Ok(depth @ 1..=MAX_BENCH_DEPTH) => Ok((rest, Command::Bench(Some(depth)))),
        _ => fail(Code::Syntax.because(format!("bench takes a depth from 1 to {MAX_BENCH_DEPTH}, not {depth}"))),
    }
}

/// `name NAME [value VALUE]`, where a name may hold spaces. Without the keywords, the last word is the value.
fn set_option(text: &str) -> Parsed<'_, Command<'_>> {
    let is_value = |found: &str| {
        found.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
            || ["true", "false", "on", "off", "yes", "no"].iter().any(|name| name.eq_ignore_ascii_case(found))
    };
    let (text, _) = opt(keyword("name")).parse(text)?;
    let mut rest = text;
    while let Ok((after, found)) = word(rest) {
        let (name, last) = (text[..text.len() - rest.len()].trim(), after.trim().is_empty());
        if found.eq_ignore_ascii_case("value") {
            return Ok(("", Command::SetOption { name, value: Some(after.trim()) }));
        } else if last && !name.is_empty() && is_value(found) {
            return Ok(("", Command::SetOption { name, value: Some(found) }));
        }
        rest = after;
    }
    match text.trim() {
        "" => fail(Code::Syntax.because("write setoption name NAME value VALUE")),
        name => Ok(("", Command::SetOption { name, value: None })),
    }
}
