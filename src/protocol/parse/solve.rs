//! The grammar of `solve`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::preceded;

use super::grammar::{
    Mismatch, Parsed, annotated, any_label, arguments, expecting, fail, file, finish, first_name, flag, keyword,
    keywords_of, named, refuse_repeats, used, word,
};
use super::numbers::{Limit, bounded, limit};
use super::position::{PositionText, position};
use super::scan::{FileFormat, file_format};
use super::suggest::nearest;
use crate::budget::Limits;
use crate::checkmate::{Goal, MAX_MOVES, Stipulation, StipulationError};
use crate::notation::Quoted;
use crate::notation::diagram::piece_list;
use crate::notation::fen::without_label;
use crate::notation::text::strip_prefix_ignoring_case;
use crate::protocol::{Code, Refusal};

const STIPULATIONS: &str = "write #3, h#2.5, s#3, =2, ser-h#9 or mate 3; help solve lists them all";

/// The arguments of `solve`.
#[derive(Clone, Debug, Default)]
pub struct SolveCommand<'a> {
    pub stipulation: Option<Stipulation>,
    /// Whether the file holds puzzles to check.
    pub puzzles: bool,
    pub first: bool,
    pub tree: bool,
    pub full: bool,
    pub exact: bool,
    /// Whether the problem is also solved with the roles of the colours swapped.
    pub duplex: bool,
    pub format: Option<FileFormat>,
    pub limits: Limits,
    pub search_moves: Vec<&'a str>,
    pub position: Option<PositionText<'a>>,
    pub file: Option<&'a str>,
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Stipulation(Stipulation),
    Puzzles,
    First,
    Tree,
    Full,
    Exact,
    Duplex,
    Format(FileFormat),
    Limit(Limit),
    SearchMoves(Vec<&'a str>),
    Position(PositionText<'a>),
    File(&'a str),
}

pub(super) fn argument(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((option, file.map(Argument::File), diagram.map(Argument::Position))).parse(text)
}

/// An argument that may follow a position.
fn option(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((
        stipulation.map(Argument::Stipulation),
        flag("puzzles", Argument::Puzzles),
        flag("first", Argument::First),
        flag("tree", Argument::Tree),
        flag("full", Argument::Full),
        flag("exact", Argument::Exact),
        flag("duplex", Argument::Duplex),
        file_format.map(Argument::Format),
        limit.map(Argument::Limit),
        named("searchmoves", moves).map(Argument::SearchMoves),
    ))
    .parse(text)
}

/// The words up to the next argument.
fn moves<'a>(text: &'a str, name: &str) -> Parsed<'a, Vec<&'a str>> {
    let names = keywords_of(argument);
    let next = alt((any_label(&names).map(drop), goal.map(drop), verify(word, starts_position).map(drop)));
    match many0(preceded(not(next), word)).parse(text)? {
        (_, moves) if moves.is_empty() => fail(format!("{name} needs a move after it")),
        parsed => Ok(parsed),
    }
}

fn starts_position(word: &str) -> bool {
    const STARTS: [&str; 6] = ["fen", "fen:", "epd", "startpos", "start", "moves"];
    word.contains(['/', '[']) || piece_list::starts(word) || STARTS.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// `#3`, `# 3`, `mate3`, `mate 3` or `mate in 3`, for any goal, and with `exact-` before it or not.
fn stipulation(text: &str) -> Parsed<'_, Stipulation> {
    let (after_goal, (goal, exact)) = goal(text)?;
    let (number, _) = opt(keyword("in")).parse(after_goal)?;
    let sign = used(text, after_goal);
    let (rest, stipulation) = match opt(word).parse(number)? {
        (rest, Some(length)) if is_decimal(length) => (rest, with_decimal_length(goal, sign, length)?),
        _ => {
            let (rest, moves) = bounded(number, sign, 1, MAX_MOVES)?;
            (rest, Stipulation { goal, moves, half: false, exact: false })
        }
    };
    Ok((rest, stipulation.with_exact(exact)))
}

/// Whether `length` is like `2.5` or `2,0`.
fn is_decimal(length: &str) -> bool {
    matches!(length.as_bytes(), [whole @ .., b'.' | b',', b'0'..=b'9'] if !whole.is_empty() && whole.iter().all(u8::is_ascii_digit))
}

fn with_decimal_length(goal: Goal, sign: &str, length: &str) -> Result<Stipulation, Refusal> {
    let (whole, fraction) = length.split_at(length.len() - ".5".len());
    let moves = whole.parse().unwrap_or(u32::MAX);
    let found = Quoted(length);
    let stipulation = match &fraction[1..] {
        "0" => Stipulation::new(goal, moves),
        "5" => Stipulation::with_half_move(goal, moves),
        _ => {
            return Err(
                Code::Syntax.because(format!("{sign} needs whole or half moves, such as 2 or 2.5, not {found}"))
            );
        }
    };
    stipulation.map_err(|error| match error {
        StipulationError::HalfMove => {
            Code::Syntax.because(format!("{sign} needs a whole number, not {found}: {error}"))
        }
        _ if moves == 0 => Code::Syntax.because(format!("{sign} must be at least 1, not {found}")),
        _ => Code::Limit.because(format!("{sign} {found} is past the limit of {MAX_MOVES}")),
    })
}

/// A goal's sign or name, and whether `exact-` stands before it.
fn goal(text: &str) -> Parsed<'_, (Goal, bool)> {
    let start = text.trim_ascii_start();
    let inexact = strip_prefix_ignoring_case(start, "exact-");
    let start = inexact.unwrap_or(start);
    let after_name = |(goal, _, name)| {
        let apart = any_label(&[name]).parse(start).ok().map(|(rest, _)| rest);
        let joined =
            strip_prefix_ignoring_case(start, name).filter(|tail| tail.starts_with(|next: char| next.is_ascii_digit()));
        Some((goal, apart.or(joined)?))
    };
    match Goal::from_sign(start).or_else(|| Goal::ALL.into_iter().find_map(after_name)) {
        Some((goal, rest)) => Ok((rest, (goal, inexact.is_some()))),
        None => expecting(&Goal::ALL.map(|(_, _, name)| name)),
    }
}

