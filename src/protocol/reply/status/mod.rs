//! The line of `status`, and that of each record of `status file`.

pub mod fast;

use schemars::JsonSchema;
use serde::Serialize;

use super::explain::StepFields;
use super::value::{MoveName, SquareName};
use crate::board::{Draws, Position};
use crate::checkmate::{Pattern, Status, Verdict};
use crate::protocol::Style;
use crate::protocol::printer::text::json_only;

const DRAW_RULES: [&str; 5] = ["fifty", "fivefold", "material", "seventyfive", "threefold"];

/// The state of a position.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {"steps": ["patterns"], "patterns": ["steps"]}))]
pub struct StatusFields {
    /// The state of the side to move.
    #[schemars(extend("enum" = ["normal", "check", "checkmate", "stalemate"]))]
    result: &'static str,
    /// 0 for no check, 1 for check, 2 for checkmate.
    #[schemars(range(max = 2))]
    code: u8,
    /// The side to move.
    #[schemars(extend("enum" = ["white", "black"]))]
    side: &'static str,
    /// The number of legal moves.
    moves: u32,
    /// The pieces that give check.
    checkers: Vec<SquareName>,
    /// The king's moves out of check.
    flee: Vec<MoveName>,
    /// The captures of the checker.
    capture: Vec<MoveName>,
    /// The moves that block the check.
    block: Vec<MoveName>,
    /// The draw rules that apply.
    #[schemars(extend("items" = {"enum": DRAW_RULES}))]
    draw: Vec<&'static str>,
    /// With explain: the names of the mate.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    #[schemars(extend("items" = {"type": "string", "examples": Vec::from_iter(Pattern::ALL.iter().map(|mate| mate.name()))}))]
    pub(super) patterns: Option<Vec<&'static str>>,
    /// With explain: the reasoning, in order.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    pub(super) steps: Option<Vec<StepFields>>,
}

impl StatusFields {
    pub fn new(status: &Status, position: &Position, style: &Style) -> Self {
        let (result, code) = word_and_code(status.verdict());
        Self {
            result,
            code,
            side: status.side().name(),
            moves: status.move_count(),
            checkers: SquareName::sorted(status.checkers()),
            flee: MoveName::sorted(position, status.flights(), style),
            capture: MoveName::sorted(position, status.captures(), style),
            block: MoveName::sorted(position, status.blocks(), style),
            draw: draw_rules(status.draws()).collect(),
            patterns: None,
            steps: None,
        }
    }
}

pub(super) fn word_and_code(verdict: Verdict) -> (&'static str, u8) {
    let word = match verdict {
        Verdict::Normal => "normal",
        Verdict::Check => "check",
        Verdict::Checkmate => "checkmate",
        Verdict::Stalemate => "stalemate",
    };
    (word, verdict.code())
}

fn draw_rules(draws: Draws) -> impl Iterator<Item = &'static str> {
    let applies = [draws.fifty, draws.fivefold, draws.material, draws.seventyfive, draws.threefold];
    DRAW_RULES.into_iter().zip(applies).filter_map(|(rule, applies)| applies.then_some(rule))
}
