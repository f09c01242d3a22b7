//! The grammar of `tour`, and the request that its arguments make.

pub(super) mod arguments;
mod entry;
mod labels;
mod squares;
mod step_grid;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{success, value};

use super::grammar::{Parsed, any_label, first_name};
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};
use crate::render::SvgStyle;
use crate::tour::{Cell, Claim, Grid, Leaper, Method, Part, Request, Symmetry, Written};
use arguments::{Argument, PastedPath};
pub use arguments::{FORMS, Format};
use squares::Place;

const DEFAULT_SIDE: u32 = 8;

/// The forms of `tour`.
#[derive(Clone, Debug)]
pub enum TourCommand {
    Find(FindTour),
    Count(CountRequest),
    All(CountRequest),
    Verify(VerifyTour),
    Shortest(FindRoute),
}

/// The arguments of a plain `tour`.
#[derive(Clone, Debug)]
pub struct FindTour {
    pub request: Request,
    pub trace: bool,
    pub format: Option<Format>,
    pub limits: Limits,
}

/// The arguments of `tour shortest`.
#[derive(Clone, Debug)]
pub struct FindRoute {
    pub grid: Grid,
    pub from: Cell,
    pub to: Cell,
    pub format: Format,
    pub limits: Limits,
}

/// The arguments of `tour count` or `tour all`.
#[derive(Clone, Debug)]
pub struct CountRequest {
    pub request: Request,
    /// How many tours to list at most.
    pub most: Option<u64>,
    /// How to write each tour that is listed.
    pub format: Format,
    /// The part to count, if not the whole.
    pub part: Option<Part>,
    pub limits: Limits,
}

/// The arguments of `tour verify`.
#[derive(Clone, Debug)]
pub struct VerifyTour {
    pub claim: Claim,
    /// How many holes the board has only because a pasted grid shows them.
    pub holes_read: u64,
    /// The reply if the steps do not join up, since a grid's short row may then have been filled at the wrong end.
    pub if_misaligned: Option<Refusal>,
}

/// One form of the command.
#[derive(Clone, Copy)]
struct Form {
    argument: fn(&str) -> Parsed<'_, Argument>,
    /// What an unknown word is not.
    what: &'static str,
    build: fn(Draft) -> Result<TourCommand, Refusal>,
}

const FIND: Form = Form { argument: arguments::of_find, what: "an option of tour", build: Draft::find };
const COUNT: Form = Form { argument: arguments::of_count, what: "an option of tour count", build: Draft::count };
const ALL: Form = Form { argument: arguments::of_all, what: "an option of tour all", build: Draft::all };
const VERIFY: Form = Form { argument: arguments::of_verify, what: "an option of tour verify", build: Draft::verify };
const SHORTEST: Form =
    Form { argument: arguments::of_shortest, what: "an option of tour shortest", build: Draft::shortest };

fn form(text: &str) -> Parsed<'_, Form> {
    alt((
        value(COUNT, any_label(&["count"])),
        value(ALL, any_label(&["all"])),
        value(VERIFY, any_label(&["verify"])),
        value(SHORTEST, any_label(&["shortest"])),
        success(FIND),
    ))
    .parse(text)
}

/// Reads the arguments. The second value is the format that they ask for, even if the first is a refusal.
pub fn parse(text: &str) -> (Result<TourCommand, Refusal>, Option<Format>) {
    let (text, form) = form(text).unwrap_or((text, FIND));
    let mut draft = Draft::default();
    let mut refusal = None;
    let mut format = None;
    for (typed, argument) in super::grammar::arguments(text, form.argument) {
        if let Ok(Argument::Format(asked)) = argument {
            format = Some(asked);
        }
        if refusal.is_none() {
            let argument = argument.map_err(|mismatch| mismatch.refusal(typed, form.what));
            refusal = argument.and_then(|argument| draft.set(argument, first_name(typed))).err();
        }
    }
    (refusal.map_or_else(|| (form.build)(draft), Err), format)
}

/// The arguments read so far.
#[derive(Default)]
struct Draft {
    /// The first word of each, in lower case.
    given: Vec<String>,
    grid: Option<Grid>,
    holes: Vec<Place>,
    leaper: Option<Leaper>,
    from: Option<Place>,
    to: Option<Place>,
    closed: Option<bool>,
    symmetry: Option<Symmetry>,
    longest: bool,
    begin: Vec<Place>,
    seed: Option<u64>,
    method: Method,
    trace: bool,
    format: Option<Format>,
    animate: bool,
    numbers: Option<bool>,
    part: Option<Part>,
    most: Option<u64>,
    limits: Limits,
    path: Option<PastedPath>,
}

