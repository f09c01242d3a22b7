//! The JSON of a proof tree and of a whole solution. A tree is at most two plies deep for each move of a stipulation.

use crate::board::{Portable, Position};
use crate::checkmate::{FullSolution, Node, Tree};
use crate::protocol::Line;

/// A move of a tree, ready to be written.
struct Branch<'t> {
    name: String,
    node: Node<'t>,
    /// The position that it leads to.
    next: Position,
}

/// `nodes`, which follow the move to `previous`, in the ASCII order of their names.
fn branches<'t>(line: &Line, previous: &Position, nodes: impl Iterator<Item = Node<'t>>) -> Vec<Branch<'t>> {
    let branch = |node: Node<'t>| {
        let position = node.played_in(previous);
        Branch { name: line.spell(&position, node.mv()), node, next: position.play(Portable, node.mv()) }
    };
    let mut branches: Vec<_> = nodes.map(branch).collect();
    branches.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    branches
}

/// Writes the value of one [`Branch`].
type Item = for<'p, 'a> fn(Line<'p, 'a>, Branch) -> Line<'p, 'a>;

/// `start`, and then an array with an `item` for each of `nodes`.
fn list<'p, 'a, 't>(
    mut line: Line<'p, 'a>,
    start: &str,
    previous: &Position,
    nodes: impl Iterator<Item = Node<'t>>,
    item: Item,
) -> Line<'p, 'a> {
    let branches = branches(&line, previous, nodes);
    line.stream(start.as_bytes());
    line.array(branches, item)
}

pub fn tree_field<'p, 'a>(line: Line<'p, 'a>, tree: Option<&Tree>) -> Line<'p, 'a> {
    match tree {
        Some(tree) => list(line, ",\"tree\":", tree.position(), tree.keys(), proof_move),
        None => line.empty_list("tree"),
    }
}

pub fn solution_field<'p, 'a>(mut line: Line<'p, 'a>, solution: Option<&FullSolution>) -> Line<'p, 'a> {
    line.name("solution");
    let Some(solution) = solution else { return line.optional_value(None) };
    let position = solution.position();
    if solution.stipulation().goal.play.is_forced() {
        line = list(line, "{\"set\":", position, solution.set_play(), variation);
        line = list(line, ",\"tries\":", position, solution.tries(), attack);
        return list(line, ",\"keys\":", position, solution.keys(), attack).literal(&["}"]);
    }
    let keys = branches(&line, position, solution.keys());
    let mut lines = Lines { moves: Vec::new(), separator: "" };
    lines.write(line.literal(&["{\"lines\":["]), keys).literal(&["]}"])
}

fn open<'p, 'a>(line: Line<'p, 'a>, branch: &Branch) -> Line<'p, 'a> {
    line.literal(&["{\"move\":\"", &branch.name, "\""])
}

fn proof_move<'p, 'a>(line: Line<'p, 'a>, branch: Branch) -> Line<'p, 'a> {
    list(open(line, &branch), ",\"replies\":", &branch.next, branch.node.replies(), proof_move).literal(&["}"])
}

fn variation<'p, 'a>(line: Line<'p, 'a>, branch: Branch) -> Line<'p, 'a> {
    list(open(line, &branch), ",\"replies\":", &branch.next, branch.node.replies(), attack).literal(&["}"])
}

fn attack<'p, 'a>(mut line: Line<'p, 'a>, branch: Branch) -> Line<'p, 'a> {
    line = list(open(line, &branch), ",\"threats\":", &branch.next, branch.node.threats(), attack);
    line = list(line, ",\"variations\":", &branch.next, branch.node.replies(), variation);
    list(line, ",\"refutations\":", &branch.next, branch.node.refutations(), refutation).literal(&["}"])
}

fn refutation<'p, 'a>(line: Line<'p, 'a>, branch: Branch) -> Line<'p, 'a> {
    line.literal(&["\"", &branch.name, "\""])
}

/// The lines of help or series play, while they are written.
struct Lines {
    /// The moves of the present line so far.
    moves: Vec<String>,
    /// What goes before the next line.
    separator: &'static str,
}

impl Lines {
    /// Writes every line that goes on with one of `choices`.
    fn write<'p, 'a>(&mut self, mut line: Line<'p, 'a>, choices: Vec<Branch>) -> Line<'p, 'a> {
        for Branch { name, node, next } in choices {
            self.moves.push(name);
            if node.ends_line() {
                line = line.literal(&[self.separator, "[\"", &self.moves.join("\",\""), "\"]"]);
                line.stream(b"");
                self.separator = ",";
            }
            let replies = branches(&line, &next, node.replies());
            line = self.write(line, replies);
            self.moves.pop();
        }
        line
    }
}
