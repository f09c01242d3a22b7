//! The replies of `cases` and `compare`.

use schemars::JsonSchema;
use serde::Serialize;

use super::explain::piece_on;
use super::status::word_and_code;
use super::value::{BigCount, MoveName};
use crate::board::Position;
use crate::cases::{Answer, Case, Difference, Rule, Ruling};
use crate::protocol::printer::text::json_only;
use crate::protocol::{Line, Printer, Reply, Style};

/// The moves of one list that are explained.
const EXPLAINED_MOVES: usize = 4;

/// A position in which one rule decides the answer.
#[derive(Serialize, JsonSchema)]
pub struct CaseLine {
    /// The position. It keeps its en passant square even where the capture is illegal.
    fen: String,
    /// The rule, such as pinned-block.
    rule: &'static str,
}

impl Reply for Case {
    /// The text is the FEN alone, for any program to read.
    fn write(&self, out: &mut Printer) {
        if out.style.json {
            out.line(Line::Case(CaseLine { fen: self.to_string(), rule: self.rule().name() }));
        } else {
            out.plain_line(self);
        }
    }
}

/// Ends cases.
#[derive(Serialize, JsonSchema)]
pub struct CasesDone {
    #[schemars(extend("const" = "done"))]
    pub result: &'static str,
    /// The cases written. They are fewer than were asked for only after stop.
    pub count: u64,
}

/// A wrong answer that compare has found.
#[derive(Serialize, JsonSchema)]
pub struct DiffersLine<'a> {
    /// The record's number, from 1.
    record: u64,
    #[serde(flatten)]
    asked: Asked,
    /// The position.
    fen: &'a str,
    /// The line of the file where the record is, from 1.
    #[serde(serialize_with = "json_only")]
    line: u64,
    /// The rule that best explains it, such as pinned-block. A count has none.
    #[serde(serialize_with = "json_only")]
    rule: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "asked", rename_all = "lowercase")]
enum Asked {
    /// The status, or its code.
    Status {
        /// What the program said: a word, or the digit of a code.
        given: String,
        /// What it should have said, in the same form.
        right: String,
    },
    /// The legal moves.
    Moves {
        /// The legal moves that were not listed.
        missing: Vec<MoveName>,
        /// The moves that are illegal, or were listed twice, in UCI notation.
        extra: Vec<MoveName>,
    },
    /// A perft count.
    Perft {
        /// Its depth in plies.
        depth: u32,
        /// What the program said.
        given: BigCount,
        /// The true count.
        right: BigCount,
    },
}

/// Ends compare.
#[derive(Serialize, JsonSchema)]
pub struct CompareDone {
    #[schemars(extend("const" = "done"))]
    pub result: &'static str,
    /// The records read.
    pub records: u64,
    /// How many of them have a wrong answer.
    pub differ: u64,
    /// How many were refused.
    pub errors: u64,
}

/// A wrong answer, after the sentence that explains it.
pub struct WrongAnswer<'a> {
    pub record: u64,
    pub line: u64,
    pub position: &'a Position,
    pub fen: &'a str,
    pub answer: &'a Answer,
    pub difference: &'a Difference,
}

impl Reply for WrongAnswer<'_> {
    fn write(&self, out: &mut Printer) {
        let Self { record, line, fen, .. } = *self;
        let (asked, why) = self.describe(&out.style);
        out.note(why);
        out.line(Line::Differs(DiffersLine { record, asked, fen, line, rule: self.difference.rule().map(Rule::name) }));
    }
}

