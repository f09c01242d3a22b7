//! Writing one PGN game with variations.

use crate::board::{Color, Move, Position};
use crate::notation::moves::san;

/// A line is ended once it is this long, which leaves room for one more move within PGN's 80 columns.
const WRAP_COLUMN: usize = 56;

/// A game being written. Each variation starts a line, and every line of moves starts, after its indent, with a
/// bracket or a move number, so none can be taken for a reply of the protocol.
pub struct PgnWriter {
    text: String,
    line_start: usize,
    /// The variations that are open.
    depth: usize,
    /// Whether the next move is the first of a variation.
    opening: bool,
    /// Whether the next move starts a line.
    breaking: bool,
}

impl PgnWriter {
    /// Starts a game from `start`. `stipulation` holds no quote or backslash.
    pub fn new(stipulation: &str, start: &Position, chess960: bool) -> Self {
        let fen = start.to_string();
        let roster = [("Event", stipulation), ("Site", "?"), ("Date", "????.??.??"), ("Round", "-")];
        let players = [("White", "?"), ("Black", "?"), ("Result", "*")];
        let tags = roster.into_iter().chain(players).chain(chess960.then_some(("Variant", "Chess960")));
        let tags = tags.chain([("SetUp", "1"), ("FEN", &fen), ("Stipulation", stipulation)]);
        let text = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        Self { text, line_start: 0, depth: 0, opening: false, breaking: true }
    }

    /// Writes a legal move of `position`.
    pub fn play(&mut self, position: &Position, mv: Move) {
        let new_line = std::mem::take(&mut self.breaking) || self.text.len() - self.line_start >= WRAP_COLUMN;
        if new_line {
            self.text.push('\n');
            self.line_start = self.text.len();
            self.text.extend(std::iter::repeat_n(' ', 2 * self.depth.min(12)));
        } else {
            self.text.push(' ');
        }
        self.text.extend(std::mem::take(&mut self.opening).then_some('('));
        if new_line || position.side() == Color::White {
            self.text += &position.fullmoves().to_string();
            self.text += position.side().pick(". ", "... ");
        }
        self.text += &san::write(position, mv);
    }

    /// Starts an alternative to the last move of the present line.
    pub fn open_variation(&mut self) {
        self.depth += 1;
        (self.opening, self.breaking) = (true, true);
    }

    pub fn close_variation(&mut self) {
        self.depth -= 1;
        self.text.push(')');
        self.breaking = true;
    }

    pub fn finish(self) -> String {
        self.text + " *\n"
    }
}
