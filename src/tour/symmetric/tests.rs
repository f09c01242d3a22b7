//! Symmetric tours against the verifier, and against the plain listing of all closed tours.

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::find::{Attempt, by_frontier};
use super::quotient::Quotient;
use crate::budget::{Allowance, Budget};
use crate::tour::{self, Cell, Claim, Grid, Leaper, Outcome, Part, Request, Symmetry};

const HALF: Symmetry = Symmetry::HalfTurn;
const QUARTER: Symmetry = Symmetry::QuarterTurn;

fn is_valid(request: &Request, symmetry: Symmetry, cells: &[Cell]) -> bool {
    let claim = Claim::new(request.grid.clone(), cells.iter().copied()).with_symmetry(symmetry);
    Claim { start: request.start, end: request.end, ..claim }.verify().is_ok() && cells.starts_with(&request.prefix)
}

/// The tour, once it is verified, or `None` if there is proved to be none.
fn solved(request: &Request, symmetry: Symmetry) -> Option<Vec<Cell>> {
    match tour::solve(&request.clone().with_symmetry(symmetry), &Budget::unlimited()).unwrap() {
        Outcome::Found(tour) => {
            let cells = tour.cells();
            assert!(is_valid(request, symmetry, &cells), "{request:?}");
            assert_eq!(cells.last(), Some(&tour.end()));
            Some(cells)
        }
        Outcome::Impossible(_) => None,
        other => panic!("{request:?}: {other:?}"),
    }
}

fn listed(request: &Request) -> Vec<Vec<Cell>> {
    let mut tours = Vec::new();
    let visit = |cells: &[Cell]| {
        tours.push(cells.to_vec());
        ControlFlow::Continue(())
    };
    assert!(tour::list(request, &Budget::unlimited(), visit).unwrap().is_complete());
    tours
}

fn counted(request: &Request, symmetry: Symmetry, part: Part) -> u128 {
    let request = request.clone().with_symmetry(symmetry);
    tour::count_part(&request, part, 1 << 28, &Budget::unlimited()).unwrap().to_u128().unwrap()
}

fn plain(files: u32, ranks: u32) -> Request {
    Request::new(Grid::new(files, ranks).unwrap())
}

#[test]
fn small_boards_agree_with_a_filter_on_all_closed_tours() {
    let mut random = Rng::with_seed(1);
    let mut with_tours = 0;
    for _ in 0..600 {
        let symmetry = if random.bool() { HALF } else { QUARTER };
        let files = random.u32(1..=6);
        let ranks = if symmetry == QUARTER { files } else { random.u32(2..=30 / files.max(3)) };
        let (short, long) = random.choice([(1, 2), (1, 2), (0, 1), (0, 1), (1, 1)]).unwrap();
        let grid = Grid::new(files, ranks).unwrap().with_leaper(Leaper::new(short, long).unwrap());
        let mut holes: Vec<_> =
            (0..random.u32(0..3)).map(|_| Cell::new(random.u32(..files), random.u32(..ranks))).collect();
        holes.extend((grid.area() % 2 == 1 || grid.area() == 36).then(|| Cell::new(files / 2, ranks / 2)));
        let orbits: Vec<_> =
            holes.iter().flat_map(|&hole| [0, 1, 2, 3].map(|times| symmetry.turn(&grid, hole, times))).collect();
        let Ok(grid) = grid.with_holes(orbits) else { continue };
        let cells: Vec<_> = grid.cells().collect();
        let mut request = Request::new(grid.clone()).with_closed(true);
        let anchor = cells[random.usize(..cells.len())];
        let beside = anchor.after(grid.leaper().leaps()[random.usize(..8)]);
        request.start = random.bool().then_some(anchor);
        request.end = (random.bool() && grid.contains(beside)).then_some(beside);

        let wanted = listed(&request).iter().filter(|cells| is_valid(&request, symmetry, cells)).count();
        let tours = listed(&request.clone().with_symmetry(symmetry));
        assert!(tours.iter().all(|cells| is_valid(&request, symmetry, cells)), "{request:?}");
        assert_eq!(tours.len(), wanted, "{request:?}");
        assert_eq!(tours.iter().collect::<HashSet<_>>().len(), wanted, "{request:?}");
        assert_eq!(counted(&request, symmetry, Part::WHOLE), wanted as u128, "{request:?}");
        assert_eq!(solved(&request, symmetry).is_some(), wanted > 0, "{request:?}");
        with_tours += usize::from(wanted > 0);
    }
    assert!(with_tours > 50, "{with_tours}");
}

