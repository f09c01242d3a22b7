//! The first things that a Rust program asks of the board, through the public API alone.

use std::collections::{BTreeSet, HashSet};

use destrier::mate::{Stipulation, StipulationError};
use destrier::{Budget, Game, Position, Stopped, Verdict};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

#[test]
fn perft_has_its_published_counts() {
    let position: Position = KIWIPETE.parse().unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|depth| position.perft(depth)), [1, 48, 2039, 97_862, 4_085_603]);
}

#[test]
fn perft_by_move_is_sorted_on_any_number_of_threads() {
    let position: Position = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1".parse().unwrap();
    let budget = Budget::unlimited().with_threads(3);
    let counts = position.perft_by_move(5, &budget).unwrap();
    assert!(counts.is_sorted());
    assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), 674_624);
    for (mv, count) in counts {
        assert_eq!(position.try_play(mv).unwrap().perft(4), count, "{mv}");
    }
    assert_eq!(position.perft_by_move(0, &budget), Ok(Vec::new()));
}

#[test]
fn the_deepest_perft_ends_with_its_budget() {
    let position: Position = "k7/8/8/8/8/8/8/7K w - - 0 1".parse().unwrap();
    assert_eq!(position.perft_by_move(u8::MAX, &Budget::unlimited().with_nodes(1000)), Err(Stopped));
}

#[test]
fn a_set_of_positions_is_a_set_of_their_fens() {
    let mut positions = HashSet::from([KIWIPETE.parse::<Position>().unwrap()]);
    for _ in 0..2 {
        for position in positions.clone() {
            positions.extend(position.legal_moves().map(|mv| position.try_play(mv).unwrap()));
        }
    }
    let fens: HashSet<_> = positions.iter().map(Position::to_string).collect();
    assert_eq!(fens.len(), positions.len());
    assert!(fens.iter().all(|fen| positions.contains(&fen.parse().unwrap())));
}

#[test]
fn moves_sort_by_squares_and_then_by_promotion() {
    let position: Position = "1r5k/P7/8/8/8/8/8/K7 w - - 0 1".parse().unwrap();
    let moves: BTreeSet<_> = position.legal_moves().collect();
    let names: Vec<_> = moves.iter().map(ToString::to_string).collect();
    assert_eq!(names, ["a1a2", "a7a8n", "a7a8b", "a7a8r", "a7a8q", "a7b8n", "a7b8b", "a7b8r", "a7b8q"]);
}

#[test]
fn a_position_has_the_status_of_its_game() {
    let mut game = Game::new(Position::default());
    for text in ["f3", "e5", "g4", "Qh4"] {
        assert_eq!(game.position().status().verdict(), Verdict::Normal);
        game.play_text(text).unwrap();
    }
    assert_eq!(game.position().status().verdict(), Verdict::Checkmate);
}

#[test]
fn a_half_move_is_taken_off_help_play_once() {
    let shortened = Stipulation::helpmate(1).unwrap().with_exact(true).minus_half_move();
    assert_eq!(shortened, "exact-h#0.5".parse());
    assert_eq!(shortened.unwrap().minus_half_move(), shortened);
    assert_eq!(Stipulation::helpselfmate(1).unwrap().minus_half_move(), Err(StipulationError::Length));
    assert_eq!(Stipulation::series_helpmate(2).unwrap().minus_half_move(), Err(StipulationError::HalfMove));
}
