//! The grammar of `go`.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::recognize;

use super::arguments::{append, keywords_of, read_into, store, switch};
use super::grammar::{Parsed, any_label, first_name, label, named, word, words_until};
use super::numbers::{bounded, integer};
use crate::board::perft;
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

pub(super) fn argument<'a>(go: &mut Go<'a>, text: &'a str) -> Parsed<'a, ()> {
    let [white_clock, black_clock] = &mut go.clocks;
    let [white_increment, black_increment] = &mut go.increments;
    alt((
        store(&mut go.depth, named("depth", small_count)),
        store(&mut go.limits.nodes, named("nodes", count)),
        store(&mut go.limits.time, named("movetime", time)),
        store(&mut go.mate, named("mate", |text, name| bounded(text, name, 1, checkmate::MAX_MOVES))),
        store(&mut go.perft, named("perft", |text, name| bounded(text, name, 0, perft::MAX_DEPTH))),
        switch("infinite", &mut go.infinite),
        switch("ponder", &mut go.ponder),
        append(&mut go.search_moves, named("searchmoves", moves)),
        store(white_clock, named("wtime", time)),
        store(black_clock, named("btime", time)),
        store(white_increment, named("winc", time)),
        store(black_increment, named("binc", time)),
        store(&mut go.moves_to_go, named("movestogo", small_count).map(|moves| (moves > 0).then_some(moves))),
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
    words_until(any_label(&names)).map(|moves| moves.split_ascii_whitespace().collect()).parse(text)
}

/// The argument that starts `text`, with the fraction of its value cut off: a clock may count parts of a millisecond.
fn without_fraction(text: &str) -> Option<&str> {
    let (_, typed) = recognize((label, word)).parse(text).ok()?;
    Some(typed.split_once('.')?.0)
}

/// Reads the arguments. The second value is the search to run if the first is a refusal: UCI skips unknown words, and
/// a GUI takes no move for a forfeit.
pub fn parse(mut text: &str) -> (Result<Go<'_>, Refusal>, Option<Go<'_>>) {
    let mut go = Go::default();
    let mut refusal = None;
    let mut is_search = true;
    while let Err(mismatch) = read_into(&mut go, &mut text, argument) {
        refusal.get_or_insert_with(|| mismatch.refusal(text, "an option of go"));
        if any_label(&["mate", "perft"]).parse(text).is_ok() {
            // A plain search would pass for the answer to the proof or the count that was asked for.
            is_search = false;
        } else if let Some(whole) = without_fraction(text) {
            let _ = argument(&mut go, whole);
        }
        (text, _) = word(text).unwrap_or_default();
    }
    let refusal = refusal.or_else(|| go.check_perft().err());
    let Some(refusal) = refusal else { return (Ok(go), None) };
    // The word that was skipped may have been its limit.
    if go.has_no_limit() && !go.infinite && !go.ponder {
        go.limits.nodes = Some(Go::BRIEF_NODES);
    }
    (Err(refusal), (is_search && go.perft.is_none()).then_some(go))
}

/// Whether `mate` is among the arguments, with a sound number or not.
pub fn asks_for_mate(text: &str) -> bool {
    text.split_ascii_whitespace().any(|typed| first_name(typed).eq_ignore_ascii_case("mate"))
}

impl Go<'_> {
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
}
