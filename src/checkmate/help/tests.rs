//! Every kind of line against plain enumeration by cozy-chess, and the pictures against the search without them.

use cozy_chess::Board;

use super::{Finish, Job, Rules};
use crate::board::{Portable, Position, testing};
use crate::budget::Budget;
use crate::checkmate::ending::Ending;
use crate::checkmate::forced::Table;

/// Castling, a double check by en passant, pins, promotions, and men that block each other.
const SPECIAL: [&str; 13] = [
    "r3k2r/8/3Pb3/2N5/8/8/8/R3K2R b KQkq -",
    "4k3/8/8/8/8/8/8/R3K2R w KQ -",
    "8/8/8/8/8/8/6k1/4K2R w K -",
    "6B1/3p4/8/R3P2k/8/8/5K2/2B5 b - -",
    "8/2p5/8/1P6/k7/8/1K6/4R2B b - -",
    "k7/2P5/2N5/3K4/8/8/6p1/8 b - -",
    "8/8/8/8/1pp5/pr6/pkPpK3/rnb4Q b - -",
    "8/8/8/pp6/k1P5/1p6/pK6/8 b - -",
    "8/8/8/1q6/3kp3/1B6/3b4/KQNB4 w - -",
    "8/8/8/8/R1Q5/8/r1r1r3/K2k4 w - -",
    "8/8/8/5P2/5Pr1/8/4r1Qp/4k2K w - -",
    "8/7p/8/1p6/1p6/1k6/8/R3K3 b Q -",
    "7k/7p/7P/8/8/1q6/P7/K7 w - -",
];

fn next_boards(board: &Board) -> Vec<Board> {
    let mut boards = Vec::new();
    board.generate_moves(|moves| {
        for mv in moves {
            boards.push(board.clone());
            boards.last_mut().unwrap().play_unchecked(mv);
        }
        false
    });
    boards
}

fn has_ended(board: &Board, ending: Ending) -> bool {
    !board.generate_moves(|_| true) && board.checkers().is_empty() == (ending == Ending::Stalemate)
}

/// The lines of just `plies`.
fn enumerate(board: &Board, rules: &Rules, plies: u32) -> u128 {
    let lines_after = |next: &Board| match rules.finish {
        _ if plies > 1 && rules.series => next.null_move().map_or(0, |again| enumerate(&again, rules, plies - 1)),
        _ if plies > 1 => enumerate(next, rules, plies - 1),
        Finish::Direct => has_ended(next, rules.ending).into(),
        Finish::Helped => next_boards(next).iter().filter(|last| has_ended(last, rules.ending)).count() as u128,
        Finish::Forced => {
            let replies = next_boards(next);
            (!replies.is_empty() && replies.iter().all(|last| has_ended(last, rules.ending))).into()
        }
    };
    next_boards(board).iter().map(lines_after).sum()
}

/// Every kind of play of `plies` from `position`.
fn kinds(position: &Position, plies: u32, exact: bool) -> Vec<Rules> {
    let plays = [
        (false, Finish::Direct),
        (false, Finish::Forced),
        (true, Finish::Direct),
        (true, Finish::Helped),
        (true, Finish::Forced),
    ];
    let rules = |(series, finish), ending| {
        let moves_last = if series || plies % 2 == 1 { position.side() } else { !position.side() };
        let winner = if finish == Finish::Direct { moves_last } else { !moves_last };
        Rules { series, finish, ending, winner, exact }
    };
    plays.into_iter().flat_map(|play| [Ending::Mate, Ending::Stalemate].map(|ending| rules(play, ending))).collect()
}

/// The count of the lines, which must also be that of the listed ones.
fn count(position: &Position, rules: Rules, plies: u32, pictures: bool, table: &mut Table) -> u128 {
    table.start_problem();
    let first_moves = position.move_list();
    let budget = Budget::unlimited();
    let mut job = Job::new(position, &first_moves, rules, plies, false, table, &budget);
    job.use_pictures(pictures);
    let keys = job.solve().unwrap();
    assert!(keys.complete);
    if keys.solutions < 1000 {
        let listed = job.list(&keys.moves, usize::MAX).unwrap();
        assert_eq!(listed.iter().filter(|line| line.ends_line).count() as u128, keys.solutions, "{rules:?} {position}");
    }
    keys.solutions
}

/// Positions in which a king has little room, since few others have a short solution.
fn cramped(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let is_cramped = |position: &Position| {
        let on_edge = |side| [0, 7].contains(&position.king(side).file());
        on_edge(position.side()) && position.king(position.side()).distance(position.king(!position.side())) <= 3
    };
    // Each comes twice, to get an odd and an even length.
    let special = SPECIAL.iter().flat_map(|fen| [fen.parse().unwrap(); 2]);
    special.chain(testing::scattered(seed, usize::MAX, 7).filter(is_cramped).take(count))
}

#[test]
fn every_kind_agrees_with_plain_enumeration() {
    let mut table = Table::new(1 << 16).unwrap();
    let mut solved = [0; 10];
    for (index, position) in cramped(1, 120).enumerate() {
        let board: Board = position.to_string().parse().unwrap();
        let plies = 2 + index as u32 % 2;
        for (kind, rules) in kinds(&position, plies, index % 5 == 4).into_iter().enumerate() {
            let shortest = if rules.exact { plies } else { 1 };
            let lengths = (shortest..=plies).rev().step_by(rules.plies_a_move() as usize);
            let expected: u128 = lengths.map(|plies| enumerate(&board, &rules, plies)).sum();
            for pictures in [false, true] {
                let lines = count(&position, rules, plies, pictures, &mut table);
                assert_eq!(lines, expected, "{rules:?}, {plies} plies, pictures {pictures}: {position}");
            }
            solved[kind] += usize::from(expected > 0);
        }
    }
    assert!(solved.iter().filter(|&&count| count > 0).count() >= 8, "{solved:?}");
}

#[test]
fn the_pictures_lose_no_longer_line() {
    compare_longer_lines(cramped(2, 12));
}

/// Random positions of every material, with few enough moves for the search without pictures to be quick.
#[test]
fn the_pictures_lose_no_longer_line_in_many_narrow_positions() {
    let is_narrow = |position: &Position| {
        let replies = position.legal_moves().map(|mv| position.play(Portable, mv).move_list().len());
        (1..=60).contains(&replies.sum::<usize>())
    };
    let narrow = cramped(3, usize::MAX).skip(2 * SPECIAL.len()).filter(is_narrow).take(60);
    compare_longer_lines(cramped(3, 0).chain(narrow));
}

#[test]
#[ignore = "it takes minutes, and a release build"]
fn the_pictures_lose_no_longer_line_in_many_positions() {
    compare_longer_lines(cramped(2, 200));
}

fn compare_longer_lines(positions: impl Iterator<Item = Position>) {
    let mut table = Table::new(1 << 20).unwrap();
    let mut solved = [0; 10];
    for (index, position) in positions.enumerate() {
        let plies = 5 + index as u32 % 2;
        for (kind, rules) in kinds(&position, plies, index % 7 == 6).into_iter().enumerate() {
            let plies = if rules.finish == Finish::Forced && !rules.series { plies - 2 } else { plies };
            let [plain, pruned] = [false, true].map(|pictures| count(&position, rules, plies, pictures, &mut table));
            assert_eq!(pruned, plain, "{rules:?}, {plies} plies: {position}");
            solved[kind] += usize::from(plain > 0);
        }
    }
    assert!(solved.iter().filter(|&&count| count > 0).count() >= 8, "{solved:?}");
}
