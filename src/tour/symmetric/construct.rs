//! A symmetric knight's tour of a large board, in linear time.
//!
//! A small core in the middle, which has all the holes, is searched. The rest of the board is cut into margins:
//!
//! ```text
//!   half turn     quarter turn
//!   a a a a a      a a a a a
//!   B B . b b      a . . . a       . the core
//!   A A A A A      A A A A a       A, B margins; a, b their images
//! ```
//!
//! One move of the core's tour gives way to a detour over the whole of a margin, which is an ordinary path between two
//! squares of a rectangle. Each image of that move gives way to the image of the detour, so the tour stays symmetric.

use super::{find, theorems};
use crate::budget::{Allowance, Budget, Reservation, Stopped};
use crate::tour::construct::rectangle;
use crate::tour::model::path::Steps;
use crate::tour::{Cell, Grid, Leaper, Outcome, Request, Symmetry, Tour, TourError};

/// The tour is held in memory, at a byte a move.
const MAX_AREA: u64 = 1 << 30;
/// A margin is at least this deep. Its depth is even, so that it has as many squares of each colour.
const LEAST_MARGIN: u32 = 6;
const LEAST_CORE: u32 = 6;
/// A larger core is no easier to search than the whole board.
const MAX_CORE_AREA: u64 = 1 << 14;
/// Cores of so many sizes are tried, since a narrow one may have no tour.
const CORE_SIZES: u32 = 4;
const CORE_NODES: u64 = 2_000_000;
/// So many tours are built in the hope of one with the move between `from` and `to`.
const ATTEMPTS: u64 = 64;

/// A rectangle within the board.
#[derive(Clone, Copy)]
struct Area {
    /// The bottom left square.
    corner: Cell,
    files: u32,
    ranks: u32,
}

impl Area {
    /// A square of the board as one of this rectangle, if it lies within.
    fn local(self, cell: Cell) -> Option<Cell> {
        let local = Cell::new(cell.file.checked_sub(self.corner.file)?, cell.rank.checked_sub(self.corner.rank)?);
        (local.file < self.files && local.rank < self.ranks).then_some(local)
    }

    fn on_board(self, local: Cell) -> Cell {
        Cell::new(local.file + self.corner.file, local.rank + self.corner.rank)
    }
}

/// What replaces the move from `from` to `to`: a move into a margin, a path over it, and a move back.
struct Detour {
    from: Cell,
    to: Cell,
    margin: Area,
    path: Tour,
}

/// The moves of the whole tour, which keep their memory for as long as it lasts.
#[derive(Debug)]
struct Letters {
    letters: Vec<u8>,
    _memory: Reservation,
}

impl Steps for Letters {
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool) {
        self.letters.walk(visit);
    }
}

/// The outcome for a request that the theorems allow, unless it has to be searched.
pub fn solve(request: &Request, symmetry: Symmetry, budget: &Budget) -> Result<Option<Outcome>, TourError> {
    let grid = &request.grid;
    let has_margins = core(grid, 0).is_some();
    if grid.leaper() != Leaper::KNIGHT || request.prefix.len() > 1 || !has_margins {
        return Ok(None);
    }
    let area = grid.area();
    if area > MAX_AREA {
        return Err(TourError::TooLargeForSymmetry { area, limit: MAX_AREA });
    }
    match build(request, symmetry, budget) {
        Err(TourError::Stopped) => Ok(Some(Outcome::Unknown(None))),
        built => Ok(built?.map(Outcome::Found)),
    }
}

fn build(request: &Request, symmetry: Symmetry, budget: &Budget) -> Result<Option<Tour>, TourError> {
    let grid = &request.grid;
    for core in (0..CORE_SIZES).map_while(|growth| core(grid, growth)) {
        for attempt in 0..ATTEMPTS {
            let seed = if attempt == 0 { request.seed } else { Some(request.seed.unwrap_or(0) ^ attempt << 32) };
            let Some(ring) = core_tour(grid, core, symmetry, seed, budget)? else { break };
            let Some(detours) = detours(grid, core, symmetry, &ring, seed, budget)? else { continue };
            let memory = budget.memory().reserve(grid.cell_count() as usize)?;
            let letters = splice(grid, symmetry, &ring, &detours, budget)?;
            if let Some(tour) = orient(request, ring[0], letters, memory, budget)? {
                return Ok(Some(tour));
            }
        }
    }
    Ok(None)
}

