//! The replies of `play`, `undo`, `moves` and `d`.

use schemars::JsonSchema;
use serde::Serialize;

use super::status::StatusFields;
use super::value::MoveName;
use crate::board::{Game, Position};
use crate::protocol::printer::text::json_only;
use crate::protocol::{DiagramFormat, Line, Printer, Reply, Style};
use crate::render::diagram;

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
pub struct Diagram<'a> {
    pub game: &'a Game,
    pub format: DiagramFormat,
}

impl Reply for Diagram<'_> {
    fn write(&self, out: &mut Printer) {
        let position = self.game.position();
        match self.format {
            DiagramFormat::Text if out.style.color => {
                diagram::colored_lines(self.game).iter().for_each(|line| out.colored(line));
            }
            DiagramFormat::Text => diagram::plain_lines(position).iter().for_each(|line| out.picture(line)),
            DiagramFormat::Svg => out.on_output(|out| self.game.to_svg().lines().for_each(|line| out.picture(line))),
        }
        out.line(Line::Diagram(DiagramEnd { fen: position.to_string() }));
    }
}
