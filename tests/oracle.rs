//! Compares the binary with cozy-chess on seeded random positions, and with published perft counts.
//!
//! Every comparison runs on both CPU paths.

mod common;

use std::fmt::Display;

use common::{destrier, legal, run};
use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{BitBoard, Board, BoardBuilder, Color, Move, Piece, Rank, Square};
use fastrand::Rng;

/// A game as the oracle sees it.
struct Game {
    chess960: bool,
    boards: Vec<Board>,
    moves: Vec<String>,
    /// Plies since a capture or a pawn move. The oracle's own clock stops at 100.
    clock: u32,
}

impl Game {
    fn new(board: Board, chess960: bool) -> Self {
        Self { chess960, clock: board.halfmove_clock().into(), boards: vec![board], moves: Vec::new() }
    }

    fn board(&self) -> &Board {
        self.boards.last().unwrap()
    }

    fn play(&mut self, mv: Move) {
        let board = after(self.board(), mv);
        self.clock = if board.halfmove_clock() == 0 { 0 } else { self.clock + 1 };
        self.moves.push(self.spell(mv));
        self.boards.push(board);
    }

    fn spell(&self, mv: Move) -> String {
        if self.chess960 { mv.to_string() } else { display_uci_move(self.board(), mv).to_string() }
    }

    /// The words that follow `position` or `status`.
    fn words(&self) -> String {
        let start = &self.boards[0];
        let fen = if self.chess960 { format!("{start:#}") } else { start.to_string() };
        if self.moves.is_empty() { format!("fen {fen}") } else { format!("fen {fen} moves {}", self.moves.join(" ")) }
    }

    /// The `status` line, worked out by sorting every legal move.
    fn status(&self) -> String {
        let board = self.board();
        let moves = legal(board);
        let checkers = board.checkers();
        let (result, code) = match (checkers.is_empty(), moves.is_empty()) {
            (true, false) => ("normal", 0),
            (true, true) => ("stalemate", 0),
            (false, false) => ("check", 1),
            (false, true) => ("checkmate", 2),
        };
        let side = board.side_to_move();
        let mut flee = Vec::new();
        let mut capture = Vec::new();
        let mut block = Vec::new();
        for &mv in moves.iter().filter(|_| !checkers.is_empty()) {
            let kind = if mv.from == board.king(side) {
                &mut flee
            } else if after(board, mv).colors(!side).is_disjoint(checkers) {
                &mut capture
            } else {
                &mut block
            };
            kind.push(self.spell(mv));
        }
        format!(
            "status {result} code {code} side {} moves {} checkers {} flee {} capture {} block {} draw {}",
            if side == Color::White { "white" } else { "black" },
            moves.len(),
            list(checkers),
            list(flee),
            list(capture),
            list(block),
            list(if moves.is_empty() { Vec::new() } else { self.draws() }),
        )
    }

    fn draws(&self) -> Vec<&'static str> {
        let board = self.board();
        let repeats = self.boards.iter().filter(|earlier| earlier.same_position(board)).count();
        let men = board.occupied() - board.pieces(Piece::King);
        let lone_knight = men.len() == 1 && men == board.pieces(Piece::Knight);
        let one_colour = men.is_subset(BitBoard::DARK_SQUARES) || men.is_subset(BitBoard::LIGHT_SQUARES);
        let rules = [
            ("fifty", self.clock >= 100),
            ("seventyfive", self.clock >= 150),
            ("threefold", repeats >= 3),
            ("fivefold", repeats >= 5),
            ("material", lone_knight || (men == board.pieces(Piece::Bishop) && one_colour)),
        ];
        rules.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.sort();
    if words.is_empty() { "-".to_owned() } else { words.join(",") }
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

fn perft(board: &Board, depth: u32) -> usize {
    let moves = legal(board);
    if depth == 1 { moves.len() } else { moves.into_iter().map(|mv| perft(&after(board, mv), depth - 1)).sum() }
}

/// Commands, each with the last line of its reply.
#[derive(Default)]
struct Script(Vec<(String, String)>);

impl Script {
    fn expect(&mut self, commands: String, reply: String) {
        self.0.push((commands, reply));
    }

