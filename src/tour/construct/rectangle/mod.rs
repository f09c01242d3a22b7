//! A knight on a whole rectangle, where there is always an answer: choosing the ends, and the squares to leave out.

use super::blocks;
use super::narrow;
use super::narrow::{Ends, Wanted};
use crate::tour::model::path::{CHUNK, Steps};
use crate::tour::obstacles::theorems::obstacle;
use crate::tour::{Cell, Leaper, Method, Outcome, Reason, Request, Tour};

/// Boards up to this size go to the general search. On any larger one that has a tour, one starts in a corner.
const SEARCHED_SQUARES: u64 = 20;
/// No longest path on a board at least 3 wide omits as many squares as this.
const MOST_OMITTED: u8 = 12;

/// Whether the request is one that never ends in `unknown`.
pub fn is_certain(request: &Request) -> bool {
    request.grid.is_plain() && request.method == Method::Auto && request.prefix.is_empty()
}

/// The answer to a request that [`is_certain`], unless the board is small enough to search.
pub fn solve(request: &Request) -> Option<Outcome> {
    let grid = &request.grid;
    if grid.area() <= SEARCHED_SQUARES {
        return None;
    }
    let known = obstacle(request, request.start);
    let reason = known.unwrap_or(Reason::Exhausted(request.start));
    let ends_apart =
        request.closed && request.start.zip(request.end).is_some_and(|(a, b)| grid.leaper().letter(a, b).is_none());
    if known.is_some() && !request.longest || ends_apart {
        return Some(Outcome::Impossible(reason));
    }
    let path = match grid.files().min(grid.ranks()) {
        ..=2 => zigzag(request),
        3..=5 => {
            let most = if request.longest { MOST_OMITTED } else { 0 };
            match (u8::from(known.is_some())..=most).find_map(|omitted| on_narrow(request, omitted)) {
                None if request.longest => return Some(Outcome::Unknown(None)),
                path => path,
            }
        }
        _ => return Some(on_wide(request).map_or(Outcome::Unknown(None), |path| verdict(request, path, reason))),
    };
    Some(path.map_or(Outcome::Impossible(reason), |path| verdict(request, path, reason)))
}

fn verdict(request: &Request, path: Tour, reason: Reason) -> Outcome {
    if path.length() == request.grid.area() { Outcome::Found(path) } else { Outcome::Partial(path, reason) }
}

fn top_left(request: &Request) -> Cell {
    Cell { file: 0, rank: request.grid.ranks() - 1 }
}

/// How many more squares of colour 0 than of colour 1 a path has, whose ends have these colours.
fn surplus(a: usize, b: usize) -> i64 {
    1 - (a + b) as i64
}

/// With both sides at least 6, only the colours limit a path. So any ends will do that the colours favour most.
fn on_wide(request: &Request) -> Option<Tour> {
    let grid = &request.grid;
    let corner = top_left(request);
    let partners = |end: Cell| -> Vec<Cell> {
        let beside = (0..3).map(|file| Cell { file, ..corner });
        let mut cells: Vec<_> =
            if request.closed { grid.leaper().leaps().map(|leap| end.after(leap)).into() } else { beside.collect() };
        cells.retain(|&cell| grid.contains(cell) && cell != end);
        cells
            .sort_by_key(|&cell| ((grid.area() as i64 % 2 - surplus(end.color(), cell.color())).abs(), cell != corner));
        cells
    };
    let from = request.start.or_else(|| request.end.map_or(Some(corner), |to| partners(to).first().copied()))?;
    let to = request.end.or_else(|| partners(from).first().copied())?;
    blocks::path(grid.files(), grid.ranks(), from, to, request.seed)
}

