use std::collections::HashSet;

use super::*;
use crate::budget::Budget;
use crate::tour::Grid;

/// The length of the outcome's path, once it is shown to be the one asked for; 0 if there is none.
fn checked_length(request: &Request, outcome: Outcome) -> u64 {
    let path = match outcome {
        Outcome::Found(path) | Outcome::Partial(path, _) => path,
        Outcome::Impossible(_) => return 0,
        Outcome::Unknown(_) | Outcome::Stuck(_) => panic!("no answer to {request:?}"),
    };
    let cells = path.cells();
    assert!(cells.iter().all(|&cell| request.grid.contains(cell)), "{request:?}");
    assert_eq!([cells.len(), cells.iter().collect::<HashSet<_>>().len()], [path.length() as usize; 2], "{request:?}");
    assert_eq!(cells[0], request.start.unwrap_or(path.start()), "{request:?}");
    assert_eq!([cells[cells.len() - 1], request.end.unwrap_or(path.end())], [path.end(); 2], "{request:?}");
    assert!(path.is_closed() || !request.closed, "{request:?}");
    path.length()
}

fn random_request(random: &mut fastrand::Rng, width: u32, length: u32) -> Request {
    let sideways = random.bool();
    let mut cell = || {
        let near = random.u32(..length.min(4));
        let along = [near, length - 1 - near, random.u32(..length)][random.usize(..3)];
        let across = random.u32(..width);
        let cell = if sideways { Cell { file: along, rank: across } } else { Cell { file: across, rank: along } };
        (random.u8(..4) > 0).then_some(cell)
    };
    let from = cell();
    let to = cell();
    let (files, ranks) = if sideways { (length, width) } else { (width, length) };
    let grid = Grid::new(files, ranks).unwrap();
    let seed = random.bool().then(|| random.u64(..));
    Request {
        start: from,
        end: to.filter(|_| to != from),
        closed: random.u8(..5) == 0,
        longest: true,
        seed,
        ..Request::new(grid)
    }
}

#[test]
fn longest_paths_are_as_long_as_the_exact_search_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, length) in [(1, 23), (2, 11), (2, 12), (3, 7), (3, 8), (3, 9), (3, 10), (4, 6), (5, 5)] {
        for _ in 0..40 {
            let request = random_request(&mut random, width, length);
            let searched = Request { method: Method::Warnsdorff, seed: None, ..request.clone() };
            let budget = Budget::unlimited().with_nodes(u64::MAX);
            let wanted = checked_length(&searched, crate::tour::solve(&searched, &budget).unwrap());
            assert_eq!(checked_length(&request, solve(&request).unwrap()), wanted, "{request:?}");
        }
    }
}

#[test]
fn long_boards_omit_as_many_squares_as_short_ones() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..150 {
        // Fifteen or sixteen rows are never cut, so they are searched exactly.
        let width = 3 + round % 5;
        let length = random.u32(15..=16);
        let extra = 2 * random.u32(1..200);
        let short = random_request(&mut random, width, length);
        let sideways = short.grid.files() == length;
        let (files, ranks) = if sideways { (extra, 0) } else { (0, extra) };
        let far = |cell: &Cell| if sideways { cell.file } else { cell.rank } >= 8;
        if short.closed && short.start.zip(short.end).is_some_and(|(from, to)| far(&from) != far(&to)) {
            continue;
        }
        let stretch =
            |cell: Cell| if far(&cell) { Cell { file: cell.file + files, rank: cell.rank + ranks } } else { cell };
        let grid = Grid::new(short.grid.files() + files, short.grid.ranks() + ranks).unwrap();
        let long = Request { grid, start: short.start.map(stretch), end: short.end.map(stretch), ..short.clone() };
        let [few, many] = [&short, &long].map(|request| checked_length(request, solve(request).unwrap()));
        assert_eq!(many, if few == 0 { 0 } else { few + u64::from(extra * width) }, "{long:?}");
    }
}
