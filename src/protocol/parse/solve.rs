//! The grammar of `solve`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, verify};
use nom::sequence::preceded;

use super::arguments::{any_of, append, keywords_of, read, store, store_one, switch};
use super::file::{FileFormat, PuzzleFormat, check_source, file, puzzle_format};
use super::grammar::{Mismatch, Parsed, any_label, expecting, fail, first_name, named, word, words_until};
use super::numbers::limit;
use super::position::{PositionText, annotated, position, position_words};
use super::suggest::nearest;
use crate::budget::Limits;
use crate::checkmate::{Goal, MAX_MOVES, Stipulation, StipulationError};
use crate::notation::Quoted;
use crate::notation::diagram::piece_list;
use crate::notation::fen::without_label;
use crate::protocol::{Code, Refusal};

const STIPULATIONS: &str = "write #3, h#2.5, s#3, =2, ser-h#9 or mate 3; help solve lists them all";

/// The arguments of `solve`.
#[derive(Clone, Debug, Default)]
pub struct SolveCommand<'a> {
    pub stipulation: Option<Stipulation>,
    /// Whether the file holds puzzles to check.
    pub puzzles: bool,
    pub first: bool,
    pub tree: bool,
    pub full: bool,
    pub exact: bool,
    /// Whether the problem is also solved with the roles of the colours swapped.
    pub duplex: bool,
    pub format: Option<PuzzleFormat>,
    pub limits: Limits,
    pub search_moves: Vec<&'a str>,
    pub position: Option<PositionText<'a>>,
    pub file: Option<&'a str>,
}

pub(super) fn argument<'a>(command: &mut SolveCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    let parsed = any_of(command, text, &[&option, &source]);
    if let Err(nom::Err::Error(Mismatch::Expected(names))) = &parsed
        && let Ok((_, found)) = word(text)
        && (looks_like_stipulation(found)
            || command.stipulation.is_none() && nearest(first_name(text), names).is_none())
    {
        return Err(not_a_stipulation(found).into());
    }
    parsed
}

/// An argument that may follow a position.
fn option<'a>(command: &mut SolveCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((
        store_one("stipulation", &mut command.stipulation, stipulation),
        switch("puzzles", &mut command.puzzles),
        switch("first", &mut command.first),
        switch("tree", &mut command.tree),
        switch("full", &mut command.full),
        switch("exact", &mut command.exact),
        switch("duplex", &mut command.duplex),
        store(&mut command.format, puzzle_format),
        limit(&mut command.limits),
        append(&mut command.search_moves, named("searchmoves", moves)),
    ))
    .parse(text)
}

/// A file or a position.
fn source<'a>(command: &mut SolveCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((store(&mut command.file, file), store_one("position", &mut command.position, diagram))).parse(text)
}

/// The words up to the next argument.
fn moves<'a>(text: &'a str, name: &str) -> Parsed<'a, Vec<&'a str>> {
    let names = keywords_of(argument);
    match words_until(alt((any_label(&names), stipulation_text, verify(word, starts_position)))).parse(text)? {
        (_, "") => fail(format!("{name} needs a move after it")),
        (rest, moves) => Ok((rest, moves.split_ascii_whitespace().collect())),
    }
}

fn starts_position(word: &str) -> bool {
    const STARTS: [&str; 4] = ["fen", "fen:", "startpos", "moves"];
    word.contains(['/', '[']) || piece_list::starts(word) || STARTS.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub(super) fn stipulation(text: &str) -> Parsed<'_, Stipulation> {
    let (rest, typed) = stipulation_text(text)?;
    Ok((rest, read_stipulation(typed)?))
}

/// The words that are meant as a stipulation, whether its length is sound or not.
fn stipulation_text(text: &str) -> Parsed<'_, &str> {
    match Stipulation::split_off(text) {
        Some((typed, rest)) => Ok((rest, typed)),
        None => expecting(&Goal::ALL.map(|(_, _, name)| name)),
    }
}

