//! Df-pn against the exhaustive search, at lengths that brute force does not reach.

use super::dfpn::slack::Slack;
use super::graph::GraphTurns;
use super::node::{Outcome, Question};
use super::searcher::Searcher;
use super::table::Numbers;
use super::{Aim, MateSearch, MateVerdict, Rules, Table, prove};
use crate::board::{Game, Move, Portable, Position, testing};
use crate::budget::{Budget, run_on_threads};
use crate::checkmate::SolveError;

/// Far more than df-pn needs, so that a search that goes in circles fails the test and does not hang it.
const DFPN_NODES: u64 = 20_000_000;

/// The most positions compared for each length and answer.
const CASES_OF_A_KIND: u32 = 6;

/// Lengths from 4 to 7 and whether each has a mate, by the exhaustive search alone. They are the shortest mate and the
/// longest length without one, where an error of one move would show. What `nodes` leave undecided is left out.
fn oracle(position: Position, nodes: u64, table: &mut Table) -> Vec<(u8, bool)> {
    table.start_problem();
    let rules = Rules::composed(Aim::Mate, position.side());
    let budget = Budget::unlimited().with_nodes(nodes);
    let mut question = Question::new(position, 7);
    let outcome = Searcher::new(Portable, &rules, table, &budget, 0).deepen(&mut question);
    let mut cases = vec![(question.at_least.saturating_sub(1), false)];
    if let Ok(Outcome::Proved(needed, _)) = outcome {
        cases.push((needed, true));
    }
    cases.retain(|&(moves, _)| moves >= 4);
    cases
}

/// Endings where the defending king is near a corner and the attacking king is close, so that mates are frequent.
fn cornered(seed: u64, most_pieces: usize) -> impl Iterator<Item = Position> {
    testing::scattered(seed, usize::MAX, most_pieces).filter(|position| {
        let king = position.king(!position.side());
        king.file() + king.rank() <= 2
            && king.distance(position.king(position.side())) <= 2
            && (position.us() & position.straight()).any()
    })
}

/// Each thread's outcome, by df-pn alone.
fn dfpn(position: Position, moves: u8, table: &mut Table, threads: usize) -> Vec<Outcome> {
    table.start_problem();
    let rules = Rules::composed(Aim::Mate, position.side());
    let budget = Budget::unlimited().with_nodes(DFPN_NODES);
    let results = run_on_threads(threads, |thread| {
        Searcher::new(Portable, &rules, table, &budget, thread).dfpn(&Question::new(position, moves))
    });
    results
        .into_iter()
        .map(|result| result.unwrap_or_else(|_| panic!("df-pn left #{moves} open in {position}")))
        .collect()
}

#[test]
fn dfpn_agrees_with_the_exhaustive_search() {
    let mut ample = Table::new(4 << 20).unwrap();
    let mut tiny = Table::new(256 << 10).unwrap();
    // By length: the cases without a mate, and with one.
    let mut compared = [[0; 2]; 8];
    // The long mates come from endings of three men, which are cheap enough to search further.
    // A long disproof needs most positions of its ending, which the tiny table cannot hold.
    let four_men = cornered(3, 2).take(80).map(|position| (position, 100_000, false));
    let three_men = cornered(4, 1).take(70).map(|position| (position, 700_000, true));
    for (position, nodes, mates_only) in four_men.chain(three_men) {
        for (moves, mates) in oracle(position, nodes, &mut ample) {
            let count = &mut compared[usize::from(moves)][usize::from(mates)];
            if *count == CASES_OF_A_KIND || mates_only && !mates {
                continue;
            }
            *count += 1;
            let mut outcomes = vec![dfpn(position, moves, &mut ample, 1), dfpn(position, moves, &mut ample, 2)];
            if mates || moves < 6 {
                outcomes.extend([dfpn(position, moves, &mut tiny, 1), dfpn(position, moves, &mut tiny, 2)]);
            }
            for outcome in outcomes.concat() {
                let length = match outcome {
                    Outcome::Proved(needed, _) => Some(needed),
                    Outcome::Disproved => None,
                };
                assert_eq!(length, mates.then_some(moves), "#{moves} in {position}");
            }
        }
    }
    assert!(compared[4..].as_flattened().iter().all(|&count| count > 0), "too few cases: {compared:?}");
    assert!(compared.as_flattened().iter().sum::<u32>() >= 30, "too few cases: {compared:?}");
}

/// The graph's wins, and what df-pn remembers of a visit with more moves left, must not make a mate seem shorter.
#[test]
fn the_searches_of_a_longer_mate_leave_the_answer_exact() {
    let mut table = Table::new(4 << 20).unwrap();
    let budget = Budget::unlimited();
    let mut compared = [0; 2];
    for position in cornered(9, 6).filter(|position| position.occupied().len() > 5).take(60) {
        for (moves, mates) in oracle(position, 60_000, &mut table) {
            table.start_problem();
            let rules = Rules::composed(Aim::Mate, position.side());
            let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
            let longer = Question::new(position, moves + 2);
            let _ = searcher.for_nodes(10_000, |searcher| searcher.dfpn(&longer));
            let _ = GraphTurns::default().take_turn(&mut searcher, &longer, 100_000.0);
            let question = Question::new(position, moves);
            if let Ok(outcome) = searcher.for_nodes(200_000, |searcher| searcher.dfpn(&question)) {
                assert_eq!(outcome != Outcome::Disproved, mates, "#{moves} in {position}");
                compared[usize::from(mates)] += 1;
            }
        }
    }
    assert!(compared.iter().all(|&count| count >= 3), "too few cases: {compared:?}");
}

