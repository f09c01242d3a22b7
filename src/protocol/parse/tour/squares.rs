//! The grammar of boards, squares and lists of squares, which every form of `tour` shares.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, multispace0, multispace1, one_of};
use nom::combinator::{eof, opt, peek, value};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use crate::notation::Quoted;
use crate::protocol::parse::grammar::{Parsed, fail, word};
use crate::protocol::{Code, Refusal};
use crate::tour::{Cell, Grid, Leaper};

/// A square as it was typed. A row means nothing until the board is known, and that may come later.
#[derive(Clone, Copy)]
pub enum Place {
    Named(Cell),
    RowColumn(u64, u64),
}

impl Place {
    pub fn on(self, grid: &Grid) -> Result<Cell, Refusal> {
        match self {
            Self::Named(cell) => Ok(cell),
            Self::RowColumn(row, column) => grid.at(row, column).ok_or_else(|| {
                let last = format!("({},{})", grid.ranks() - 1, grid.files() - 1);
                Code::Syntax.because(format!("'({row},{column})' is off the board, which runs from (0,0) to {last}"))
            }),
        }
    }
}

/// `8` or `5x7`.
pub fn rectangle(text: &str) -> Parsed<'_, Grid> {
    let found = Quoted(word(text)?.1);
    let sides = (number, opt(preceded(one_of("xX×"), number)));
    let Ok((rest, (files, ranks))) = terminated(sides, word_end).parse(text) else {
        return fail(Code::Syntax.because(format!("{found} is not a board; write 8, or 5x7 for 5 files by 7 ranks")));
    };
    toured(Grid::new(files, ranks.unwrap_or(files)), found).map(|grid| (rest, grid))
}

/// What follows `shape`: rows from the top, such as `.../.X./...`.
pub fn shape(text: &str) -> Parsed<'_, Grid> {
    const FORM: &str = "rows from the top, with . for a square and X for a hole, such as .../.X./...";
    let Ok((rest, found)) = word(text) else { return fail(Code::Syntax.because(format!("shape needs {FORM}"))) };
    let rows = found.trim_matches(['"', '\'', '/']);
    if let Some(stray) = rows.matches(|mark| !matches!(mark, '.' | 'X' | 'x' | '#' | '/')).next() {
        let (found, stray) = (Quoted(found), Quoted(stray));
        return fail(Code::Syntax.because(format!("the shape {found} has {stray} in it; write {FORM}")));
    }
    let files = rows.find('/').unwrap_or(rows.len());
    if let Some((row, number)) = rows.split('/').zip(1..).find(|(row, _)| row.len() != files) {
        let (quoted, width) = (Quoted(row), row.len());
        return fail(
            Code::Syntax.because(format!("row {number} of the shape, {quoted}, is {width} wide, but row 1 is {files}")),
        );
    }
    let holes = rows.rsplit('/').zip(0..).flat_map(|(row, rank)| {
        row.bytes().zip(0..).filter(|&(mark, _)| mark != b'.').map(move |(_, file)| Cell { file, rank })
    });
    let grid = Grid::new(files as u64, rows.split('/').count() as u64).and_then(|grid| grid.with_holes(holes));
    toured(grid, Quoted(found)).map(|grid| (rest, grid))
}

fn toured(grid: Result<Grid, crate::tour::TourError>, found: Quoted) -> Result<Grid, nom::Err<Refusal>> {
    grid.map_err(Refusal::from).map_err(|Refusal { code, message }| {
        nom::Err::Failure(code.because(format!("{found} cannot be toured: {message}")))
    })
}

/// What follows `leaper`: `2,3` or `(2,3)`.
pub fn leaper(text: &str) -> Parsed<'_, Leaper> {
    let Ok((rest, (a, b))) = terminated(alt((pair, two_numbers)), word_end).parse(text) else {
        return fail(needs("leaper", "two distances, such as 2,3", text));
    };
    let found = Quoted(text[..text.len() - rest.len()].trim());
    let (Ok(a), Ok(b)) = (u16::try_from(a), u16::try_from(b)) else {
        return fail(Code::Limit.because(format!("leaper {found} is past the limit of {}", u16::MAX)));
    };
    match Leaper::new(a, b) {
        Some(leaper) => Ok((rest, leaper)),
        None => fail(Code::Syntax.because(format!("leaper {found} would never move"))),
    }
}

/// The square that `name` needs.
pub fn place<'a>(text: &'a str, name: &str) -> Parsed<'a, Place> {
    match terminated(preceded(multispace0, square), word_end).parse(text) {
        Ok(parsed) => Ok(parsed),
        Err(_) => fail(needs(name, "a square, such as a1 or (0,0)", text)),
    }
}

/// The squares that `name` needs, with any punctuation between them, up to a word that is not meant as one.
pub fn places<'a>(mut text: &'a str, name: &str) -> Parsed<'a, Vec<Place>> {
    const WANTED: &str = "squares, such as a1 or (0,0)";
    let (mut list, mut starts_word) = (Vec::new(), true);
    while let Some(first) = text.chars().next() {
        if let Ok((rest, place)) = square(text) {
            list.push(place);
            (text, starts_word) = (rest, false);
        } else if let Ok((rest, _)) = terminated(digit1::<_, ()>, char('.')).parse(text) {
            text = rest;
        } else if resembles_square(text) {
            return fail(needs(name, WANTED, text));
        } else if first.is_whitespace() || ",;-–—>→⇒=()[]{}\"'".contains(first) {
            (text, starts_word) = (&text[first.len_utf8()..], first.is_whitespace());
        } else if starts_word {
            break;
        } else {
            return fail(needs(name, WANTED, text));
        }
    }
    if list.is_empty() { fail(needs(name, WANTED, text)) } else { Ok((text, list)) }
}

/// "`name` needs `wanted`", and the word that stands there instead.
pub fn needs(name: &str, wanted: &str, text: &str) -> Refusal {
    Code::Syntax.because(match word(text) {
        Ok((_, found)) => format!("{name} needs {wanted}, not {}", Quoted(found)),
        Err(_) => format!("{name} needs {wanted}"),
    })
}

fn square(text: &str) -> Parsed<'_, Place> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    match Cell::from_name(name) {
        Some(cell) => Ok((rest, Place::Named(cell))),
        None => preceded(peek(one_of("([")), pair).map(|(row, column)| Place::RowColumn(row, column)).parse(text),
    }
}

/// Whether the text starts as a square does, so that a slip such as `a0` or `(1,x)` is blamed on the list.
fn resembles_square(text: &str) -> bool {
    let rest = text.strip_prefix('(').unwrap_or_else(|| text.trim_start_matches(|c: char| c.is_ascii_alphabetic()));
    rest.len() < text.len() && rest.starts_with(|next: char| next.is_ascii_digit() || next == '-')
}

fn pair(text: &str) -> Parsed<'_, (u64, u64)> {
    delimited(mark("(["), two_numbers, mark(")]")).parse(text)
}

fn two_numbers(text: &str) -> Parsed<'_, (u64, u64)> {
    separated_pair(number, mark(","), number).parse(text)
}

fn mark<'a>(marks: &'static str) -> impl Parser<&'a str, Output = char, Error = Refusal> {
    preceded(multispace0, one_of(marks))
}

/// Digits. A number too large to hold becomes the largest.
fn number(text: &str) -> Parsed<'_, u64> {
    preceded(multispace0, digit1).map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(text)
}

fn word_end(text: &str) -> Parsed<'_, ()> {
    value((), peek(alt((multispace1, eof)))).parse(text)
}
