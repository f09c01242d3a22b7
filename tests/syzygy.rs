//! Syzygy tables. The ignored tests need all those of three and four men, in the folder that `SYZYGY_PATH` names.

mod common;

use std::path::{Path, PathBuf};
use std::{env, fs};

use common::{destrier, run};
use destrier::mate::{MateSearch, MateVerdict, Solver};
use destrier::play::{Options, Report, Score, Searcher, Syzygy, SyzygyError};
use destrier::{Budget, Game};

/// Mate in 14.
const ROOK: &str = "1K6/7R/8/8/3k4/8/8/8 w - - 0 1";

fn real_folder() -> PathBuf {
    env::var_os("SYZYGY_PATH").expect("SYZYGY_PATH names a folder of tables").into()
}

fn real_tables() -> Syzygy {
    let tables = Syzygy::open([real_folder()]);
    assert!(tables.errors().is_empty() && tables.max_men() >= 4, "{:?}", tables.errors());
    tables
}

/// A new folder with copies of these real files.
fn folder(name: &str, files: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("syzygy").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    for file in files {
        fs::copy(real_folder().join(file), folder.join(file)).unwrap();
    }
    folder
}

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap())
}

fn search(game: &Game, tables: &Syzygy, depth: u32) -> Report {
    let options = Options::new().with_syzygy(tables).with_depth(depth);
    Searcher::new(1 << 20).unwrap().search(game, &options, &Budget::unlimited()).unwrap()
}

/// 1 for a proved win, -1 for a proved loss, and 0 for anything else.
fn result(score: Score) -> i32 {
    match score {
        Score::TableWin(_) | Score::Mate(1..) => 1,
        Score::TableLoss(_) | Score::Mate(_) => -1,
        _ => 0,
    }
}

fn set_path(path: &Path) -> String {
    format!("setoption name SyzygyPath value {}\n", path.display())
}

fn output(flags: &[&str], commands: &str) -> String {
    let outcome = run(&mut destrier(flags), commands);
    assert_eq!(outcome.stderr, "");
    outcome.stdout
}

#[test]
fn a_path_arrives_unaltered_and_a_missing_folder_is_reported() {
    for path in ["./syzygy/", "my  tables # 2/a=b", "é – “６ men” ♔", "#1 value 2", "./=x="] {
        let by_command = output(&[], &format!("{}go depth 1\n", set_path(path.as_ref())));
        let by_flag = output(&["--set", &format!("SyzygyPath={path}")], "go depth 1\n");
        for text in [by_command, by_flag] {
            assert!(text.starts_with(&format!("info string SyzygyPath: cannot read \"{path}\": ")), "{text}");
            assert!(text.contains("\nbestmove "), "{text}");
        }
    }
}

#[test]
fn an_empty_path_is_no_error() {
    let commands = ["value <empty>", "value", ""].map(|value| format!("setoption name SyzygyPath {value}\n"));
    assert_eq!(output(&[], &commands.concat()), "");
}

