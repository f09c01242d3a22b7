//! The tables against published figures, the move generator and the search.

use std::sync::LazyLock;

use super::men::Men;
use super::scores::{MATED, STALEMATED, Scores};
use super::slice::Slice;
use super::{Distance, Endgames};
use crate::board::{Bitboard, Color, Draws, Game, Move, Piece, Portable, Position, Role, Setup, Square};
use crate::budget::Budget;
use crate::checkmate::{MateSearch, MateVerdict, Problem, Solver};
use crate::memory::MIB;

static ENDGAMES: LazyLock<Endgames> = LazyLock::new(|| Endgames::new(1024 * MIB));

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn slice(position: &Position, attacker: Color) -> Slice {
    Slice::of(&Men::of(position, attacker).unwrap()).unwrap()
}

fn distance(position: &Position, attacker: Color) -> Distance {
    let slice = slice(position, attacker);
    if !ENDGAMES.tables().has(slice) {
        ENDGAMES.build(slice, &mut Default::default(), &Budget::unlimited().with_threads(2)).unwrap();
    }
    ENDGAMES.tables().probe(position, attacker).unwrap()
}

/// Legal positions with both kings and `men`, such as "Q pb2": a man with no square is put anywhere. Half of them
/// have the colours swapped; each comes with the side that has the capitals.
fn samples(men: &str, count: usize) -> impl Iterator<Item = (Position, Color)> {
    let mut random = fastrand::Rng::with_seed(13);
    let attempts = std::iter::repeat_with(move || {
        let attacker = Color::ALL[random.usize(..2)];
        let mut setup = Setup {
            by_role: [Bitboard::EMPTY; 6],
            white: Bitboard::EMPTY,
            side: Color::ALL[random.usize(..2)],
            castling: Default::default(),
            en_passant: None,
            halfmoves: 0,
            fullmoves: 1,
        };
        let mut occupied = Bitboard::EMPTY;
        for man in men.split(' ').chain(["K", "k"]) {
            let Piece { color, role } = Piece::from_letter(man.as_bytes()[0]).unwrap();
            let square = man[1..].parse().unwrap_or(Square::new(random.u32(..64))).seen_by(attacker).bit();
            if (occupied & square).any() {
                return None;
            }
            occupied |= square;
            setup.by_role[role as usize] |= square;
            setup.white |= square.when(color == attacker);
        }
        setup.validate(false).ok().map(|(position, _)| (position, attacker))
    });
    attempts.flatten().take(count)
}

/// The longest mate with the attacker to move.
fn longest(men: &str) -> u8 {
    let (position, attacker) = samples(men, 1).next().unwrap();
    distance(&position, attacker);
    let tables = ENDGAMES.tables();
    let layout = slice(&position, attacker).layout();
    let words = (0..layout.words()).map(|index| tables.scores(&layout.men(index), Color::White));
    let lowest = |scores: Scores| !scores.map(|plane| !plane).highest(!scores.below(Scores::all(STALEMATED + 1)));
    MATED - words.map(lowest).min().unwrap()
}

#[test]
fn the_longest_mates_are_the_published_ones() {
    for (men, moves) in [("Q", 10), ("R", 16), ("B B", 19), ("B N", 33), ("Q r", 35)] {
        assert_eq!(longest(men), moves, "{men}");
    }
    let pawns = Square::all().filter(|&square| !Bitboard::BACK_RANKS.has(square));
    assert_eq!(pawns.map(|square| longest(&format!("P{square}"))).max(), Some(28));
}

const MATERIALS: [&str; 12] =
    ["Q", "R", "P", "B N", "B B", "Q r", "R n", "N n", "Q pc2", "Pg7 r", "Pa2 pb4", "Pb5 pa7"];

/// Checks that each distance follows from those after the legal moves, which by induction makes them all right.
fn assert_consistent(men: &str, count: usize) {
    for (position, attacker) in samples(men, count) {
        let stored = distance(&position, attacker);
        let mated = position.side() != attacker && position.is_checkmate(Portable);
        let at_end = if mated { Distance::Moves(0) } else { Distance::Never };
        assert_eq!(stored, ENDGAMES.tables().probe_moves(&position, attacker).unwrap_or(at_end), "{position}");
    }
}

#[test]
fn every_distance_follows_from_the_legal_moves() {
    MATERIALS.iter().for_each(|men| assert_consistent(men, 3000));
}

/// The quickest tables of five men to build: like pieces against a piece, and a piece beside pawns that are locked.
#[test]
fn five_men_that_are_quick_to_build_follow_from_the_legal_moves() {
    ["Q Q n", "N Pa6 pa7"].iter().for_each(|men| assert_consistent(men, 20_000));
}

#[test]
#[ignore = "takes half a minute, and most of a gibibyte"]
fn five_men_follow_from_the_legal_moves() {
    ["B N n", "R R r"].iter().for_each(|men| assert_consistent(men, 100_000));
    assert_eq!(longest("B N n"), 107);
}

#[test]
fn short_mates_agree_with_the_search() {
    let mut search = Solver::new(MIB).unwrap().with_endgames(&Endgames::new(0));
    let mut mates = 0;
    for (position, attacker) in MATERIALS.iter().flat_map(|men| samples(men, 1500)) {
        let stored = distance(&position, attacker);
        if position.side() == attacker && (stored <= Distance::Moves(4) || position.key() % 64 == 0) {
            let solution = search.solve(&Problem::new(position, "#3".parse().unwrap()), &Budget::unlimited()).unwrap();
            let found = solution.shortest().map(|moves| Distance::Moves(moves as u8));
            assert_eq!(found, Some(stored).filter(|&stored| stored <= Distance::Moves(3)), "{position}");
            mates += usize::from(found.is_some());
        }
    }
    assert!(mates > 100, "{mates}");
}

