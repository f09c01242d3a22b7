//! Writing a solution tree as one PGN game with variations.

use crate::board::{Color, Portable, Position};
use crate::checkmate::{Node, Tree};
use crate::notation::moves::san;

/// A line is ended once it is this long, which leaves room for one more move within PGN's 80 columns.
const WRAP_COLUMN: usize = 56;

impl Tree {
    /// The keys and their replies as one PGN game with variations, which a chess GUI can load. A null move, `--`,
    /// stands between two moves of a series. A right to castle that only Chess960 knows brings a `Variant` tag.
    pub fn to_pgn(&self) -> String {
        write_tree(self, self.position().needs_chess960())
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

/// One ply of the game.
#[derive(Clone, Copy)]
enum Step<'a> {
    Move(Node<'a>),
    /// The null move that lets a series go on with one of these.
    Pass(&'a [Node<'a>]),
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

    /// Writes `nodes`, which follow the move to `position`, and all that follows them. The first is the main line.
    fn alternatives(&mut self, position: &Position, nodes: &mut dyn Iterator<Item = Node>) {
        let (in_turn, after_pass): (Vec<_>, Vec<_>) =
            nodes.partition(|node| node.played_in(position).side() == position.side());
        let pass = (!after_pass.is_empty()).then_some(Step::Pass(&after_pass));
        let mut steps = in_turn.into_iter().map(Step::Move).chain(pass);
        let Some(main) = steps.next() else { return };
        self.play(position, main);
        for other in steps {
            self.open_variation();
            self.play(position, other);
            self.follow(position, other);
            self.close_variation();
        }
        self.follow(position, main);
    }

    /// Writes all that follows a step from `position`.
    fn follow(&mut self, position: &Position, step: Step) {
        match step {
            Step::Move(node) => self.alternatives(&position.play(Portable, node.mv()), &mut node.replies()),
            Step::Pass(nodes) => self.alternatives(&position.pass(), &mut nodes.iter().copied()),
        }
    }

    /// Writes a step from `position`.
    fn play(&mut self, position: &Position, step: Step) {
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
        match step {
            Step::Move(node) => self.text += &san::write(position, node.mv()),
            Step::Pass(_) => self.text += "--",
        }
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
