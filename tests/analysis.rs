//! Plain `go` with the mate solver's help. cozy-chess replays the lines; the lengths are the problems' published ones.

use destrier::play::{Options, Report, Score, Searcher};
use destrier::{Budget, Game, Move};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const TWO_MOVER: &str = "3N3K/B2bRB2/1Qp4p/1R1pppp1/1P2k3/r3pNP1/2P1P3/b2r3q w - - 0 1";
const SEVEN_MOVER: &str = "8/6Q1/8/7k/8/6p1/6p1/6Kb w - - 0 1";

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

/// Every report of a search.
fn reports(searcher: &mut Searcher, game: &Game, options: &Options, budget: &Budget) -> Vec<Report> {
    let mut reports = Vec::new();
    searcher.search_with(game, options, budget, |report| reports.push(report.clone())).unwrap();
    for report in &reports {
        if let Score::Mate(moves) = report.score() {
            assert_mates(game, report.line(), moves);
        }
    }
    reports
}

fn search(fen: &str, options: &Options, nodes: u64) -> Vec<Report> {
    reports(&mut Searcher::new(16 << 20).unwrap(), &game(fen), options, &Budget::unlimited().with_nodes(nodes))
}

fn assert_mates(game: &Game, line: &[Move], moves: i32) {
    let mut board: cozy_chess::Board = game.position().to_string().parse().unwrap();
    for mv in line {
        board.play(cozy_chess::util::parse_uci_move(&board, &mv.to_string()).unwrap());
    }
    assert_eq!(board.status(), cozy_chess::GameStatus::Won, "{line:?}");
    assert_eq!(line.len() as i32, if moves > 0 { 2 * moves - 1 } else { -2 * moves }, "{line:?}");
}

#[test]
fn it_finds_the_shortest_mate_and_says_so() {
    for (fen, moves) in [(MORPHY, 2), (TWO_MOVER, 2), (SEVEN_MOVER, 7)] {
        for threads in [1, 2] {
            let budget = Budget::unlimited().with_nodes(50_000_000).with_threads(threads);
            let last =
                reports(&mut Searcher::new(16 << 20).unwrap(), &game(fen), &Options::new(), &budget).pop().unwrap();
            assert_eq!((last.score(), last.is_shortest_mate()), (Score::Mate(moves), true), "{fen}");
        }
    }
}

#[test]
fn it_proves_a_mate_against_the_side_to_move() {
    let last = search("kbK5/pp6/RP6/8/8/8/8/8 b - - 1 1", &Options::new(), 100_000).pop().unwrap();
    assert_eq!((last.score(), last.is_shortest_mate()), (Score::Mate(-1), true));
}

#[test]
fn an_endgame_table_gives_the_longest_mate_with_a_rook() {
    let last = search("7K/8/8/8/8/8/2k5/1R6 w - - 0 1", &Options::new(), 50_000_000).pop().unwrap();
    assert_eq!((last.score(), last.is_shortest_mate()), (Score::Mate(16), true));
}

#[test]
fn root_moves_and_ranks_stay_right() {
    let key = game(MORPHY).position().parse_move("Ra6").unwrap();
    let others = game(MORPHY).position().legal_moves().filter(|&mv| mv != key);
    let without_key = search(MORPHY, &Options::new().with_root_moves(others), 50_000);
    assert!(without_key.iter().all(|report| report.best_move() != Some(key) && report.score() != Score::Mate(2)));

    let ranks = search(MORPHY, &Options::new().with_multi_pv(3).with_depth(5), 1_000_000);
    let [first, second, third] = ranks.last_chunk().unwrap();
    assert_eq!([first.rank(), second.rank(), third.rank()], [1, 2, 3]);
    assert_eq!((first.best_move(), first.score()), (Some(key), Score::Mate(2)));
    assert!(
        second.best_move() != Some(key) && third.best_move() != Some(key) && second.best_move() != third.best_move()
    );
}

#[test]
fn a_node_limit_is_met_exactly_and_repeats() {
    let run = || search("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3", &Options::new(), 60_000);
    let summary = |reports: Vec<Report>| {
        reports.iter().map(|report| (report.nodes(), report.line().to_vec())).collect::<Vec<_>>()
    };
    let first = summary(run());
    assert_eq!(first.last().unwrap().0, 60_000);
    assert_eq!(first, summary(run()));
}

#[test]
fn a_mate_once_found_is_played_out_with_hardly_any_search() {
    let mut searcher = Searcher::new(16 << 20).unwrap();
    let mut game = game(SEVEN_MOVER);
    let mut nodes = 50_000_000;
    for moves in (1..=7).rev() {
        let last =
            reports(&mut searcher, &game, &Options::new(), &Budget::unlimited().with_nodes(nodes)).pop().unwrap();
        assert_eq!(last.score(), Score::Mate(moves));
        last.line().iter().take(2).for_each(|&mv| game.try_play(mv).unwrap());
        nodes = 3000;
    }
}

#[test]
fn the_fifty_move_rule_holds() {
    let reports = search("kbK5/pp6/1P6/8/8/8/8/R7 w - - 99 80", &Options::new(), 50_000);
    assert!(reports.iter().all(|report| report.score() != Score::Mate(2)));
}
