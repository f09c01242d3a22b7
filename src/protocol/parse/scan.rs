//! The grammar of `scan`, and the `format` that it shares with the other commands that read a file.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::grammar::{Parsed, arguments, choice, file, first_name, flag, keyword, named, refuse_repeats};
use super::numbers::{Limit, bounded, limit};
use crate::budget::Limits;
use crate::checkmate::{MAX_MOVES, MateQuery, Pattern, Query};
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

pub(super) const FILE_FORMATS: [(&str, FileFormat); 3] =
    [("csv", FileFormat::Csv), ("epd", FileFormat::Epd), ("pgn", FileFormat::Pgn)];

/// The form in which a file's answers are written for another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Csv,
    Epd,
    Pgn,
}

/// The arguments of `scan`.
#[derive(Clone, Debug)]
pub struct ScanCommand<'a> {
    pub query: Query,
    pub most_hits: Option<u64>,
    pub format: Option<FileFormat>,
    pub limits: Limits,
    pub file: &'a str,
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Query(Query),
    Unique,
    Missed,
    MostHits(u64),
    Format(FileFormat),
    Limit(Limit),
    File(&'a str),
}

pub(super) fn argument(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((
        query.map(Argument::Query),
        flag("unique", Argument::Unique),
        flag("missed", Argument::Missed),
        named("limit", |text, name| bounded(text, name, 1, i64::MAX as u64)).map(Argument::MostHits),
        file_format.map(Argument::Format),
        limit.map(Argument::Limit),
        file.map(Argument::File),
    ))
    .parse(text)
}

fn query(text: &str) -> Parsed<'_, Query> {
    alt((
        flag("check", Query::Check),
        flag("checkmate", Query::Checkmate),
        flag("stalemate", Query::Stalemate),
        flag("wrong-result", Query::WrongResult),
        flag("dead", Query::Dead),
        named("pattern", |text, name| choice(text, name, &patterns())).map(Query::Pattern),
        named("mate", mate).map(Query::Mate),
    ))
    .parse(text)
}

pub(super) fn patterns() -> Vec<(&'static str, Pattern)> {
    Pattern::ALL.iter().map(|&pattern| (pattern.name(), pattern)).collect()
}

/// `[in] N`.
fn mate<'a>(text: &'a str, name: &str) -> Parsed<'a, MateQuery> {
    let (number, _) = opt(keyword("in")).parse(text)?;
    let (rest, moves) = bounded(number, name, 1, MAX_MOVES)?;
    Ok((rest, MateQuery::new(moves).map_err(|error| Code::Syntax.because(error))?))
}

pub(super) fn file_format(text: &str) -> Parsed<'_, FileFormat> {
    named("format", |text, name| choice(text, name, &FILE_FORMATS)).parse(text)
}

/// Whether the arguments of a refused command ask for a format.
pub(super) fn names_format(text: &str) -> bool {
    let names = text.split_whitespace().map(first_name);
    names.take_while(|name| !name.eq_ignore_ascii_case("file")).any(|name| name.eq_ignore_ascii_case("format"))
}

/// The arguments come in any order, with `file` last.
pub fn parse(text: &str) -> Result<ScanCommand<'_>, Refusal> {
    let mut query = None;
    let mut unique = false;
    let mut missed = false;
    let mut most_hits = None;
    let mut format = None;
    let mut limits = Limits::default();
    let mut path = None;
    for (typed, argument) in arguments(text, argument) {
        match argument.map_err(|mismatch| mismatch.refusal(typed, "an argument of scan"))? {
            Argument::Query(_) if query.is_some() => {
                let found = Quoted(first_name(typed));
                return Err(Code::Syntax.because(format!("{found} is a second thing to look for; write one")));
            }
            Argument::Query(found) => query = Some(found),
            Argument::Unique => unique = true,
            Argument::Missed => missed = true,
            Argument::MostHits(hits) => most_hits = Some(hits),
            Argument::Format(found) => format = Some(found),
            Argument::Limit(limit) => limit.set_in(&mut limits),
            Argument::File(found) => path = Some(found),
        }
    }
    refuse_repeats(text, argument)?;
    let query = match query {
        Some(Query::Mate(mate)) => Query::Mate(mate.with_unique(unique).with_missed(missed)),
        _ if unique || missed => return Err(Code::Syntax.because("unique and missed need mate N, as in mate 2 missed")),
        Some(query) => query,
        None => {
            let queries = "check, checkmate, stalemate, pattern NAME, mate N, dead or wrong-result";
            return Err(Code::Syntax.because(format!("scan needs something to look for: {queries}")));
        }
    };
    let file = path.ok_or_else(|| Code::Syntax.because("scan needs file PATH at the end"))?;
    Ok(ScanCommand { query, most_hits, format, limits, file })
}
