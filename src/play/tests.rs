//! The search's guarantees, against plain minimax and known positions.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::board::{Draws, Game, Move, Portable, Position, testing};
use crate::budget::{Budget, Limits, Trigger};
use crate::memory::MIB;

const QUEENS: &str = "kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqq1/1QQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1";

fn find(position: &Position, text: &str) -> Move {
    position.legal_moves().find(|mv| mv.to_string() == text).unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(Portable, find(game.position(), text));
    }
    game
}

fn to_depth(plies: u32) -> Options {
    Options::new().with_depth(plies)
}

fn new_searcher() -> Searcher {
    Searcher::new(MIB).unwrap()
}

fn is_mated(position: &Position) -> bool {
    position.move_list().is_empty() && position.checkers(Portable).any()
}

/// Runs a search, and checks the line of every report.
fn checked(start: &Game, options: Options, searcher: &mut Searcher, budget: &Budget) -> Report {
    let mut last = None;
    let report = searcher
        .search_with(start, &options, budget, |report| {
            let mut game = start.clone();
            let fen = start.position();
            assert_eq!(report.line.is_empty(), fen.move_list().is_empty(), "{fen}");
            for (ply, &mv) in report.line.iter().enumerate() {
                assert!(game.position().move_list().contains(&mv), "{fen} {report:?}");
                assert!(
                    ply == 0 || Draws::of(game.position(), game.earlier()) == Default::default(),
                    "{fen} {report:?}"
                );
                game.play(Portable, mv);
            }
            assert_eq!(matches!(report.score, Score::Mate(_)), is_mated(game.position()), "{fen} {report:?}");
            if let Score::Mate(moves) = report.score {
                assert_eq!(report.line.len() as i32, 2 * moves.abs() - i32::from(moves > 0), "{fen} {report:?}");
            }
            if report.rank == 1 {
                last = Some(report.clone());
            }
        })
        .unwrap();
    assert_eq!(last.as_ref(), Some(&report));
    report
}

fn search(game: &Game, depth: u32) -> Report {
    checked(game, to_depth(depth), &mut new_searcher(), &Budget::unlimited())
}

fn mates_within(position: &Position, moves: i32) -> bool {
    moves > 0 && position.legal_moves().any(|mv| is_mated_within(&position.play(Portable, mv), moves - 1))
}

fn is_mated_within(position: &Position, moves: i32) -> bool {
    let replies = position.move_list();
    is_mated(position)
        || !replies.is_empty() && replies.iter().all(|&mv| mates_within(&position.play(Portable, mv), moves))
}

#[test]
fn mate_scores_agree_with_minimax() {
    let mut mates = 0;
    for position in testing::scattered(5, 400, 8) {
        let score = search(&Game::new(position), 5).score;
        assert_eq!(score == Score::Mate(1), mates_within(&position, 1), "{position}");
        match score {
            Score::Mate(moves @ 1..=3) => assert!(mates_within(&position, moves), "{position}"),
            Score::Mate(moves @ -2..=0) => assert!(is_mated_within(&position, -moves), "{position}"),
            _ => continue,
        }
        mates += 1;
    }
    assert!(mates > 20, "{mates}");
}