#[test]
fn files_that_are_no_tables_are_reported_and_play_goes_on() {
    let folder = folder("made up", &[]);
    assert!(matches!(Syzygy::open([&folder]).errors(), [SyzygyError::NoTables(_)]));
    let magic = [0x71, 0xe8, 0x23, 0x5d];
    let contents =
        [vec![], vec![7; 80], magic.to_vec(), [&magic[..], &[0; 76]].concat(), [&magic[..], &[255; 76]].concat()];
    for bytes in contents {
        fs::write(folder.join("KRvK.rtbw"), bytes).unwrap();
        let text = output(&["--json"], &format!("{}position fen {ROOK}\ngo depth 2\n", set_path(&folder)));
        assert!(text.contains("KRvK.rtbw") && text.contains("bestmove") && !text.contains("tbhits"), "{text}");
        assert!(text.lines().all(|line| line.starts_with('{')), "{text}");
    }
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_table_that_is_cut_short_anywhere_is_left_out_alone() {
    let folder = folder("cut", &["KRvK.rtbw", "KRvK.rtbz"]);
    for name in ["KQvK.rtbw", "KPvK.rtbz"] {
        let whole = fs::read(real_folder().join(name)).unwrap();
        for length in (16..whole.len()).step_by(whole.len() / 1024 * 64 + 64).chain([whole.len() - 1]) {
            fs::write(folder.join(name), &whole[..length]).unwrap();
            let tables = Syzygy::open([&folder]);
            assert!(matches!(tables.errors(), [SyzygyError::CutShort(_)]), "{length}: {:?}", tables.errors());
            assert_eq!(result(search(&game(ROOK), &tables, 1).score()), 1);
        }
        let mut unfinished = whole.clone();
        unfinished[whole.len() - 32..].fill(0);
        fs::write(folder.join(name), unfinished).unwrap();
        assert!(matches!(Syzygy::open([&folder]).errors(), [SyzygyError::CutShort(_)]));
        fs::remove_file(folder.join(name)).unwrap();
    }
    fs::copy(real_folder().join("KRvK.rtbw"), folder.join("KQvK.rtbw")).unwrap();
    assert!(matches!(Syzygy::open([&folder]).errors(), [SyzygyError::Damaged(_)]));
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_table_that_is_damaged_inside_is_named_and_never_probed() {
    let folder = folder("damaged", &["KRvK.rtbw", "KQvK.rtbw", "KNvK.rtbw", "KBvK.rtbw"]);
    let whole = fs::read(real_folder().join("KPvK.rtbw")).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for offset in (0..400).chain((400..whole.len()).step_by(97)) {
        let mut damaged = whole.clone();
        damaged[offset] ^= random.u8(1..);
        fs::write(folder.join("KPvK.rtbw"), damaged).unwrap();
        assert_eq!(Syzygy::open([&folder]).errors().len(), 1, "{offset}");
    }
    let searches = ["4k3/8/8/8/8/8/4P3/4K3 w", ROOK].map(|fen| format!("position fen {fen}\ngo depth 2\n"));
    let text = output(&[], &(set_path(&folder) + &searches.concat()));
    let hits: Vec<_> = text.split("bestmove").take(2).map(|search| search.contains(" tbhits ")).collect();
    assert!(text.contains("KPvK.rtbw\" is damaged") && hits == [false, true], "{text}");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn results_and_moves_agree_with_the_mate_solver() {
    let tables = real_tables();
    let mut solver = Solver::new(16 << 20).unwrap();
    // Every mate with these men takes fewer than 50 moves.
    let mut mates = |game: &Game| {
        solver.prove(&MateSearch::new(game, 50), &Budget::unlimited()).unwrap().verdict() == MateVerdict::Mate
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut seen = [0; 2];
    for men in ["KPk", "KRkn", "KQkr"] {
        for _ in 0..40 {
            let mut squares = vec!['1'; 64];
            for man in men.chars() {
                squares[random.usize(..64)] = man;
            }
            let ranks: Vec<String> = squares.chunks(8).map(String::from_iter).collect();
            let merge = |text: String, run: usize| text.replace(&"1".repeat(run), &run.to_string());
            let fen = (2..=8).rev().fold(ranks.join("/"), merge) + " w - - 0 1";
            let Ok(mut game) = fen.parse().map(Game::new) else { continue };
            let report = search(&game, &tables, 1);
            let wins = mates(&game);
            assert_eq!(result(report.score()) == 1, wins, "{fen}");
            seen[usize::from(wins)] += 1;
            if let Some(best) = report.best_move().filter(|_| wins) {
                game.try_play(best).unwrap();
                for reply in game.clone().position().legal_moves() {
                    game.try_play(reply).unwrap();
                    assert!(mates(&game), "{fen}: {best} {reply}");
                    game.undo();
                }
            }
        }
    }
    assert!(seen[0] > 10 && seen[1] > 10, "{seen:?}");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn wins_are_converted_at_depth_one() {
    let tables = real_tables();
    let late = "1K6/7R/8/8/3k4/8/8/8 w - - 73 90";
    for fen in
        ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "8/8/3rk3/8/8/8/8/KQ6 w - - 0 1", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", late]
    {
        let mut game = game(fen);
        let mut seen = Vec::new();
        while let Some(best) = search(&game, &tables, 1).best_move() {
            let board = game.position().to_string().split(' ').take(2).collect::<String>();
            assert!(game.position().halfmoves() < 100 && seen.iter().filter(|&old| *old == board).count() < 2, "{fen}");
            seen.push(board);
            game.try_play(best).unwrap();
        }
        assert!(game.position().is_check() && game.plies().len() % 2 == 1, "{fen}");
    }
    // One ply later, the 27 plies to the mate no longer fit.
    assert_eq!(search(&game(&late.replace("73", "74")), &tables, 1).score(), Score::Centipawns(0));
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn lines_are_ranked_by_result_among_the_allowed_moves() {
    let tables = real_tables();
    // The king must come in front of its pawn at once.
    let game = game("8/8/8/4k3/8/8/3KP3/8 w - - 0 1");
    let results = |options: Options| {
        let mut results = Vec::new();
        let options = options.with_syzygy(&tables).with_depth(1).with_multi_pv(3);
        let listen = |report: &Report| results.push((report.line()[0].to_string(), result(report.score())));
        Searcher::new(1 << 20).unwrap().search_with(&game, &options, &Budget::unlimited(), listen).unwrap();
        results.split_off(results.len() - 3)
    };
    let all = results(Options::new());
    assert!(all[0] == ("d2e3".into(), 1) && all[1].1 == 0 && all[2].1 == 0, "{all:?}");
    let others =
        results(Options::new().with_root_moves(game.position().legal_moves().filter(|mv| mv.to_string() != "d2e3")));
    assert!(others.iter().all(|line| line.0 != "d2e3" && line.1 == 0), "{others:?}");
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn the_search_probes_after_a_capture_but_not_with_castling_rights() {
    let tables = real_tables();
    let report = search(&game("8/8/3rk3/8/8/8/1n6/KQ6 w - - 0 1"), &tables, 3);
    assert!(matches!(report.score(), Score::TableWin(_)) && report.tbhits() > 0, "{report:?}");
    assert_eq!(search(&game("8/8/8/3k4/8/8/8/4K2R w K - 0 1"), &tables, 1).tbhits(), 0);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn sets_of_tables_are_open_side_by_side() {
    let rook = Syzygy::open([folder("rook", &["KRvK.rtbw"])]);
    let queen = Syzygy::open([folder("queen", &["KQvK.rtbw"])]);
    assert_eq!(search(&game(ROOK), &queen, 1).tbhits(), 0);
    drop(queen);
    assert_eq!(result(search(&game(ROOK), &rook, 1).score()), 1);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn the_path_can_be_changed_and_emptied() {
    let wdl = folder("é #1 = wdl", &["KRvK.rtbw"]);
    let both = env::join_paths([wdl.clone(), folder("dtz", &["KRvK.rtbz"])]).unwrap();
    let paths = [&wdl, Path::new(&both), Path::new("<empty>")];
    let text = output(&[], &paths.map(|path| format!("{}position fen {ROOK}\ngo depth 3\n", set_path(path))).concat());
    let hits: Vec<_> = text.split("bestmove").take(3).map(|search| search.contains(" tbhits ")).collect();
    assert_eq!(hits, [true, true, false], "{text}");
    assert!(text.contains("1 WDL and 0 DTZ tables") && text.contains("1 WDL and 1 DTZ tables"), "{text}");
}