#[test]
fn a_search_with_moves_to_spare_gives_the_exhaustive_answer_or_none() {
    let mut table = Table::new(4 << 20).unwrap();
    let budget = Budget::unlimited();
    // The cases in which it has an answer, and those in which it has found only a mate that is too long.
    let mut answered = 0;
    let mut too_long = 0;
    for position in cornered(6, 2).take(40) {
        for (moves, mates) in oracle(position, 100_000, &mut table) {
            table.start_problem();
            let rules = Rules::composed(Aim::Mate, position.side());
            let mut searcher = Searcher::new(Portable, &rules, &table, &budget, 0);
            let question = Question::new(position, moves);
            match searcher.for_nodes(50_000, |searcher| Slack::default().search(searcher, &question)) {
                Ok(Some(outcome)) => {
                    let length = if let Outcome::Proved(needed, _) = outcome { Some(needed) } else { None };
                    assert_eq!(length, mates.then_some(moves), "#{moves} in {position}");
                    answered += 1;
                }
                Ok(None) => too_long += 1,
                Err(_) => {}
            }
        }
    }
    assert!(answered > 0 && too_long > 0, "too few cases: {answered} and {too_long}");
}

#[test]
fn dfpn_agrees_with_it_where_the_defender_moves_last() {
    let mut table = Table::new(4 << 20).unwrap();
    let budget = Budget::unlimited();
    let fens = ["3N4/8/8/p7/pP6/k7/8/K2B4 w", "7k/7p/7P/8/8/1p6/pP6/K5R1 w", "7k/8/8/5Q2/8/2p5/p1p1p3/2KbN3 w"];
    let mut wins = 0;
    for position in testing::scattered(5, 30, 4).chain(fens.map(|fen| fen.parse().unwrap())) {
        // All the aims share the table, which their keys must keep apart.
        let aims = [Aim::Selfmate, Aim::Selfstalemate, Aim::SemiReflexmate, Aim::Reflexmate];
        let rules = aims.map(|aim| Rules::composed(aim, position.side()));
        let expected = rules.each_ref().map(|rules| {
            table.start_problem();
            Searcher::new(Portable, rules, &table, &budget, 0).deepen(&mut Question::new(position, 3)).unwrap()
        });
        table.start_problem();
        for (rules, expected) in rules.iter().zip(expected) {
            let found = Searcher::new(Portable, rules, &table, &budget, 0).dfpn(&Question::new(position, 3)).unwrap();
            assert_eq!(found == Outcome::Disproved, expected == Outcome::Disproved, "{:?} {position}", rules.aim);
            wins += u32::from(found != Outcome::Disproved);
        }
    }
    assert!(wins >= 5, "only {wins} are won");
}

#[test]
fn a_false_entry_is_a_broken_proof_and_not_a_stop() {
    let game = Game::default();
    let position = game.position();
    let table = Table::new(1 << 20).unwrap();
    let rules = Rules::of_game(&game, position.side());
    let next = position.play(Portable, position.move_list()[0]);
    table.store(rules.key(&table, &next, 3), 3, Numbers::PROVED, Move::NONE, 1 << 30);
    for threads in [1, 2] {
        let result = prove(&MateSearch::new(&game, 4), &table, &Budget::unlimited().with_threads(threads));
        assert!(matches!(result, Err(SolveError::BrokenProof(_))), "{result:?}");
    }
}

#[test]
fn a_line_leaves_out_the_detours_of_a_slow_proof() {
    // The black king can only step to and fro. The clock is part of every key, so each visit has its own entry.
    for (start, slow, quick) in [
        ("k7/3K4/PP6/8/8/8/8/6R1 w - - 93 90", "g1h1 a8b8 h1h2 b8a8 h2h1 a8b8 h1h8", "g1h1 a8b8 h1h8"),
        (
            "k7/3K4/PP6/8/8/8/8/6R1 w - - 91 90",
            "g1h1 a8b8 h1h2 b8a8 h2h3 a8b8 h3h2 b8a8 h2h8",
            "g1h1 a8b8 h1h2 b8a8 h2h8",
        ),
    ] {
        let game = Game::new(start.parse().unwrap());
        let root = *game.position();
        let rules = Rules::of_game(&game, root.side());
        let table = Table::new(1 << 20).unwrap();
        let slow: Vec<_> = slow.split(' ').collect();
        let moves = slow.len().div_ceil(2) as u8;
        let mut position = root;
        for (ply, text) in (0..).zip(&slow) {
            let mv = position.parse_move(text).unwrap();
            if ply % 2 == 0 {
                let left = moves - ply / 2;
                table.store(rules.key(&table, &position, left), left, Numbers::PROVED, mv, 1);
            }
            position = position.play(Portable, mv);
        }
        let budget = Budget::unlimited();
        let key = root.parse_move(slow[0]).unwrap();
        let line = Searcher::new(Portable, &rules, &table, &budget, 0).line_after(&root, key, moves).ok().unwrap();
        assert_eq!(line.iter().rev().map(Move::to_string).collect::<Vec<_>>().join(" "), quick);
    }
}

#[test]
fn an_empty_list_of_root_moves_is_refused_unless_the_game_is_over() {
    let table = Table::new(1 << 20).unwrap();
    let verdict = |game: &Game| {
        prove(&MateSearch::new(game, 1).with_root_moves([]), &table, &Budget::unlimited())
            .map(|answer| answer.verdict())
    };
    assert_eq!(verdict(&Game::default()), Err(SolveError::NoRootMoves));
    assert_eq!(verdict(&Game::new("k6R/8/1K6/8/8/8/8/8 b".parse().unwrap())), Ok(MateVerdict::Mated));
}
