//! A solution as a tree of moves.
//!
//! The nodes lie in one vector, 12 bytes each, and link to one another by index. So dropping or cloning a tree takes
//! no recursion, and a node can gain threats or refutations after its replies.

use std::fmt;
use std::ops::Range;

use super::stipulation::Stipulation;
use crate::board::{Move, Position};
use crate::checkmate::help::LineMove;

/// The index of the node that stands for the problem's position. It is no node's child, so as a link it means "none".
pub const ROOT: u32 = 0;

/// What a move is to the move before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Reply,
    Threat,
    Refutation,
    /// A defence of the set play. It belongs to the root.
    Set,
    /// It belongs to the root.
    Try,
}

#[derive(Clone, Copy)]
struct Entry {
    mv: Move,
    relation: Relation,
    /// Whether a line of help or series play ends with it.
    ends_line: bool,
    first_child: u32,
    next_sibling: u32,
}

/// The proof of a problem: every key, and every defence with one answer, down to the end. For help and series
/// play, every line.
///
/// ```
/// use destrier::mate::{Problem, Solver};
///
/// let problem = Problem::new("8/k1P5/2K5/8/8/8/8/8 w".parse()?, "#2".parse()?).with_tree(true);
/// let solution = Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?;
/// let tree = solution.tree().ok_or("no solution")?;
/// let main_line = std::iter::successors(tree.keys().next(), |node| node.replies().next());
/// assert_eq!(main_line.map(|node| node.mv().to_string()).collect::<Vec<_>>(), ["c7c8r", "a7a6", "c8a8"]);
/// assert!(tree.to_pgn().ends_with("1. c8=R Ka6 2. Ra8# *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tree {
    position: Position,
    stipulation: Stipulation,
    entries: Vec<Entry>,
}

impl Tree {
    pub(super) fn new(position: Position, stipulation: Stipulation) -> Self {
        let root = Entry {
            mv: Move::NONE,
            relation: Relation::Reply,
            ends_line: false,
            first_child: ROOT,
            next_sibling: ROOT,
        };
        Self { position, stipulation, entries: vec![root] }
    }

    /// The lines of help or series play, with their common starts shared.
    pub(super) fn of_lines(position: Position, stipulation: Stipulation, moves: &[LineMove]) -> Self {
        let mut tree = Self::new(position, stipulation);
        // The newest node at each depth, from the root down.
        let mut path = vec![ROOT];
        for &LineMove { mv, depth, ends_line } in moves {
            let depth = usize::from(depth);
            let index = tree.entries.len() as u32;
            match path.get(depth + 1) {
                Some(&sibling) => tree.entries[sibling as usize].next_sibling = index,
                None => tree.entries[path[depth] as usize].first_child = index,
            }
            tree.entries.push(Entry {
                mv,
                relation: Relation::Reply,
                ends_line,
                first_child: ROOT,
                next_sibling: ROOT,
            });
            path.truncate(depth + 1);
            path.push(index);
        }
        tree
    }

    /// Gives `parent` all its children of one `relation`, and returns their indexes.
    pub(super) fn add(&mut self, parent: u32, relation: Relation, moves: &[Move]) -> Range<u32> {
        let start = self.entries.len() as u32;
        let end = start + moves.len() as u32;
        if !moves.is_empty() {
            let older = std::mem::replace(&mut self.entries[parent as usize].first_child, start);
            for (&mv, next) in moves.iter().zip(start + 1..) {
                let next_sibling = if next == end { older } else { next };
                self.entries.push(Entry { mv, relation, ends_line: false, first_child: ROOT, next_sibling });
            }
        }
        start..end
    }

    /// The position before the keys.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the tree proves.
    pub fn stipulation(&self) -> Stipulation {
        self.stipulation
    }