#[test]
fn en_passant_and_under_promotion_count() {
    assert_eq!(distance(&position("8/k1P5/2K5/8/8/8/8/8 w"), Color::White), Distance::Moves(2));
    assert_ne!(distance(&position("8/8/8/pP6/8/8/8/5K1k w - a6"), Color::White), Distance::Never);
    let changed = samples("Pa2 pb4", 2000).filter(|(position, attacker)| {
        let mut steps = position.legal_moves().map(|mv| position.play(Portable, mv));
        steps.any(|next| {
            next.en_passant().is_some() && distance(&next, *attacker) != distance(&next.pass().pass(), *attacker)
        })
    });
    assert!(changed.count() > 0);
}

#[test]
fn stopped_work_adds_up_to_the_same_table() {
    let (root, attacker) = samples("P", 1).next().unwrap();
    let endgames = Endgames::new(64 * MIB);
    let slice = slice(&root, attacker);
    let stops = (0..)
        .take_while(|_| endgames.build(slice, &mut Default::default(), &Budget::unlimited().with_nodes(100)).is_err())
        .count();
    assert!(stops > 10);
    for (position, attacker) in samples("R", 500) {
        assert_eq!(endgames.tables().probe(&position, attacker), Some(distance(&position, attacker)));
    }
}

#[test]
fn what_does_not_fit_is_not_built() {
    let endgames = Endgames::new(MIB);
    endgames
        .build(slice(&position("8/2B5/N7/5k2/8/8/8/7K w"), Color::White), &mut Default::default(), &Budget::unlimited())
        .unwrap();
    assert_eq!(endgames.bytes(), 0);
}

/// The verdict on a mate in `moves`, and the plies of its line, which must end in mate without a draw on the way.
fn prove(game: &Game, moves: u32, endgames: &Endgames) -> (MateVerdict, usize) {
    let mut solver = Solver::new(4 * MIB).unwrap().with_endgames(endgames);
    let answer = solver.prove(&MateSearch::new(game, moves), &Budget::unlimited()).unwrap();
    let mut game = game.clone();
    for (ply, &mv) in answer.line().iter().enumerate() {
        let draws = Draws::of(game.position(), game.earlier());
        assert!(ply == 0 || !draws.fifty && !draws.threefold);
        game.try_play(mv).unwrap();
    }
    assert_eq!(game.position().is_checkmate(Portable), answer.verdict() != MateVerdict::NoMate);
    (answer.verdict(), answer.line().len())
}

#[test]
fn a_search_builds_what_it_needs() {
    let endgames = Endgames::new(64 * MIB);
    let mates = Game::new(position("1K6/7R/8/8/3k4/8/8/8 w"));
    assert_eq!(prove(&mates, 40, &endgames), (MateVerdict::Mate, 27));
    assert_eq!(prove(&mates, 13, &endgames), (MateVerdict::NoMate, 0));
    let mated = Game::new(position("8/8/8/6K1/8/6k1/3N4/1B6 b"));
    assert_eq!(prove(&mated, 15, &endgames), (MateVerdict::Mated, 30));
}

#[test]
fn the_clock_spoils_a_mate_only_if_it_runs_out() {
    let game = |clock| Game::new(position(&format!("1K6/7R/8/8/3k4/8/8/8 w - - {clock} 90")));
    distance(game(0).position(), Color::White);
    assert_eq!(prove(&game(73), 14, &ENDGAMES), (MateVerdict::Mate, 27));
    assert_eq!(prove(&game(74), 50, &ENDGAMES), (MateVerdict::NoMate, 0));
    // The table's mate is too long for the clock, but the pawn restarts that.
    let pawn = Game::new(position("8/8/8/8/8/k7/6P1/K7 w - - 92 90"));
    assert_eq!(distance(pawn.position(), Color::White), Distance::Moves(14));
    assert_eq!(prove(&pawn, 40, &ENDGAMES), (MateVerdict::Mate, 27));
}

#[test]
fn the_draw_rules_give_what_the_search_gives() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut spoilt = 0;
    let near_mate = |(position, attacker): &(Position, Color)| distance(position, *attacker) <= Distance::Moves(3);
    for (start, attacker) in ["R", "Q", "Pc7"].iter().flat_map(|men| samples(men, 1500)).filter(near_mate) {
        // Two moves out and back, twice over but for the last ply or two, leave positions that have been seen twice.
        let mut game = Game::new(start);
        let mut played: Vec<Move> = Vec::new();
        for ply in 0..random.usize(6..=8) {
            let legal = game.position().move_list();
            let back = |mv: &Move| ply < 2 || played[ply - 2].from() == mv.to() && played[ply - 2].to() == mv.from();
            let choices = legal.into_iter().filter(|mv| mv.role() != Role::Pawn).filter(back).collect::<Vec<_>>();
            let Some(mv) = random.choice(choices) else { break };
            game.try_play(mv).unwrap();
            played.push(mv);
        }
        if game.position().side() == attacker && game.position().by_color(attacker).many() {
            let verdict = prove(&game, 3, &ENDGAMES).0;
            assert_eq!(verdict, prove(&game, 3, &Endgames::new(0)).0, "{start} {played:?}");
            spoilt += usize::from(verdict == MateVerdict::NoMate && near_mate(&(*game.position(), attacker)));
        }
    }
    assert!(spoilt > 0);
}
