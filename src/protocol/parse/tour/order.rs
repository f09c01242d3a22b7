//! The order of the moves: as letters, or as a program lists them.

use super::squares::needs;
use crate::notation::Quoted;
use crate::protocol::parse::grammar::{Parsed, used, word};
use crate::protocol::{Code, Refusal};
use crate::tour::{Leaper, MoveOrder, MoveOrderError};

const CLOSING: [char; 3] = [')', ']', '}'];
const PUNCTUATION: &str = "([{}]),;\"'";
const MOVES: usize = 8;

/// An order as it was typed. Offsets mean nothing until the piece is known, and that may come later.
#[derive(Clone)]
pub enum TypedOrder {
    Letters(String),
    Offsets(Vec<(i32, i32)>),
}

impl TypedOrder {
    pub fn of(&self, leaper: Leaper) -> Result<MoveOrder, Refusal> {
        let order = match self {
            Self::Letters(letters) => letters.parse(),
            Self::Offsets(offsets) => MoveOrder::from_offsets(leaper, offsets),
        };
        order.map_err(|error: MoveOrderError| Code::Syntax.because(format!("order needs each move once, but {error}")))
    }
}

/// `EDCBAHGF`, `(2,1),(1,2),…`, or a list of rows and a list of columns: `{2,1,…} {1,2,…}`.
pub fn order<'a>(text: &'a str, name: &str) -> Parsed<'a, TypedOrder> {
    let (rest, typed) = take_items(text, MOVES, letters);
    if !letters(typed).is_empty() {
        return Ok((rest, TypedOrder::Letters(letters(typed).concat())));
    }
    let (rest, typed) = take_items(text, 2 * MOVES, numbers);
    let lists: Vec<_> = typed.split(CLOSING).map(numbers).filter(|list| !list.is_empty()).collect();
    let all: Option<Vec<i32>> = lists.concat().iter().map(|number| number.replace('−', "-").parse().ok()).collect();
    let Some(all) = all.filter(|all| !all.is_empty()) else {
        return Err(needs(name, "the eight moves, such as EDCBAHGF or (2,1),(1,2),...", text).into());
    };
    if all.len() % 2 == 1 {
        return Err(Code::Syntax.because(format!("{} is no list of (row,column) pairs", Quoted(typed.trim()))).into());
    }
    let offsets = match &lists[..] {
        [rows, _] if rows.len() > 2 => all.iter().copied().zip(all[rows.len()..].iter().copied()).collect(),
        _ => all.chunks(2).map(|pair| (pair[0], pair[1])).collect(),
    };
    Ok((rest, TypedOrder::Offsets(offsets)))
}

/// The words that hold nothing but punctuation and `items`, up to the one that makes `count` of those.
fn take_items(text: &str, count: usize, items: fn(&str) -> Vec<&str>) -> (&str, &str) {
    let mut rest = text;
    let mut found = 0;
    while let Ok((after, next)) = word(rest) {
        let more = items(next);
        let marks = next.chars().filter(|&mark| !PUNCTUATION.contains(mark));
        if !marks.eq(more.concat().chars()) || found >= count && !more.is_empty() {
            break;
        }
        found += more.len();
        rest = after;
    }
    (rest, used(text, rest))
}

fn letters(text: &str) -> Vec<&str> {
    text.matches(|mark: char| matches!(mark, 'A'..='H' | 'a'..='h')).collect()
}

fn numbers(text: &str) -> Vec<&str> {
    let is_in_number = |mark: char| mark.is_ascii_digit() || "+-−".contains(mark);
    text.split(|mark| !is_in_number(mark)).filter(|number| !number.is_empty()).collect()
}
