//! The grammar of `scan`.

use nom::Parser;
use nom::branch::alt;

use super::arguments::{read, store, store_one, switch};
use super::file::{PuzzleFormat, file, puzzle_format};
use super::grammar::{Parsed, choice, flag, named};
use super::numbers::{bounded, limit};
use crate::budget::Limits;
use crate::checkmate::{MAX_MOVES, MateQuery, Pattern, Query, StipulationError};
use crate::protocol::{Code, Refusal};

/// The arguments of `scan`.
#[derive(Clone, Debug)]
pub struct ScanCommand<'a> {
    pub query: Query,
    pub most_hits: Option<u64>,
    pub format: Option<PuzzleFormat>,
    pub limits: Limits,
    pub file: &'a str,
}

/// The arguments read so far.
#[derive(Default)]
pub(super) struct ScanArguments<'a> {
    query: Option<Query>,
    unique: bool,
    missed: bool,
    most_hits: Option<u64>,
    format: Option<PuzzleFormat>,
    limits: Limits,
    file: Option<&'a str>,
}

pub(super) fn argument<'a>(given: &mut ScanArguments<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((
        store_one("thing to look for", &mut given.query, query),
        switch("unique", &mut given.unique),
        switch("missed", &mut given.missed),
        store(&mut given.most_hits, named("limit", |text, name| bounded(text, name, 1, i64::MAX as u64))),
        store(&mut given.format, puzzle_format),
        limit(&mut given.limits),
        store(&mut given.file, file),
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
        named("mate", |text, name| mate(text, name, MateQuery::new)).map(Query::Mate),
        named("puzzle", |text, name| mate(text, name, MateQuery::puzzles)).map(Query::Mate),
    ))
    .parse(text)
}

pub(super) fn patterns() -> Vec<(&'static str, Pattern)> {
    Pattern::ALL.iter().map(|&pattern| (pattern.name(), pattern)).collect()
}

fn mate<'a>(text: &'a str, name: &str, query: fn(u32) -> Result<MateQuery, StipulationError>) -> Parsed<'a, MateQuery> {
    let (rest, moves) = bounded(text, name, 1, MAX_MOVES)?;
    Ok((rest, query(moves).map_err(|error| Code::Syntax.because(error))?))
}

pub fn parse(text: &str) -> Result<ScanCommand<'_>, Refusal> {
    let ScanArguments { query, unique, missed, most_hits, format, limits, file } =
        read(text, "an argument of scan", argument)?;
    let query = match query {
        Some(Query::Mate(mate)) => {
            let shows_solution = matches!(format, Some(PuzzleFormat::Study | PuzzleFormat::Html));
            let mate = if shows_solution { mate.with_solution() } else { mate };
            Query::Mate(mate.with_unique(unique).with_missed(missed))
        }
        _ if unique || missed => return Err(Code::Syntax.because("unique and missed need mate N, as in mate 2 missed")),
        Some(query) => query,
        None => {
            let queries = "check, checkmate, stalemate, pattern NAME, mate N, puzzle N, dead or wrong-result";
            return Err(Code::Syntax.because(format!("scan needs something to look for: {queries}")));
        }
    };
    let file = file.ok_or_else(|| Code::Syntax.because("scan needs file PATH at the end"))?;
    Ok(ScanCommand { query, most_hits, format, limits, file })
}