/// A path that leaves out `omitted` squares, given that none leaves out fewer.
fn on_narrow(request: &Request, omitted: u8) -> Option<Tour> {
    let Request { grid, start: from, end: to, closed, seed, .. } = request;
    let corner = top_left(request);
    if from.is_none() && omitted == 0 && *to != Some(corner) {
        let cornered = Request { start: Some(corner), ..request.clone() };
        let tour = obstacle(&cornered, cornered.start).is_none().then(|| on_narrow(&cornered, 0)).flatten();
        if tour.is_some() || to.is_none() {
            return tour;
        }
    }
    let choices = match (*from, *to) {
        (Some(from), Some(to)) => vec![Ends::Both(from, to)],
        _ if *closed => vec![Ends::Cycle(from.or(*to))],
        _ => [0, 1].map(|color| Ends::One(from.or(*to).unwrap_or(corner), color)).into(),
    };
    let mut splits = (0..=omitted).flat_map(|first| choices.iter().map(move |&ends| ([first, omitted - first], ends)));
    splits.find_map(|(omitted, ends)| {
        let needed = match ends {
            Ends::Cycle(_) => 0,
            Ends::Both(from, to) => surplus(from.color(), to.color()),
            Ends::One(end, color) => surplus(end.color(), color),
        };
        let left = grid.area() as i64 % 2 - i64::from(omitted[0]) + i64::from(omitted[1]);
        let files = grid.files();
        let ranks = grid.ranks();
        let backwards = from.is_none() && to.is_some();
        (left == needed).then(|| narrow::path(&Wanted { files, ranks, ends, omitted, backwards, seed: *seed }))?
    })
}

/// On a board under 3 wide a square has at most one move each way, so a path can only run along the board.
fn zigzag(request: &Request) -> Option<Tour> {
    let grid = &request.grid;
    let board = ThinBoard {
        sideways: grid.files() > grid.ranks(),
        length: grid.files().max(grid.ranks()),
        two_wide: grid.files().min(grid.ranks()) == 2,
    };
    let from = request.start.or(request.end.map(|end| board.furthest_from(end))).unwrap_or(top_left(request));
    let to = request.end.unwrap_or(board.furthest_from(from));
    let gap = board.row(from).abs_diff(board.row(to));
    if request.closed || gap % 2 == 1 || board.in_row(from, board.row(to)) != to || gap > 0 && !board.two_wide {
        return None;
    }
    let second = board.next(from, to);
    let letters = [letter(from, second), if gap > 2 { letter(second, board.next(second, to)) } else { b'A' }];
    Some(Tour::new(
        Leaper::KNIGHT,
        [from, to],
        u64::from(gap / 2) + 1,
        Alternating { letters, steps: gap as usize / 2 },
    ))
}

/// The letter of a knight's move. A path of one square has no move, and any letter will do for it.
fn letter(from: Cell, to: Cell) -> u8 {
    Leaper::KNIGHT.letter(from, to).unwrap_or(b'A')
}

/// A board one or two squares wide, as rows across its width. A knight can only zigzag along it, two rows a move.
struct ThinBoard {
    /// Whether its rows are files.
    sideways: bool,
    length: u32,
    two_wide: bool,
}

impl ThinBoard {
    fn row(&self, cell: Cell) -> u32 {
        if self.sideways { cell.file } else { cell.rank }
    }

    /// Where the zigzag through `cell` crosses `row`.
    fn in_row(&self, cell: Cell, row: u32) -> Cell {
        let swap = self.row(cell).abs_diff(row) / 2 % 2;
        if self.sideways {
            Cell { file: row, rank: cell.rank ^ swap }
        } else {
            Cell { file: cell.file ^ swap, rank: row }
        }
    }

    /// The further end of the zigzag through `cell`.
    fn furthest_from(&self, cell: Cell) -> Cell {
        let row = self.row(cell);
        let first = row % 2;
        let last = self.length - 1 - (self.length - 1 - row) % 2;
        if self.two_wide { self.in_row(cell, if row - first > last - row { first } else { last }) } else { cell }
    }

    /// The square after `cell` on the way to `goal`.
    fn next(&self, cell: Cell, goal: Cell) -> Cell {
        let row = self.row(cell);
        self.in_row(cell, if self.row(goal) > row { row + 2 } else { row.wrapping_sub(2) })
    }
}

#[derive(Debug)]
struct Alternating {
    letters: [u8; 2],
    steps: usize,
}

impl Steps for Alternating {
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool) {
        let chunk = self.letters.repeat(CHUNK / 2);
        let _ = (0..self.steps).step_by(CHUNK).all(|done| visit(&chunk[..CHUNK.min(self.steps - done)]));
    }
}

#[cfg(test)]
mod tests;
