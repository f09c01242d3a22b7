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
    let sideways = grid.files() > grid.ranks();
    let length = grid.files().max(grid.ranks());
    let two_wide = grid.files().min(grid.ranks()) == 2;
    let along = |cell: Cell| if sideways { cell.file } else { cell.rank };
    let moved = |cell: Cell, to: u32| {
        let swap = along(cell).abs_diff(to) / 2 % 2;
        if sideways { Cell { file: to, rank: cell.rank ^ swap } } else { Cell { file: cell.file ^ swap, rank: to } }
    };
    let furthest = |cell: Cell| {
        let first = along(cell) % 2;
        let last = length - 1 - (length - 1 - along(cell)) % 2;
        if two_wide { moved(cell, if along(cell) - first > last - along(cell) { first } else { last }) } else { cell }
    };
    let from = request.start.or(request.end.map(furthest)).unwrap_or(top_left(request));
    let to = request.end.unwrap_or(furthest(from));
    let gap = along(from).abs_diff(along(to));
    if request.closed || gap % 2 == 1 || moved(from, along(to)) != to || gap > 0 && !two_wide {
        return None;
    }
    let towards =
        |cell: Cell| moved(cell, if along(to) > along(from) { along(cell) + 2 } else { along(cell).wrapping_sub(2) });
    let letter = |cell: Cell| Leaper::KNIGHT.letter(cell, towards(cell)).unwrap_or(b'A');
    let letters = [letter(from), if gap > 2 { letter(towards(from)) } else { b'A' }];
    Some(Tour::new(
        Leaper::KNIGHT,
        [from, to],
        u64::from(gap / 2) + 1,
        Alternating { letters, steps: gap as usize / 2 },
    ))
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
