//! The grammar of `tour`. Its forms share one set of options, and each names those that it takes.

mod numbers;
mod squares;

use nom::Parser;
use nom::combinator::opt;

use super::grammar::{Parsed, bounded, fail, keyword, limit, one_of_names, word};
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};
use crate::tour::{Cell, Claim, Grid, Leaper, Method, Request, Written};
use numbers::Table;
use squares::{Place, leaper, needs, place, places, rectangle, shape};

/// The options of every form.
const BOARD: &[&str] = &["shape", "holes", "leaper", "from", "to", "closed"];
const FIND: &[&str] = &["longest", "begin", "seed", "method", "trace", "format", "movetime", "nodes"];
const COUNT: &[&str] = &["movetime", "nodes"];
const ALL: &[&str] = &["limit", "movetime", "nodes"];
const VERIFY: &[&str] = &["squares", "letters", "grid"];
/// The words that choose a form other than the plain one.
pub const FORMS: &[&str] = &["count", "all", "verify"];

const METHODS: &[(&str, Method)] =
    &[("auto", Method::Auto), ("warnsdorff", Method::Warnsdorff), ("naive", Method::Naive), ("stack", Method::Stack)];
const FORMATS: &[(&str, Format)] =
    &[("squares", Format::Squares), ("letters", Format::Letters), ("grid", Format::Grid), ("svg", Format::Svg)];
const DEFAULT_SIDE: u64 = 8;

/// How a path is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Squares,
    Letters,
    Grid,
    Svg,
}

/// The forms of `tour`.
#[derive(Clone, Debug)]
pub enum TourCommand {
    Find(FindTour),
    Count(Census),
    All(Census),
    Verify(VerifyTour),
}

/// The arguments of a plain `tour`.
#[derive(Clone, Debug)]
pub struct FindTour {
    pub request: Request,
    pub trace: bool,
    pub format: Option<Format>,
    pub limits: Limits,
}

/// The arguments of `tour count` or `tour all`.
#[derive(Clone, Debug)]
pub struct Census {
    pub request: Request,
    /// How many tours to list at most.
    pub most: Option<u64>,
    pub limits: Limits,
}

/// The arguments of `tour verify`.
#[derive(Clone, Debug)]
pub struct VerifyTour {
    pub claim: Claim,
    /// How many holes the board has only because a pasted grid shows them.
    pub holes_read: u64,
}

/// A path as it was pasted.
enum Pasted {
    Squares(Vec<Place>),
    Letters(Vec<u8>),
    Grid(Table),
}

/// The arguments read so far.
#[derive(Default)]
struct Draft {
    /// The names of those arguments.
    given: Vec<&'static str>,
    grid: Option<Grid>,
    holes: Vec<Place>,
    leaper: Option<Leaper>,
    from: Option<Place>,
    to: Option<Place>,
    begin: Vec<Place>,
    seed: Option<u64>,
    most: Option<u64>,
    method: Method,
    format: Option<Format>,
    limits: Limits,
    pasted: Option<Pasted>,
}

pub fn parse(text: &str) -> Parsed<'_, TourCommand> {
    let form = FORMS.iter().find_map(|&form| Some((form, keyword(form).parse(text).ok()?.0)));
    let command = match form {
        Some(("count", rest)) => {
            Draft::read(rest, COUNT, "an option of tour count")?.1.census().map(TourCommand::Count)
        }
        Some(("all", rest)) => Draft::read(rest, ALL, "an option of tour all")?.1.census().map(TourCommand::All),
        Some((_, rest)) => Draft::read(rest, VERIFY, "an option of tour verify")?.1.verify().map(TourCommand::Verify),
        None => Draft::read(text, &[FIND, FORMS].concat(), "an option of tour")?.1.find().map(TourCommand::Find),
    };
    command.map(|command| ("", command)).map_err(nom::Err::Failure)
}

