//! Forced play: the set play, the tries and the keys.
//!
//! ```text
//! 1.Qc7? (2.Qd6#) but 1...Ke6!
//! 1.d4! (2.Nb6#)
//!   1...Nc2,Nd3 2.Nxf6#
//!   1...Nxd7 2.Qxg8#,Ne3#  dual
//! ```
//!
//! Play that does not branch stays on one line, and defences with the same continuation share one.

use std::fmt;

use super::spell;
use crate::board::{Portable, Position};
use crate::checkmate::{FullSolution, Node, Play};

pub fn write(solution: &FullSolution, out: &mut fmt::Formatter) -> fmt::Result {
    let position = solution.position();
    let play = solution.stipulation().goal.play;
    let writer = ForcedWriter { reflex: matches!(play, Play::Reflex | Play::SemiReflex) };
    let set_play = numbered(1, writer.variations(position, solution.set_play(), 1));
    if play == Play::Mated {
        set_play.iter().try_for_each(|variation| variation.write(0, out))?;
    } else if !set_play.is_empty() {
        Block { line: "set play".into(), below: set_play }.write(0, out)?;
    }
    solution.tries().chain(solution.keys()).try_for_each(|node| writer.first_move(position, node).write(0, out))
}

/// A line of text, and the blocks that are indented under it.
#[derive(Default, PartialEq, Eq)]
struct Block {
    line: String,
    below: Vec<Block>,
}

impl Block {
    fn after(self, start: &str) -> Self {
        Self { line: format!("{start}{}", self.line), ..self }
    }

    fn write(&self, indent: usize, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:indent$}{}", "", self.line)?;
        self.below.iter().try_for_each(|block| block.write(indent + 2, out))
    }
}

/// Gives each of `variations` the number of its defences.
fn numbered(number: u32, variations: Vec<Block>) -> Vec<Block> {
    variations.into_iter().map(|variation| variation.after(&format!("{number}..."))).collect()
}

/// `2.Qxg8#,Ne3#`: attacks without what follows them.
fn names(previous: &Position, attacks: &[Node], number: u32) -> String {
    let names: Vec<_> = attacks.iter().map(|attack| spell(&attack.played_in(previous), attack.mv())).collect();
    format!("{number}.{}", names.join(","))
}

fn has_play(attack: &Node) -> bool {
    attack.threats().chain(attack.replies()).next().is_some()
}

struct ForcedWriter {
    /// Whether a defender that mates may have been bound to, which is no zugzwang.
    reflex: bool,
}

impl ForcedWriter {
    /// A key or a try.
    fn first_move(&self, position: &Position, node: Node) -> Block {
        let next = position.play(Portable, node.mv());
        let refutations: Vec<_> = node.refutations().map(|defence| spell(&next, defence.mv()) + "!").collect();
        let mut block = self.announce(position, node, 1, if refutations.is_empty() { "!" } else { "?" });
        block.below.extend(numbered(1, self.variations(&next, node.replies(), 1)));
        if !refutations.is_empty() {
            let line = format!("but 1...{}", refutations.join(","));
            if block.below.is_empty() {
                block.line += &format!(" {line}");
            } else {
                block.below.push(Block { line, below: Vec::new() });
            }
        }
        block
    }

    /// A later attack, and all that follows it.
    fn attack(&self, previous: &Position, node: Node, number: u32) -> Block {
        let position = node.played_in(previous);
        let next = position.play(Portable, node.mv());
        let mut block = self.announce(&position, node, number, "");
        let variations = self.variations(&next, node.replies(), number);
        // A defence needs its number again only if more than a move stands before it.
        let is_bare = !block.line.contains(' ');
        let stays_on_line = variations.len() == 1 && block.below.is_empty();
        let mut variations = if stays_on_line && is_bare { variations } else { numbered(number, variations) };
        if stays_on_line && let Some(only) = variations.pop() {
            return only.after(&format!("{} ", block.line));
        }
        block.below.extend(variations);
        block
    }

    /// An attack with its `mark`, and its threats or the word `zugzwang`.
    fn announce(&self, position: &Position, node: Node, number: u32, mark: &str) -> Block {
        let next = position.play(Portable, node.mv());
        let mut line = format!("{number}.{}{mark}", spell(position, node.mv()));
        let threats: Vec<_> = node.threats().collect();
        let mut below = self.each_with_play(&next, &threats, number + 1);
        if threats.is_empty() {
            if !next.is_check() && node.replies().any(|defence| self.is_free_choice(defence)) {
                line += " zugzwang";
            }
        } else if let ([_], [threat]) = (&threats[..], &below[..])
            && threat.below.is_empty()
        {
            line += &format!(" ({})", threat.line);
            below.clear();
        } else {
            line += &format!(" ({})", names(&next, &threats, number + 1));
        }
        Block { line, below: below.into_iter().map(|threat| threat.after("threat ")).collect() }
    }

    /// Whether the defender could have played otherwise. In reflex play, a mate is forced on him.
    fn is_free_choice(&self, defence: Node) -> bool {
        !self.reflex || defence.replies().next().is_some()
    }

    /// Those of `attacks` of which there is more to say than their names.
    fn each_with_play(&self, previous: &Position, attacks: &[Node], number: u32) -> Vec<Block> {
        attacks.iter().copied().filter(has_play).map(|attack| self.attack(previous, attack, number)).collect()
    }

    /// `defences`, which have `number` but are written without it, and their continuations.
    fn variations<'t>(&self, previous: &Position, defences: impl Iterator<Item = Node<'t>>, number: u32) -> Vec<Block> {
        let mut groups: Vec<(String, Block)> = Vec::new();
        for defence in defences {
            let position = defence.played_in(previous);
            let name = spell(&position, defence.mv());
            let continuation = self.continuation(&position.play(Portable, defence.mv()), defence, number + 1);
            match groups.iter_mut().find(|(_, other)| *other == continuation) {
                Some((names, _)) => *names += &format!(",{name}"),
                None => groups.push((name, continuation)),
            }
        }
        groups.into_iter().map(|(names, continuation)| continuation.after(&names)).collect()
    }

    /// What follows `defence` on its line and under it.
    fn continuation(&self, position: &Position, defence: Node, number: u32) -> Block {
        let replies: Vec<_> = defence.replies().collect();
        match replies[..] {
            [] => Block::default(),
            [reply] => self.attack(position, reply, number).after(" "),
            _ => Block {
                line: format!(" {}  dual", names(position, &replies, number)),
                below: self.each_with_play(position, &replies, number),
            },
        }
    }
}