impl WrongAnswer<'_> {
    fn describe(&self, style: &Style) -> (Asked, String) {
        let position = self.position;
        match self.difference {
            Difference::Status { right, why } => {
                let (word, code) = word_and_code(*right);
                let (given, right) = match *self.answer {
                    Answer::Status(given) => (word_and_code(given).0.into(), word.into()),
                    Answer::Code(given) => (given.to_string(), code.to_string()),
                    _ => Default::default(),
                };
                let subject = match why.attempt {
                    Some(attempt) if why.rule.forbids() => format!(", and {attempt} is no way out"),
                    Some(attempt) => format!(", and {attempt} is legal"),
                    None => String::new(),
                };
                let state = match word {
                    _ if code == 0 && why.attempt.is_none() => "not check",
                    "normal" => "not stalemate",
                    _ => word,
                };
                (Asked::Status { given, right }, format!("It is {state}{subject}: {}.", reason(position, why)))
            }
            Difference::Moves { missing, extra } => {
                let missed = missing.iter().map(|(mv, why)| (style.spell(position, *mv), "is missing", why));
                let added = extra.iter().map(|(attempt, why)| (attempt.to_string(), "is extra", why));
                let mut faults: Vec<_> = missed.chain(added).collect();
                faults.sort_by_key(|(name, _, why)| (why.rule, name.clone()));
                faults.dedup_by_key(|(.., why)| why.rule);
                let explained = faults.iter().take(EXPLAINED_MOVES);
                let sentences =
                    explained.map(|(name, fault, why)| format!("{name} {fault}: {}.", reason(position, why)));
                let mut extra: Vec<_> = extra.iter().map(|(attempt, _)| MoveName(attempt.to_string())).collect();
                extra.sort_unstable();
                let missing = MoveName::sorted(position, missing.iter().map(|&(mv, _)| mv), style);
                (Asked::Moves { missing, extra }, sentences.collect::<Vec<_>>().join(" "))
            }
            Difference::Perft { right } => {
                let (depth, given) =
                    if let Answer::Perft { depth, nodes } = *self.answer { (depth, nodes) } else { (0, 0) };
                let sign = if given > *right { "high" } else { "low" };
                let advice = format!("perft {depth} fen {} gives the count of each first move", self.fen);
                let why = format!("The count at depth {depth} is {} too {sign}; {advice}.", given.abs_diff(*right));
                (Asked::Perft { depth, given: given.into(), right: (*right).into() }, why)
            }
        }
    }
}

/// The rule, and what brings it into play.
fn reason(position: &Position, ruling: &Ruling) -> String {
    let statement = ruling.rule.statement();
    let Some(by) = ruling.by.map(|square| piece_on(position, square)) else { return statement.into() };
    let king = position.king(position.side());
    let from = ruling.attempt.map_or(king, |attempt| attempt.from);
    let to = ruling.attempt.map_or(king, |attempt| attempt.to);
    let fact = match ruling.rule {
        Rule::Pin | Rule::PinnedCapture | Rule::PinnedBlock | Rule::EnPassantPin => {
            format!("{} shields its king from {by}", piece_on(position, from))
        }
        Rule::NoPin => format!("{by} does not pin {}", piece_on(position, from)),
        Rule::EnPassantRank => format!("it opens the line of {by}"),
        Rule::DoubleCheck | Rule::IgnoresCheck | Rule::EnPassantInCheck => format!("{by} still gives check"),
        Rule::Check => return format!("{by} attacks the king"),
        Rule::CheckByPinned | Rule::CastlingInCheck => format!("the king is in check from {by}"),
        Rule::CastlingThroughCheck | Rule::CastlingIntoCheck => format!("the king's way is attacked by {by}"),
        Rule::CastlingPastAttack => format!("{by} attacks only the rook's way"),
        Rule::GuardedMan => format!("{} is guarded by {by}", piece_on(position, to)),
        Rule::AttackedSquare | Rule::PinnedGuard | Rule::KingsTouch => format!("{to} is attacked by {by}"),
        Rule::BehindKing => format!("{to} lies behind the king on the line of {by}"),
        Rule::PawnAhead | Rule::PawnBehind | Rule::BlockedLine | Rule::AcrossEdge => {
            format!("{by} does not attack {to}")
        }
        _ => format!("{by} is in the way"),
    };
    format!("{statement}; {fact}")
}
