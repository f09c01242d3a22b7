//! Writing a PGN game: a main line, or a solution tree with variations.

use std::fmt::Write;

use crate::board::{Color, Move, Portable, Position};
use crate::checkmate::{Node, Tree};
use crate::notation::moves::san;

/// The tags that PGN asks of every game, in its order, with the values that say nothing.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
const COLUMNS: usize = 79;
/// No move is added to a line that is this long, so that a move and its brackets always fit.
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
    let stipulation = tree.stipulation().to_string();
    let tags = [("Event", stipulation.as_str()), ("Round", "-"), ("Stipulation", &stipulation)];
    let mut writer = PgnWriter::new(&tags, Some(tree.position()), chess960);
    writer.alternatives(tree.position(), &mut tree.keys());
    writer.finish(None, "*")
}

/// One of the ways in which a tree goes on from a position.
#[derive(Clone, Copy)]
enum Branch<'a> {
    Move(Node<'a>),
    /// The null move that lets a series go on with one of these.
    Pass(&'a [Node<'a>]),
}

impl Branch<'_> {
    fn mv(self) -> Option<Move> {
        match self {
            Self::Move(node) => Some(node.mv()),
            Self::Pass(_) => None,
        }
    }
}

/// A game being written. Each variation starts a line, and every line of moves starts with a bracket or a move number,
/// so that a program cannot take one for a reply.
pub struct PgnWriter {
    text: String,
    /// Where the present line of moves starts. `None` before the first move.
    line_start: Option<usize>,
    /// Whether the next move is the first of a variation.
    opens_variation: bool,
    /// Whether the next move starts a line.
    starts_line: bool,
}

impl PgnWriter {
    /// Writes the roster, the tags that set up `start` if there is one, and then the other `tags`. Of two tags with a
    /// name of the roster, the first counts.
    pub fn new(tags: &[(&str, &str)], start: Option<&Position>, chess960: bool) -> Self {
        let fen = start.map(Position::to_string);
        let mut first = Vec::new();
        for (name, unknown) in ROSTER {
            let given = tags.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
            first.push((name, given.map_or(unknown, |&(_, value)| value)));
        }
        first.extend(chess960.then_some(("Variant", "Chess960")));
        if let Some(fen) = &fen {
            first.extend([("SetUp", "1"), ("FEN", fen)]);
        }
        let others = tags.iter().filter(|(name, _)| !first.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)));
        let mut text = String::new();
        for (name, value) in first.iter().chain(others) {
            let _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""));
        }
        Self { text, line_start: None, opens_variation: false, starts_line: true }
    }

    /// Writes a move from `position`, or else a null move.
    pub fn play(&mut self, position: &Position, mv: Option<Move>) {
        let starts_line = std::mem::take(&mut self.starts_line) || self.column() >= WRAP_COLUMN;
        self.separate(starts_line);
        self.text.extend(std::mem::take(&mut self.opens_variation).then_some('('));
        if starts_line || position.side() == Color::White {
            let _ = write!(self.text, "{}{}", position.fullmoves(), position.side().pick(". ", "... "));
        }
        self.text += &mv.map_or("--".into(), |mv| san::write(position, mv));
    }

    /// The whole game, and a blank line.
    pub fn finish(mut self, comment: Option<&str>, result: &str) -> String {
        let comment = comment.map(|comment| format!("{{{comment}}}"));
        for word in comment.as_deref().into_iter().chain([result]) {
            self.separate(self.column() + 1 + word.len() > COLUMNS);
            self.text += word;
        }
        self.text + "\n\n"
    }

    /// The length of the present line of moves. Before the first, there is no room.
    fn column(&self) -> usize {
        self.line_start.map_or(COLUMNS, |start| self.text.len() - start)
    }

    /// Writes a line end or a space.
    fn separate(&mut self, starts_line: bool) {
        self.text.push(if starts_line { '\n' } else { ' ' });
        if starts_line {
            self.line_start = Some(self.text.len());
        }
    }

    /// Writes `nodes`, which follow the move to `position`, and all that follows them. The first is the main line.
    pub fn alternatives(&mut self, position: &Position, nodes: &mut dyn Iterator<Item = Node>) {
        let (in_turn, after_pass): (Vec<_>, Vec<_>) =
            nodes.partition(|node| node.played_in(position).side() == position.side());
        let pass = (!after_pass.is_empty()).then_some(Branch::Pass(&after_pass));
        let mut branches = in_turn.into_iter().map(Branch::Move).chain(pass);
        let Some(main) = branches.next() else { return };
        self.play(position, main.mv());
        for variation in branches {
            self.opens_variation = true;
            self.starts_line = true;
            self.play(position, variation.mv());
            self.follow(position, variation);
            self.text.push(')');
            self.starts_line = true;
        }
        self.follow(position, main);
    }

    /// Writes all that follows the first move of `branch`.
    fn follow(&mut self, position: &Position, branch: Branch) {
        match branch {
            Branch::Move(node) => self.alternatives(&position.play(Portable, node.mv()), &mut node.replies()),
            Branch::Pass(nodes) => self.alternatives(&position.pass(), &mut nodes.iter().copied()),
        }
    }
}
