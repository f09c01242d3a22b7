//! The grammar of boards, squares and lists of squares, which every form of `tour` shares.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, char, digit1, multispace0, multispace1, one_of, satisfy};
use nom::combinator::{eof, iterator, not, opt, peek, value, verify};
use nom::multi::many1_count;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use crate::notation::Quoted;
use crate::protocol::parse::grammar::{Mismatch, Parsed, fail, used, word};
use crate::protocol::{Code, Refusal};
use crate::tour::{Cell, Grid, Leaper, TourError};

/// The knight in algebraic notation, and as problemists write it.
const KNIGHT_LETTERS: [char; 2] = ['N', 'S'];

/// A square as it was typed. A row means nothing until the board is known, and that may come later.
#[derive(Clone, Copy)]
pub enum Place {
    Named(Cell),
    /// `Na3` is on file `na` where the board has one, and is otherwise the knight's move to a3.
    NamedOrMove {
        named: Cell,
        moved_to: Cell,
    },
    RowColumn(u64, u64),
}

impl Place {
    pub fn on(self, grid: &Grid) -> Result<Cell, Refusal> {
        match self {
            Self::Named(cell) => Ok(cell),
            Self::NamedOrMove { named, moved_to } => Ok(if named.file < grid.files() { named } else { moved_to }),
            Self::RowColumn(row, column) => grid.at(row, column).ok_or_else(|| {
                let last = format!("({},{})", grid.ranks() - 1, grid.files() - 1);
                Code::Syntax.because(format!("'({row},{column})' is off the board, which runs from (0,0) to {last}"))
            }),
        }
    }
}

/// `8` or `5x7`: any word that starts as a number does.
pub fn rectangle(text: &str) -> Parsed<'_, Grid> {
    let found = Quoted(verify(word, starts_as_number).parse(text)?.1);
    let sides = (number, opt(preceded(one_of("xX×"), number)));
    let Ok((rest, (files, ranks))) = terminated(sides, word_end).parse(text) else {
        return fail(format!("{found} is not a board; write 8, or 5x7 for 5 files by 7 ranks"));
    };
    Ok((rest, checked(grid_of(files, ranks.unwrap_or(files)), found)?))
}

fn starts_as_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

/// Rows from the top, such as `.../.X./...`.
pub fn shape<'a>(text: &'a str, name: &str) -> Parsed<'a, Grid> {
    const FORM: &str = "rows from the top, with . for a square and X for a hole, such as .../.X./...";
    let Ok((rest, found)) = word(text) else { return fail(format!("{name} needs {FORM}")) };
    let rows = found.trim_matches(['"', '\'', '/']);
    if let Some(stray) = rows.matches(|mark| !matches!(mark, '.' | 'X' | 'x' | '#' | '/')).next() {
        return fail(format!("the shape {} has {} in it; write {FORM}", Quoted(found), Quoted(stray)));
    }
    let files = rows.find('/').unwrap_or(rows.len());
    if let Some((row, number)) = rows.split('/').zip(1..).find(|(row, _)| row.len() != files) {
        return fail(format!(
            "row {number} of the shape, {}, is {} wide, but row 1 is {files}",
            Quoted(row),
            row.len()
        ));
    }
    let holes = rows.rsplit('/').zip(0..).flat_map(|(row, rank)| {
        row.bytes().zip(0..).filter(|&(mark, _)| mark != b'.').map(move |(_, file)| Cell { file, rank })
    });
    let grid = grid_of(files as u64, rows.split('/').count() as u64).and_then(|grid| grid.with_holes(holes));
    Ok((rest, checked(grid, Quoted(found))?))
}

/// A rectangle with sides as they were read. One that does not fit 32 bits is refused like any that is too long.
pub fn grid_of(files: u64, ranks: u64) -> Result<Grid, TourError> {
    let side = |length| u32::try_from(length).unwrap_or(u32::MAX);
    Grid::new(side(files), side(ranks))
}

