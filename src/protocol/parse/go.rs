//! The grammar of `go`.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, recognize};
use nom::multi::many0;
use nom::sequence::preceded;

use super::grammar::{Parsed, any_label, arguments, flag, keywords_of, label, named, refuse_repeats, word};
use super::numbers::{Limit, bounded, integer};
use crate::board::{Color, perft};
use crate::budget::Limits;
use crate::checkmate;
use crate::protocol::{Code, Refusal};

/// The arguments of `go`.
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

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Depth(u32),
    Limit(Limit),
    Mate(u32),
    Perft(u32),
    Infinite,
    Ponder,
    SearchMoves(Vec<&'a str>),
    Clock(Color, Duration),
    Increment(Color, Duration),
    MovesToGo(u32),
}

pub(super) fn argument(text: &str) -> Parsed<'_, Argument<'_>> {
    alt((
        named("depth", small_count).map(Argument::Depth),
        named("nodes", count).map(|nodes| Argument::Limit(Limit::Nodes(nodes))),
        named("movetime", time).map(|time| Argument::Limit(Limit::Time(time))),
        named("mate", |text, name| bounded(text, name, 1, checkmate::MAX_MOVES)).map(Argument::Mate),
        named("perft", |text, name| bounded(text, name, 0, perft::MAX_DEPTH)).map(Argument::Perft),
        flag("infinite", Argument::Infinite),
        flag("ponder", Argument::Ponder),
        named("searchmoves", moves).map(Argument::SearchMoves),
        named("wtime", time).map(|time| Argument::Clock(Color::White, time)),
        named("btime", time).map(|time| Argument::Clock(Color::Black, time)),
        named("winc", time).map(|time| Argument::Increment(Color::White, time)),
        named("binc", time).map(|time| Argument::Increment(Color::Black, time)),
        named("movestogo", small_count).map(Argument::MovesToGo),
    ))
    .parse(text)
}

/// A negative count is read as zero, as clients do send them.
fn count<'a>(text: &'a str, name: &str) -> Parsed<'a, u64> {
    integer(text, name).map(|(rest, number)| (rest, number.max(0).unsigned_abs()))
}

fn small_count<'a>(text: &'a str, name: &str) -> Parsed<'a, u32> {
    count(text, name).map(|(rest, number)| (rest, u32::try_from(number).unwrap_or(u32::MAX)))
}

fn time<'a>(text: &'a str, name: &str) -> Parsed<'a, Duration> {
    count(text, name).map(|(rest, number)| (rest, Duration::from_millis(number)))
}

/// The words up to the next argument.
fn moves<'a>(text: &'a str, _: &str) -> Parsed<'a, Vec<&'a str>> {
    let names = keywords_of(argument);
    many0(preceded(not(any_label(&names)), word)).parse(text)
}

/// The argument that starts `text`, with the fraction of its value cut off: a clock may count parts of a millisecond.
fn truncated(text: &str) -> Option<Argument<'_>> {
    let (_, typed) = recognize((label, word)).parse(text).ok()?;
    argument(typed.split_once('.')?.0).ok().map(|(_, argument)| argument)
}

/// Reads the arguments. The second value is the search to run if the first is a refusal: UCI skips unknown words, and
/// a GUI takes no move for a forfeit.
pub fn parse(text: &str) -> (Result<Go<'_>, Refusal>, Option<Go<'_>>) {
    let mut go = Go::default();
    let mut refusal = None;
    let mut is_search = true;
    for (typed, argument) in arguments(text, argument) {
        match argument {
            Ok(argument) => go.set(argument),
            Err(mismatch) => {
                refusal.get_or_insert_with(|| mismatch.refusal(typed, "an option of go"));
                if any_label(&["mate", "perft"]).parse(typed).is_ok() {
                    // A plain search would pass for the answer to the proof or the count that was asked for.
                    is_search = false;
                } else if let Some(argument) = truncated(typed) {
                    go.set(argument);
                }
            }
        }
    }
    let refusal = refusal.or_else(|| refuse_repeats(text, argument).and_then(|()| go.check_perft()).err());
    let Some(refusal) = refusal else { return (Ok(go), None) };
    // The word that was skipped may have been its limit.
    if go.has_no_limit() && !go.infinite && !go.ponder {
        go.limits.nodes = Some(Go::BRIEF_NODES);
    }
    (Err(refusal), (is_search && go.perft.is_none()).then_some(go))
}

/// Whether `mate` is among the arguments, with a sound number or not.
pub fn asks_for_mate(text: &str) -> bool {
    arguments(text, argument).any(|(typed, _)| any_label(&["mate"]).parse(typed).is_ok())
}

impl<'a> Go<'a> {
    /// The limit of a search that was given none, and is not to wait for `stop`.
    pub const BRIEF_NODES: u64 = 1_000_000;

    /// Whether nothing but `stop` would end it.
    pub fn has_no_limit(&self) -> bool {
        self.limits == Limits::default()
            && self.depth.or(self.mate).or(self.perft).is_none()
            && self.clocks == [None; 2]
    }

    /// Refuses the arguments that a count cannot obey.
    fn check_perft(&self) -> Result<(), Refusal> {
        let search_moves = if self.perft == Some(0) { Vec::new() } else { self.search_moves.clone() };
        if self.perft.is_some()
            && *self != (Self { perft: self.perft, limits: self.limits, search_moves, ..Self::default() })
        {
            return Err(Code::Syntax.because("perft takes only movetime, nodes and, from depth 1, searchmoves"));
        }
        Ok(())
    }

    fn set(&mut self, argument: Argument<'a>) {
        match argument {
            Argument::Depth(depth) => self.depth = Some(depth),
            Argument::Limit(limit) => limit.set_in(&mut self.limits),
            Argument::Mate(moves) => self.mate = Some(moves),
            Argument::Perft(depth) => self.perft = Some(depth),
            Argument::Infinite => self.infinite = true,
            Argument::Ponder => self.ponder = true,
            Argument::SearchMoves(moves) => self.search_moves.extend(moves),
            Argument::Clock(side, time) => self.clocks[side as usize] = Some(time),
            Argument::Increment(side, time) => self.increments[side as usize] = time,
            Argument::MovesToGo(moves) => self.moves_to_go = (moves > 0).then_some(moves),
        }
    }
}
