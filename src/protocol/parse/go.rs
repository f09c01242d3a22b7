//! The grammar of `go`.

use std::time::Duration;

use nom::Parser;
use nom::combinator::verify;
use nom::multi::many0;

use super::grammar::{Parsed, bounded, integer, one_of_names, word};
use crate::board::perft;
use crate::budget::Limits;
use crate::checkmate;

const NAMES: &[&str] = &[
    "depth",
    "nodes",
    "movetime",
    "mate",
    "perft",
    "infinite",
    "ponder",
    "searchmoves",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
];

/// The arguments of `go`. A negative clock or limit is read as zero, as clients do send them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go<'a> {
    pub limits: Limits,
    pub depth: Option<u32>,
    pub mate: Option<u32>,
    pub perft: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<&'a str>,
    /// White's and Black's time left.
    pub clocks: [Option<Duration>; 2],
    pub increments: [Duration; 2],
    pub moves_to_go: Option<u32>,
}

impl<'a> Go<'a> {
    /// The limit of a search that was given none, and is not to wait for `stop`.
    pub const BRIEF_NODES: u64 = 1_000_000;

    /// What can be read of a refused `go`, since UCI skips unknown words and a GUI takes no move for a forfeit.
    /// `None` if it asked for a proof or a count.
    pub fn salvage(mut text: &'a str) -> Option<Self> {
        let mut go = Self::default();
        while let Ok((rest, found)) = word(text) {
            text = rest;
            match NAMES.iter().find(|name| name.eq_ignore_ascii_case(found)) {
                Some(&("mate" | "perft")) => return None,
                Some(name) => match argument(rest, name, &mut go) {
                    Ok((rest, ())) => text = rest,
                    // A clock may have a fraction of a millisecond.
                    Err(_) => drop(argument(rest.split('.').next().unwrap_or(rest), name, &mut go)),
                },
                None => {}
            }
        }
        // The word that was skipped may have been its limit.
        if go.has_no_limit() && !go.infinite && !go.ponder {
            go.limits.nodes = Some(Self::BRIEF_NODES);
        }
        Some(go)
    }

    /// Whether nothing but `stop` would end it.
    pub fn has_no_limit(&self) -> bool {
        self.limits == Limits::default()
            && self.depth.or(self.mate).or(self.perft).is_none()
            && self.clocks == [None; 2]
    }
}

pub fn parse(mut text: &str) -> Parsed<'_, Go<'_>> {
    let mut go = Go::default();
    while !text.trim_start().is_empty() {
        let (rest, name) = one_of_names(text, NAMES, "an option of go")?;
        text = argument(rest, name, &mut go)?.0;
    }
    Ok((text, go))
}

fn argument<'a>(mut text: &'a str, name: &str, go: &mut Go<'a>) -> Parsed<'a, ()> {
    match name {
        "infinite" => go.infinite = true,
        "ponder" => go.ponder = true,
        "searchmoves" => {
            let is_move = |found: &str| !NAMES.iter().any(|name| name.eq_ignore_ascii_case(found));
            (text, go.search_moves) = many0(verify(word, is_move)).parse(text)?;
        }
        "mate" => (text, go.mate) = moves(text, name, 1, checkmate::MAX_MOVES)?,
        "perft" => (text, go.perft) = moves(text, name, 0, perft::MAX_DEPTH)?,
        _ => {
            let (rest, number) = integer(text, name)?;
            let number = number.max(0).unsigned_abs();
            let (count, time) = (u32::try_from(number).unwrap_or(u32::MAX), Duration::from_millis(number));
            match name {
                "depth" => go.depth = Some(count),
                "nodes" => go.limits.nodes = Some(number),
                "movetime" => go.limits.time = Some(time),
                "movestogo" => go.moves_to_go = (count > 0).then_some(count),
                "wtime" | "btime" => go.clocks[usize::from(name == "btime")] = Some(time),
                _ => go.increments[usize::from(name == "binc")] = time,
            }
            text = rest;
        }
    }
    Ok((text, ()))
}

fn moves<'a>(text: &'a str, name: &str, least: u32, most: u32) -> Parsed<'a, Option<u32>> {
    bounded(text, name, least.into(), most.into()).map(|(rest, number)| (rest, Some(number as u32)))
}