impl Draft {
    /// Takes an argument whose first word is `name`.
    fn set(&mut self, argument: Argument, name: &str) -> Result<(), Refusal> {
        let refuse = |fault: &str| Err(Code::Syntax.because(format!("{} {fault}", Quoted(name))));
        let key = name.to_ascii_lowercase();
        match argument {
            Argument::Board(_) if self.grid.is_some() => return refuse("is a second board; write one, such as 5x7"),
            _ if self.given.contains(&key) => return refuse("is given twice"),
            Argument::Path(_) if self.path.is_some() => return refuse("starts a second path; verify one at a time"),
            Argument::Board(grid) => self.grid = Some(grid),
            Argument::Holes(holes) => self.holes = holes,
            Argument::Leaper(leaper) => self.leaper = Some(leaper),
            Argument::From(place) => self.from = Some(place),
            Argument::To(place) => self.to = Some(place),
            Argument::Closed(_) if self.closed.is_some() => {
                return refuse("contradicts an earlier word: write open or closed");
            }
            Argument::Closed(closed) => self.closed = Some(closed),
            Argument::Symmetric(symmetry) => self.symmetry = Some(symmetry),
            Argument::Longest => self.longest = true,
            Argument::Begin(places) => self.begin = places,
            Argument::Seed(seed) => self.seed = Some(seed),
            Argument::Method(method) => self.method = method,
            Argument::Trace => self.trace = true,
            Argument::Format(format) => self.format = Some(format),
            Argument::Animate => self.animate = true,
            Argument::Numbers(_) if self.numbers.is_some() => {
                return refuse("contradicts an earlier word: write numbers or nonumbers");
            }
            Argument::Numbers(numbers) => self.numbers = Some(numbers),
            Argument::Part(part) => self.part = Some(part),
            Argument::Most(most) => self.most = Some(most),
            Argument::Limit(limit) => limit.set_in(&mut self.limits),
            Argument::Path(path) => self.path = Some(path),
        }
        self.given.push(key);
        Ok(())
    }

    /// What the arguments of every form ask for.
    fn request(&mut self) -> Result<Request, Refusal> {
        let grid = self.grid.take().map_or_else(|| Grid::new(DEFAULT_SIDE, DEFAULT_SIDE), Ok)?;
        let holes = locate(&self.holes, &grid)?;
        let grid = grid.with_holes(holes)?.with_leaper(self.leaper.unwrap_or(Leaper::KNIGHT));
        let from = self.from.map(|place| place.on(&grid)).transpose()?;
        let to = self.to.map(|place| place.on(&grid)).transpose()?;
        if self.symmetry.is_some() && self.closed == Some(false) {
            return Err(Code::Syntax.because("'symmetric' does not go with 'open': a symmetric tour is closed"));
        }
        let closed = self.closed == Some(true) || self.symmetry.is_some();
        Ok(Request { start: from, end: to, closed, symmetry: self.symmetry, ..Request::new(grid) })
    }

    /// The format, with the words that go with it.
    fn format(&self) -> Result<Option<Format>, Refusal> {
        let style = SvgStyle { animate: self.animate, numbers: self.numbers };
        let picture_word = self.given.iter().find(|word| ["animate", "numbers", "nonumbers"].contains(&word.as_str()));
        match (self.format, picture_word) {
            (Some(Format::Svg(_)), _) => Ok(Some(Format::Svg(style))),
            (_, Some(word)) => Err(Code::Syntax.because(format!("'{word}' needs 'format svg'"))),
            (format, None) => Ok(format),
        }
    }

    fn shortest(mut self) -> Result<TourCommand, Refusal> {
        let Request { grid, start: Some(from), end: Some(to), .. } = self.request()? else {
            return Err(Code::Syntax.because("shortest needs 'from SQ' and 'to SQ', the two ends of the route"));
        };
        let format = self.format()?.unwrap_or(Format::Squares);
        Ok(TourCommand::Shortest(FindRoute { grid, from, to, format, limits: self.limits }))
    }

    fn find(mut self) -> Result<TourCommand, Refusal> {
        let request = self.request()?;
        let format = self.format()?;
        let begin = locate(&self.begin, &request.grid)?;
        let request = Request { longest: self.longest, method: self.method, seed: self.seed, prefix: begin, ..request };
        Ok(TourCommand::Find(FindTour { request, trace: self.trace, format, limits: self.limits }))
    }

    fn count_request(mut self) -> Result<CountRequest, Refusal> {
        let format = self.format()?.unwrap_or(Format::Squares);
        Ok(CountRequest { request: self.request()?, most: self.most, format, part: self.part, limits: self.limits })
    }

    fn count(self) -> Result<TourCommand, Refusal> {
        self.count_request().map(TourCommand::Count)
    }

    fn all(self) -> Result<TourCommand, Refusal> {
        self.count_request().map(TourCommand::All)
    }

    fn verify(mut self) -> Result<TourCommand, Refusal> {
        let described = self.grid.is_some() || !self.holes.is_empty();
        let Some(mut pasted) = self.path.take() else {
            return Err(Code::Syntax.because("verify needs a path: squares SQ..., from SQ letters L..., or grid N..."));
        };
        let mut if_misaligned = None;
        if let PastedPath::Grid(numbers) = &mut pasted {
            if_misaligned = numbers.short_row();
            self.grid = Some(numbers.fit(self.grid.take())?);
        }
        let Request { mut grid, start: from, end: to, closed, symmetry, .. } = self.request()?;
        let squares = grid.cell_count();
        let path = match pasted {
            // A square off the board is the path's fault, not the command's.
            PastedPath::Squares(list) => {
                Written::Squares(list.iter().map(|place| place.on(&grid).unwrap_or(Cell::NOWHERE)).collect())
            }
            PastedPath::Letters(letters) => match from {
                Some(start) => Written::Letters(start, letters),
                None => return Err(Code::Syntax.because("'letters' needs 'from SQ', the square that they start on")),
            },
            PastedPath::Grid(numbers) => {
                let (holes, path) = numbers.read(&grid, described);
                grid = grid.with_holes(holes)?;
                path
            }
        };
        let holes_read = squares - grid.cell_count();
        Ok(TourCommand::Verify(VerifyTour {
            holes_read,
            if_misaligned,
            claim: Claim { grid, start: from, end: to, closed, symmetry, path },
        }))
    }
}

fn locate(places: &[Place], grid: &Grid) -> Result<Vec<Cell>, Refusal> {
    places.iter().map(|place| place.on(grid)).collect()
}
