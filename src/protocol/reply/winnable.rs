//! The reply to `winnable`, and its reasons in words.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::explain::fixed_in_words;
use super::record::RecordLine;
use super::value::{MoveName, SquareName, with_positions};
use crate::board::{Bitboard, Color, Move, Position, Role};
use crate::checkmate::{Unwinnable, Winnable, fixed_men};
use crate::memory::MIB;
use crate::notation::records::Record;
use crate::protocol::printer::text::{json_only, spaced};
use crate::protocol::{Line, Printer, Reply, Style};

#[derive(Serialize, JsonSchema)]
struct WinnableFields {
    /// Whether the side can still mate; unknown if the search was cut short.
    #[schemars(extend("enum" = ["yes", "no", "unknown"]))]
    result: &'static str,
    /// The side that is to give the mate.
    #[schemars(extend("enum" = ["white", "black"]))]
    side: &'static str,
    /// With no: the kind of proof. With unknown: what ended the search.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    #[schemars(extend("examples" = ["game-over", "material", "locked", "exhausted", "nodes", "movetime", "memory", "stop"]))]
    reason: Option<&'static str>,
    /// With locked: the men that can never move or be taken.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    fixed: Option<Vec<SquareName>>,
    /// With exhausted: the positions searched.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    positions: Option<u64>,
    /// With yes: the length of the mating line.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
}

/// Ends winnable.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("if" = {"properties": {"result": {"const": "yes"}}}))]
#[schemars(extend("then" = {"required": ["plies", "line"]}, "else" = {"required": ["reason"]}))]
pub struct WinnableLine {
    #[serde(flatten)]
    fields: WinnableFields,
    /// With yes: moves of both sides that end in the mate.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "spaced")]
    line: Option<Vec<MoveName>>,
}

/// The same for a record, whose key `line` is taken.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("if" = {"properties": {"result": {"const": "yes"}}}))]
#[schemars(extend("then" = {"required": ["plies", "moves"]}, "else" = {"required": ["reason"]}))]
pub struct WinnableRecord {
    #[serde(flatten)]
    fields: WinnableFields,
    /// With yes: moves of both sides that end in the mate.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    moves: Option<Vec<MoveName>>,
    /// The same moves, in the text form alone.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "spaced")]
    #[schemars(skip)]
    line: Option<Vec<MoveName>>,
}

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

    pub(super) fn mating_line(&self) -> Option<&[Move]> {
        if let Winnable::Yes(moves) = &self.winnable { Some(moves) } else { None }
    }

    fn mating_line_names(&self, style: &Style) -> Option<Vec<MoveName>> {
        let moves = with_positions(&self.position, self.mating_line()?);
        Some(moves.map(|(position, mv)| MoveName::new(&position, mv, style)).collect())
    }

    fn fields(&self) -> WinnableFields {
        let is_locked = self.winnable == Winnable::No(Unwinnable::Locked);
        WinnableFields {
            result: self.verdict(),
            side: self.side.name(),
            reason: self.reason(),
            fixed: is_locked.then(|| SquareName::sorted(fixed_men(&self.position))),
            positions: match self.winnable {
                Winnable::No(Unwinnable::Exhausted { positions }) => Some(positions),
                _ => None,
            },
            plies: self.mating_line().map(<[Move]>::len),
        }
    }

    /// Writes it as the answer to a record of a file.
    pub fn write_record(&self, record: &Record, out: &mut Printer) {
        if let Some(sentence) = self.sentence() {
            out.note(format_args!("record {} on line {}: {sentence}", record.number(), record.line()));
        }
        let mut moves = self.mating_line_names(&out.style);
        let line = moves.take_if(|_| !out.style.json);
        let answer = WinnableRecord { fields: self.fields(), moves, line };
        out.line(Line::WinnableRecord(RecordLine::new(record, &self.position, answer)));
    }
}

impl Reply for WinnableAnswer {
    fn write(&self, out: &mut Printer) {
        if let Some(sentence) = self.sentence() {
            out.note(sentence);
        }
        out.line(Line::Winnable(WinnableLine { fields: self.fields(), line: self.mating_line_names(&out.style) }));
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
