//! Plain enumeration, and small random requests, to test counting and listing against.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Cell, Grid, Leaper, MoveOrder, Request};

/// A cycle from its least square, in the direction of the lesser neighbour.
pub fn plain_form(mut cycle: Vec<Cell>) -> Vec<Cell> {
    let least = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap();
    cycle.rotate_left(least);
    if cycle[1] > cycle[cycle.len() - 1] {
        cycle[1..].reverse();
    }
    cycle
}

/// Every tour that meets `request`, by trying every path. Closed ones are in their [`plain_form`].
pub fn every_tour(request: &Request) -> BTreeSet<Vec<Cell>> {
    let cells: Vec<Cell> = request.grid.cells().collect();
    let (short, long) = request.grid.leaper().reach();
    let leaps =
        |a: Cell, b: Cell| [(short, long), (long, short)].contains(&(a.file.abs_diff(b.file), a.rank.abs_diff(b.rank)));
    let next: Vec<Vec<usize>> =
        cells.iter().map(|&a| (0..cells.len()).filter(|&b| leaps(a, cells[b])).collect()).collect();
    let mut tours = BTreeSet::new();
    for start in (0..cells.len()).filter(|&start| request.start.is_none_or(|from| from == cells[start])) {
        extend(&next, &mut vec![start], 1 << start, &mut |path| {
            let path: Vec<Cell> = path.iter().map(|&index| cells[index]).collect();
            let last = path[path.len() - 1];
            if request.end.is_none_or(|to| to == last) && (!request.closed || path.len() > 2 && leaps(last, path[0])) {
                tours.insert(if request.closed { plain_form(path) } else { path });
            }
        });
    }
    tours
}

fn extend(next: &[Vec<usize>], path: &mut Vec<usize>, visited: u64, found: &mut impl FnMut(&[usize])) {
    if path.len() == next.len() {
        found(path);
    }
    for &square in next[path[path.len() - 1]].iter().filter(|&square| visited >> square & 1 == 0) {
        path.push(square);
        extend(next, path, visited | 1 << square, found);
        path.pop();
    }
}

/// Random holes seldom leave a tour, so the board is the trail of a random walk: alone, or with its mirror image.
pub fn random_request(random: &mut Rng) -> Request {
    let (a, b) = random.choice([(1, 2), (1, 2), (1, 2), (0, 1), (0, 1), (1, 1), (1, 3), (2, 3), (0, 2)]).unwrap();
    let leaper = Leaper::new(a, b).unwrap();
    let sides = 2..u64::from(b) + 5;
    let whole = Grid::new(random.u64(sides.clone()) as u32, random.u64(sides) as u32).unwrap();
    let mirror = random.u8(..4);
    let most = random.usize(1..40).min(22);
    let image = |cell: Cell| match mirror {
        0 => Cell { file: whole.files() - 1 - cell.file, ..cell },
        1 => Cell { rank: whole.ranks() - 1 - cell.rank, ..cell },
        _ => cell,
    };
    let mut walk = Vec::new();
    let mut kept = BTreeSet::new();
    let mut step = random.choice(whole.cells().collect::<Vec<_>>());
    while let Some(cell) = step.filter(|_| kept.len() < most) {
        walk.push(cell);
        kept.extend([cell, image(cell)]);
        let open = leaper.leaps().map(|leap| cell.after(leap)).into_iter();
        step = random.choice(open.filter(|next| whole.contains(*next) && !walk.contains(next)).collect::<Vec<_>>());
    }
    // Some walks are cut back to where they could have closed.
    let closed = random.u8(..3) == 0;
    if closed && let Some(last) = walk.iter().rposition(|&cell| leaper.letter(cell, walk[0]).is_some()) {
        walk.truncate(last + 1);
        kept = walk.iter().flat_map(|&cell| [cell, image(cell)]).collect();
    }
    let grid = whole.clone().with_holes(whole.cells().filter(|cell| !kept.contains(cell))).unwrap();
    let from = Some(walk[0]).filter(|_| random.u8(..3) == 0);
    let to =
        random.choice([walk[walk.len() - 1], image(walk[0])]).filter(|&to| Some(to) != from && random.u8(..3) == 0);
    Request { start: from, end: to, closed, ..Request::new(grid.with_leaper(leaper)) }
}

pub fn random_order(random: &mut Rng) -> MoveOrder {
    let mut letters: Vec<char> = ('A'..='H').collect();
    random.shuffle(&mut letters);
    String::from_iter(letters).parse().unwrap()
}
