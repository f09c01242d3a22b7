//! What a line of PGN looks like, whatever stands around it.

use crate::board::{Game, Position};
use crate::notation::moves::movetext::{Lexer, Token, play_token};
use crate::notation::moves::san;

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

/// How many plies `line` has, if they can all be played in `game`.
pub fn playable_plies(mut game: Game, mut line: &[u8]) -> Option<u32> {
    let mut lexer = Lexer::default();
    std::iter::from_fn(|| lexer.next(&mut line))
        .take_while(|&token| token != Token::Result)
        .try_fold(0, |ply, token| play_token(&mut game, token, ply + 1).ok().map(|()| ply + 1))
}
