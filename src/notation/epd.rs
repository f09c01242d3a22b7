//! What may follow a FEN on its line: EPD operations, a comment, and moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::multispace0;
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::spelling::Spelling;
use super::{FenError, Quoted, fen};
use crate::board::Setup;

/// The opcodes of the EPD standard, but the numbered `c0` and `v0` series.
const OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn hmvc id nic noop \
                       pm pv rc resign sm tcgs tcri tcsi";

/// A FEN or EPD line.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub setup: Setup,
    operations: &'a str,
    /// The moves to play from the setup, as text.
    pub moves: &'a str,
}

/// A quoted string, a semicolon or a bare word.
fn token(text: &str) -> IResult<&str, &str, ()> {
    let string = recognize((tag("\""), take_till(|character| character == '"'), opt(tag("\""))));
    let word = take_till1(|character: char| character.is_ascii_whitespace() || character == ';');
    preceded(multispace0, alt((string, tag(";"), word))).parse(text)
}

/// Each token, with the text that starts at it and the text after it.
fn tokens(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let at = |text| token(text).ok().map(|(rest, word)| (word, text, rest));
    std::iter::successors(at(text), move |&(_, _, rest)| at(rest))
}

fn is_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9']) || OPCODES.split(' ').any(|opcode| opcode == word)
}

/// Reads a FEN and all that follows it. Text that is neither operations, a comment nor moves is refused, since it may
/// be a misspelt `moves`.
pub fn read(text: &str) -> Result<Record<'_>, FenError> {
    let (setup, rest) = fen::read(text)?;
    let mut record = Record { setup, operations: "", moves: "" };
    let Some((first, _, after)) = tokens(rest).next() else { return Ok(record) };
    if first.starts_with('#') || first.starts_with("//") {
        return Ok(record);
    }
    // `c4` is both a move and a comment's opcode; the comment's operand is a string.
    let numbered = first.trim_start_matches(|character: char| character.is_ascii_digit());
    let is_move = numbered.starts_with('.') || first.starts_with('{') || Spelling::parse(first.as_bytes()).is_some();
    if is_move && !(is_opcode(first) && (after.trim_start().starts_with('"') || rest.contains(';'))) {
        return Ok(Record { moves: rest, ..record });
    }

    let keyword = tokens(rest).find(|(word, ..)| ["moves", "move"].iter().any(|name| word.eq_ignore_ascii_case(name)));
    (record.operations, record.moves) = match keyword {
        // Before a semicolon, "moves" is a word of some operation.
        Some((_, from, after)) if from.len() == rest.len() || !after.contains(';') => {
            (&rest[..rest.len() - from.len()], after.trim())
        }
        _ => (rest, ""),
    };
    let named = first == ";" || first.starts_with(char::is_alphabetic) && record.operations.contains(';');
    if !(record.operations.is_empty() || is_opcode(first) || named) {
        let cause = format!("{} is not a FEN field, an EPD operation, a move or the word moves", Quoted(first));
        return Err(FenError::new(text, cause));
    }
    if let Some(clock) = record.operand("hmvc").and_then(|text| text.parse().ok()) {
        record.setup.halfmoves = clock;
    }
    if let Some(number) = record.operand("fmvn").and_then(|text| text.parse().ok()) {
        record.setup.fullmoves = number;
    }
    Ok(record)
}

impl<'a> Record<'a> {
    /// The first operand of an operation.
    pub fn operand(&self, opcode: &str) -> Option<&'a str> {
        let mut words = tokens(self.operations).map(|(word, ..)| word);
        while let Some(word) = words.next() {
            if word == opcode {
                return words.next().filter(|&word| word != ";");
            } else if word != ";" {
                words.find(|&word| word == ";")?;
            }
        }
        None
    }
}
