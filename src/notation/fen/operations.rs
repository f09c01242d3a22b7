//! The operations of an EPD line, such as `bm Nf3; id "first";`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::multispace0;
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::epd::STIPULATION_OPCODE;
use crate::notation::moves::move_list;

/// The opcodes of the EPD standard, but the numbered `c0` and `v0` series.
const OPCODES: &str = "acd acn acs am bm ce dm draw_accept draw_claim draw_offer draw_reject eco fmvn hmvc id nic noop \
                       pm pv rc resign sm tcgs tcri tcsi";

/// A quoted string, a semicolon or a bare word.
fn token(text: &str) -> IResult<&str, &str, ()> {
    let string = recognize((tag("\""), take_till(|character| character == '"'), opt(tag("\""))));
    let word = take_till1(|character: char| character.is_ascii_whitespace() || character == ';');
    preceded(multispace0, alt((string, tag(";"), word))).parse(text)
}

/// Each token, with the text that starts at it and the text after it.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    std::iter::from_fn(move || {
        let start = text;
        let (rest, word) = token(start).ok()?;
        text = rest;
        Some((word, start, rest))
    })
}

pub fn is_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
        || word == STIPULATION_OPCODE
        || OPCODES.split(' ').any(|opcode| opcode == word)
}

/// Whether `text` starts with a standard opcode. `c4` is also a move, which no string, plain words or bare
/// semicolon follow.
pub fn starts_operation(text: &str) -> bool {
    let Some((first, _, after)) = tokens(text).next().filter(|(first, ..)| is_opcode(first)) else { return false };
    let after = after.trim_start();
    let is_comment = after.starts_with('"') || after.find(';').is_some_and(|end| end > 0) && !move_list::starts(after);
    let is_bare =
        after.strip_prefix(';').is_some_and(|next| tokens(next).next().is_none_or(|(word, ..)| is_opcode(word)));
    !is_square(first) || is_comment || is_bare
}

/// The text after `opcode`, if one of `operations` has it.
///
/// Suites often leave out the semicolon, as in `bm Ra8# dm 1`. So a standard opcode also starts an operation, except in
/// free text that has no quotes.
fn after_opcode<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let mut at_opcode = true;
    let mut in_free_text = false;
    for (word, _, after) in tokens(operations) {
        let is_quoted = after.trim_start().starts_with('"');
        if at_opcode || !in_free_text && is_opcode(word) && (is_quoted || !is_square(word)) {
            if word == opcode {
                return Some(after);
            }
            in_free_text = !is_quoted && takes_text(word);
        }
        at_opcode = word == ";";
    }
    None
}

/// Whether an opcode is also the name of a square, and so may be a move.
fn is_square(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), [b'c', b'1'..=b'8'])
}

/// Whether the operand of `opcode` may hold any words. That of an unknown opcode may.
fn takes_text(opcode: &str) -> bool {
    !is_opcode(opcode)
        || opcode.ends_with(|last: char| last.is_ascii_digit())
        || matches!(opcode, "id" | "tcri" | "tcsi")
}

/// The first operand of an operation, as it is written.
pub fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let (word, ..) = tokens(after_opcode(operations, opcode)?).next()?;
    (word != ";").then_some(word)
}

/// The operand of an operation that takes a string: without its quotes, or all its words if it has no quotes.
pub fn string_operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let after = after_opcode(operations, opcode)?.trim_start();
    let text = match after.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next()?,
        None if takes_text(opcode) => after.split(';').next()?.trim_end(),
        None => {
            let next = tokens(after).find(|&(word, ..)| word == ";" || is_opcode(word));
            after[..after.len() - next.map_or(0, |(_, from, _)| from.len())].trim_end()
        }
    };
    (!text.is_empty()).then_some(text)
}