/// The smallest core that has all the holes, with each side made longer by 4 times `growth`, if that leaves a margin.
fn core(grid: &Grid, growth: u32) -> Option<Area> {
    let margin = |side: u32, nearest_hole: Option<u32>| {
        let deepest =
            (side.saturating_sub(LEAST_CORE) / 2).min(nearest_hole.map_or(side, |line| line.saturating_sub(2)));
        Some((deepest / 2).saturating_sub(growth) * 2).filter(|&depth| depth >= LEAST_MARGIN).unwrap_or(0)
    };
    let left = margin(grid.files(), grid.holes().map(|hole| hole.file).min());
    let below = margin(grid.ranks(), grid.holes().map(|hole| hole.rank).min());
    let core = Area { corner: Cell::new(left, below), files: grid.files() - 2 * left, ranks: grid.ranks() - 2 * below };
    (left + below > 0 && u64::from(core.files) * u64::from(core.ranks) <= MAX_CORE_AREA).then_some(core)
}

/// A symmetric tour of the core, as squares of the board, if one is soon found.
fn core_tour(
    grid: &Grid,
    core: Area,
    symmetry: Symmetry,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let holes = grid.holes().filter_map(|hole| core.local(hole));
    let small = Grid::new(core.files, core.ranks).and_then(|small| small.with_holes(holes));
    let Some(small) = small.ok().filter(|small| theorems::turn_obstacle(small, symmetry).is_none()) else {
        return Ok(None);
    };
    let request = Request { seed, ..Request::new(small).with_symmetry(symmetry) };
    let found = find::search(&request, symmetry, &mut Allowance::new(budget, CORE_NODES)).unwrap_or(None);
    budget.check()?;
    Ok(found.map(|ring| ring.into_iter().map(|cell| core.on_board(cell)).collect()))
}

/// The margins, without their images.
fn margins(grid: &Grid, core: Area, symmetry: Symmetry) -> impl Iterator<Item = Area> {
    let Cell { file: left, rank: below } = core.corner;
    let bottom = Area { corner: Cell::new(0, 0), files: grid.files(), ranks: below };
    let margins = match symmetry {
        Symmetry::HalfTurn => vec![bottom, Area { corner: Cell::new(0, below), files: left, ranks: core.ranks }],
        Symmetry::QuarterTurn => vec![Area { files: grid.files() - left, ..bottom }],
    };
    margins.into_iter().filter(|margin| margin.files > 0 && margin.ranks > 0)
}

