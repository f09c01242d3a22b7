//! The inputs against the board's symmetries, and the facts of a move against the move generator.

use super::{AttackMap, Context, MoveFacts, SearchFeatures, list_inputs, material};
use crate::board::{Color, Move, Portable, Position, Square, testing};
use crate::checkmate::forced::Table;
use crate::checkmate::forced::dfpn::guide::history::{History, SimilarityKeys};

fn context(position: &Position, mv: Move, attacking: bool) -> Context {
    let attacker = if attacking { position.side() } else { !position.side() };
    let root_material = [material(position, attacker), material(position, !attacker)];
    Context { attacker, attacking, left: 9, ply: 4, last_move: mv, own_last_move: mv, root_material }
}

fn sorted_inputs(position: &Position, mv: Move, attacking: bool, table: &Table, history: &History) -> Vec<u16> {
    let context = context(position, mv, attacking);
    let next = position.play(Portable, mv);
    let features = SearchFeatures {
        records: history.recall(&SimilarityKeys::of(context.attacker, mv, mv, &next)),
        killers: [mv; 2],
        history_score: 0.0,
        known: table.probe(table.key(&next, 0), context.left),
    };
    let mut inputs = list_inputs(position, &context, mv, &features);
    inputs.sort_unstable();
    inputs
}

/// `position` turned half round, with the colours changed.
fn rotated(position: &Position) -> Position {
    let fen = position.to_string();
    let other_case = |letter: char| if letter.is_alphabetic() { char::from(letter as u8 ^ 32) } else { letter };
    let placement: String = fen.split(' ').next().unwrap().chars().rev().map(other_case).collect();
    let side = if position.side() == Color::White { 'b' } else { 'w' };
    format!("{placement} {side} - - {} 200", position.halfmoves()).parse().unwrap()
}

#[test]
fn the_inputs_are_the_same_for_the_other_colour_on_the_other_wing() {
    let table = Table::new(1 << 10).unwrap();
    let history = History::new();
    let opposite = |square: Square| Square::new(63 - square.index() as u32);
    let mut compared = 0;
    for position in testing::scattered(1, 150, 20).filter(|position| position.en_passant().is_none()) {
        let image = rotated(&position);
        for mv in position.legal_moves().filter(|mv| !mv.is_castling()) {
            let wanted = (opposite(mv.from()), opposite(mv.to()), mv.kind());
            let twin = image.legal_moves().find(|twin| (twin.from(), twin.to(), twin.kind()) == wanted).unwrap();
            for attacking in [false, true] {
                let inputs = |position, mv| sorted_inputs(position, mv, attacking, &table, &history);
                assert_eq!(inputs(&position, mv), inputs(&image, twin), "{mv} in {position}");
            }
            compared += 1;
        }
    }
    assert!(compared > 1000, "only {compared} moves");
}

#[test]
fn a_move_is_taken_for_mate_only_if_it_is() {
    let mut mates = 0;
    for position in testing::scattered(2, 1500, 20).chain(testing::playouts(2, 5)) {
        let map = AttackMap::new(Portable, &position);
        for mv in position.legal_moves() {
            let next = position.play(Portable, mv);
            for attacking in [false, true] {
                let context = context(&position, mv, attacking);
                let is_mate = MoveFacts::new(Portable, &position, &map, &context, mv, &next).is_mate();
                let may_be_missed = mv.is_castling() || mv.is_en_passant();
                assert!(is_mate == next.is_checkmate(Portable) || may_be_missed && !is_mate, "{mv} in {position}");
                mates += u32::from(is_mate);
            }
        }
    }
    assert!(mates > 50, "only {mates} mates");
}