/// Whether these arguments say `format svg`, even if they are refused.
pub fn asks_for_svg(text: &str) -> bool {
    let words = text.split_ascii_whitespace();
    words.clone().zip(words.skip(1)).any(|(a, b)| a.eq_ignore_ascii_case("format") && b.eq_ignore_ascii_case("svg"))
}

impl Draft {
    /// Reads all of `text` as a board, its options, and those in `own`.
    fn read<'a>(mut text: &'a str, own: &[&'static str], what: &str) -> Parsed<'a, Self> {
        let (mut draft, names) = (Self::default(), [BOARD, own].concat());
        while let Ok((_, next)) = word(text) {
            if next.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
                (text, ()) = draft.board(text, rectangle)?;
            } else if let Some(form) = FORMS.iter().find(|form| form.eq_ignore_ascii_case(next)) {
                return fail(Code::Syntax.because(format!("'{form}' comes once, straight after tour")));
            } else {
                let (rest, name) = one_of_names(text, &names, what)?;
                (text, ()) = draft.option(rest, name)?;
            }
        }
        Ok((text, draft))
    }

    fn board<'a>(&mut self, text: &'a str, read: fn(&str) -> Parsed<'_, Grid>) -> Parsed<'a, ()> {
        let (rest, grid) = read(text)?;
        if self.grid.replace(grid).is_some() {
            let found = Quoted(text[..text.len() - rest.len()].trim());
            return fail(Code::Syntax.because(format!("{found} is a second board; write one, such as 5x7")));
        }
        Ok((rest, ()))
    }

    fn option<'a>(&mut self, mut text: &'a str, name: &'static str) -> Parsed<'a, ()> {
        if self.has(name) {
            return fail(Code::Syntax.because(format!("{} is given twice", Quoted(name))));
        }
        if self.pasted.is_some() && VERIFY.contains(&name) {
            return fail(Code::Syntax.because(format!("{} starts a second path; verify one at a time", Quoted(name))));
        }
        self.given.push(name);
        match name {
            "shape" => (text, ()) = self.board(text, shape)?,
            "holes" => (text, self.holes) = places(text, name)?,
            "leaper" => (text, self.leaper) = some(leaper(text))?,
            "from" => (text, self.from) = some(place(text, name))?,
            "to" => (text, self.to) = some(place(text, name))?,
            "begin" => (text, self.begin) = places(text, name)?,
            "seed" => (text, self.seed) = some(seed(text))?,
            "limit" => (text, self.most) = some(bounded(text, name, 0, u64::MAX))?,
            "method" => (text, self.method) = choice(text, name, METHODS)?,
            "format" => (text, self.format) = some(choice(text, name, FORMATS))?,
            "movetime" | "nodes" => (text, ()) = limit(text, name, &mut self.limits)?,
            "squares" | "letters" | "grid" => (text, self.pasted) = some(pasted(text, name))?,
            _ => {}
        }
        Ok((text, ()))
    }

    fn has(&self, name: &str) -> bool {
        self.given.contains(&name)
    }

    /// What the options in [`BOARD`] ask for.
    fn request(&mut self) -> Result<Request, Refusal> {
        let grid = self.grid.take().map_or_else(|| Grid::new(DEFAULT_SIDE, DEFAULT_SIDE), Ok)?;
        let holes = locate(&self.holes, &grid)?;
        let grid = grid.with_holes(holes)?.with_leaper(self.leaper.unwrap_or(Leaper::KNIGHT));
        let [from, to] = [self.from, self.to].map(|end| end.map(|place| place.on(&grid)).transpose());
        Ok(Request { from: from?, to: to?, closed: self.has("closed"), ..Request::new(grid) })
    }

    fn find(mut self) -> Result<FindTour, Refusal> {
        let request = self.request()?;
        let begin = locate(&self.begin, &request.grid)?;
        let request = Request { longest: self.has("longest"), method: self.method, seed: self.seed, begin, ..request };
        Ok(FindTour { request, trace: self.has("trace"), format: self.format, limits: self.limits })
    }