    /// The first moves that work, in the order of their UCI text.
    pub fn keys(&self) -> impl Iterator<Item = Node<'_>> {
        self.first_moves(Relation::Reply)
    }

    pub(super) fn first_moves(&self, relation: Relation) -> impl Iterator<Item = Node<'_>> {
        Node { tree: self, index: ROOT }.children(relation)
    }

    /// The moves of either side.
    pub(super) fn size(&self) -> usize {
        self.entries.len() - 1
    }

    /// Every line of help or series play, in the order of their UCI text. Forced play has none.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Move>> {
        let mut levels = vec![Node { tree: self, index: ROOT }.replies()];
        let mut line = Vec::new();
        std::iter::from_fn(move || {
            loop {
                line.truncate(levels.len().checked_sub(1)?);
                let Some(node) = levels.last_mut()?.next() else {
                    levels.pop();
                    continue;
                };
                line.push(node.mv());
                levels.push(node.replies());
                if node.entry().ends_line {
                    return Some(line.clone());
                }
            }
        })
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.size();
        f.debug_struct("Tree").field("stipulation", &self.stipulation).field("moves", &moves).finish_non_exhaustive()
    }
}

/// A move of a [`Tree`] or a [`FullSolution`](crate::mate::FullSolution), and what follows it. Both have an example.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> Node<'a> {
    /// The move.
    pub fn mv(self) -> Move {
        self.entry().mv
    }

    /// The next moves, in the order of their UCI text: the defences to an attack, the continuations after a defence, or
    /// the moves that help. In a series they may be the same side's. The last move of a line has none.
    pub fn replies(self) -> impl Iterator<Item = Node<'a>> {
        self.children(Relation::Reply)
    }

    /// The threats of this attack, in a [`FullSolution`](crate::mate::FullSolution). A proof records none.
    pub fn threats(self) -> impl Iterator<Item = Node<'a>> {
        self.children(Relation::Threat)
    }

    /// The defences that defeat this attack, if it is a try.
    pub fn refutations(self) -> impl Iterator<Item = Node<'a>> {
        self.children(Relation::Refutation)
    }

    /// Whether a line of help or series play ends with it. A longer one may go on from it.
    pub(crate) fn ends_line(self) -> bool {
        self.entry().ends_line
    }

    /// The position that it is played in, given the one that the move before has left. They differ by a pass where one
    /// side moves twice: in a series, a threat or the set play.
    pub(crate) fn played_in(self, previous: &Position) -> Position {
        if previous.us().has(self.mv().from()) { *previous } else { previous.pass() }
    }

    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index as usize]
    }

    fn children(self, relation: Relation) -> impl Iterator<Item = Node<'a>> {
        let linked = move |index| (index != ROOT).then_some(Node { tree: self.tree, index });
        std::iter::successors(linked(self.entry().first_child), move |node| linked(node.entry().next_sibling))
            .filter(move |node| node.entry().relation == relation)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.mv()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn empty() -> Tree {
        Tree::new(Position::START, "#2".parse().unwrap())
    }

    #[test]
    fn a_node_keeps_its_kinds_of_children_apart() {
        let moves = Position::START.move_list();
        let mut tree = empty();
        let key = tree.add(ROOT, Relation::Reply, &moves[..1]).start;
        tree.add(key, Relation::Reply, &moves[1..4]);
        tree.add(key, Relation::Threat, &moves[4..6]);
        tree.add(key, Relation::Refutation, &moves[6..7]);
        let key = tree.keys().next().unwrap();
        assert_eq!(key.replies().map(Node::mv).collect::<Vec<_>>(), moves[1..4]);
        assert_eq!(key.threats().map(Node::mv).collect::<Vec<_>>(), moves[4..6]);
        assert_eq!(key.refutations().map(Node::mv).collect::<Vec<_>>(), moves[6..7]);
    }

    #[test]
    fn a_line_of_a_million_moves_is_small_and_drops() {
        let mut tree = empty();
        (0..1_000_000).fold(ROOT, |parent, _| tree.add(parent, Relation::Reply, &[Move::NONE]).start);
        assert_eq!(std::iter::successors(tree.keys().next(), |node| node.replies().next()).count(), 1_000_000);
        assert_eq!(size_of::<Entry>(), 12);
    }
}
