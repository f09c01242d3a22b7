//! The static proof against searches that use none, on seeded positions with locked pawns.

use std::collections::HashSet;

use cozy_chess::{Board, GameStatus};
use fastrand::Rng;

use super::estimate::Estimate;
use super::proof::{has_no_picture, lacks_material, mating_squares, sampler};
use super::regions::Regions;
use super::search::{End, Search};
use super::{Arbiter, Winnable};
use crate::board::{Bitboard, Color, Kind, Portable, Position, Role, testing};
use crate::budget::Budget;

/// A wall that only a capture en passant opens, a right to castle in Chess960, and a king's step that uncovers mate where others stalemate.
const SPECIAL: [&str; 3] = [
    "4k3/8/8/p1p1p3/P1P1Pp1p/1B3P1P/8/4K3 b - e3",
    "k7/8/8/8/8/3p1p1p/3P1P1P/4BKRB w G -",
    "k7/p7/P1K5/8/4B3/8/8/8 b - -",
];

/// A wall of pawns, often with a gap, and a few more men. A few random moves bring captures en passant.
fn locked(random: &mut Rng) -> Option<Position> {
    let mut board = [b'1'; 64];
    let mut rank = random.usize(1..6);
    let gaps = random.usize(3..12);
    for file in (random.usize(..2)..8).step_by(random.usize(1..=2)) {
        if random.usize(..gaps) > 0 {
            board[8 * rank + file] = b'P';
            board[8 * (rank + 1) + file] = b'p';
        }
        rank = if random.usize(..3) == 0 { (rank + random.usize(..3)).clamp(2, 6) - 1 } else { rank };
    }
    let extras: Vec<_> = (0..random.usize(..4)).filter_map(|_| random.choice(*b"PPPpppBBbbNnRr")).collect();
    for letter in [b'K', b'k'].into_iter().chain(extras) {
        let is_at_home = random.usize(..4) > 0;
        let squares = if letter.is_ascii_uppercase() == is_at_home { 0..8 * rank + 8 } else { 8 * rank + 8..64 };
        board[random.usize(squares)] = letter;
    }
    let ranks: Vec<_> = board.chunks(8).rev().map(String::from_utf8_lossy).collect();
    let placement = (2..=8).rev().fold(ranks.join("/"), |text, run| text.replace(&"1".repeat(run), &run.to_string()));
    let mut position: Position = format!("{placement} {} - - 0 1", random.choice(['w', 'b'])?).parse().ok()?;
    for _ in 0..random.usize(..3) {
        let moves = position.move_list();
        let double_step = moves.iter().copied().find(|mv| mv.kind() == Kind::DoublePush);
        position = position.play(Portable, double_step.or(random.choice(moves))?);
    }
    position.legal_moves().next().map(|_| position)
}

fn locked_positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || locked(&mut random)).flatten().take(count)
}

fn is_proved_dead(position: &Position, winner: Color) -> bool {
    let regions = Regions::of(position);
    let kings = mating_squares(&regions, winner);
    let mut sampler = sampler(position, &regions, winner, kings).unwrap();
    lacks_material(position, winner) || has_no_picture(&mut sampler, &Budget::unlimited()).unwrap()
}

/// Which sides can mate, by cozy-chess. `None` if there are more than `most` positions.
fn can_mate(start: Board, most: usize) -> Option<[bool; 2]> {
    let mut can = [false; 2];
    let mut seen = HashSet::from([start.hash()]);
    let mut stack = vec![start];
    while let Some(mut board) = stack.pop() {
        board.set_halfmove_clock(0);
        can[!board.side_to_move() as usize] |= board.status() == GameStatus::Won;
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                stack.extend(seen.insert(next.hash()).then_some(next));
            }
            false
        });
        if seen.len() > most {
            return None;
        }
    }
    Some(can)
}

#[test]
fn every_answer_agrees_with_exhaustive_search() {
    let mut arbiter = Arbiter::new(64 << 20);
    let mut compared = 0;
    for position in locked_positions(1, 700) {
        let board = position.to_string().parse().ok();
        let Some(can) = board.and_then(|board| can_mate(board, 5000)) else { continue };
        for side in Color::ALL {
            let answer = arbiter.winnable(&position, side, &Budget::unlimited());
            assert_ne!(answer, Winnable::Unknown, "{side:?} {position}");
            assert_eq!(matches!(answer, Winnable::Yes(_)), can[side as usize], "{side:?} {position}");
            compared += 1;
        }
    }
    assert!(compared >= 40, "only {compared}");
}