    fn expect_perft(&mut self, position: &str, depth: u32, count: usize) {
        self.expect(format!("position {position}\ngo perft {depth}"), format!("Nodes searched: {count}"));
    }

    /// Plays up to `plies` random moves, asking about each position on the way.
    fn wander(&mut self, mut game: Game, plies: usize, rng: &mut Rng) {
        for _ in 0..=plies {
            let words = game.words();
            let moves = legal(game.board());
            self.expect(format!("status {words}"), game.status());
            let spelled = list(moves.iter().map(|&mv| game.spell(mv)));
            self.expect(format!("position {words}\nmoves"), format!("moves count {} legal {spelled}", moves.len()));
            if rng.u32(..40) == 0 {
                self.expect_perft(&words, 3, perft(game.board(), 3));
            }
            let Some(mv) = rng.choice(moves) else { return };
            game.play(mv);
        }
    }

    /// Guards against a generator that no longer reaches the cases that matter.
    fn assert_covers(&self, cases: &[&str]) {
        for case in cases {
            assert!(self.0.iter().any(|(_, reply)| reply.contains(case)), "no position gave `{case}`");
        }
    }

    fn check(&self, options: &str) {
        let input: String = self.0.iter().flat_map(|(commands, _)| [commands, "\n"]).collect();
        for portable in [false, true] {
            let mut command = destrier(&["--no-timing"]);
            command.env_remove("DESTRIER_PORTABLE").envs(portable.then_some(("DESTRIER_PORTABLE", "1")));
            let outcome = run(&mut command, format!("{options}\n{input}"));
            let closers = ["status ", "moves ", "Nodes searched", "error "];
            let mut replies = outcome.stdout.lines().filter(|line| closers.iter().any(|word| line.starts_with(word)));
            for (commands, expected) in &self.0 {
                assert_eq!(replies.next(), Some(expected.as_str()), "portable: {portable}\n{commands}");
            }
            assert_eq!((replies.next(), outcome.status), (None, 0));
        }
    }
}

const CHESS960: &str = "setoption name UCI_Chess960 value true";

#[test]
fn standard_games() {
    let mut script = Script::default();
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        script.wander(Game::new(Board::default(), false), 250, &mut rng);
    }
    script.assert_covers(&["status check ", "status checkmate", "e1g1", "e8c8", "8q"]);
    script.check("");
}

#[test]
fn chess960_games() {
    let mut script = Script::default();
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let board = Board::double_chess960_startpos(rng.u32(..960), rng.u32(..960));
        script.wander(Game::new(board, true), 80, &mut rng);
    }
    script.check(CHESS960);
}

/// Up to `men` random pieces near one king, where pins, double checks and mates are common. `None` if invalid.
fn crowd(men: usize, rng: &mut Rng) -> Option<Board> {
    let mut builder = BoardBuilder::empty();
    let side = rng.choice(Color::ALL)?;
    let king = rng.choice(Square::ALL)?;
    for _ in 0..rng.usize(1..=men) {
        let Some(square) = king.try_offset(rng.i8(-3..=3), rng.i8(-3..=3)) else { continue };
        let piece = rng.choice([Piece::Pawn, Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen])?;
        if piece != Piece::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
            *builder.square_mut(square) = Some((piece, rng.choice(Color::ALL)?));
        }
    }
    let other_king = rng.choice(Square::ALL).filter(|&square| !cozy_chess::get_king_moves(king).has(square))?;
    *builder.square_mut(king) = Some((Piece::King, side));
    *builder.square_mut(other_king) = Some((Piece::King, !side));
    builder.side_to_move = rng.choice(Color::ALL)?;
    builder.halfmove_clock = rng.choice([0, 98, 100])?;
    builder.build().ok()
}