/// A detour for each margin, if the core's tour has moves to give way to them.
fn detours(
    grid: &Grid,
    core: Area,
    symmetry: Symmetry,
    ring: &[Cell],
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Option<Vec<Detour>>, Stopped> {
    let mut detours: Vec<Detour> = Vec::new();
    for margin in margins(grid, core, symmetry) {
        budget.check()?;
        let is_free = |&(from, to): &(Cell, Cell)| {
            let is_own_image = (1..symmetry.order()).any(|times| symmetry.turn(grid, from, times) == to);
            !is_own_image && detours.iter().all(|detour| image_of(grid, symmetry, detour, from, to).is_none())
        };
        let Some(detour) = moves(ring).filter(is_free).find_map(|(from, to)| detour(from, to, margin, seed)) else {
            return Ok(None);
        };
        detours.push(detour);
    }
    Ok(Some(detours))
}

fn moves(ring: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn detour(from: Cell, to: Cell, margin: Area, seed: Option<u64>) -> Option<Detour> {
    let beside = |cell: Cell| Leaper::KNIGHT.leaps().into_iter().filter_map(move |leap| margin.local(cell.after(leap)));
    let grid = Grid::new(margin.files, margin.ranks).ok()?;
    let path = beside(from).flat_map(|first| beside(to).map(move |last| (first, last))).find_map(|(first, last)| {
        let request = Request { seed, ..Request::new(grid.clone()).with_start(first).with_end(last) };
        rectangle::solve(&request)?.into_tour()
    })?;
    Some(Detour { from, to, margin, path })
}

/// If this move is an image of the one that `detour` replaces: after how many turns, and whether it runs backward.
fn image_of(grid: &Grid, symmetry: Symmetry, detour: &Detour, from: Cell, to: Cell) -> Option<(u8, bool)> {
    (0..symmetry.order()).find_map(|times| {
        let image = [detour.from, detour.to].map(|cell| symmetry.turn(grid, cell, times));
        (image == [from, to] || image == [to, from]).then_some((times, image[0] == to))
    })
}

/// The letters of the whole cycle, from the first square of `ring` and back to it.
fn splice(
    grid: &Grid,
    symmetry: Symmetry,
    ring: &[Cell],
    detours: &[Detour],
    budget: &Budget,
) -> Result<Vec<u8>, Stopped> {
    let mut letters = Vec::with_capacity(grid.cell_count() as usize);
    for (from, to) in moves(ring) {
        let image = detours.iter().find_map(|detour| Some((detour, image_of(grid, symmetry, detour, from, to)?)));
        let Some((detour, (times, is_backward))) = image else {
            letters.extend(Leaper::KNIGHT.letter(from, to));
            continue;
        };
        let first = letters.len();
        letters.extend(Leaper::KNIGHT.letter(detour.from, detour.margin.on_board(detour.path.start())));
        detour.path.walk_letters(|chunk| {
            letters.extend_from_slice(chunk);
            budget.check()
        })?;
        letters.extend(Leaper::KNIGHT.letter(detour.margin.on_board(detour.path.end()), detour.to));
        turn_letters(&mut letters[first..], symmetry.quarters(times));
        if is_backward {
            reverse_letters(&mut letters[first..]);
        }
    }
    Ok(letters)
}

/// The letters run clockwise, two to a quarter turn.
fn turn_letters(letters: &mut [u8], quarters: u8) {
    letters.iter_mut().for_each(|letter| *letter = b'A' + (*letter - b'A' + 2 * quarters) % 8);
}

fn reverse_letters(letters: &mut [u8]) {
    letters.reverse();
    turn_letters(letters, 2);
}

/// The cycle that `letters` make from `origin`, between the ends that the request names, if it has that move.
fn orient(
    request: &Request,
    origin: Cell,
    mut letters: Vec<u8>,
    memory: Reservation,
    budget: &Budget,
) -> Result<Option<Tour>, Stopped> {
    let leaps = Leaper::KNIGHT.leaps();
    let after = |cell: Cell, letter: u8| cell.after(leaps[usize::from(letter - b'A')]);
    let anchor = request.start.or(request.end).or_else(|| request.grid.cells().next()).unwrap_or(origin);
    let mut cell = origin;
    let mut steps = 0;
    while cell != anchor && steps < letters.len() {
        if steps % (1 << 20) == 0 {
            budget.check()?;
        }
        cell = after(cell, letters[steps]);
        steps += 1;
    }
    letters.rotate_left(steps);
    let second = after(anchor, letters[0]);
    if request.end == Some(second) {
        reverse_letters(&mut letters);
    }
    let length = letters.len() as u64;
    let ends = if request.start.is_none() && request.end.is_some() {
        letters.remove(0);
        [second, anchor]
    } else {
        let mut closing = letters.split_off(letters.len() - 1);
        reverse_letters(&mut closing);
        [anchor, after(anchor, closing[0])]
    };
    let has_end = request.end.is_none_or(|end| end == ends[1]);
    Ok(has_end.then(|| Tour::new(Leaper::KNIGHT, ends, length, Letters { letters, _memory: memory })))
}
