use std::collections::HashSet;

use super::block::{Block, squares};
use super::{path, search};
use crate::tour::verify::verify;
use crate::tour::{Cell, Grid};

fn cell(file: u32, rank: u32) -> Cell {
    Cell { file, rank }
}

/// Builds a path and checks that it is as long as the colours allow.
fn check(files: u32, ranks: u32, from: Cell, to: Cell, seed: Option<u64>) -> Vec<Cell> {
    let case = format!("{files}x{ranks} from {from} to {to} seed {seed:?}");
    let tour = path(files, ranks, from, to, seed).expect(&case);
    let cells = tour.cells();
    let area = (files * ranks) as usize;
    let missing = if area % 2 == 1 { from.color() + to.color() } else { usize::from(from.color() == to.color()) };
    assert_eq!((cells[0], cells[cells.len() - 1], cells.len()), (from, to, area - missing), "{case}");
    assert_eq!(tour.length(), cells.len() as u64, "{case}");

    let mut unvisited = vec![true; area];
    cells.iter().for_each(|at| unvisited[(at.rank * files + at.file) as usize] = false);
    let holes = (0..files * ranks).filter(|&at| unvisited[at as usize]).map(|at| cell(at % files, at / files));
    let grid = Grid::new(files, ranks).unwrap().with_holes(holes).unwrap();
    assert!(verify(&grid, &cells).is_ok(), "{case}");
    cells
}

fn check_random_ends(files: u32, ranks: u32, rng: &mut fastrand::Rng) {
    let from = cell(rng.u32(..files), rng.u32(..ranks));
    let spread = [2, 8, u32::MAX / 2][rng.usize(..3)];
    let mut near = |line: u32, side: u32| rng.u32(line.saturating_sub(spread)..side.min(line + spread + 1));
    let to = cell(near(from.file, files), near(from.rank, ranks));
    if from != to {
        check(files, ranks, from, to, rng.bool().then(|| rng.u64(..)));
    }
}

fn check_every_pair(files: u32, ranks: u32, wanted: impl Fn(&Cell) -> bool) {
    let ends: Vec<_> = (0..files * ranks).map(|at| cell(at % files, at / files)).filter(wanted).collect();
    for &from in &ends {
        for &to in ends.iter().filter(|&&to| to != from) {
            check(files, ranks, from, to, None);
        }
    }
}

#[test]
fn joins_every_pair_on_the_smallest_board() {
    check_every_pair(6, 6, |_| true);
}

#[test]
fn joins_the_corners_and_borders_of_blocks() {
    for (files, ranks) in [(12, 12), (13, 12), (12, 13), (13, 13)] {
        let border = |line, side| [0, 5, 6, side - 1].contains(&line);
        check_every_pair(files, ranks, |at| border(at.file, files) && border(at.rank, ranks));
    }
}

#[test]
fn joins_random_ends_on_boards_of_every_shape() {
    let mut rng = fastrand::Rng::with_seed(1);
    for files in 6..32 {
        for ranks in 6..32 {
            check_random_ends(files, ranks, &mut rng);
        }
    }
    for _ in 0..20 {
        let short = rng.u32(6..14);
        let long = rng.u32(100..3000);
        check_random_ends(short, long, &mut rng);
        check_random_ends(long, short, &mut rng);
        check_random_ends(rng.u32(40..200), rng.u32(40..200), &mut rng);
    }
}

#[test]
fn seeds_give_different_tours_reproducibly() {
    for side in [6, 8, 20] {
        let tour = |seed| check(side, side, cell(0, 0), cell(1, 2), Some(seed));
        assert_eq!((0..10).map(tour).collect::<HashSet<_>>().len(), 10, "{side}");
        assert_eq!(tour(3), tour(3));
    }
}

#[test]
fn the_largest_board_starts_at_once_and_stops_when_told() {
    let tour = path(999_999, 1_000_000, cell(500_000, 17), cell(4, 999_990), None).unwrap();
    let mut chunks = 0;
    let stopped = tour.walk_letters(|_| {
        chunks += 1;
        if chunks < 100 { Ok(()) } else { Err(()) }
    });
    assert_eq!((tour.length(), stopped, chunks), (999_999_000_000, Err(()), 100));
}

#[test]
fn a_long_stream_has_a_letter_for_every_step() {
    for (files, ranks) in [(10_000, 10_000), (6, 1_000_000), (999_999, 7)] {
        let tour = path(files, ranks, cell(0, 0), cell(files / 2, ranks / 2), None).unwrap();
        let mut steps = 0;
        let _ = tour.walk_letters(|letters| {
            steps += letters.len() as u64;
            Ok::<_, ()>(())
        });
        assert_eq!(steps + 1, tour.length());
    }
}

/// Routes one in `one_in` pairs of squares in each size of block. A path with hooks on all four sides serves wherever
/// the block lies.
fn check_blocks(one_in: u32) {
    let mut rng = fastrand::Rng::with_seed(2);
    for size in squares([6, 6]).map(|size| size.map(|side| side + 6)) {
        let pairs = squares(size).flat_map(|from| squares(size).map(move |to| [from, to]));
        for (ends, seed) in pairs.filter(|[from, to]| from != to).zip(0u32..).filter(|_| rng.u32(..one_in) == 0) {
            let block = Block::new(size, ends);
            assert!(search::route(block, [true; 4], seed.into()).is_some(), "{block:?}");
        }
    }
}

#[test]
fn every_block_has_a_path_between_random_pairs() {
    check_blocks(40);
}

#[test]
#[ignore = "searches a quarter of a million blocks"]
fn every_block_has_a_path_between_every_pair() {
    check_blocks(1);
}
