//! The grammar of `cases`, `compare` and `perft`.

use nom::Parser;
use nom::branch::alt;

use super::arguments::{any_of, read, store, store_one, switch};
use super::file::file;
use super::grammar::{Parsed, finish, named};
use super::numbers::{bounded, limit, natural};
use super::position::{PositionText, position_before};
use crate::board::perft::MAX_DEPTH;
use crate::budget::Limits;
use crate::protocol::{Code, Refusal};

const MAX_CASES: u32 = 1_000_000;

/// The arguments of `cases`.
#[derive(Clone, Debug, Default)]
pub struct CasesCommand {
    pub count: u32,
    pub seed: u64,
}

pub(super) fn cases_argument<'a>(command: &mut CasesCommand, text: &'a str) -> Parsed<'a, ()> {
    store(&mut command.seed, named("seed", natural)).parse(text)
}

pub fn cases(text: &str) -> Result<CasesCommand, Refusal> {
    let (rest, count) = leading_number(text, "cases", 1, MAX_CASES)?;
    Ok(CasesCommand { count, ..read(rest, "an argument of cases", cases_argument)? })
}

/// The number that a command starts with, after the text that follows it.
fn leading_number<'a>(text: &'a str, name: &str, least: u32, most: u32) -> Result<(&'a str, u32), Refusal> {
    finish(text, bounded(text, name, least, most).map(|parsed| ("", parsed)))
}

/// The arguments of `compare` and `verify`.
#[derive(Clone, Debug, Default)]
pub struct FileCommand<'a> {
    pub limits: Limits,
    pub file: &'a str,
}

pub(super) fn file_argument<'a>(command: &mut FileCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((limit(&mut command.limits), store(&mut command.file, file))).parse(text)
}

pub fn file_command<'a>(verb: &str, text: &'a str) -> Result<FileCommand<'a>, Refusal> {
    let command = read(text, &format!("an argument of {verb}"), file_argument)?;
    if command.file.is_empty() { Err(Code::Syntax.because(format!("{verb} needs file PATH"))) } else { Ok(command) }
}

/// The arguments of `perft`.
#[derive(Clone, Debug, Default)]
pub struct PerftCommand<'a> {
    pub depth: u8,
    pub breakdown: bool,
    pub limits: Limits,
    pub position: Option<PositionText<'a>>,
}

pub(super) fn perft_argument<'a>(command: &mut PerftCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    any_of(command, text, &[&perft_option, &perft_position])
}

fn perft_option<'a>(command: &mut PerftCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((switch("breakdown", &mut command.breakdown), limit(&mut command.limits))).parse(text)
}

fn perft_position<'a>(command: &mut PerftCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    store_one("position", &mut command.position, |text| position_before(text, perft_option)).parse(text)
}

pub fn perft(text: &str) -> Result<PerftCommand<'_>, Refusal> {
    let (rest, depth) = leading_number(text, "perft", 0, MAX_DEPTH)?;
    Ok(PerftCommand { depth: depth as u8, ..read(rest, "an argument of perft", perft_argument)? })
}
