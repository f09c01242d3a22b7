//! The arguments of each form of `tour`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, recognize};
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::squares::{Place, leaper, needs, place, places, rectangle, shape};
use super::step_grid::PastedGrid;
use crate::notation::Quoted;
use crate::protocol::parse::grammar::{
    Parsed, any_label, choice, expecting, fail, flag, keywords_of, named, used, word,
};
use crate::protocol::parse::numbers::{Limit, limit, natural};
use crate::protocol::{Code, Refusal};
use crate::tour::{Grid, Leaper, Method};

/// The words that choose a form other than the plain one.
pub const FORMS: [&str; 3] = ["count", "all", "verify"];

pub const METHODS: [(&str, Method); 4] =
    [("auto", Method::Auto), ("warnsdorff", Method::Warnsdorff), ("naive", Method::Naive), ("stack", Method::Stack)];
pub const FORMATS: [(&str, Format); 4] =
    [("squares", Format::Squares), ("letters", Format::Letters), ("grid", Format::Grid), ("svg", Format::Svg)];

/// How a path is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Squares,
    Letters,
    Grid,
    Svg,
}

/// A path as it was pasted.
#[derive(Clone)]
pub enum PastedPath {
    Squares(Vec<Place>),
    Letters(Vec<u8>),
    Grid(PastedGrid),
}

#[derive(Clone)]
pub enum Argument {
    Board(Grid),
    Holes(Vec<Place>),
    Leaper(Leaper),
    From(Place),
    To(Place),
    /// `closed`, or `open`, which is the default.
    Closed(bool),
    Longest,
    Begin(Vec<Place>),
    Seed(u64),
    Method(Method),
    Trace,
    Format(Format),
    /// How many tours to list at most.
    Most(u64),
    Limit(Limit),
    Path(PastedPath),
}

/// The arguments that every form takes.
fn common(text: &str) -> Parsed<'_, Argument> {
    if let Ok((_, form)) = any_label(&FORMS).parse(text) {
        return fail(format!("'{}' comes once, straight after tour", form.to_ascii_lowercase()));
    }
    alt((
        alt((rectangle, named("shape", shape))).map(Argument::Board),
        named("holes", places).map(Argument::Holes),
        named("leaper", leaper).map(Argument::Leaper),
        named("from", place).map(Argument::From),
        named("to", place).map(Argument::To),
        flag("closed", Argument::Closed(true)),
        flag("open", Argument::Closed(false)),
    ))
    .parse(text)
}

pub fn of_find(text: &str) -> Parsed<'_, Argument> {
    alt((
        common,
        flag("longest", Argument::Longest),
        named("begin", places).map(Argument::Begin),
        named("seed", seed).map(Argument::Seed),
        named("method", |text, name| choice(text, name, &METHODS)).map(Argument::Method),
        flag("trace", Argument::Trace),
        named("format", |text, name| choice(text, name, &FORMATS)).map(Argument::Format),
        limit.map(Argument::Limit),
        |_| expecting(&FORMS),
    ))
    .parse(text)
}

pub fn of_count(text: &str) -> Parsed<'_, Argument> {
    alt((common, limit.map(Argument::Limit))).parse(text)
}

pub fn of_all(text: &str) -> Parsed<'_, Argument> {
    alt((of_count, named("limit", natural).map(Argument::Most))).parse(text)
}

pub fn of_verify(text: &str) -> Parsed<'_, Argument> {
    let path = alt((
        named("squares", places).map(PastedPath::Squares),
        named("letters", letters).map(PastedPath::Letters),
        named("grid", step_grid).map(PastedPath::Grid),
    ));
    alt((common, path.map(Argument::Path))).parse(text)
}

/// A number of up to 64 bits, which is one more than other numbers have.
fn seed<'a>(text: &'a str, name: &str) -> Parsed<'a, u64> {
    let (rest, number) = natural(text, name)?;
    let found = used(text, rest);
    match found.trim_start_matches('-').parse() {
        Ok(seed) => Ok((rest, seed)),
        Err(_) if number < i64::MAX.unsigned_abs() => Ok((rest, number)),
        Err(_) => Err(Code::Limit.because(format!("seed {} is past the limit of {}", Quoted(found), u64::MAX)).into()),
    }
}

/// The text of a pasted path, up to the next argument.
fn pasted_text(text: &str) -> Parsed<'_, &str> {
    let names = keywords_of(of_verify);
    recognize(many0_count(preceded(not(any_label(&names)), word))).parse(text)
}

fn step_grid<'a>(text: &'a str, _: &str) -> Parsed<'a, PastedGrid> {
    let (rest, numbers) = pasted_text(text)?;
    Ok((rest, PastedGrid::parse(numbers)?))
}

fn letters<'a>(text: &'a str, name: &str) -> Parsed<'a, Vec<u8>> {
    let (rest, pasted) = pasted_text(text)?;
    if pasted.trim().is_empty() {
        return Err(needs(name, "moves from A to H, or - for none", "").into());
    }
    let marks = pasted.chars().filter(|&mark| !mark.is_whitespace() && !",->→[]\"'".contains(mark));
    Ok((rest, marks.zip(1..).map(|(mark, number)| letter(mark, number)).collect::<Result<_, _>>()?))
}

fn letter(mark: char, number: u64) -> Result<u8, Refusal> {
    match mark.to_ascii_uppercase() {
        letter @ 'A'..='H' => Ok(letter as u8),
        _ => {
            Err(Code::Syntax
                .because(format!("letter {number} is {}, but the moves are A to H", Quoted(&mark.to_string()))))
        }
    }
}
