//! Replays the PGN of `solve tree`, and checks that it proves what the reply says.

use std::collections::HashSet;

use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{Board, Move};

use crate::brute::{Goal, after, legal, spell};
use crate::cases::Case;

struct Node {
    mv: Move,
    next: Vec<Node>,
}

/// Reads a move, its alternatives and all that follows them, up to the end of the present variation.
fn read<'a>(board: &Board, tokens: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>) -> Vec<Node> {
    if let Some(number) = tokens.next_if(|token| token.ends_with('.')) {
        let dots = [".", "..."][board.side_to_move() as usize];
        assert_eq!(number, format!("{}{dots}", board.fullmove_number()));
    }
    let Some(san) = tokens.next_if(|token| ![")", "*"].contains(token)) else { return Vec::new() };
    let mv = parse_san_move(board, san).unwrap_or_else(|_| panic!("{san} is not legal in {board}"));
    assert_eq!(display_san_move(board, mv).to_string(), san, "{board}");
    let mut nodes = vec![Node { mv, next: Vec::new() }];
    while tokens.next_if_eq(&"(").is_some() {
        nodes.extend(read(board, tokens));
        assert_eq!(tokens.next(), Some(")"));
    }
    nodes[0].next = read(&after(board, mv), tokens);
    nodes
}

/// Checks the tree below `board`, `ply` plies from the start, and counts its lines.
fn replay(case: &Case, board: &Board, nodes: &[Node], ply: u32) -> u64 {
    let starter_to_move = ply.is_multiple_of(2);
    if nodes.is_empty() {
        assert!(case.goal.reached(board, starter_to_move), "a line ends early, in {board}");
        return 1;
    }
    assert!(ply < 2 * case.moves, "a line is too long, in {board}");
    let moves: HashSet<_> = nodes.iter().map(|node| node.mv).collect();
    assert_eq!(moves.len(), nodes.len(), "a move is given twice in {board}");
    if !starter_to_move && case.goal != Goal::Helpmate {
        assert_eq!(moves, legal(board).into_iter().collect(), "a defence is missing in {board}");
    }
    nodes.iter().map(|node| replay(case, &after(board, node.mv), &node.next, ply + 1)).sum()
}

/// Panics unless `pgn` proves `keys`, and in a helpmate holds just `solutions` lines.
pub fn verify(case: &Case, pgn: &[&str], keys: &[&str], solutions: u64) {
    let (tags, movetext) = pgn.split_at(pgn.iter().position(|line| line.is_empty()).expect("a blank line"));
    let names: Vec<_> = tags.iter().map(|tag| tag[1..].split(' ').next().unwrap()).collect();
    assert_eq!(names, ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Stipulation"]);
    assert!(tags[8].split('"').nth(1).unwrap().parse::<Board>().unwrap().same_position(&case.board));
    for line in &movetext[1..] {
        assert!(line.len() < 80 && !line.trim_start().starts_with(char::is_alphabetic), "{line}");
    }

    let text = movetext.join(" ").replace('(', " ( ").replace(')', " ) ");
    let mut tokens = text.split_whitespace().peekable();
    let nodes = read(&case.board, &mut tokens);
    assert_eq!(tokens.collect::<Vec<_>>(), ["*"]);
    let mut shown: Vec<_> = nodes.iter().map(|node| spell(&case.board, node.mv)).collect();
    shown.sort();
    assert_eq!(shown, keys);
    let lines = replay(case, &case.board, &nodes, 0);
    assert!(case.goal != Goal::Helpmate || lines == solutions, "{lines} lines for {solutions} solutions");
}
