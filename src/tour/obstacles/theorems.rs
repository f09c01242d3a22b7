//! Proofs that there is no tour, by arguments that take no search and no memory.

use crate::tour::{Cell, Grid, Reason, Request};

/// Why no tour from `from` (or from anywhere) meets the request, if that is plain to see.
pub fn obstacle(request: &Request, from: Option<Cell>) -> Option<Reason> {
    let Request { grid, end: to, closed, .. } = request;
    let ends = [from, *to];
    narrowness(grid)
        .or_else(|| lattice(grid))
        .or_else(|| colors(grid, ends, *closed))
        .or_else(|| {
            let (from, to) = from.zip(*to)?;
            (*closed && grid.leaper().letter(from, to).is_none()).then_some(Reason::EndsApart(from, to))
        })
        .or_else(|| (*closed && is_short_strip(grid)).then_some(Reason::Schwenk))
        .or_else(|| inner_lines(grid, ends, *closed))
}

/// Whether the request is for a closed tour on a rectangle that has none by Schwenk's theorem.
pub fn schwenk_forbids(request: &Request) -> bool {
    let grid = &request.grid;
    let by_sides = grid.area() % 2 == 1 || matches!(grid.files().min(grid.ranks()), 1 | 2 | 4);
    request.closed && grid.is_plain() && (by_sides || is_short_strip(grid))
}

fn is_short_strip(grid: &Grid) -> bool {
    grid.is_plain() && matches!((grid.files(), grid.ranks()), (3, 4 | 6 | 8) | (4 | 6 | 8, 3))
}

fn narrowness(grid: &Grid) -> Option<Reason> {
    (grid.is_plain() && grid.files().min(grid.ranks()) < 3 && grid.cell_count() > 1).then_some(Reason::Narrow)
}

/// A leaper may be bound to one colour, or to every second or third line.
fn lattice(grid: &Grid) -> Option<Reason> {
    let stride = grid.leaper().stride();
    if !grid.leaper().changes_color() && !grid.colors().contains(&0) {
        return Some(Reason::Colorbound);
    }
    let mut cells = grid.cells();
    let first = cells.next().filter(|_| stride > 1)?;
    let class = |cell: Cell| (cell.file % stride, cell.rank % stride);
    cells.find(|&cell| class(cell) != class(first)).map(|apart| Reason::Stride(stride, first, apart))
}

fn colors(grid: &Grid, ends: [Option<Cell>; 2], closed: bool) -> Option<Reason> {
    if !grid.leaper().changes_color() {
        return None;
    }
    let counts = grid.colors();
    match (counts[0].abs_diff(counts[1]), ends) {
        (0, [Some(from), Some(to)]) if from.color() == to.color() => Some(Reason::SameColor(from, to)),
        (0, _) => None,
        (1, _) if !closed => {
            let is_rarer = |end: &Cell| counts[end.color()] < counts[1 - end.color()];
            ends.into_iter().flatten().find(is_rarer).map(Reason::RarerColor)
        }
        _ => Some(Reason::ColorCounts { dark: counts[0], light: counts[1] }),
    }
}

fn inner_lines(grid: &Grid, ends: [Option<Cell>; 2], closed: bool) -> Option<Reason> {
    if !grid.is_plain() || (grid.files() != 4 && grid.ranks() != 4) {
        return None;
    }
    if closed {
        return Some(Reason::FourWide);
    }
    let inner = |side, line| side == 4 && matches!(line, 1 | 2);
    let is_inner = |end: &Cell| inner(grid.files(), end.file) || inner(grid.ranks(), end.rank);
    ends.into_iter().flatten().find(is_inner).map(Reason::InnerLine)
}