#[test]
fn pieces_crowded_round_a_king() {
    let mut script = Script::default();
    let mut rng = Rng::with_seed(3);
    for _ in 0..20_000 {
        if let Some(board) = crowd(16, &mut rng) {
            script.wander(Game::new(board, false), 2, &mut rng);
        }
    }
    script.assert_covers(&["status checkmate", "status stalemate", "draw fifty", "material"]);
    script.check("");
}

#[test]
fn endings_that_run_into_the_draw_rules() {
    let mut script = Script::default();
    let mut rng = Rng::with_seed(4);
    // Each king is walled in with two or three squares to walk on, so positions repeat.
    let walled = "k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - - 0 1";
    script.wander(Game::new(walled.parse().unwrap(), false), 160, &mut rng);
    for _ in 0..60 {
        if let Some(board) = crowd(3, &mut rng) {
            script.wander(Game::new(board, false), 120, &mut rng);
        }
    }
    script.assert_covers(&["fifty", "seventyfive", "threefold", "fivefold", "material"]);
    script.check("");
}

/// The six positions of the Chess Programming Wiki's "Perft Results".
#[test]
fn published_perft_counts() {
    let mut script = Script::default();
    for (fen, depth, count) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ] {
        script.expect_perft(&format!("fen {fen}"), depth, count);
    }
    script.check("");
    script.check("setoption name Threads value 3");
}

/// From the Chess960 perft suite of the Ethereal engine.
#[test]
fn published_chess960_perft_counts() {
    let mut script = Script::default();
    script.expect_perft("fen bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 5, 8_146_062);
    script.expect_perft("fen b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 5, 6_417_013);
    script.check(CHESS960);
}

/// cozy-chess refuses this many queens, so the count is python-chess's.
#[test]
fn more_than_256_legal_moves() {
    let position = "fen QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    let mut script = Script::default();
    script.expect_perft(position, 1, 265);
    let status = "status normal code 0 side white moves 265 checkers - flee - capture - block - draw -";
    script.expect(format!("status {position}"), status.to_owned());
    script.check("");

    let output = run(&mut destrier(&[]), format!("position {position}\nmoves\ngo depth 2\n")).stdout;
    let listed = output.lines().find_map(|line| line.strip_prefix("moves count 265 legal ")).expect(&output);
    let best = output.lines().find_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).expect(&output);
    assert_eq!(listed.split(',').count(), 265);
    assert!(listed.split(',').any(|mv| mv == best), "{output}");
}

#[test]
fn the_library_reads_plays_and_writes_as_the_oracle_does() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..20 {
        let mut oracle = Game::new(Board::default(), false);
        let mut game = destrier::Game::default();
        while oracle.moves.len() < 200
            && let Some(theirs) = rng.choice(legal(oracle.board()))
        {
            let board = oracle.board();
            let position = *game.position();
            for (square, theirs) in destrier::Square::all().zip(Square::ALL) {
                assert_eq!(theirs.to_string().parse(), Ok(square));
                let piece = position.piece_at(square).map(|piece| format!("{:?} {:?}", piece.color, piece.role));
                let wanted = board.color_on(theirs).zip(board.piece_on(theirs));
                assert_eq!(piece, wanted.map(|(color, role)| format!("{color:?} {role:?}")), "{board}");
            }
            assert_eq!(position.is_check(), !board.checkers().is_empty(), "{board}");
            assert_eq!(u32::from(position.halfmoves()), oracle.clock, "{board}");
            assert_eq!(position.fullmoves(), u32::from(board.fullmove_number()), "{board}");

            let mv = position.parse_move(&oracle.spell(theirs)).unwrap();
            let san = display_san_move(board, theirs).to_string();
            assert_eq!(position.san(mv).as_ref(), Ok(&san), "{board}");
            assert_eq!(position.is_capture(mv), san.contains('x'), "{board} {san}");
            assert_eq!(mv.is_castling(), san.starts_with('O'), "{board} {san}");
            assert_eq!(format!("{:?}", mv.promotion()), format!("{:?}", theirs.promotion));

            game.try_play(mv).unwrap();
            assert!(game.try_play(mv).is_err() && game.position().san(mv).is_err(), "{board} {san}");
            oracle.play(theirs);
        }
    }
}