/// Blames a board's error on the text that described it.
fn checked(grid: Result<Grid, TourError>, found: Quoted) -> Result<Grid, Refusal> {
    grid.map_err(Refusal::from)
        .map_err(|Refusal { code, message }| code.because(format!("{found} cannot be toured: {message}")))
}

/// `2,3` or `(2,3)`.
pub fn leaper<'a>(text: &'a str, name: &str) -> Parsed<'a, Leaper> {
    let Ok((rest, (a, b))) = terminated(alt((pair, two_numbers)), word_end).parse(text) else {
        return Err(needs(name, "two distances, such as 2,3", text).into());
    };
    let found = Quoted(used(text, rest));
    let (Ok(a), Ok(b)) = (u16::try_from(a), u16::try_from(b)) else {
        return Err(Code::Limit.because(format!("{name} {found} is past the limit of {}", u16::MAX)).into());
    };
    match Leaper::new(a, b) {
        Some(leaper) => Ok((rest, leaper)),
        None => fail(format!("{name} {found} would never move")),
    }
}

/// The square that `name` needs.
pub fn place<'a>(text: &'a str, name: &str) -> Parsed<'a, Place> {
    let bare_pair = two_numbers.map(|(row, column)| Place::RowColumn(row, column));
    let parsed = delimited(multispace0, alt((square, bare_pair)), word_end).parse(text);
    parsed.map_err(|_| needs(name, "a square, such as a1 or (0,0)", text).into())
}

/// The squares that `name` needs, with any punctuation between them, up to a word that is not meant as one.
pub fn places<'a>(text: &'a str, name: &str) -> Parsed<'a, Vec<Place>> {
    let step_number = value(None, (digit1, many1_count(char('.'))));
    let punctuation = value(None, (not(start_of_square), satisfy(is_punctuation)));
    let item = alt((square.map(Some), step_number, punctuation));
    let mut items = iterator(text, item);
    let list: Vec<_> = items.by_ref().flatten().collect();
    let (rest, ()) = items.finish()?;
    let ends_word = rest.is_empty() || text[..text.len() - rest.len()].ends_with(char::is_whitespace);
    if list.is_empty() || !ends_word || start_of_square(rest).is_ok() {
        return Err(needs(name, "squares, such as a1 or (0,0)", rest).into());
    }
    Ok((rest, list))
}

fn is_punctuation(mark: char) -> bool {
    mark.is_whitespace() || ",;-–—>→⇒=()[]{}\"'".contains(mark)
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
    match (Cell::from_name(name), name.strip_prefix(KNIGHT_LETTERS).and_then(Cell::from_name)) {
        (Some(named), Some(moved_to)) => Ok((rest, Place::NamedOrMove { named, moved_to })),
        (Some(cell), None) => Ok((rest, Place::Named(cell))),
        (None, _) => preceded(peek(one_of("([")), pair).map(|(row, column)| Place::RowColumn(row, column)).parse(text),
    }
}

/// Matches text that starts as a square does, so that a slip such as `a0` or `(1,x)` is blamed on the list.
fn start_of_square(text: &str) -> Parsed<'_, ()> {
    value((), (alt((tag("("), alpha1)), one_of("0123456789-"))).parse(text)
}

fn pair(text: &str) -> Parsed<'_, (u64, u64)> {
    delimited(mark("(["), two_numbers, mark(")]")).parse(text)
}

fn two_numbers(text: &str) -> Parsed<'_, (u64, u64)> {
    separated_pair(number, mark(","), number).parse(text)
}

fn mark<'a>(marks: &'static str) -> impl Parser<&'a str, Output = char, Error = Mismatch> {
    preceded(multispace0, one_of(marks))
}

/// Digits. A number too large to hold becomes the largest.
fn number(text: &str) -> Parsed<'_, u64> {
    preceded(multispace0, digit1).map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(text)
}

fn word_end(text: &str) -> Parsed<'_, ()> {
    value((), peek(alt((multispace1, eof)))).parse(text)
}
