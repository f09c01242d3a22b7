//! Reading PGN as programs write it, and as accidents leave it.

use cozy_chess::{Board, util::display_san_move};
use destrier::records::{Reader, Record};
use fastrand::Rng;

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

/// Each game's plies, or `error`.
fn plies(text: &str) -> String {
    let word = |record: &Record| record.game().map_or("error".into(), |game| game.plies().count().to_string());
    records(text).iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_style_gives_its_main_line() {
    for (text, wanted) in [
        ("[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 0-0 {forfeit}", "6"),
        ("[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. 0-0 0-0", "7"),
        ("[Result \"*\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 0-0", "7"),
        ("1. e4 {a {b} e5 {c} d} c5 *", "2"),
        ("1. e4 {a {b} e5 (\nNf3} c5 *", "2"),
        ("1. e4 {sad :-{ } e5 {b} 2. Nf3 *", "3"),
        ("1. e4 {a} e5 } *", "error"),
        ("1. e4→ <> 2. d4+/- -> e5 ∆ [#] 3. g1→f3*", "5"),
        ("1. f3 e5 2. g4 Qh4#0-1", "4"),
        ("1. e4 *e5 *", "error"),
        ("1. e4 d5 2. e4*d5 *", "error"),
        ("[Event \"a\"]\n1. e4 * }\n***\n--\n>[Event \"b\"]\n1. d4 d5\n```", "1 2"),
        ("[Event \"a\nb\"]\n[Site\n\"c\"]\n1. e4 (\n\n1. d4 d5\n) e5 *", "2"),
        ("[Event \"a\"]\n1. e4 (1. d4\n\n1. c4 c5 *", "error 2"),
        ("[Event \"a\"]\n1. e4 {see\n\n[White \"b\"]\n} e5 *", "2"),
        ("[Event \"a\"] 1. e4 {cut[Event \"b\"] 1. d4 {x} d5 *", "error 2"),
        ("[White \"a\"]\n\n[Variant \"Atomic\"]\n[White \"b\"]\n1. e4 *", "0 error"),
        ("[Site \"C:\\\\\"] [Variant \"Atomic\"] *\n[Site \"C:\\\"] [Variant Atomic] *", "error error"),
        ("[Variant \"Atomic960\"] *\n[Variant \"wild/1\"] *\n[Variant \"wild/2\"] *", "error error error"),
        ("[Variant \"wild/4\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w - - 0 1\"]\n1. Rh8+ *", "1"),
    ] {
        assert_eq!(plies(text), wanted, "{text}");
    }
}

/// A game in a random style, and the placement that it ends with.
fn random_game(random: &mut Rng, round: usize) -> (String, String) {
    let tag_end = ["\n", " ", "\r\n"][random.usize(..3)];
    let site = [r#""?""#, r#""C:\\""#, r#""a \"]\" b""#, "Club", "\n\"x\""][random.usize(..5)];
    let mut text = format!("[Event \"e\"]{tag_end}[Site {site}]{tag_end}[Round \"{round}\"]\n\n");
    let mut board = Board::default();
    for ply in 0..random.usize(..30) {
        let mut moves = Vec::new();
        board.generate_moves(|found| {
            moves.extend(found);
            false
        });
        let Some(mv) = random.choice(moves) else { break };
        if ply % 2 == 0 {
            text += &format!("{}. ", ply / 2 + 1);
        }
        text += &display_san_move(&board, mv).to_string();
        let remarks =
            ["\n", "!? ", " $1 ", "± ", " {a} ", " {a {b} c} ", " {[%clk 0:01]}\n", " (1. a3 {x}) ", " ; a\n"];
        text += remarks.get(random.usize(..20)).unwrap_or(&" ");
        board.play(mv);
    }
    text += ["*\n\n", "1-0\n", "1/2-1/2", "\n\n"][random.usize(..4)];
    (text, placement(&board.to_string()))
}

fn placement(fen: &str) -> String {
    fen.split(' ').next().unwrap().to_owned()
}

#[test]
fn a_damaged_game_costs_no_other() {
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let mut games: Vec<_> = (0..4).map(|round| random_game(&mut random, round)).collect();
        let damaged = random.usize(1..4);
        let text = &mut games[damaged].0;
        let body = text.find("\n\n").unwrap();
        let places = |from: usize| (from..text.len()).filter(|&at| text.is_char_boundary(at)).collect::<Vec<_>>();
        if random.bool() {
            let at = random.choice(places(2)).unwrap();
            // What follows a semicolon on its line is a comment, by the standard.
            let in_line_comment =
                text[..at].ends_with([';', 'a', ' ']) && text[..at].rsplit('\n').next().unwrap().contains(';');
            text.truncate(at);
            text.extend((in_line_comment || random.bool()).then_some('\n'));
        } else {
            let spaces = places(body).into_iter().filter(|&at| text[at..].starts_with([' ', '\n']));
            let last_word = text.trim_end().rfind([' ', '\n']).unwrap();
            let at = random.choice(spaces.filter(|&at| at < last_word).collect::<Vec<_>>()).unwrap_or(body);
            text.insert_str(at, [" Ke9 ", " { ", " ( ", " ) ", " stray text "][random.usize(..5)]);
        }
        let file: String = games.iter().map(|game| game.0.as_str()).collect();
        let found = records(&file);
        assert_eq!(found.len(), games.len(), "seed {seed}:\n{file}");
        for (round, record) in found.iter().enumerate().filter(|(round, _)| *round != damaged) {
            assert_eq!(record.tag("Round").unwrap(), round.to_string(), "seed {seed}:\n{file}");
            assert_eq!(record.tags().count(), 3, "seed {seed}:\n{file}");
            let last = record.game().map(|game| placement(&game.position().to_string()));
            assert_eq!(last.as_ref(), Ok(&games[round].1), "seed {seed}:\n{file}");
        }
    }
}
