//! A list of moves on one line, as typed or copied from a book.
//!
//! It allows more than PGN does, and checks what a PGN reader skips: a number that does not fit the move after it is
//! the only sign that a move was left out, or that the wrong side is to move.

use super::movetext::{Lexer, PlayError, Token, play_token_with};
use super::piece_letters::{self, ReadMove};
use super::san;
use crate::board::{Color, Game, Portable, Position, Square};
use crate::notation::Quoted;

/// What books print after a move. Where one ends another, the longer is first.
const REMARKS: [&str; 9] = ["checkmate", "stalemate", "mate", "check", "ch", "dis", "dbl", "resigns", "draw"];

/// Whether `text` starts as a list of moves does, with a move or with a number and then a move.
pub fn starts(text: &str) -> bool {
    let first = Lexer::default().next(&mut text.as_bytes());
    matches!(first, Some(Token::Move(word)) if piece_letters::is_move(without_remark(word)))
}

fn without_remark(word: &[u8]) -> &[u8] {
    let end = word.iter().rposition(|byte| !b"!?+#".contains(byte)).map_or(0, |last| last + 1);
    let mut heads = REMARKS.iter().filter_map(|remark| {
        let (head, tail) = word[..end].split_at(end.checked_sub(remark.len())?);
        tail.eq_ignore_ascii_case(remark.as_bytes()).then_some(head)
    });
    heads.next().unwrap_or(word)
}

/// The tokens of a list, each with the text that the lexer passed over to reach it.
#[derive(Clone)]
struct Tokens<'a> {
    lexer: Lexer,
    rest: &'a [u8],
    /// Where the text that gave no token starts.
    skipped: &'a [u8],
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (&'a [u8], Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.skipped = self.rest;
        loop {
            let token = match self.lexer.next(&mut self.rest)? {
                Token::Move(word) if without_remark(word).is_empty() => continue,
                Token::Move(word) => Token::Move(without_remark(word)),
                other => other,
            };
            let length = match token {
                Token::Move(word) => word.as_ptr().addr() - self.skipped.as_ptr().addr(),
                Token::Result if self.skipped[..self.skipped.len() - self.rest.len()].ends_with(b"*") => {
                    self.skipped.len() - self.rest.len() - 1
                }
                _ => {
                    let used = &self.skipped[..self.skipped.len() - self.rest.len()];
                    used.iter().rposition(|byte| b" \t.,})".contains(byte)).map_or(0, |last| last + 1)
                }
            };
            return Some((&self.skipped[..length], token));
        }
    }
}