#[test]
fn lines_stay_sound_through_a_game_on_one_table() {
    let mut game = game("8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "");
    let mut searcher = new_searcher();
    while let Some(&mv) = checked(&game, to_depth(8), &mut searcher, &Budget::unlimited()).line.first() {
        game.play(Portable, mv);
        assert_eq!(Draws::of(game.position(), game.earlier()), Default::default());
    }
    assert!(is_mated(game.position()));
}

#[test]
fn mate_outranks_the_fifty_move_rule_only_on_the_move() {
    let mut searcher = new_searcher();
    for (clock, score) in [(0, Score::Mate(2)), (97, Score::Mate(2)), (98, Score::Centipawns(0))] {
        let game = game(&format!("7k/8/8/8/8/8/R7/1R2K3 w - - {clock} 80"), "");
        assert_eq!(checked(&game, to_depth(6), &mut searcher, &Budget::unlimited()).score, score);
    }
}

#[test]
fn only_a_third_occurrence_in_the_game_draws() {
    let fen = "6k1/8/8/8/8/8/8/KQ6 w - - 0 1";
    let round = "b1b2 g8f8 b2b1";
    assert!(matches!(search(&game(fen, round), 4).score, Score::Centipawns(..-500)));
    let report = search(&game(fen, &format!("{round} f8g8 {round}")), 4);
    assert_eq!((report.score, format!("{:?}", report.line)), (Score::Centipawns(0), "[f8g8]".into()));
}

#[test]
fn finished_games_are_scored() {
    assert_eq!(search(&game("7k/6Q1/6K1/8/8/8/8/8 b - -", ""), 3).score, Score::Mate(0));
    assert_eq!(search(&game("7k/5Q2/6K1/8/8/8/8/8 b - -", ""), 3).score, Score::Centipawns(0));
    let report = search(&game("7k/8/6K1/8/8/8/8/B7 b - -", ""), u32::MAX);
    assert_eq!((report.score, report.depth), (Score::Centipawns(0), 250));
}

#[test]
fn the_tightest_limits_still_give_a_move() {
    let raised = Trigger::default();
    raised.raise_before(1);
    for game in [Game::default(), game(QUEENS, "")] {
        let mut searcher = new_searcher();
        let clock = Clock::new(TimeControl { move_time: Some(Duration::ZERO), ..TimeControl::default() }, None);
        assert!(checked(&game, to_depth(99).with_clock(clock), &mut searcher, &Budget::unlimited()).nodes <= 1024);
        let one_node = Budget::unlimited().with_nodes(1);
        assert_eq!(checked(&game, to_depth(99), &mut searcher, &one_node).nodes, 1);
        let stopped = Budget::new(Limits::default(), crate::Memory::new(1 << 20), raised.signal(0), None);
        assert_eq!(checked(&game, to_depth(99), &mut searcher, &stopped).nodes, 0);
        let shallow = search(&game, 0);
        assert!(shallow.depth == 1 && shallow.nodes < 1_000_000, "{shallow:?}");
    }
}

#[test]
fn the_choice_can_be_restricted() {
    let game = Game::default();
    let moves = &[find(game.position(), "a2a3")];
    let report = checked(&game, to_depth(4).with_root_moves(*moves), &mut new_searcher(), &Budget::unlimited());
    assert_eq!(report.line[0], moves[0]);
}

#[test]
fn root_moves_that_do_not_fit_the_position_are_refused() {
    let start = Game::default();
    let mated = game("7k/6Q1/6K1/8/8/8/8/8 b - -", "");
    let legal = find(start.position(), "e2e4");
    let illegal = find(game("4k3/8/8/8/8/8/8/R3K3 w - -", "").position(), "a1a7");
    let score = |game: &Game, moves: &[Move]| {
        let options = to_depth(2).with_root_moves(moves.iter().copied());
        new_searcher().search(game, &options, &Budget::unlimited()).map(|report| report.score())
    };
    assert_eq!(score(&start, &[legal, illegal]), Err(SearchError::IllegalRootMove(illegal)));
    assert_eq!(score(&start, &[]), Err(SearchError::NoRootMoves));
    assert_eq!(score(&start, &[legal, legal]), score(&start, &[legal]));
    assert_eq!(score(&mated, &[legal]), Err(SearchError::IllegalRootMove(legal)));
    assert_eq!(score(&mated, &[]), Ok(Score::Mate(0)));
}

#[test]
fn both_paths_search_the_same_small_tree() {
    let game = Game::default();
    let fast = search(&game, 10);
    let portable = new_searcher().run_on(Portable, &game, &to_depth(10), &Budget::unlimited(), &mut |_| ());
    assert!(fast.depth == 10 && fast.nodes < 1_000_000, "{fast:?}");
    assert_eq!(fast, Report { elapsed: fast.elapsed, ..portable });
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    for (game, wanted, found) in [(Game::default(), 4, 4), (game("7k/8/6K1/8/8/8/8/R7 w - -", ""), 99, 20)] {
        let options = to_depth(6).with_multi_pv(wanted);
        checked(&game, options.clone(), &mut new_searcher(), &Budget::unlimited());
        let mut last = Vec::new();
        new_searcher()
            .search_with(&game, &options, &Budget::unlimited(), |report| {
                last.truncate(report.rank as usize - 1);
                last.push(report.clone());
            })
            .unwrap();
        assert_eq!(last.iter().map(|report| report.line[0].bits()).collect::<HashSet<_>>().len(), found);
        assert!(last.iter().all(|report| report.depth == 6));
        assert!(last.is_sorted_by_key(|report| match report.score {
            Score::Mate(moves) => moves - 100_000,
            score => -score.value(),
        }));
    }
}

#[test]
fn threads_keep_lines_sound_and_all_stop() {
    let mut searcher = new_searcher();
    for position in testing::scattered(6, 40, 8).chain([Position::START]) {
        let game = Game::new(position);
        let budget = Budget::unlimited().with_threads(3);
        checked(&game, to_depth(7), &mut searcher, &budget);
        assert_eq!(budget.check(), Ok(()));
    }
}

#[test]
fn the_lowest_skill_errs_but_takes_a_mate() {
    let play = |game: &Game, seed| {
        checked(game, Options::new().with_skill(0, seed), &mut new_searcher(), &Budget::unlimited()).line[0].to_string()
    };
    let guarded_pawn = game("r3k3/pp6/3p4/4p3/8/5N2/PPP2PPP/R3K3 w - -", "");
    let taken = (0..200).filter(|&seed| play(&guarded_pawn, seed) == "f3e5").count();
    assert!((1..100).contains(&taken), "{taken}");
    assert!((0..10).all(|seed| play(&game("7k/8/6K1/8/8/8/8/R7 w - -", ""), seed) == "a1a8"));
}

#[test]
fn a_club_player_keeps_its_queen() {
    let game = game("r1bqkbnr/pppp1ppp/2n5/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -", "");
    let mut searcher = new_searcher();
    let moves: HashSet<_> = (0..200)
        .map(|seed| checked(&game, Options::new().with_elo(1800, seed), &mut searcher, &Budget::unlimited()).line[0])
        .collect();
    assert!(moves.len() > 1 && moves.iter().all(|&mv| !game.position().is_capture(mv)), "{moves:?}");
}

#[test]
fn known_draws_are_level() {
    for fen in [
        "8/8/4k3/7p/8/2B1B3/8/4K3 w",
        "8/8/4k3/8/8/2B1B3/3B4/4K3 w",
        "7k/8/7P/7P/8/8/2B5/K7 w",
        "8/8/3k4/8/8/2NN4/8/K7 w",
        "4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w",
        "4k3/8/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/2B1K3 w",
    ] {
        let report = search(&game(fen, ""), 10);
        assert!(report.score.value().abs() <= 50 && report.wdl().draws() >= 900, "{fen} {report:?}");
    }
}

#[test]
fn a_cleared_table_searches_like_a_new_one() {
    let game = Game::default();
    let mut searcher = new_searcher();
    let first = checked(&game, to_depth(8), &mut searcher, &Budget::unlimited());
    searcher.make_resident();
    let second = checked(&game, to_depth(8), &mut searcher.cleared().unwrap(), &Budget::unlimited());
    assert_eq!(first, Report { elapsed: first.elapsed, ..second });
}

#[test]
fn a_lone_king_is_mated_in_self_play() {
    for pieces in ["KQ6", "KR6", "KBB5"] {
        let mut game = game(&format!("8/8/8/4k3/8/8/8/{pieces} w - -"), "");
        let mut searcher = new_searcher();
        let budget = || Budget::unlimited().with_nodes(30_000);
        while let Some(&mv) = checked(&game, Options::new(), &mut searcher, &budget()).line.first() {
            game.play(Portable, mv);
            assert_eq!(Draws::of(game.position(), game.earlier()), Default::default(), "{pieces}");
        }
        assert!(is_mated(game.position()), "{pieces}");
    }
}

#[test]
fn from_level_five_up_a_lone_king_is_mated() {
    let starts = ["8/8/8/4k3/8/8/8/KR6", "R7/8/8/8/3k4/8/8/7K", "8/8/8/4k3/8/8/8/KQ6"];
    for (seed, (start, level)) in starts.into_iter().zip([5, 12, 5]).enumerate() {
        let mut game = game(&format!("{start} w - -"), "");
        let mut sides =
            [(Options::new().with_skill(level, seed as u64), new_searcher()), (to_depth(6), new_searcher())];
        while !is_mated(game.position()) {
            let (options, searcher) = &mut sides[game.position().side() as usize];
            let report = checked(&game, options.clone(), searcher, &Budget::unlimited());
            game.play(Portable, report.line[0]);
            assert_eq!(Draws::of(game.position(), game.earlier()), Default::default(), "{start} at level {level}");
        }
    }
}

#[test]
fn passing_does_not_hide_a_zugzwang() {
    // Black's pieces are pinned or shut in, and any move that they get loses.
    let game = game("8/8/8/8/5p1p/1p3P1B/ppp5/qkb2K1R w - -", "");
    let report = checked(&game, to_depth(24), &mut Searcher::without_solver(MIB).unwrap(), &Budget::unlimited());
    assert_eq!(report.score, Score::Mate(5));
}

#[test]
fn a_long_search_reports_root_moves_and_bounds() {
    let search = |moves: &str, options: Options| {
        // Fine's 70th ending. The win lies deep, so the score jumps: up for White, and down for Black.
        let game = game("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -", moves);
        let legal = game.position().move_list();
        let mut counts = [0; 3];
        let mut listener = |event: Event| match event {
            Event::Line(_) => {}
            Event::RootMove { mv, number, .. } => {
                assert!(legal.contains(&mv) && (1..=legal.len()).contains(&number));
                counts[0] += 1;
            }
            Event::LowerBound(report) | Event::UpperBound(report) => {
                assert!(matches!(report.score, Score::Centipawns(_)) && legal.contains(&report.line[0]));
                counts[1 + usize::from(matches!(event, Event::UpperBound(_)))] += 1;
            }
        };
        let mut searcher = Searcher::without_solver(MIB).unwrap();
        let report = searcher.search_with_events(&game, &options, &Budget::unlimited(), &mut listener).unwrap();
        (report.line, counts)
    };
    for (moves, bound) in [("", 1), ("a1b1", 2)] {
        let (line, counts) = search(moves, to_depth(30).with_details_after(Duration::ZERO));
        assert!(counts[0] > 0 && counts[bound] > 0, "{counts:?}");
        assert_eq!(search(moves, to_depth(30)), (line, [0; 3]));
    }
}