    fn census(mut self) -> Result<Census, Refusal> {
        Ok(Census { request: self.request()?, most: self.most, limits: self.limits })
    }

    fn verify(mut self) -> Result<VerifyTour, Refusal> {
        let described = self.grid.is_some() || self.has("holes");
        let Some(mut pasted) = self.pasted.take() else {
            return Err(Code::Syntax.because("verify needs a path: squares SQ..., from SQ letters L..., or grid N..."));
        };
        if let Pasted::Grid(table) = &mut pasted {
            self.grid = Some(table.fit(self.grid.take())?);
        }
        let Request { mut grid, from, to, closed, .. } = self.request()?;
        let squares = grid.squares();
        let path = match pasted {
            // A square off the board is the path's fault, not the command's.
            Pasted::Squares(list) => {
                Written::Squares(list.iter().map(|place| place.on(&grid).unwrap_or(Cell::NOWHERE)).collect())
            }
            Pasted::Letters(letters) => match from {
                Some(start) => Written::Letters(start, letters),
                None => return Err(Code::Syntax.because("'letters' needs 'from SQ', the square that they start on")),
            },
            Pasted::Grid(table) => {
                let (holes, path) = table.read(&grid, described);
                grid = grid.with_holes(holes)?;
                path
            }
        };
        Ok(VerifyTour { holes_read: squares - grid.squares(), claim: Claim { grid, from, to, closed, path } })
    }
}

fn some<T>(parsed: Parsed<T>) -> Parsed<Option<T>> {
    parsed.map(|(rest, value)| (rest, Some(value)))
}

fn locate(places: &[Place], grid: &Grid) -> Result<Vec<Cell>, Refusal> {
    places.iter().map(|place| place.on(grid)).collect()
}

fn seed(text: &str) -> Parsed<'_, u64> {
    let ((rest, number), found) = (bounded(text, "seed", 0, u64::MAX)?, word(text)?.1);
    match found.trim_start_matches('-').parse() {
        Ok(seed) => Ok((rest, seed)),
        Err(_) if number < i64::MAX.unsigned_abs() => Ok((rest, number)),
        Err(_) => fail(Code::Limit.because(format!("seed {} is past the limit of {}", Quoted(found), u64::MAX))),
    }
}

/// The path that follows `name`, up to the next option.
fn pasted<'a>(text: &'a str, name: &str) -> Parsed<'a, Pasted> {
    if name == "squares" {
        return places(text, name).map(|(rest, list)| (rest, Pasted::Squares(list)));
    }
    let mut rest = text;
    while let Ok((after, found)) = word(rest)
        && !BOARD.iter().chain(VERIFY).any(|name| name.eq_ignore_ascii_case(found))
    {
        rest = after;
    }
    let own = &text[..text.len() - rest.len()];
    let path = if name == "grid" { Table::parse(own).map(Pasted::Grid) } else { letters(own).map(Pasted::Letters) };
    path.map(|path| (rest, path)).map_err(nom::Err::Failure)
}

fn letters(text: &str) -> Result<Vec<u8>, Refusal> {
    if text.trim().is_empty() {
        return Err(needs("letters", "moves from A to H, or - for none", ""));
    }
    let marks = text.char_indices().filter(|&(_, mark)| !mark.is_whitespace() && !",->→[]\"'".contains(mark));
    let letter = |((at, mark), number): ((usize, char), u64)| match mark.to_ascii_uppercase() {
        letter @ 'A'..='H' => Ok(letter as u8),
        _ => {
            let found = Quoted(&text[at..at + mark.len_utf8()]);
            Err(Code::Syntax.because(format!("letter {number} is {found}, but the moves are A to H")))
        }
    };
    marks.zip(1..).map(letter).collect()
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