#[test]
fn parts_add_up_to_the_tours_listed() {
    for request in [plain(6, 7), plain(3, 10)] {
        let parts = (1..=3).map(|part| counted(&request, HALF, Part::new(part, 3).unwrap()));
        assert_eq!(parts.sum::<u128>(), listed(&request.clone().with_symmetry(HALF)).len() as u128);
    }
}

#[test]
fn every_rectangle_with_a_closed_tour_has_a_symmetric_one_but_two() {
    for files in (3..=22).filter(|&files| files != 4) {
        for ranks in (files.max(6)..=30).filter(|ranks| files * ranks % 2 == 0 && files * ranks >= 30) {
            let has_none = [(3, 12), (5, 6)].contains(&(files, ranks));
            let request = if ranks % 3 == 0 { plain(ranks, files) } else { plain(files, ranks) };
            assert_eq!(solved(&request, HALF).is_none(), has_none, "{files}x{ranks}");
        }
    }
    for side in 5..=42 {
        assert_eq!(solved(&plain(side, side), QUARTER).is_some(), side % 4 == 2, "{side}");
    }
}

#[test]
fn built_tours_have_their_ends_holes_and_seeds() {
    let from = Cell::new(3, 4);
    let to = Cell::new(5, 5);
    let holes = [(14, 14), (14, 17), (17, 14), (17, 17)].map(|(file, rank)| Cell::new(file, rank));
    let holed = Request::new(Grid::new(32, 32).unwrap().with_holes(holes).unwrap());
    for (request, symmetry) in [(plain(21, 24), HALF), (plain(22, 22), QUARTER), (holed, QUARTER)] {
        let tour = solved(&request, symmetry).unwrap();
        assert_eq!(Some(tour[0]), request.grid.cells().next());
        assert_ne!(solved(&request.clone().with_seed(1), symmetry).unwrap(), tour);
        solved(&request.clone().with_start(from), symmetry).unwrap();
        solved(&request.clone().with_end(to), symmetry).unwrap();
        solved(&request.clone().with_start(from).with_end(to), symmetry).unwrap();
        solved(&request.with_prefix(tour[..5].to_vec()), symmetry).unwrap();
    }
}

#[test]
fn the_frontier_programme_builds_a_tour_of_each_graph_that_has_one() {
    let budget = Budget::unlimited();
    let allowance = &mut Allowance::new(&budget, u64::MAX);
    for (files, ranks) in [(3, 10), (3, 12), (40, 3), (5, 6), (5, 8), (6, 6), (10, 5)] {
        let request = plain(files, ranks).with_symmetry(HALF);
        let mut has_tour = false;
        for graph in Quotient::all(&request, HALF, allowance).unwrap() {
            if let Attempt::Found(cells) = by_frontier(&graph, allowance).unwrap() {
                assert!(is_valid(&request, HALF, &cells), "{files}x{ranks}");
                has_tour = true;
            }
        }
        assert_eq!(has_tour, solved(&request, HALF).is_some(), "{files}x{ranks}");
    }
}

#[test]
fn limits_end_a_search_and_a_count() {
    let request = plain(40, 40).with_symmetry(HALF);
    let budget = || Budget::unlimited().with_nodes(5);
    assert!(matches!(tour::solve(&request, &budget()), Ok(Outcome::Unknown(None))));
    assert_eq!(tour::count(&plain(6, 6).with_symmetry(HALF), &budget()), Err(tour::TourError::Stopped));
}