#[test]
fn no_position_on_the_way_to_a_mate_is_proved_dead() {
    check_mating_lines(2, 150, 3000);
}

/// Many more walls of pawns, with a search too small to lose time on those that hold.
#[test]
fn no_position_on_the_way_to_many_quick_mates_is_proved_dead() {
    check_mating_lines(4, 1000, 200);
}

#[test]
#[ignore = "it takes minutes, and a release build"]
fn no_position_on_the_way_to_many_mates_is_proved_dead() {
    check_mating_lines(2, 10_000, 3000);
}

fn check_mating_lines(seed: u64, positions: usize, nodes: u64) {
    let mut search = Search::default();
    search.skips_proofs = true;
    let mut kinds = HashSet::new();
    let special = SPECIAL.iter().map(|fen| fen.parse().unwrap());
    for start in special.chain(locked_positions(seed, positions)).chain(testing::scattered(seed, positions / 4, 3)) {
        for winner in Color::ALL {
            search.start(&start);
            let end = search.go_on(Portable, winner, &Estimate::General, nodes, usize::MAX, &Budget::unlimited());
            let Ok(End::Mate(line)) = end else { continue };
            line.into_iter().fold(start, |position, mv| {
                assert!(!is_proved_dead(&position, winner), "{winner:?} mates from {position}");
                kinds.insert(mv.kind() as u8);
                position.play(Portable, mv)
            });
        }
    }
    assert!(kinds.contains(&(Kind::EnPassant as u8)) && kinds.contains(&(Kind::PromoteQueen as u8)), "{kinds:?}");
}

#[test]
fn no_man_leaves_its_region_while_the_game_goes_on() {
    let mut random = Rng::with_seed(3);
    let mut with_walls = 0;
    for start in locked_positions(3, 3000) {
        let regions = Regions::of(&start);
        with_walls += usize::from(regions.fixed.len() >= 6);
        let allowed = Color::ALL.map(|color| {
            let men = regions.men.iter().filter(|man| man.color == color);
            Role::ALL.map(|role| men.clone().fold(Bitboard::EMPTY, |all, man| all | regions.squares_as(man, role)))
        });
        let mut position = start;
        for _ in 0..200 {
            let Some(mv) = random.choice(position.move_list()) else { break };
            for square in position.occupied() {
                let piece = position.piece_at(square).unwrap();
                assert!(allowed[piece.color as usize][piece.role as usize].has(square), "{start} to {position}");
            }
            let is_in_place = |square| position.piece_at(square) == start.piece_at(square);
            assert!(regions.fixed.into_iter().all(is_in_place), "{start} to {position}");
            position = position.play(Portable, mv);
        }
    }
    assert!(with_walls >= 100, "only {with_walls}");
}

#[test]
fn a_rule_of_the_material_holds_only_where_no_mate_can_be_drawn() {
    let mut lacking = 0;
    for position in testing::scattered(4, 3000, 5).filter(|position| lacks_material(position, Color::White)) {
        let regions = Regions::of(&position);
        let mut sampler = sampler(&position, &regions, Color::White, Bitboard::FULL).unwrap();
        let pictures = sampler.sample(u32::MAX, 1, u64::MAX, &Budget::unlimited()).unwrap().pictures;
        assert!(pictures.is_empty(), "{position}");
        lacking += usize::from(position.by_color(Color::White).many());
    }
    assert!(lacking >= 30, "only {lacking}");
}

#[test]
fn a_limit_gives_unknown_and_many_men_are_no_fault() {
    let mut arbiter = Arbiter::new(64 << 20);
    let hard = "1k6/1P1p1p1p/BP6/1P5p/8/8/3P1PKP/8 w".parse().unwrap();
    assert_eq!(arbiter.winnable(&hard, Color::Black, &Budget::unlimited().with_nodes(1000)), Winnable::Unknown);
    assert_eq!(Arbiter::new(1 << 10).winnable(&hard, Color::Black, &Budget::unlimited()), Winnable::Unknown);
    let crowded = "knnnnnnn/nnnn4/pppppppp/8/8/PPPPPPPP/NNNN4/KNNNNNNN w".parse().unwrap();
    assert!(matches!(arbiter.winnable(&crowded, Color::White, &Budget::unlimited()), Winnable::Yes(_)));
}
