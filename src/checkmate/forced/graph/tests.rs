//! The graph search alone, against the exhaustive search and against a replay that knows only the rules.

use std::collections::HashSet;

use super::GraphTurns;
use super::search::Graph;
use super::store::Store;
use crate::board::{Game, Move, Portable, Position, testing};
use crate::budget::Budget;
use crate::checkmate::forced::node::{Outcome, Pause, Question};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::{Aim, MateSearch, MateVerdict, Rules, Table, prove};

/// A mate in 36 by checks, in which the same manoeuvre comes round several times.
const LONG_MATE: &str = "8/6r1/5pPB/4p3/3p3p/3R2p1/p1p1p3/4k1K1 w - -";

/// The length and the key of the mate that the graph finds within `nodes`. Its proof is replayed.
fn search(question: &Question, rules: &Rules, nodes: u64) -> Option<(u8, Move)> {
    let table = Table::new(1 << 20).unwrap();
    let budget = Budget::unlimited().with_nodes(nodes);
    let mut searcher = Searcher::new(Portable, rules, &table, &budget, 0);
    let Ok(Some(Outcome::Proved(needed, key))) =
        Graph::new(question.position, &crate::Memory::new(1 << 24)).search(&mut searcher, question)
    else {
        return None;
    };
    assert!(needed <= question.moves);
    replay(&question.position, key, needed, rules, &table, &mut HashSet::new());
    Some((needed, key))
}

/// Plays `mv`, every defence, and then the table's moves, which must mate in time and pass through no draw.
fn replay(position: &Position, mv: Move, moves: u8, rules: &Rules, table: &Table, seen: &mut HashSet<String>) {
    assert!(moves > 0, "out of moves in {position}");
    let after = position.try_play(mv).unwrap();
    if after.is_checkmate(Portable) || !seen.insert(format!("{after} {moves}")) {
        return;
    }
    assert!(!after.move_list().is_empty() && !rules.drawn(&after), "drawn in {after}");
    for reply in after.legal_moves() {
        let next = after.play(Portable, reply);
        assert!(!rules.drawn(&next), "drawn in {next}");
        let known = table.probe(rules.key(table, &next, moves - 1), moves - 1);
        let mate = next.legal_moves().find(|&mv| next.play(Portable, mv).is_checkmate(Portable));
        let needed = known.proved_in.unwrap_or(1).min(moves - 1);
        replay(&next, mate.unwrap_or(known.best), needed, rules, table, seen);
    }
}

fn search_game(game: &Game, moves: u8) -> Option<(u8, Move)> {
    let position = *game.position();
    search(&Question::new(position, moves), &Rules::of_game(game, position.side()), 60_000)
}

#[test]
fn it_agrees_with_the_exhaustive_search() {
    let mut table = Table::new(1 << 20).unwrap();
    let mut compared = [0; 5];
    let cornered = testing::scattered(7, usize::MAX, 3).filter(|position| {
        let king = position.king(!position.side());
        king.file() + king.rank() <= 2 && king.distance(position.king(position.side())) <= 3
    });
    for position in cornered.take(120) {
        table.start_problem();
        let rules = Rules::composed(Aim::Mate, position.side());
        let budget = Budget::unlimited().with_nodes(15_000);
        let exact = Searcher::new(Portable, &rules, &table, &budget, 0).deepen(&mut Question::new(position, 4));
        let Ok(Outcome::Proved(needed @ 1.., _)) = exact else { continue };
        compared[usize::from(needed)] += 1;
        let length = |moves, nodes| search(&Question::new(position, moves), &rules, nodes).map(|found| found.0);
        assert_eq!(length(needed, 2_000_000), Some(needed), "{position}");
        assert_eq!(length(needed - 1, 10_000), None, "{position}");
    }
    assert!(compared[1..].iter().all(|&count| count > 0), "too few cases: {compared:?}");
}

#[test]
fn it_finds_a_long_mate_and_keeps_to_the_root_moves() {
    let position: Position = LONG_MATE.parse().unwrap();
    let rules = Rules::composed(Aim::Mate, position.side());
    let (needed, key) = search(&Question::new(position, 36), &rules, 60_000).unwrap();
    assert_eq!(needed, 36);
    let others: Vec<_> = position.legal_moves().filter(|&mv| mv != key).collect();
    assert_eq!(search(&Question { only: Some(&others), ..Question::new(position, 36) }, &rules, 60_000), None);
}

#[test]
fn it_obeys_the_fifty_move_rule() {
    // No mate here has a capture or a pawn move.
    let length = |clock: u32| {
        let game = Game::new(format!("1k6/8/8/2K5/8/8/8/7R w - - {clock} 90").parse().unwrap());
        let table = Table::new(1 << 20).unwrap();
        let exact = prove(&MateSearch::new(&game, 5), &table, &Budget::unlimited()).unwrap();
        let found = search_game(&game, 5).is_some();
        assert!(!found || exact.verdict() == MateVerdict::Mate, "clock {clock}");
        found
    };
    let found: Vec<_> = (88..100).map(length).collect();
    assert!(found[0] && !found[11], "{found:?}");
}

