use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::distance::{Heuristic, connects};
use super::{Route, shortest};
use crate::budget::Budget;
use crate::tour::{Cell, Grid, Leaper};

fn breadth_first(grid: &Grid, from: Cell) -> HashMap<Cell, u64> {
    let mut distances = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for next in grid.leaper().leaps().map(|leap| cell.after(leap)) {
            if grid.contains(next) && !distances.contains_key(&next) {
                distances.insert(next, distances[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// The moves of the route, once it is seen to join the two squares on the board.
fn moves(grid: &Grid, from: Cell, to: Cell, budget: &Budget) -> Option<u64> {
    match shortest(grid, from, to, budget).unwrap() {
        Route::Found(path) => {
            let cells = path.cells();
            assert_eq!([cells[0], cells[cells.len() - 1]], [from, to]);
            assert!(cells.iter().all(|&cell| grid.contains(cell)));
            Some(cells.len() as u64 - 1)
        }
        Route::Disconnected => None,
        Route::Unknown => panic!("no answer on {grid} from {from} to {to}"),
    }
}

fn compare(grid: &Grid, from: Cell, budget: &Budget) {
    let distances = breadth_first(grid, from);
    for to in grid.cells() {
        assert_eq!(moves(grid, from, to, budget), distances.get(&to).copied(), "{grid:?} from {from} to {to}");
    }
}

#[test]
fn rectangles_agree_with_breadth_first_search_and_spend_no_nodes() {
    let small = (1..=6).flat_map(|files| (files..=6).map(move |ranks| (files, ranks)));
    let long = (1..=5).flat_map(|width| [(width, 24), (23, width)]);
    for (files, ranks) in small.chain(long).chain([(20, 21)]) {
        let grid = Grid::new(files, ranks).unwrap();
        for from in grid.cells().filter(|cell| cell.file < 3 && cell.rank < 3) {
            compare(&grid, from, &Budget::unlimited().with_nodes(0));
        }
    }
}

#[test]
fn holes_and_leapers_agree_with_breadth_first_search() {
    let mut random = Rng::with_seed(18);
    for _ in 0..150 {
        let any = Leaper::new(random.u16(0..5), random.u16(1..5)).unwrap();
        let leaper = if random.bool() { Leaper::KNIGHT } else { any };
        let whole = Grid::new(random.u32(1..14), random.u32(1..14)).unwrap().with_leaper(leaper);
        let from = Cell::new(random.u32(..whole.files()), random.u32(..whole.ranks()));
        let percent = random.u8(..50);
        let holes: Vec<_> = whole.cells().filter(|&cell| cell != from && random.u8(..100) < percent).collect();
        compare(&whole.with_holes(holes).unwrap(), from, &Budget::unlimited());
    }
}

#[test]
fn a_leap_changes_the_heuristic_by_one() {
    let goal = Cell::new(40, 40);
    for leaper in (1..8).flat_map(|long| (0..=long).filter_map(move |short| Leaper::new(short, long))) {
        let heuristic = Heuristic::new(leaper);
        assert_eq!(heuristic.lower_bound(goal, goal), 0);
        let cells = (30..60).flat_map(|file| (30..60).map(move |rank| Cell::new(file, rank)));
        for cell in cells.filter(|&cell| connects(leaper, cell, goal)) {
            let bound = heuristic.lower_bound(cell, goal);
            let changes = leaper.leaps().map(|leap| heuristic.lower_bound(cell.after(leap), goal).abs_diff(bound));
            assert_eq!(changes, [1; 8], "{leaper:?} on {cell}");
        }
    }
}

#[test]
fn other_leapers_cross_a_huge_board_without_searching_it() {
    let mut random = Rng::with_seed(18);
    for (short, long) in [(0, 1), (1, 3), (2, 3), (1, 4), (3, 4), (2, 5)] {
        let grid = Grid::new(Grid::MAX_SIDE, Grid::MAX_SIDE).unwrap().with_leaper(Leaper::new(short, long).unwrap());
        for _ in 0..5 {
            let to = Cell::new(2 * random.u32(1000..2000), 2 * random.u32(1000..2000));
            assert!(moves(&grid, Cell::new(100, 100), to, &Budget::unlimited().with_nodes(50_000)).is_some());
        }
    }
}

#[test]
fn an_end_that_is_walled_in_costs_a_few_nodes() {
    let grid = Grid::new(100_000, 100_000).unwrap().with_holes([Cell::new(1, 2), Cell::new(2, 1)]).unwrap();
    let corner = Cell::new(0, 0);
    let far = Cell::new(9_000, 7_000);
    assert_eq!(moves(&grid, far, corner, &Budget::unlimited().with_nodes(10)), None);
    assert_eq!(moves(&grid, corner, far, &Budget::unlimited().with_nodes(10)), None);
}

#[test]
fn a_search_obeys_its_limit() {
    let grid = Grid::new(1000, 1000).unwrap().with_leaper(Leaper::new(2, 3).unwrap());
    let route = shortest(&grid, Cell::new(0, 0), Cell::new(900, 700), &Budget::unlimited().with_nodes(100));
    assert!(matches!(route, Ok(Route::Unknown)));
}
