//! The reply to `winnable`, and its reasons in words.

use std::time::Duration;

use super::explain::fixed_in_words;
use super::record::record_line;
use crate::board::{Bitboard, Color, Position, Role};
use crate::checkmate::{Unwinnable, Winnable, fixed_men};
use crate::memory::MIB;
use crate::notation::records::Record;
use crate::protocol::{Line, Printer, Reply};

/// What ended a search that has no answer.
#[derive(Clone, Copy, Debug)]
pub enum Cutoff {
    Stop,
    Nodes(u64),
    Time(Duration),
    /// With the bytes that it might have had.
    Memory(usize),
}

/// Whether one side can mate from one position.
pub struct WinnableAnswer {
    pub position: Position,
    pub side: Color,
    pub winnable: Winnable,
    /// Why it is unknown, if it is.
    pub cutoff: Option<Cutoff>,
}

impl WinnableAnswer {
    pub(super) fn verdict(&self) -> &'static str {
        match self.winnable {
            Winnable::Yes(_) => "yes",
            Winnable::No(_) => "no",
            Winnable::Unknown => "unknown",
        }
    }

    /// One word for why the answer is not `yes`.
    pub(super) fn reason(&self) -> Option<&'static str> {
        match self.winnable {
            Winnable::Yes(_) => None,
            Winnable::No(Unwinnable::GameOver) => Some("game-over"),
            Winnable::No(Unwinnable::Material) => Some("material"),
            Winnable::No(Unwinnable::Locked) => Some("locked"),
            Winnable::No(Unwinnable::Exhausted { .. }) => Some("exhausted"),
            Winnable::Unknown => self.cutoff.map(|cutoff| match cutoff {
                Cutoff::Stop => "stop",
                Cutoff::Nodes(_) => "nodes",
                Cutoff::Time(_) => "movetime",
                Cutoff::Memory(_) => "memory",
            }),
        }
    }

    /// Why the answer is not `yes`, for people.
    fn sentence(&self) -> Option<String> {
        match self.winnable {
            Winnable::Yes(_) => None,
            Winnable::No(reason) => Some(format!("{} cannot mate: {}", self.side, self.proof(reason))),
            Winnable::Unknown => self.cutoff.map(|cutoff| format!("unknown: {}", advice(cutoff))),
        }
    }

    fn proof(&self, reason: Unwinnable) -> String {
        let side = self.side;
        let position = &self.position;
        match reason {
            Unwinnable::GameOver if position.is_check() => format!("the game is over, as {side} is checkmated"),
            Unwinnable::GameOver => "the game is over, in stalemate".into(),
            Unwinnable::Material if !position.by_color(side).many() => "it has only its king".into(),
            Unwinnable::Material => {
                let own = material(position, side);
                let other = material(position, !side);
                format!("no mate can be set up with {own} against {other}")
            }
            Unwinnable::Locked => {
                let no_mate = "no mate can be set up on the squares that the";
                match fixed_in_words(position, fixed_men(position)) {
                    Some(fixed) => format!("{fixed}, and {no_mate} other men can reach"),
                    None => format!("{no_mate} men can reach"),
                }
            }
            Unwinnable::Exhausted { positions } => {
                let noun = if positions == 1 { "position" } else { "positions" };
                let ends = "ends, repeats, or leaves too little material or room for a mate";
                format!("every line of play {ends} ({positions} {noun} searched)")
            }
        }
    }

    /// Ends `line` with the result and its fields. `moves_name` is the name of the mating line.
    fn fields(&self, line: Line, moves_name: &str) {
        let mut line = line.result(self.verdict()).word("side", self.side.name());
        if let Some(reason) = self.reason() {
            line = line.json_only(|line| line.word("reason", reason));
        }
        match &self.winnable {
            Winnable::Yes(moves) => line.number("plies", moves.len() as u64).play(moves_name, &self.position, moves),
            Winnable::No(Unwinnable::Locked) => {
                line.json_only(|line| line.squares("fixed", fixed_men(&self.position).into_iter()))
            }
            Winnable::No(Unwinnable::Exhausted { positions }) => {
                line.json_only(|line| line.number("positions", *positions))
            }
            _ => line,
        }
        .end();
    }

    /// Writes it as the answer to a record of a file.
    pub fn write_record(&self, record: &Record, out: &mut Printer) {
        if let Some(sentence) = self.sentence() {
            out.note(format_args!("record {} on line {}: {sentence}", record.number(), record.line()));
        }
        // In JSON, a record's `line` is its place in the file.
        let moves_name = if out.style.json { "moves" } else { "line" };
        self.fields(record_line(out, record, &self.position), moves_name);
    }
}

impl Reply for WinnableAnswer {
    fn write(&self, out: &mut Printer) {
        if let Some(sentence) = self.sentence() {
            out.note(sentence);
        }
        self.fields(out.line("winnable"), "line");
    }
}

fn advice(cutoff: Cutoff) -> String {
    match cutoff {
        Cutoff::Stop => "the search was stopped".into(),
        Cutoff::Nodes(nodes) => format!("the search reached its limit of {nodes} nodes; raise nodes"),
        Cutoff::Time(time) => format!("the search reached its limit of {} ms; raise movetime", time.as_millis()),
        Cutoff::Memory(bytes) => format!("the search filled its {} MiB; raise Hash", bytes / MIB),
    }
}

/// "king and knight", "king and 2 dark-squared bishops".
fn material(position: &Position, side: Color) -> String {
    let mut names = Vec::new();
    for role in Role::ALL.into_iter().rev().filter(|&role| role != Role::King) {
        let men = position.pieces(side, role);
        let shade = match role {
            Role::Bishop if (men & Bitboard::DARK).is_empty() => "light-squared ",
            Role::Bishop if (men & !Bitboard::DARK).is_empty() => "dark-squared ",
            _ => "",
        };
        match men.len() {
            0 => {}
            1 => names.push(format!("{shade}{role}")),
            count => names.push(format!("{count} {shade}{role}s")),
        }
    }
    match names.split_last() {
        None => "a bare king".into(),
        Some((last, [])) => format!("king and {last}"),
        Some((last, others)) => format!("king, {} and {last}", others.join(", ")),
    }
}