#[test]
fn what_it_shares_changes_no_answer_under_the_fifty_move_rule() {
    let budget = Budget::unlimited();
    let mut verdicts = HashSet::new();
    for clock in 90..100 {
        let game = Game::new(format!("1k6/8/8/2K5/8/8/8/7R w - - {clock} 90").parse().unwrap());
        let position = *game.position();
        let rules = Rules::of_game(&game, position.side());
        let [fresh, shared] = [0, 30_000].map(|nodes| {
            let table = Table::new(1 << 20).unwrap();
            let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
            let mut graph = Graph::new(position, &crate::Memory::new(1 << 24));
            let _ = searcher.for_nodes(nodes, |searcher| graph.search(searcher, &Question::new(position, 12)));
            searcher.deepen(&mut Question::new(position, 5)) != Ok(Outcome::Disproved)
        });
        assert_eq!(fresh, shared, "clock {clock}");
        verdicts.insert(fresh);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn it_takes_over_the_proofs_of_dfpn_but_keeps_to_the_root_moves() {
    let position: Position = LONG_MATE.parse().unwrap();
    let rules = Rules::composed(Aim::Mate, position.side());
    let table = Table::new(16 << 20).unwrap();
    let budget = Budget::unlimited();
    let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
    let question = Question::new(position, 36);
    let Ok(Outcome::Proved(36, key)) = searcher.dfpn(&question) else { panic!("df-pn finds no mate") };
    let mut search = |question, nodes| {
        searcher
            .for_nodes(nodes, |searcher| Graph::new(position, &crate::Memory::new(1 << 24)).search(searcher, &question))
    };
    assert_eq!(search(question, 300), Ok(Some(Outcome::Proved(36, key))));
    let others: Vec<_> = position.legal_moves().filter(|&mv| mv != key).collect();
    assert!(!matches!(search(Question { only: Some(&others), ..Question::new(position, 36) }, 30_000), Ok(Some(_))));
}

#[test]
fn a_proof_that_the_table_has_lost_is_found_again() {
    let position: Position = "1k6/8/8/2K5/8/8/8/7R w".parse().unwrap();
    let rules = Rules::composed(Aim::Mate, position.side());
    let budget = Budget::unlimited();
    let mut verdicts = HashSet::new();
    for mv in position.legal_moves() {
        let tables = [(); 2].map(|()| Table::new(1 << 20).unwrap());
        let [mut exact, mut certifier] =
            tables.each_ref().map(|table| Searcher::new(Portable, &rules, table, &budget, 0));
        let wins =
            exact.deepen(&mut Question { only: Some(&[mv]), ..Question::new(position, 4) }) != Ok(Outcome::Disproved);
        assert_eq!(certifier.certify(&Store::new(), &position, mv, 4), Ok(wins), "{mv}");
        verdicts.insert(wins);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn it_does_not_repeat_a_position_for_the_third_time() {
    let start: Position = "k7/8/1K6/8/8/8/8/1R6 b".parse().unwrap();
    let mut game = Game::new(start);
    let play = |game: &mut Game, line: &str| {
        for text in line.split(' ') {
            let mv = game.position().legal_moves().find(|mv| mv.to_string() == text).unwrap();
            game.play(Portable, mv);
        }
    };
    // The position after Rc1 has now been seen twice.
    play(&mut game, "a8b8 b1c1 b8a8 c1b1 a8b8 b1c1 b8a8 c1b1 a8b8");
    let position = *game.position();
    let waiting: Vec<_> = position.legal_moves().filter(|mv| mv.to_string() == "b1c1").collect();
    let question = Question { only: Some(&waiting), ..Question::new(position, 4) };
    assert!(search(&question, &Rules::composed(Aim::Mate, position.side()), 60_000).is_some());
    assert_eq!(search(&question, &Rules::of_game(&game, position.side()), 60_000), None);
}

#[test]
fn it_resumes_turn_by_turn_and_stays_within_its_memory() {
    let rules = Rules::composed(Aim::Mate, Game::default().position().side());
    let table = Table::new(1 << 20).unwrap();
    let budget = Budget::unlimited();
    let run = |position: Position, bytes| {
        let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
        let mut graph = Graph::new(position, &crate::Memory::new(bytes));
        loop {
            match searcher.for_nodes(50, |searcher| graph.search(searcher, &Question::new(position, 36))) {
                Err(Pause::TurnOver) => {}
                result => return (result.unwrap(), graph.bytes()),
            }
        }
    };
    assert!(matches!(run(LONG_MATE.parse().unwrap(), 1 << 24).0, Some(Outcome::Proved(36, _))));
    let (outcome, bytes) = run(*Game::default().position(), 1 << 18);
    assert_eq!(outcome, None);
    assert!(bytes < (1 << 18) * 5 / 4, "{bytes}");
}

#[test]
fn a_mate_by_the_side_to_move_is_not_taken_for_a_mate_of_it() {
    let position: Position = LONG_MATE.parse().unwrap();
    let table = Table::new(32 << 20).unwrap();
    let budget = Budget::unlimited();
    let turn = |attacker| {
        let rules = Rules::composed(Aim::Mate, attacker);
        let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
        GraphTurns::default().take_turn(&mut searcher, &Question::new(position, 36), 1e6).unwrap_or(None)
    };
    assert!(matches!(turn(position.side()), Some(Outcome::Proved(36, _))));
    assert_eq!(turn(!position.side()), None);
}