/// The move numbers in skipped text, each with the side that it announces: `3.` or `3` is White, and `3...` or `3. -`
/// is Black. A semicolon with text after it is refused, as PGN would take all that follows for a comment.
fn numbers(skipped: &[u8]) -> Result<Vec<(u64, Color)>, PlayError> {
    let mut found = Vec::new();
    let mut rest = skipped;
    let mut depth = 0_usize;
    while let [first, after @ ..] = rest {
        let mut length = 1;
        match first {
            b'{' => {
                let mut beyond = after;
                length = Lexer::default().skip_comment(&mut beyond).map_or(rest.len(), |()| rest.len() - beyond.len());
            }
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'$' => length += leading(after, b"0123456789"),
            b';' if !after.trim_ascii().is_empty() => {
                let after = String::from_utf8_lossy(after.trim_ascii());
                let advice = "put spaces between moves, braces round a comment, and a command on its own line";
                return Err(PlayError::Syntax(format!("{} follows a semicolon: {advice}", Quoted(&after))));
            }
            b'0'..=b'9' if depth == 0 => {
                let (digits, marks) = rest.split_at(leading(rest, b"0123456789"));
                let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
                let marks = &marks[..leading(marks, b".- \t")];
                let black = marks.contains(&b'-') || marks.iter().filter(|&&mark| mark == b'.').count() > 1;
                let announced = (number.unwrap_or(u64::MAX), if black { Color::Black } else { Color::White });
                // No sound list has three numbers in a row, unless they are all the same.
                if found.len() < 3 || found.len() == 3 && found[2] != announced {
                    found.push(announced);
                }
                length = digits.len();
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    Ok(found)
}

/// How many of the first bytes of `text` are among `allowed`.
fn leading(text: &[u8], allowed: &[u8]) -> usize {
    text.iter().take_while(|byte| allowed.contains(byte)).count()
}

fn stray_number(number: u64) -> PlayError {
    PlayError::Syntax(format!("the number {number} is neither a move nor the number of one: write e2e4, Nf3 or O-O"))
}

/// Checks the move numbers of a list. They may start anywhere, as a puzzle's do, except in the start position.
struct Numbering {
    /// The list's numbers less the position's.
    offset: Option<i128>,
}

impl Numbering {
    fn check(&mut self, position: &Position, skipped: &[u8]) -> Result<(), PlayError> {
        for (number, side) in numbers(skipped)? {
            let actual = i128::from(position.fullmoves());
            let mover = position.side();
            let due = actual + *self.offset.get_or_insert(i128::from(number) - actual);
            if number == 0 {
                return Err(stray_number(number));
            } else if side != mover || i128::from(number) != due {
                let [typed, wanted] = [side, mover].map(|side| side.pick(".", "..."));
                return Err(PlayError::Syntax(format!(
                    "'{number}{typed}' stands where '{due}{wanted}' is due, with {mover} to move: \
                     add the missing move, or mend the number or the side to move"
                )));
            }
        }
        Ok(())
    }

    /// Checks what follows the last move, where a number has no move to announce.
    fn check_end(&mut self, position: &Position, skipped: &[u8]) -> Result<(), PlayError> {
        match numbers(skipped)?[..] {
            // A result with spaces in it.
            [] | [(1, Color::Black), (0, _)] | [(0, Color::Black), (1, _)] => Ok(()),
            // A list may break off after the number of the next move.
            [_] if skipped.contains(&b'.') => self.check(position, skipped),
            [(number, _), ..] => Err(stray_number(number)),
        }
    }
}

fn square(token: Token) -> Option<Square> {
    let Token::Move(&[file, rank]) = token else { return None };
    Square::from_name(file, rank)
}

/// Plays a whole list, in English letters.
pub fn play(game: &mut Game, text: &str) -> Result<(), PlayError> {
    play_with(game, text, &mut san::read)
}

/// Plays a whole game, in English letters or else in those of the one language in which it is legal.
pub fn play_in_any_language(game: &mut Game, text: &str) -> Result<(), PlayError> {
    let first_ply = game.plies().len();
    let Err(error) = play(game, text) else { return Ok(()) };
    piece_letters::retry(game, first_ply, error, |game, read_move| play_with(game, text, read_move))
}

fn play_with(game: &mut Game, text: &str, read_move: ReadMove) -> Result<(), PlayError> {
    let mut tokens = Tokens { lexer: Lexer::default(), rest: text.as_bytes(), skipped: &[] };
    let mut numbering = Numbering { offset: (*game.position() == Position::START).then_some(0) };
    // No pawn can move onto its own side's piece, so such a first square starts `e2 e4`. Only the first move may set
    // that style: later on, it is more likely a mistake.
    let in_pairs = tokens.clone().next().and_then(|(_, token)| square(token));
    let in_pairs = in_pairs.is_some_and(|square| game.position().us().has(square));
    let mut ply = 0;
    let mut ended = false;
    while let Some((skipped, mut token)) = tokens.next() {
        if ended {
            return Err(PlayError::Syntax(format!("moves follow the result in {}", Quoted(text))));
        }
        ended = token == Token::Result;
        if ended {
            numbering.check_end(game.position(), skipped)?;
            continue;
        }
        numbering.check(game.position(), skipped)?;
        let joined;
        if in_pairs && let Some(from) = square(token) {
            let Some(([] | [b' ' | b'\t' | b'-' | b',', ..], Token::Move(to))) =
                tokens.next().filter(|(between, _)| !between.iter().any(u8::is_ascii_digit))
            else {
                return Err(PlayError::Syntax(format!("'{from}' needs the square that its piece moves to")));
            };
            joined = [&from.name(), to].concat();
            token = Token::Move(&joined);
        }
        ply += 1;
        play_token_with(Portable, &mut *read_move, game, token, ply)?;
    }
    if tokens.lexer.in_comment || tokens.lexer.variations > 0 {
        let bracket = if tokens.lexer.in_comment { '{' } else { '(' };
        return Err(PlayError::Syntax(format!("a '{bracket}' is never closed in {}", Quoted(text))));
    }
    numbering.check_end(game.position(), tokens.skipped)
}
