//! Writing a solution tree as one PGN game with variations.

use crate::board::{Color, Move, Portable, Position};
use crate::checkmate::{Node, Tree};
use crate::notation::moves::san;

/// A line is ended once it is this long, which leaves room for one more move within PGN's 80 columns.
const WRAP_COLUMN: usize = 56;

impl Tree {
    /// The keys and their replies as one PGN game with variations, which a chess GUI can load.
    pub fn to_pgn(&self) -> String {
        write_tree(self, false)
    }

    /// As [`to_pgn`](Self::to_pgn), with the tag that marks the game as Chess960.
    pub fn to_chess960_pgn(&self) -> String {
        write_tree(self, true)
    }
}

fn write_tree(tree: &Tree, chess960: bool) -> String {
    let mut writer = PgnWriter::new(&tree.stipulation().to_string(), tree.position(), chess960);
    writer.alternatives(tree.position(), &mut tree.keys());
    writer.finish()
}

/// A game being written. Each variation starts a line, and every line of moves starts with a
/// bracket or a move number, so none can be taken for a reply of the protocol.
struct PgnWriter {
    text: String,
    line_start: usize,
    /// Whether the next move is the first of a variation.
    opening: bool,
    /// Whether the next move starts a line.
    breaking: bool,
}

impl PgnWriter {
    /// Starts a game from `start`. `stipulation` holds no quote or backslash.
    fn new(stipulation: &str, start: &Position, chess960: bool) -> Self {
        let fen = start.to_string();
        let roster = [("Event", stipulation), ("Site", "?"), ("Date", "????.??.??"), ("Round", "-")];
        let players = [("White", "?"), ("Black", "?"), ("Result", "*")];
        let tags = roster.into_iter().chain(players).chain(chess960.then_some(("Variant", "Chess960")));
        let tags = tags.chain([("SetUp", "1"), ("FEN", &fen), ("Stipulation", stipulation)]);
        let text = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        Self { text, line_start: 0, opening: false, breaking: true }
    }

    /// Writes `nodes`, which are moves of `position`, and all that follows them. The first is the main line.
    fn alternatives(&mut self, position: &Position, nodes: &mut dyn Iterator<Item = Node>) {
        let Some(main) = nodes.next() else { return };
        self.play(position, main.mv());
        for other in nodes {
            self.open_variation();
            self.play(position, other.mv());
            self.alternatives(&position.play(Portable, other.mv()), &mut other.replies());
            self.close_variation();
        }
        self.alternatives(&position.play(Portable, main.mv()), &mut main.replies());
    }

    /// Writes a legal move of `position`.
    fn play(&mut self, position: &Position, mv: Move) {
        let new_line = std::mem::take(&mut self.breaking) || self.text.len() - self.line_start >= WRAP_COLUMN;
        if new_line {
            self.text.push('\n');
            self.line_start = self.text.len();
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
    fn open_variation(&mut self) {
        self.opening = true;
        self.breaking = true;
    }

    fn close_variation(&mut self) {
        self.text.push(')');
        self.breaking = true;
    }

    fn finish(self) -> String {
        self.text + " *\n\n"
    }
}
