//! What may follow a FEN on its line: EPD operations, a comment, and moves.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::multispace0;
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::board::Setup;
use crate::notation::moves::move_list;
use crate::notation::{FenError, Quoted, fen};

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

/// Whether `text` starts with a standard opcode. `c4` is also a move, which a string or plain words do not follow.
pub(super) fn starts_operation(text: &str) -> bool {
    let Some((first, _, after)) = tokens(text).next().filter(|(first, ..)| is_opcode(first)) else { return false };
    let after = after.trim_start();
    let is_comment = after.starts_with('"') || after.find(';').is_some_and(|end| end > 0) && !move_list::starts(after);
    !matches!(first.as_bytes(), [b'c', b'1'..=b'8']) || is_comment
}

fn is_moves(word: &str) -> bool {
    ["moves", "move"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn resembles_moves(word: &str) -> bool {
    word.len() <= 6 && "moves".chars().filter(|&letter| word.to_ascii_lowercase().contains(letter)).count() >= 4
}

/// Whether `text` starts with moves and not with an operation, which `D1 20` of a perft suite is.
fn starts_moves(text: &str) -> bool {
    let is_depth = matches!(text.trim_start().as_bytes(), [b'D', b'1'..=b'9', b' ', b'0'..=b'9', ..]);
    !text.trim_start().starts_with('"') && move_list::starts(text) && !is_depth && !starts_operation(text)
}

/// Reads a FEN and all that follows it. Text that is neither operations, a comment nor moves is refused, since it may
/// be a misspelt `moves`.
pub fn read(text: &str) -> Result<Record<'_>, FenError> {
    let (setup, rest) = fen::read(text)?;
    let mut record = Record { setup, operations: "", moves: "" };
    let Some((first, ..)) = tokens(rest).next() else { return Ok(record) };
    if first.starts_with('#') || first.starts_with("//") {
        return Ok(record);
    }
    let numbered = first.trim_start_matches(|character: char| character.is_ascii_digit());
    if numbered.starts_with('.') || first.starts_with('{') || starts_moves(rest) {
        return Ok(Record { moves: rest, ..record });
    }

    // Inside an operation that a semicolon will end, "moves" is one of its words.
    let (mut opens, last_end) = (true, rest.rfind(';').map_or(usize::MAX, |at| rest.len() - at));
    record.operations = rest;
    for (word, from, after) in tokens(rest) {
        if is_moves(word) && (opens || after.len() < last_end) {
            (record.operations, record.moves) = (&rest[..rest.len() - from.len()], after.trim());
            break;
        } else if opens && word.matches('/').count() == 7 && fen::read(from).is_ok() {
            return Err(FenError::new(text, format!("{} is a second FEN; give each its own line", Quoted(word))));
        } else if opens && first != ";" && after.len() < last_end && starts_moves(from) {
            return Err(FenError::new(text, format!("put the word moves before {}", Quoted(from.trim()))));
        } else if opens && resembles_moves(word) && move_list::starts(after.split(';').next().unwrap_or("")) {
            return Err(FenError::new(text, format!("{} is no EPD operation; did you mean moves?", Quoted(word))));
        }
        opens = word == ";";
    }
    let named = first == ";" || first.starts_with(char::is_alphabetic) && record.operations.contains(';');
    if !(record.operations.is_empty() || is_opcode(first) || named) {
        let cause = format!("{} is not a FEN field, an EPD operation, a move or the word moves", Quoted(first));
        return Err(FenError::new(text, cause));
    }
    let number = |opcode: &str| {
        let refuse = |found| FenError::new(text, format!("{opcode} needs a whole number, not {}", Quoted(found)));
        record.operand(opcode).map(|found| found.parse::<u32>().map_err(|_| refuse(found))).transpose()
    };
    let (clock, fullmoves) = (number("hmvc")?, number("fmvn")?);
    record.setup.halfmoves = clock.map_or(setup.halfmoves, |clock| clock.try_into().unwrap_or(u16::MAX));
    record.setup.fullmoves = fullmoves.unwrap_or(setup.fullmoves);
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
