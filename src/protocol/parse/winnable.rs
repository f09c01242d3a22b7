//! The grammar of `winnable`.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::grammar::{Parsed, annotated, arguments, expecting, file, first_name, flag, keyword, refuse_repeats, word};
use super::numbers::{Limit, limit};
use super::position::{PositionText, position};
use super::scan::{FileFormat, file_format};
use crate::board::Color;
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

/// The arguments of `winnable`.
#[derive(Clone, Debug, Default)]
pub struct WinnableCommand<'a> {
    /// `None` for the side that has just moved.
    pub side: Option<Color>,
    pub format: Option<FileFormat>,
    pub limits: Limits,
    pub position: Option<PositionText<'a>>,
    pub file: Option<&'a str>,
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Side(Color),
    Format(FileFormat),
    Limit(Limit),
    Position(PositionText<'a>),
    File(&'a str),
}

pub(super) fn argument(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((option, game.map(Argument::Position))).parse(text)
}

/// An argument that ends a position.
fn option(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((
        side.map(Argument::Side),
        file_format.map(Argument::Format),
        limit.map(Argument::Limit),
        file.map(Argument::File),
    ))
    .parse(text)
}

fn side(text: &str) -> Parsed<'_, Color> {
    alt((flag("white", Color::White), flag("black", Color::Black))).parse(text)
}

/// A position, which runs to the next option.
fn game(text: &str) -> Parsed<'_, PositionText<'_>> {
    // A colour straight after the placement is the FEN's side to move.
    let placement = (verify(word, |found: &str| found.contains('/')), opt(side));
    let own_word = preceded(not(option), alt((recognize(placement), word)));
    let (after, own) =
        annotated(text, &[';', '{', '['], option).map_or_else(|| recognize(many0_count(own_word)).parse(text), Ok)?;
    match position(own) {
        Ok((_, position)) => Ok((after, position)),
        Err(error) if keyword("startpos").parse(own).is_ok() => Err(error),
        Err(_) => expecting(&["fen", "startpos"]),
    }
}

/// The arguments come in any order, with `file` last.
pub fn parse(text: &str) -> Result<WinnableCommand<'_>, Refusal> {
    let mut command = WinnableCommand::default();
    for (typed, argument) in arguments(text, argument) {
        let second =
            |what| Code::Syntax.because(format!("{} is a second {what}; write one", Quoted(first_name(typed))));
        match argument.map_err(|mismatch| mismatch.refusal(typed, "an argument of winnable"))? {
            Argument::Side(_) if command.side.is_some() => return Err(second("side")),
            Argument::Position(_) if command.position.is_some() => return Err(second("position")),
            Argument::File(_) if command.position.is_some() => {
                return Err(Code::Syntax.because("winnable takes a position or a file, not both"));
            }
            Argument::Side(side) => command.side = Some(side),
            Argument::Format(format) => command.format = Some(format),
            Argument::Limit(limit) => limit.set_in(&mut command.limits),
            Argument::Position(position) => command.position = Some(position),
            Argument::File(path) => command.file = Some(path),
        }
    }
    refuse_repeats(text, argument)?;
    if command.format.is_some() && command.file.is_none() {
        return Err(Code::Syntax.because("format needs file PATH after it"));
    }
    Ok(command)
}
