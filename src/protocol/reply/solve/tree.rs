//! A proof tree and a whole solution, as data. Only the moves beside the one being written are held.

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{Portable, Position};
use crate::checkmate::{FullSolution, Node, Tree};
use crate::protocol::Style;
use crate::protocol::reply::value::{LazyList, MoveName};

/// A move of a proof.
#[derive(Serialize, JsonSchema)]
pub struct ProofMove<'a> {
    /// The move.
    r#move: MoveName,
    /// The other side's next moves.
    replies: LazyList<'a, ProofMove<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum WholeSolution<'a> {
    /// The whole solution of forced play.
    Forced {
        /// The defences that would lose if the defender moved first.
        set: LazyList<'a, Variation<'a>>,
        /// The first moves that fail to exactly one defence.
        tries: LazyList<'a, Attack<'a>>,
        /// The first moves that work.
        keys: LazyList<'a, Attack<'a>>,
    },
    /// The whole solution of help or series play.
    Help {
        /// Each line's moves, as played.
        lines: LazyList<'a, Vec<MoveName>>,
    },
}

/// A move of the attacker.
#[derive(Serialize, JsonSchema)]
pub struct Attack<'a> {
    /// The move.
    r#move: MoveName,
    /// The quickest attacks if the defender passed.
    threats: LazyList<'a, Attack<'a>>,
    /// The defences that stop a threat and still lose.
    variations: LazyList<'a, Variation<'a>>,
    /// The defence that defeats a try.
    refutations: Vec<MoveName>,
}

/// A move of the defender that loses.
#[derive(Serialize, JsonSchema)]
pub struct Variation<'a> {
    /// The move.
    r#move: MoveName,
    /// The quickest attacks after it. A second is a dual.
    replies: LazyList<'a, Attack<'a>>,
}

/// A move of a tree, with its name and the position that it leads to.
struct Branch<'a> {
    name: MoveName,
    node: Node<'a>,
    next: Position,
}

type Branches<'a> = std::vec::IntoIter<Branch<'a>>;

/// `nodes`, which follow the move to `previous`, in the ASCII order of their names.
fn branches<'a>(previous: &Position, nodes: impl Iterator<Item = Node<'a>>, style: &Style) -> Branches<'a> {
    let mut branches = Vec::new();
    for node in nodes {
        let position = node.played_in(previous);
        let name = MoveName::new(&position, node.mv(), style);
        branches.push(Branch { name, node, next: position.play(Portable, node.mv()) });
    }
    branches.sort_unstable_by(|one, other| one.name.cmp(&other.name));
    branches.into_iter()
}

/// The keys of `tree`, if there is one, and all that follows them.
pub fn proof<'a>(tree: Option<&'a Tree>, style: &'a Style) -> LazyList<'a, ProofMove<'a>> {
    proof_moves(tree.map(|tree| branches(tree.position(), tree.keys(), style)).unwrap_or_default(), style)
}

pub fn whole_solution<'a>(solution: &'a FullSolution, style: &'a Style) -> WholeSolution<'a> {
    let position = solution.position();
    let keys = branches(position, solution.keys(), style);
    if !solution.stipulation().goal.play.is_forced() {
        return WholeSolution::Help { lines: help_lines(keys, style) };
    }
    WholeSolution::Forced {
        set: variations(branches(position, solution.set_play(), style), style),
        tries: attacks(branches(position, solution.tries(), style), style),
        keys: attacks(keys, style),
    }
}

fn proof_moves<'a>(moves: Branches<'a>, style: &'a Style) -> LazyList<'a, ProofMove<'a>> {
    LazyList::new(moves.map(|Branch { name, node, next }| ProofMove {
        r#move: name,
        replies: proof_moves(branches(&next, node.replies(), style), style),
    }))
}

fn attacks<'a>(moves: Branches<'a>, style: &'a Style) -> LazyList<'a, Attack<'a>> {
    LazyList::new(moves.map(|Branch { name, node, next }| Attack {
        r#move: name,
        threats: attacks(branches(&next, node.threats(), style), style),
        variations: variations(branches(&next, node.replies(), style), style),
        refutations: branches(&next, node.refutations(), style).map(|defence| defence.name).collect(),
    }))
}

fn variations<'a>(moves: Branches<'a>, style: &'a Style) -> LazyList<'a, Variation<'a>> {
    LazyList::new(moves.map(|Branch { name, node, next }| Variation {
        r#move: name,
        replies: attacks(branches(&next, node.replies(), style), style),
    }))
}

/// Every line of help or series play that starts with one of `keys`, depth first.
fn help_lines<'a>(keys: Branches<'a>, style: &'a Style) -> LazyList<'a, Vec<MoveName>> {
    let mut levels = vec![keys];
    let mut line = Vec::new();
    LazyList::new(std::iter::from_fn(move || {
        loop {
            line.truncate(levels.len().checked_sub(1)?);
            let Some(Branch { name, node, next }) = levels.last_mut()?.next() else {
                levels.pop();
                continue;
            };
            line.push(name);
            levels.push(branches(&next, node.replies(), style));
            if node.ends_line() {
                return Some(line.clone());
            }
        }
    }))
}
