//! The grammar of `prove`.

use nom::Parser;
use nom::branch::alt;

use super::arguments::{any_of, read, store_one};
use super::grammar::Parsed;
use super::numbers::limit;
use super::position::PositionText;
use super::solve::{diagram, stipulation};
use crate::budget::Limits;
use crate::checkmate::Stipulation;
use crate::protocol::{Code, Refusal};

/// The arguments of `prove`.
#[derive(Clone, Debug, Default)]
pub struct ProveCommand<'a> {
    stipulation: Option<Stipulation>,
    pub moves: u32,
    pub limits: Limits,
    pub position: Option<PositionText<'a>>,
}

pub(super) fn argument<'a>(command: &mut ProveCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    any_of(
        command,
        text,
        &[&option, &|command, text| store_one("position", &mut command.position, diagram).parse(text)],
    )
}

fn option<'a>(command: &mut ProveCommand<'a>, text: &'a str) -> Parsed<'a, ()> {
    alt((store_one("stipulation", &mut command.stipulation, stipulation), limit(&mut command.limits))).parse(text)
}

pub fn parse(text: &str) -> Result<ProveCommand<'_>, Refusal> {
    let command = read(text, "an argument of prove", argument)?;
    match command.stipulation {
        Some(given) if given.is_direct() => Ok(ProveCommand { moves: given.moves(), ..command }),
        Some(given) => {
            Err(Code::Syntax.because(format!("prove takes a direct mate such as #3, not {given}; solve takes that")))
        }
        None => Err(Code::Syntax.because("prove needs a length; write #3 or mate 3 (in a shell, quote #)")),
    }
}