/// A position, which runs to the next option.
pub(super) fn diagram(text: &str) -> Parsed<'_, PositionText<'_>> {
    if verify(word, starts_position).parse(text).is_err() {
        return expecting(&["fen", "startpos", "white", "black"]);
    }
    // `; mate in 2` is a comment.
    let after_semicolon = preceded(not(stipulation_text), |text| option(&mut SolveCommand::default(), text));
    let (after, own) =
        annotated(text, &[';', '{'], after_semicolon).map_or_else(|| position_words(text, option), Ok)?;
    if piece_list::starts(without_label(own)) {
        return Ok((after, PositionText::Fen(without_label(own))));
    }
    Ok((after, position(own)?.1))
}

pub fn parse(text: &str) -> Result<SolveCommand<'_>, Refusal> {
    let command = read(text, "an argument of solve", argument)?;
    check_source("solve", command.position, command.file, command.format)?;
    if command.puzzles {
        command.check_puzzle_arguments()?;
    }
    if command.duplex && !command.search_moves.is_empty() {
        return Err(Code::Syntax.because("duplex takes no searchmoves, since each half has other first moves"));
    }
    match command.format {
        Some(PuzzleFormat::Data(_)) if command.puzzles => {
            Err(Code::Syntax.because("solve puzzles takes only format study or html"))
        }
        Some(PuzzleFormat::Data(_) | PuzzleFormat::Study) if command.full => {
            Err(Code::Syntax.because("full takes only format html; --json gives it as data"))
        }
        Some(PuzzleFormat::Data(FileFormat::Csv | FileFormat::Epd) | PuzzleFormat::Html) if command.tree => {
            Err(Code::Syntax.because("a tree can only be written with format pgn or study"))
        }
        _ => Ok(command),
    }
}

impl SolveCommand<'_> {
    fn check_puzzle_arguments(&self) -> Result<(), Refusal> {
        if self.stipulation.is_some() || self.first || self.tree || !self.search_moves.is_empty() {
            let why = "each puzzle's Moves say what to check";
            return Err(
                Code::Syntax.because(format!("solve puzzles takes no stipulation, first, tree or searchmoves: {why}"))
            );
        }
        if self.full || self.exact || self.duplex {
            return Err(Code::Syntax.because("solve puzzles takes no full, exact or duplex"));
        }
        self.file
            .map(drop)
            .ok_or_else(|| Code::Syntax.because("solve puzzles needs a file; write solve puzzles file PATH"))
    }

    /// The stipulation, which only a file's records can supply in its place.
    pub fn required_stipulation(&self) -> Result<Stipulation, Refusal> {
        // A shell drops an unquoted `#3` and all after it, which is the usual way to get here.
        let missing =
            || Code::Syntax.because(format!("solve needs a stipulation; {STIPULATIONS} (in a shell, quote #)"));
        self.stipulation.ok_or_else(missing)
    }
}

/// The stipulation that a command or a record gives.
pub fn read_stipulation(text: &str) -> Result<Stipulation, Refusal> {
    text.parse().map_err(|error| match error {
        StipulationError::Sign => not_a_stipulation(text),
        StipulationError::Length if is_too_long(text) => {
            Code::Limit.because(format!("{} is past the limit of {MAX_MOVES}", Quoted(text)))
        }
        StipulationError::Length => Code::Syntax.because(format!(
            "{} needs a whole number of moves from 1 to {MAX_MOVES}, or in help play one like 2.5",
            Quoted(text)
        )),
        _ => Code::Syntax.because(format!("{}: {error}", Quoted(text))),
    })
}

fn is_too_long(stipulation: &str) -> bool {
    let length = stipulation.trim_start_matches(|character: char| !character.is_ascii_digit());
    length.replace(',', ".").parse::<f64>().is_ok_and(|moves| moves > MAX_MOVES.into())
}

/// Whether `word` is like `hr#2` or `r=3`, and so is no misspelt keyword.
fn looks_like_stipulation(word: &str) -> bool {
    let (play, aim) = word.split_at(word.find(['#', '=']).unwrap_or(0));
    !play.is_empty() && (aim.starts_with('#') || play.len() <= 2 || play.contains('-'))
}

fn not_a_stipulation(found: &str) -> Refusal {
    Code::Syntax.because(format!("{} is not a stipulation; {STIPULATIONS}", Quoted(found)))
}
