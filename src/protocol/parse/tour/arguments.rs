//! The arguments of each form of `tour`.

use nom::Parser;
use nom::branch::alt;

use super::order::{TypedOrder, order};
use super::squares::{Place, leaper, needs, place, places, rectangle, shape};
use super::step_grid::PastedGrid;
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::parse::arguments::{any_of, keywords_of, store, store_one, switch};
use crate::protocol::parse::grammar::{
    Parsed, any_label, choice, expecting, fail, flag, keyword, named, used, word, words_until,
};
use crate::protocol::parse::numbers::{bounded, limit, natural};
use crate::protocol::{Code, Refusal};
use crate::render::SvgStyle;
use crate::tour::{Grid, Leaper, Method, Part, Symmetry};

/// The words that choose a form other than the plain one.
pub const FORMS: [&str; 4] = ["count", "all", "verify", "shortest"];

pub const METHODS: [(&str, Method); 5] = [
    ("auto", Method::Auto),
    ("warnsdorff", Method::Warnsdorff),
    ("greedy", Method::Greedy),
    ("naive", Method::Naive),
    ("stack", Method::Stack),
];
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

/// The arguments read so far.
#[derive(Default)]
pub struct TourArguments {
    pub(super) grid: Option<Grid>,
    pub(super) holes: Vec<Place>,
    pub(super) leaper: Option<Leaper>,
    pub(super) from: Option<Place>,
    pub(super) to: Option<Place>,
    /// `closed`, or `open`, which is the default.
    pub(super) closed: Option<bool>,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) longest: bool,
    pub(super) begin: Vec<Place>,
    pub(super) seed: Option<u64>,
    pub(super) method: Method,
    pub(super) order: Option<TypedOrder>,
    pub(super) effort: bool,
    pub(super) trace: bool,
    /// `from all`.
    pub(super) every_start: bool,
    pub(super) random_start: bool,
    pub(super) random_end: bool,
    pub(super) format: Option<Format>,
    pub(super) animate: bool,
    /// `numbers`, or `nonumbers`.
    pub(super) numbers: Option<bool>,
    pub(super) part: Option<Part>,
    /// How many tours to list at most.
    pub(super) most: Option<u64>,
    pub(super) limits: Limits,
    pub(super) path: Option<PastedPath>,
}

pub fn of_find<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    any_of(given, text, &[&unnamed_ends, &board_and_ends, &tour_kind, &search, &output, &limits, &other_form])
}

pub fn of_count<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    any_of(given, text, &[&board_and_ends, &tour_kind, &limits, &count_part])
}

pub fn of_all<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    any_of(given, text, &[&board_and_ends, &tour_kind, &limits, &output, &most_tours])
}

pub fn of_shortest<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    any_of(given, text, &[&board_and_ends, &limits, &output])
}

pub fn of_verify<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    any_of(given, text, &[&board_and_ends, &tour_kind, &path])
}

/// Reads nothing, but lets a misspelt `count` be answered with "did you mean".
fn other_form<'a>(_: &mut TourArguments, _: &'a str) -> Parsed<'a, ()> {
    expecting(&FORMS)
}

/// The ends of a plain `tour` that are no one square.
fn unnamed_ends<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    let end = |end, which| (any_label(end), keyword(which)).map(|_| true);
    let ends = (
        store(&mut given.every_start, end(&["from"], "all")),
        store(&mut given.random_start, end(&["from"], "random")),
        store(&mut given.random_end, end(&["to"], "random")),
    );
    alt(ends).parse(text)
}

/// The arguments that every form takes.
fn board_and_ends<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    if let Ok((_, form)) = any_label(&FORMS).parse(text) {
        return fail(format!("'{}' comes once, straight after tour", form.to_ascii_lowercase()));
    }
    alt((
        store_one("board", &mut given.grid, alt((rectangle, named("shape", shape)))),
        store(&mut given.holes, named("holes", places)),
        store(&mut given.leaper, named("leaper", leaper)),
        store(&mut given.from, named("from", place)),
        store(&mut given.to, named("to", place)),
    ))
    .parse(text)
}

/// The arguments of every form that is about whole tours.
fn tour_kind<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    alt((
        store_one("choice of open or closed", &mut given.closed, alt((flag("closed", true), flag("open", false)))),
        store(&mut given.symmetry, named("symmetric", symmetry)),
    ))
    .parse(text)
}

/// The arguments that steer the search for one tour.
fn search<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    alt((
        switch("longest", &mut given.longest),
        store(&mut given.begin, named("begin", places)),
        store(&mut given.seed, named("seed", seed)),
        store(&mut given.method, named("method", |text, name| choice(text, name, &METHODS))),
        store(&mut given.order, named("order", order)),
        switch("effort", &mut given.effort),
        switch("trace", &mut given.trace),
    ))
    .parse(text)
}

/// The arguments that say how a path is written.
fn output<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    let numbers = alt((flag("numbers", true), flag("nonumbers", false)));
    alt((
        store(&mut given.format, format),
        switch("animate", &mut given.animate),
        store_one("choice of numbers or nonumbers", &mut given.numbers, numbers),
    ))
    .parse(text)
}

pub fn format(text: &str) -> Parsed<'_, Format> {
    named("format", |text, name| choice(text, name, &FORMATS)).parse(text)
}

fn limits<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    limit(&mut given.limits).parse(text)
}

fn count_part<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    store(&mut given.part, named("part", part)).parse(text)
}

fn most_tours<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    store(&mut given.most, named("limit", natural)).parse(text)
}

fn path<'a>(given: &mut TourArguments, text: &'a str) -> Parsed<'a, ()> {
    let path = alt((
        named("squares", places).map(PastedPath::Squares),
        named("letters", letters).map(PastedPath::Letters),
        named("grid", step_grid).map(PastedPath::Grid),
    ));
    store_one("path", &mut given.path, path).parse(text)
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
    words_until(any_label(&names)).parse(text)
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
