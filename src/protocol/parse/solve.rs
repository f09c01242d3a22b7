//! The grammar of `solve`.

use nom::Parser;
use nom::combinator::opt;

use super::command::{PositionText, position};
use super::grammar::{Parsed, bounded, fail, finish, keyword, limit, nearest, path, unknown, word};
use crate::budget::Limits;
use crate::checkmate::{Goal, MAX_MOVES, Stipulation};
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

const WORDS: &[&str] =
    &["mate", "helpmate", "selfmate", "stalemate", "first", "tree", "movetime", "nodes", "fen", "startpos", "file"];
const STIPULATIONS: &str = "write #3, h#2, s#3 or =2, or mate 3, helpmate 2, selfmate 3 or stalemate 2";

/// The arguments of `solve`.
#[derive(Clone, Copy, Debug)]
pub struct SolveCommand<'a> {
    pub stipulation: Option<Stipulation>,
    pub first: bool,
    pub tree: bool,
    pub limits: Limits,
    pub position: Option<PositionText<'a>>,
    pub file: Option<&'a str>,
}

/// The arguments come in any order. A position runs to the next of them, or to the end of the line.
pub fn parse(mut text: &str) -> Parsed<'_, SolveCommand<'_>> {
    let (mut stipulation, mut board, mut file) = (None, None, None);
    let (mut first, mut tree, mut limits) = (false, false, Limits::default());
    while let Ok((rest, found)) = word(text) {
        let (name, whole) = (found.to_ascii_lowercase(), text);
        text = rest;
        if let Some((goal, attached)) = goal(found) {
            let (rest, moves) = length(attached, rest, found)?;
            if stipulation.replace(Stipulation { goal, moves }).is_some() {
                return fail(Code::Syntax.because(format!("{} is a second stipulation; write one", Quoted(found))));
            }
            text = rest;
            continue;
        }
        match name.as_str() {
            "file" => (text, file) = path.map(Some).parse(rest)?,
            "first" => first = true,
            "tree" => tree = true,
            "movetime" | "nodes" => (text, ()) = limit(rest, &name, &mut limits)?,
            _ if matches!(name.as_str(), "fen" | "epd" | "startpos" | "start" | "moves" | "fen:")
                || name.contains(['/', '[']) =>
            {
                let (own, after) = split_position(whole);
                if board.replace(position(own)?.1).is_some() {
                    return fail(Code::Syntax.because(format!("{} is a second position; write one", Quoted(found))));
                }
                text = after;
            }
            _ if stipulation.is_none() && nearest(found, WORDS).is_none() => {
                return fail(Code::Syntax.because(format!("{} is not a stipulation; {STIPULATIONS}", Quoted(found))));
            }
            _ => return fail(Code::Syntax.because(unknown(found, WORDS, "an argument of solve"))),
        }
    }
    if file.is_some() && board.is_some() {
        return fail(Code::Syntax.because("solve takes a position or a file, not both"));
    }
    Ok((text, SolveCommand { stipulation, first, tree, limits, position: board, file }))
}

impl SolveCommand<'_> {
    /// The stipulation, which only a file's records can supply in its place.
    pub fn required_stipulation(&self) -> Result<Stipulation, Refusal> {
        // A shell drops an unquoted `#3` and all after it, which is the usual way to get here.
        let missing =
            || Code::Syntax.because(format!("solve needs a stipulation; {STIPULATIONS} (in a shell, quote #)"));
        self.stipulation.ok_or_else(missing)
    }
}

/// The stipulation that a record gives.
pub fn read_stipulation(text: &str) -> Result<Stipulation, Refusal> {
    if text.starts_with("#-") {
        return Err(
            Code::Syntax.because(format!("{} says that the side to move is mated, which go mate proves", Quoted(text)))
        );
    }
    let named = word(text).ok().and_then(|(rest, found)| Some((rest, found, goal(found)?)));
    let Some((rest, found, (goal, attached))) = named else {
        return Err(Code::Syntax.because(format!("{} is not a stipulation; {STIPULATIONS}", Quoted(text))));
    };
    finish(text, length(attached, rest, found)).map(|moves| Stipulation { goal, moves })
}

/// The goal that a word starts with, and the number attached to it, if any.
fn goal(found: &str) -> Option<(Goal, &str)> {
    let after = |start: &str| {
        let (head, tail) = found.split_at_checked(start.len())?;
        head.eq_ignore_ascii_case(start).then_some(tail)
    };
    Goal::ALL.iter().find_map(|&(goal, sign, name)| {
        let named = after(name).filter(|tail| tail.bytes().all(|byte| byte.is_ascii_digit()));
        Some((goal, after(sign).or(named)?))
    })
}

/// The moves of a stipulation: `attached` to its word, or else next in `rest`.
fn length<'a>(attached: &'a str, rest: &'a str, found: &str) -> Parsed<'a, u32> {
    let (name, most) = (&found[..found.len() - attached.len()], MAX_MOVES.into());
    let (rest, moves) = match attached {
        "" => bounded(opt(keyword("in")).parse(rest)?.0, name, 1, most)?,
        _ => (rest, bounded(attached, name, 1, most)?.1),
    };
    Ok((rest, moves as u32))
}

/// Splits `text` where the position at its start ends. EPD operations and comments may hold any word, so a position
/// that has them takes the whole line.
fn split_position(text: &str) -> (&str, &str) {
    let mut rest = if text.contains([';', '{']) { "" } else { text };
    while let Ok((after, found)) = word(rest) {
        let is_option = ["first", "tree", "movetime", "nodes"].iter().any(|name| name.eq_ignore_ascii_case(found));
        if found.eq_ignore_ascii_case("bm") {
            return (text, "");
        } else if is_option || goal(found).is_some() {
            break;
        }
        rest = after;
    }
    text.split_at(text.len() - rest.len())
}
