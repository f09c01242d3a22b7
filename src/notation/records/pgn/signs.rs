//! What a line of PGN looks like, whatever stands around it.

use crate::board::{Game, Position};
use crate::notation::moves::movetext::{Lexer, Token, play_token};
use crate::notation::moves::{move_list, san};

/// What forums and web pages put round a game.
const WRAPPERS: [&str; 5] = ["[pgn]", "[/pgn]", "<pre>", "</pre>", "```pgn"];

/// Whether `text` is a rule, a fence or a wrapper, which means nothing even inside a game.
pub fn is_decoration(text: &[u8]) -> bool {
    matches!(text, [b'`' | b'_' | b'*' | b'[' | b'<', _, _, ..])
        && (text.iter().all(|byte| b"`_* ".contains(byte))
            || WRAPPERS.iter().any(|wrapper| text.eq_ignore_ascii_case(wrapper.as_bytes())))
}

/// Whether `text`, which stands between games, is only marks that open nothing.
pub fn is_stray(text: &[u8]) -> bool {
    text != b"*" && text.iter().all(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"{(;".contains(byte))
        || is_decoration(text)
}

/// Whether `line` starts with the number of White's first move.
pub fn has_first_number(line: &[u8]) -> bool {
    matches!(line, [b'1', b'.', rest @ ..] if !rest.trim_ascii_start().starts_with(b"."))
}

/// Whether `text`, which ends with `token`, numbers it as the first move, and a game can start with it.
pub fn is_first_move(text: &[u8], token: Token) -> bool {
    let Token::Move(word) = token else { return false };
    let head = text.strip_suffix(word).and_then(|head| head.trim_ascii_end().strip_suffix(b"1."));
    head.is_some_and(|head| !head.last().is_some_and(u8::is_ascii_digit)) && san::read(&Position::START, word).is_ok()
}

/// The tokens of `text`, up to a result.
pub fn moves(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut lexer = Lexer::default();
    let mut lines = text.lines().map(str::as_bytes);
    let mut line: &[u8] = &[];
    let tokens = std::iter::from_fn(move || {
        loop {
            match lexer.next(&mut line) {
                None => line = lines.next()?,
                token => return token,
            }
        }
    });
    tokens.take_while(|&token| token != Token::Result)
}

/// How many plies of `text` can be played in `game`, and whether those are all.
pub fn playable_plies(game: &mut Game, text: &str) -> (u32, bool) {
    let mut plies = 0;
    let are_all = moves(text).all(|token| play_token(game, token, plies + 1).map(|()| plies += 1).is_ok());
    (plies, are_all)
}

pub fn ends_with_result(line: &str) -> bool {
    ["1-0", "0-1", "1/2", "*"].iter().any(|result| line.ends_with(result))
}

/// Whether `token` is written as a move, legal or not.
pub fn is_move(token: Token) -> bool {
    matches!(token, Token::Move(word) if str::from_utf8(word).is_ok_and(move_list::starts))
}

/// Whether `line` is meant as the start of a game, sound or not: most of its first words are written as moves.
pub fn starts_game(line: &str) -> bool {
    const WORDS: usize = 8;
    let words: Vec<_> = moves(line).take(WORDS).collect();
    let count = words.iter().filter(|&&word| is_move(word)).count();
    match words[..] {
        [] => false,
        _ if has_first_number(line.as_bytes()) => 2 * count >= words.len(),
        [Token::Move(word)] => san::read(&Position::START, word).is_ok(),
        [first, ..] => is_move(first) && 2 * count > words.len(),
    }
}
