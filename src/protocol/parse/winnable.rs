//! The grammar of `winnable`.

use nom::Parser;
use nom::branch::alt;

use super::arguments::{any_of, read, store, store_one};
use super::file::{FileFormat, check_source, file, file_format};
use super::grammar::{Parsed, flag};
use super::numbers::limit;
use super::position::{PositionText, position_before};
use crate::board::Color;
use crate::budget::Limits;
use crate::protocol::Refusal;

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

pub(super) fn argument<'a>(command: &mut WinnableCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    any_of(command, text, &[&option, &own_position])
}

/// Any argument but the position.
fn option<'a>(command: &mut WinnableCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((
        store_one("side", &mut command.side, alt((flag("white", Color::White), flag("black", Color::Black)))),
        store(&mut command.format, file_format),
        limit(&mut command.limits),
        store(&mut command.file, file),
    ))
    .parse(text)
}

fn own_position<'a>(command: &mut WinnableCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    store_one("position", &mut command.position, |text| position_before(text, option)).parse(text)
}

pub fn parse(text: &str) -> Result<WinnableCommand<'_>, Refusal> {
    let command = read(text, "an argument of winnable", argument)?;
    check_source("winnable", command.position, command.file, command.format)?;
    Ok(command)
}
