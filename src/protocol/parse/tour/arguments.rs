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
    Parsed, any_label, choice, expecting, fail, flag, keyword, keywords_of, named, used, word,
};
use crate::protocol::parse::numbers::{Limit, bounded, limit, natural};
use crate::protocol::{Code, Refusal};
use crate::render::SvgStyle;
use crate::tour::{Grid, Leaper, Method, Part, Symmetry};

/// The words that choose a form other than the plain one.
pub const FORMS: [&str; 4] = ["count", "all", "verify", "shortest"];

pub const METHODS: [(&str, Method); 4] =
    [("auto", Method::Auto), ("warnsdorff", Method::Warnsdorff), ("naive", Method::Naive), ("stack", Method::Stack)];
pub const FORMATS: [(&str, Format); 6] = [
    ("squares", Format::Squares),
    ("letters", Format::Letters),
    ("grid", Format::Grid),
    ("matrix", Format::Matrix),
    ("cells", Format::Cells),
    ("svg", Format::Svg(SvgStyle::DEFAULT)),
];
const MOST_PARTS: u32 = 1_000_000;

pub const SYMMETRIES: [(&str, Symmetry); 2] = [("2", Symmetry::HalfTurn), ("4", Symmetry::QuarterTurn)];

/// How a path is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Squares,
    Letters,
    Grid,
    Matrix,
    Cells,
    Svg(SvgStyle),
}

impl Format {
    /// Whether it is meant for another program, and so has stdout to itself.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Matrix | Self::Cells | Self::Svg(_))
    }

    /// Whether it shows every square of the board, and so has a limit on their number.
    pub fn draws_board(self) -> bool {
        matches!(self, Self::Grid | Self::Matrix | Self::Svg(_))
    }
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
    Symmetric(Symmetry),
    Longest,
    Begin(Vec<Place>),
    Seed(u64),
    Method(Method),
    Trace,
    Format(Format),
    Animate,
    /// `numbers`, or `nonumbers`.
    Numbers(bool),
    Part(Part),
    /// How many tours to list at most.
    Most(u64),
    Limit(Limit),
    Path(PastedPath),
}

/// The arguments that every form takes.
fn board_and_ends(text: &str) -> Parsed<'_, Argument> {
    if let Ok((_, form)) = any_label(&FORMS).parse(text) {
        return fail(format!("'{}' comes once, straight after tour", form.to_ascii_lowercase()));
    }
    alt((
        alt((rectangle, named("shape", shape))).map(Argument::Board),
        named("holes", places).map(Argument::Holes),
        named("leaper", leaper).map(Argument::Leaper),
        named("from", place).map(Argument::From),
        named("to", place).map(Argument::To),
    ))
    .parse(text)
}

/// The arguments of every form that is about whole tours.
fn common(text: &str) -> Parsed<'_, Argument> {
    alt((
        board_and_ends,
        flag("closed", Argument::Closed(true)),
        flag("open", Argument::Closed(false)),
        named("symmetric", symmetry).map(Argument::Symmetric),
    ))
    .parse(text)
}

/// The arguments that say how a path is written.
fn output(text: &str) -> Parsed<'_, Argument> {
    alt((
        named("format", |text, name| choice(text, name, &FORMATS)).map(Argument::Format),
        flag("animate", Argument::Animate),
        flag("numbers", Argument::Numbers(true)),
        flag("nonumbers", Argument::Numbers(false)),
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
        output,
        limit.map(Argument::Limit),
        |_| expecting(&FORMS),
    ))
    .parse(text)
}

pub fn of_count(text: &str) -> Parsed<'_, Argument> {
    alt((common, limit.map(Argument::Limit), named("part", part).map(Argument::Part))).parse(text)
}

pub fn of_all(text: &str) -> Parsed<'_, Argument> {
    alt((common, limit.map(Argument::Limit), output, named("limit", natural).map(Argument::Most))).parse(text)
}

pub fn of_shortest(text: &str) -> Parsed<'_, Argument> {
    alt((board_and_ends, limit.map(Argument::Limit), output)).parse(text)
}

pub fn of_verify(text: &str) -> Parsed<'_, Argument> {
    let path = alt((
        named("squares", places).map(PastedPath::Squares),
        named("letters", letters).map(PastedPath::Letters),
        named("grid", step_grid).map(PastedPath::Grid),
    ));
    alt((common, path.map(Argument::Path))).parse(text)
}

/// `K of N`.
fn part<'a>(text: &'a str, name: &str) -> Parsed<'a, Part> {
    let (rest, number) = bounded(text, name, 1, MOST_PARTS)?;
    let Ok((rest, _)) = keyword("of").parse(rest) else {
        return fail(format!("{name} needs the number of parts too, as in part {number} of {}", number.max(8)));
    };
    let (rest, parts) = bounded(rest, "part ... of", 1, MOST_PARTS)?;
    Ok((rest, Part::new(number, parts).map_err(Refusal::from)?))
}

fn symmetry<'a>(text: &'a str, name: &str) -> Parsed<'a, Symmetry> {
    let (rest, found) = word(text).unwrap_or((text, ""));
    match SYMMETRIES.iter().find(|&&(order, _)| order == found) {
        Some(&(_, symmetry)) => Ok((rest, symmetry)),
        None => Err(needs(name, "2 for a half turn or 4 for a quarter turn", text).into()),
    }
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