/// A position, which runs to the next option.
fn diagram(text: &str) -> Parsed<'_, PositionText<'_>> {
    if verify(word, starts_position).parse(text).is_err() {
        return expecting(&["fen", "startpos", "white", "black"]);
    }
    let plain_words = || many0_count(preceded(not(alt((option.map(drop), keyword("bm").map(drop)))), word));
    let mut plain = recognize((plain_words(), opt((keyword("bm"), opt(word), plain_words()))));
    // `; mate in 2` is a comment.
    let (after, own) =
        annotated(text, &[';', '{'], preceded(not(goal), option)).map_or_else(|| plain.parse(text), Ok)?;
    if piece_list::starts(without_label(own)) {
        return Ok((after, PositionText::Fen(without_label(own))));
    }
    Ok((after, position(own)?.1))
}

/// The arguments come in any order.
pub fn parse(text: &str) -> Result<SolveCommand<'_>, Refusal> {
    let mut command = SolveCommand::default();
    for (typed, argument) in arguments(text, argument) {
        let found = first_name(typed);
        let second = |what| Code::Syntax.because(format!("{} is a second {what}; write one", Quoted(found)));
        match argument {
            Ok(Argument::Stipulation(_)) if command.stipulation.is_some() => return Err(second("stipulation")),
            Ok(Argument::Position(_)) if command.position.is_some() => return Err(second("position")),
            Ok(Argument::File(_)) if command.position.is_some() => {
                return Err(Code::Syntax.because("solve takes a position or a file, not both"));
            }
            Ok(Argument::Stipulation(stipulation)) => command.stipulation = Some(stipulation),
            Ok(Argument::Puzzles) => command.puzzles = true,
            Ok(Argument::First) => command.first = true,
            Ok(Argument::Tree) => command.tree = true,
            Ok(Argument::Full) => command.full = true,
            Ok(Argument::Exact) => command.exact = true,
            Ok(Argument::Duplex) => command.duplex = true,
            Ok(Argument::Format(format)) => command.format = Some(format),
            Ok(Argument::Limit(limit)) => limit.set_in(&mut command.limits),
            Ok(Argument::SearchMoves(moves)) => command.search_moves.extend(moves),
            Ok(Argument::Position(position)) => command.position = Some(position),
            Ok(Argument::File(path)) => command.file = Some(path),
            Err(Mismatch::Expected(_)) if looks_like_stipulation(typed) => {
                return Err(not_a_stipulation(typed.split_whitespace().next().unwrap_or(found)));
            }
            Err(Mismatch::Expected(names)) if command.stipulation.is_none() && nearest(found, &names).is_none() => {
                return Err(not_a_stipulation(found));
            }
            Err(mismatch) => return Err(mismatch.refusal(typed, "an argument of solve")),
        }
    }
    refuse_repeats(text, argument)?;
    if command.puzzles {
        command.check_puzzle_arguments()?;
    }
    if command.duplex && !command.search_moves.is_empty() {
        return Err(Code::Syntax.because("duplex takes no searchmoves, since each half has other first moves"));
    }
    match command.format {
        Some(_) if command.file.is_none() => Err(Code::Syntax.because("format needs file PATH after it")),
        Some(_) if command.puzzles => Err(Code::Syntax.because("solve puzzles takes no format")),
        Some(_) if command.full => Err(Code::Syntax.because("full takes no format; --json gives it as data")),
        Some(FileFormat::Csv | FileFormat::Epd) if command.tree => {
            Err(Code::Syntax.because("a tree can only be written with format pgn"))
        }
        _ => Ok(command),
    }
}

impl SolveCommand<'_> {
    fn check_puzzle_arguments(&self) -> Result<(), Refusal> {
        if self.stipulation.is_some() || self.first || self.tree || !self.search_moves.is_empty() {
            let why = "each puzzle's Moves say what to check";
            return Err(
                Code::Syntax.because(format!("solve puzzles takes no stipulation, first, tree or searchmoves: {why}"))
            );
        }
        if self.full || self.exact || self.duplex {
            return Err(Code::Syntax.because("solve puzzles takes no full, exact or duplex"));
        }
        self.file
            .map(drop)
            .ok_or_else(|| Code::Syntax.because("solve puzzles needs a file; write solve puzzles file PATH"))
    }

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
    match stipulation(text) {
        Err(nom::Err::Error(_)) => Err(not_a_stipulation(text)),
        parsed => finish(text, parsed),
    }
}

/// Whether the first word of `text` is like `hr#2` or `r=3`, which no keyword is a cure for.
fn looks_like_stipulation(text: &str) -> bool {
    let (name, _) = text.split_at(text.find(['#', '=']).unwrap_or(0));
    let name = name.trim_start();
    let has_sign = text.trim_start()[name.len()..].starts_with('#');
    !name.is_empty() && !name.contains(' ') && (has_sign || name.len() <= 2 || name.contains('-'))
}

fn not_a_stipulation(found: &str) -> Refusal {
    Code::Syntax.because(format!("{} is not a stipulation; {STIPULATIONS}", Quoted(found)))
}
