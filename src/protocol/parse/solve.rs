//! The grammar of `solve`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, rest, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::preceded;

use super::grammar::{
    Mismatch, Parsed, any_label, arguments, expecting, fail, file, finish, first_name, flag, keyword, keywords_of,
    named, used, word,
};
use super::numbers::{Limit, bounded, limit};
use super::position::{PositionText, position};
use super::scan::{FileFormat, file_format};
use super::suggest::nearest;
use crate::budget::Limits;
use crate::checkmate::{Goal, MAX_MOVES, Stipulation};
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

const STIPULATIONS: &str = "write #3, h#2, s#3 or =2, or mate 3, helpmate 2, selfmate 3 or stalemate 2";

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
    word.contains(['/', '[']) || STARTS.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// `#3`, `# 3`, `mate3`, `mate 3` or `mate in 3`, for any goal.
fn stipulation(text: &str) -> Parsed<'_, Stipulation> {
    let (after_goal, goal) = goal(text)?;
    let (number, _) = opt(keyword("in")).parse(after_goal)?;
    let (after_number, digits) = opt(word).parse(number)?;
    if let Some((whole, half)) = digits.and_then(|digits| digits.split_once('.'))
        && let Ok(whole) = whole.parse()
        && matches!(half, "0" | "5")
    {
        return match if half == "5" { Stipulation::with_half_move(goal, whole) } else { Stipulation::new(goal, whole) }
        {
            Ok(stipulation) => Ok((after_number, stipulation)),
            Err(error) => fail(error.to_string()),
        };
    }
    let (rest, moves) = bounded(number, used(text, after_goal), 1, MAX_MOVES)?;
    Ok((rest, Stipulation { goal, moves, half: false, exact: false }))
}

/// A goal's sign or name.
fn goal(text: &str) -> Parsed<'_, Goal> {
    let start = text.trim_ascii_start();
    let after = |prefix: &str| {
        let (head, tail) = start.split_at_checked(prefix.len())?;
        head.eq_ignore_ascii_case(prefix).then_some(tail)
    };
    for (goal, sign, name) in Goal::ALL {
        let apart = any_label(&[name]).parse(text).ok().map(|(rest, _)| rest);
        let joined = after(name).filter(|tail| tail.starts_with(|next: char| next.is_ascii_digit()));
        if let Some(rest) = after(sign).or(apart).or(joined) {
            return Ok((rest, goal));
        }
    }
    expecting(&Goal::ALL.map(|(_, _, name)| name))
}

/// A position, which runs to the next option. EPD operations and comments may hold any word, so a position that has
/// them takes the whole line.
fn diagram(text: &str) -> Parsed<'_, PositionText<'_>> {
    if verify(word, starts_position).parse(text).is_err() {
        return expecting(&["fen", "startpos"]);
    }
    let annotated = verify(rest, |text: &str| text.contains([';', '{']));
    let plain_words = many0_count(preceded(not(alt((option.map(drop), keyword("bm").map(drop)))), word));
    let plain = recognize((plain_words, opt((keyword("bm"), rest))));
    let (after, own) = alt((annotated, plain)).parse(text)?;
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
            Ok(Argument::Format(format)) => command.format = Some(format),
            Ok(Argument::Limit(limit)) => limit.set_in(&mut command.limits),
            Ok(Argument::SearchMoves(moves)) => command.search_moves.extend(moves),
            Ok(Argument::Position(position)) => command.position = Some(position),
            Ok(Argument::File(path)) => command.file = Some(path),
            Err(Mismatch::Expected(names)) if command.stipulation.is_none() && nearest(found, &names).is_none() => {
                return Err(not_a_stipulation(found));
            }
            Err(mismatch) => return Err(mismatch.refusal(typed, "an argument of solve")),
        }
    }
    if command.puzzles {
        command.check_puzzle_arguments()?;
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
        if self.full || self.exact {
            return Err(Code::Syntax.because("solve puzzles takes neither full nor exact"));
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

fn not_a_stipulation(found: &str) -> Refusal {
    Code::Syntax.because(format!("{} is not a stipulation; {STIPULATIONS}", Quoted(found)))
}
