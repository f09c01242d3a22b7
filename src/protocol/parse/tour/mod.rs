//! The grammar of `tour`, and the request that its arguments make.

pub(super) mod arguments;
mod entry;
mod labels;
mod order;
mod squares;
mod step_grid;

use nom::Parser;
use nom::sequence::preceded;

use super::arguments::read;
use super::grammar::{any_label, label, words_until};
use crate::budget::Limits;
use crate::protocol::{Code, Refusal};
use crate::render::SvgStyle;
use crate::tour::{Cell, Claim, Grid, Leaper, Part, Request, Written};
pub use arguments::{FORMS, Format};
use arguments::{PastedPath, TourArguments, of_all, of_count, of_find, of_shortest, of_verify};
use squares::Place;

const DEFAULT_SIDE: u32 = 8;

/// The forms of `tour`.
#[derive(Clone, Debug)]
pub enum TourCommand {
    Find(FindTour),
    /// With `from all`.
    EveryStart(Request, Limits),
    Count(CountRequest),
    All(CountRequest),
    Verify(VerifyTour),
    Shortest(FindRoute),
}

/// The arguments of a plain `tour`.
#[derive(Clone, Debug)]
pub struct FindTour {
    pub request: Request,
    pub effort: bool,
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

/// Reads the arguments. The second value is the format that they ask for, even if the first is a refusal.
pub fn parse(text: &str) -> (Result<TourCommand, Refusal>, Option<Format>) {
    let (rest, form) = label(text).unwrap_or_default();
    let command = match form.to_ascii_lowercase().as_str() {
        "count" => {
            let count = read(rest, "an option of tour count", of_count).and_then(TourArguments::count);
            return (count.map(TourCommand::Count), None);
        }
        "all" => read(rest, "an option of tour all", of_all).and_then(TourArguments::count).map(TourCommand::All),
        "verify" => return (read(rest, "an option of tour verify", of_verify).and_then(TourArguments::verify), None),
        "shortest" => read(rest, "an option of tour shortest", of_shortest).and_then(TourArguments::shortest),
        _ => read(text, "an option of tour", of_find).and_then(TourArguments::find),
    };
    let format = preceded(words_until(any_label(&["format"])), arguments::format).parse(text);
    (command, format.ok().map(|(_, format)| format))
}

impl TourArguments {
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
        let numbers_word = self.numbers.map(|numbers| if numbers { "numbers" } else { "nonumbers" });
        let picture_word = self.animate.then_some("animate").or(numbers_word);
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
        let order = self.order.map(|order| order.of(request.grid.leaper())).transpose()?;
        let Self { longest, method, seed, random_start, random_end, effort, trace, limits, .. } = self;
        let request = Request { longest, method, order, seed, random_start, random_end, prefix: begin, ..request };
        let request = if effort || trace { request.by_the_book()? } else { request };
        if !self.every_start {
            return Ok(TourCommand::Find(FindTour { request, effort, trace, format, limits }));
        }
        if trace || format.is_some_and(|format| format != Format::Grid) {
            return Err(Code::Syntax.because("'from all' draws one grid, so it takes no 'trace' and no other format"));
        }
        Ok(TourCommand::EveryStart(request, limits))
    }

    fn count(mut self) -> Result<CountRequest, Refusal> {
        let format = self.format()?.unwrap_or(Format::Squares);
        Ok(CountRequest { request: self.request()?, most: self.most, format, part: self.part, limits: self.limits })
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
