//! The replies of `play`, `undo`, `moves` and `d`.

use schemars::JsonSchema;
use serde::Serialize;

use super::status::StatusFields;
use super::value::MoveName;
use crate::board::{Game, Position};
use crate::protocol::printer::text::json_only;
use crate::protocol::{DiagramFormat, Line, Printer, Reply, Style};
use crate::render::Diagram;

/// Ends play or undo.
#[derive(Serialize, JsonSchema)]
pub struct GameChanged {
    /// The position.
    fen: String,
    /// What status would give.
    #[serde(serialize_with = "json_only")]
    status: NestedStatus,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
enum NestedStatus {
    Status(StatusFields),
}

impl GameChanged {
    pub fn new(game: &Game, style: &Style) -> Self {
        let status = StatusFields::new(&game.status(), game.position(), style);
        Self { fen: game.position().to_string(), status: NestedStatus::Status(status) }
    }
}

/// Ends moves.
#[derive(Serialize, JsonSchema)]
pub struct LegalMoves {
    /// The number of legal moves.
    count: usize,
    /// The legal moves.
    legal: Vec<MoveName>,
}

impl LegalMoves {
    pub fn new(position: &Position, style: &Style) -> Self {
        let legal = MoveName::sorted(position, position.move_list(), style);
        Self { count: legal.len(), legal }
    }
}

/// Ends d.
#[derive(Serialize, JsonSchema)]
pub struct DiagramEnd {
    /// The position.
    fen: String,
}

/// The reply to `d`.
pub struct Drawing {
    pub diagram: Diagram,
    pub format: DiagramFormat,
}

impl Reply for Drawing {
    fn write(&self, out: &mut Printer) {
        let diagram = &self.diagram;
        if let Some(flaw) = diagram.flaw {
            out.note(format_args!("this is no legal position: {flaw}"));
        }
        match self.format {
            DiagramFormat::Text if out.style.color => diagram.colored_lines().iter().for_each(|line| out.colored(line)),
            DiagramFormat::Text => out.pictures(diagram),
            DiagramFormat::Svg => out.on_output(|out| out.pictures(diagram.to_svg())),
        }
        out.line(Line::Diagram(DiagramEnd { fen: diagram.fen() }));
    }
}
