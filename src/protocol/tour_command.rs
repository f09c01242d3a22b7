//! The grammar of `tour`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, multispace0, multispace1, one_of};
use nom::combinator::{eof, opt, peek};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::grammar::{Parsed, fail, limit, one_of_names, word};
use super::{Code, Refusal};
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::tour::{self, Cell, Grid, Method, Request};

const NAMES: &[&str] = &["from", "to", "closed", "longest", "method", "trace", "format", "movetime", "nodes"];
const METHODS: &[(&str, Method)] =
    &[("auto", Method::Auto), ("warnsdorff", Method::Warnsdorff), ("naive", Method::Naive), ("stack", Method::Stack)];
const FORMATS: &[(&str, Format)] =
    &[("squares", Format::Squares), ("letters", Format::Letters), ("grid", Format::Grid)];
const DEFAULT_SIDE: u64 = 8;

/// How a path is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Squares,
    Letters,
    Grid,
}

/// The arguments of `tour`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TourCommand {
    pub request: Request,
    pub trace: bool,
    pub format: Option<Format>,
    pub limits: Limits,
}

/// A square as it was typed. A row means nothing until the board is known, and that may come later.
#[derive(Clone, Copy)]
enum Place {
    Named(Cell),
    RowColumn(u64, u64),
}

/// The arguments read so far.
#[derive(Default)]
struct Draft<'a> {
    /// The names of those arguments.
    given: Vec<&'static str>,
    grid: Option<Grid>,
    from: Option<(Place, &'a str)>,
    to: Option<(Place, &'a str)>,
    method: Method,
    format: Option<Format>,
    limits: Limits,
}

impl From<tour::Refusal> for Refusal {
    fn from(refusal: tour::Refusal) -> Self {
        if refusal.is_limit() { Code::Limit } else { Code::Syntax }.because(refusal)
    }
}

pub fn parse(mut text: &str) -> Parsed<'_, TourCommand> {
    let mut draft = Draft::default();
    while let Ok((_, next)) = word(text) {
        let is_board = next.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        (text, ()) = if is_board { draft.board(text) } else { draft.option(text) }?;
    }
    Ok((text, draft.finish().map_err(nom::Err::Failure)?))
}

impl<'a> Draft<'a> {
    fn board(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let sides = (number, opt(preceded(one_of("xX×"), number)));
        let Ok((rest, (files, ranks))) = terminated(sides, word_end).parse(text) else {
            let found = Quoted(word(text)?.1);
            return fail(
                Code::Syntax.because(format!("{found} is not a board; write 8, or 5x7 for 5 files by 7 ranks")),
            );
        };
        let found = Quoted(text[..text.len() - rest.len()].trim());
        match Grid::new(files, ranks.unwrap_or(files)).map_err(Refusal::from) {
            Ok(_) if self.grid.is_some() => {
                fail(Code::Syntax.because(format!("{found} is a second board; write one, such as 5x7")))
            }
            Ok(grid) => {
                self.grid = Some(grid);
                Ok((rest, ()))
            }
            Err(Refusal { code, message }) => fail(code.because(format!("{found} cannot be toured: {message}"))),
        }
    }

    fn option(&mut self, text: &'a str) -> Parsed<'a, ()> {
        let (mut text, name) = one_of_names(text, NAMES, "an option of tour")?;
        if self.given.contains(&name) {
            return fail(Code::Syntax.because(format!("{} is given twice", Quoted(name))));
        }
        self.given.push(name);
        match name {
            "from" => (text, self.from) = place(text, name).map(|(rest, place)| (rest, Some(place)))?,
            "to" => (text, self.to) = place(text, name).map(|(rest, place)| (rest, Some(place)))?,
            "method" => (text, self.method) = choice(text, name, METHODS)?,
            "format" => (text, self.format) = choice(text, name, FORMATS).map(|(rest, format)| (rest, Some(format)))?,
            "movetime" | "nodes" => (text, ()) = limit(text, name, &mut self.limits)?,
            _ => {}
        }
        Ok((text, ()))
    }

    fn finish(self) -> Result<TourCommand, Refusal> {
        let grid = self.grid.map_or_else(|| Grid::new(DEFAULT_SIDE, DEFAULT_SIDE), Ok)?;
        let locate = |(place, typed)| match place {
            Place::Named(cell) => Ok(cell),
            Place::RowColumn(row, column) => grid.at(row, column).ok_or_else(|| {
                let last = format!("({},{})", grid.ranks() - 1, grid.files() - 1);
                Code::Syntax.because(format!("{} is off the board, which runs from (0,0) to {last}", Quoted(typed)))
            }),
        };
        let (from, to) = (self.from.map(locate).transpose()?, self.to.map(locate).transpose()?);
        let [closed, longest, trace] = ["closed", "longest", "trace"].map(|name| self.given.contains(&name));
        let request = Request { from, to, closed, longest, method: self.method, ..Request::new(grid) };
        Ok(TourCommand { request, trace, format: self.format, limits: self.limits })
    }
}

/// Digits. A number too large to hold becomes the largest.
fn number(text: &str) -> Parsed<'_, u64> {
    preceded(multispace0, digit1).map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(text)
}

fn word_end(text: &str) -> Parsed<'_, &str> {
    peek(alt((multispace1, eof))).parse(text)
}

/// The square that `name` needs, and its text.
fn place<'a>(text: &'a str, name: &str) -> Parsed<'a, (Place, &'a str)> {
    let mark = |mark| preceded(multispace0, char(mark));
    let pair = delimited(mark('('), separated_pair(number, mark(','), number), mark(')'));
    if let Ok((rest, (row, column))) = terminated(pair, word_end).parse(text) {
        return Ok((rest, (Place::RowColumn(row, column), text[..text.len() - rest.len()].trim())));
    }
    let needs = format!("{name} needs a square, such as a1 or (0,0)");
    let Ok((rest, found)) = word(text) else { return fail(Code::Syntax.because(needs)) };
    match Cell::from_name(found) {
        Some(cell) => Ok((rest, (Place::Named(cell), found))),
        None => fail(Code::Syntax.because(format!("{needs}, not {}", Quoted(found)))),
    }
}

/// The one of `choices` that follows `name`.
fn choice<'a, T: Copy>(text: &'a str, name: &str, choices: &[(&'static str, T)]) -> Parsed<'a, T> {
    let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
    let chosen = opt(|text| one_of_names(text, &names, &format!("a {name}"))).parse(text)?;
    match choices.iter().find(|choice| Some(choice.0) == chosen.1) {
        Some(&(_, value)) => Ok((chosen.0, value)),
        None => fail(Code::Syntax.because(format!("{name} needs one of {} after it", names.join(", ")))),
    }
}
