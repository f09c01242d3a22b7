//! Which details the cases have shown so far, alone and in pairs.
//!
//! Many slips need two things at once, such as a pawn that takes toward the a-file and promotes. There are too many
//! such pairs to have a goal each. So of several cases for one goal, the one with the most new pairs is taken.

use std::collections::HashSet;

use super::attempt::offset;
use super::goal::{Decides, Goal};
use super::rule::Ruling;
use crate::board::{Color, Portable, Position, Square};

/// Two details of a case, each with its place in [`details`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair {
    side: Color,
    /// What shows only in a list of moves has yet to be shown to a program that gives codes.
    decides: Decides,
    forbids: bool,
    details: [(usize, u8); 2],
}

impl Pair {
    /// A slip is far likelier to turn on one detail alone, or on a detail with the rule or with the man that moves.
    fn weight(&self) -> usize {
        match self.details {
            [first, second] if first == second => 64,
            [(0 | 1, _), _] => 16,
            _ => 1,
        }
    }
}

#[derive(Default)]
pub struct Coverage(HashSet<Pair>);

impl Coverage {
    /// How much `pairs` would add.
    pub fn novelty(&self, pairs: &[Pair]) -> usize {
        pairs.iter().filter(|pair| !self.0.contains(pair)).map(Pair::weight).sum()
    }

    pub fn add(&mut self, pairs: Vec<Pair>) {
        self.0.extend(pairs);
    }
}

/// The pairs that `position` shows, where `ruling` meets `goal`.
pub fn pairs(goal: &Goal, position: &Position, ruling: &Ruling) -> Vec<Pair> {
    let details: Vec<_> = details(position, ruling).into_iter().enumerate().collect();
    let mut pairs = Vec::new();
    for &first in &details {
        pairs.extend(details[first.0..].iter().map(|&second| Pair {
            side: position.side(),
            decides: goal.decides,
            forbids: goal.rule.forbids(),
            details: [first, second],
        }));
    }
    pairs
}

/// What a program may treat differently about the move that decides, the check, and the man that the ruling turns on.
/// The first two are the rule and the man that moves.
fn details(position: &Position, ruling: &Ruling) -> Vec<u8> {
    let king = position.king(position.side());
    let checkers = position.checkers(Portable);
    let checker = checkers.first().unwrap_or(king);
    let by = ruling.by.unwrap_or(king);
    let from = ruling.attempt.map_or(by, |attempt| attempt.from);
    let to = ruling.attempt.map_or(king, |attempt| attempt.to);
    let mv = ruling.attempt.and_then(|attempt| attempt.among(&position.move_list()));
    let gives_check = mv.is_some_and(|mv| position.play(Portable, mv).is_check());
    let mut details = vec![ruling.rule as u8];
    details.extend([from, to, by, checker].map(|square| position.role_at(square).map_or(u8::MAX, |role| role as u8)));
    details.extend([heading(from, to), heading(by, king), heading(checker, king)]);
    details.extend([edges(from), edges(to), (from.distance(to) == 7).into(), checkers.len() as u8, gives_check.into()]);
    details
}

/// A number for each of the eight lines, and for each of the knight's eight jumps.
fn heading(from: Square, to: Square) -> u8 {
    let (files, ranks) = match offset(from, to) {
        (files, ranks) if (files * ranks).abs() == 2 => (files, ranks),
        (files, ranks) => (files.signum(), ranks.signum()),
    };
    (5 * (files + 2) + ranks + 2) as u8
}

/// A number for each corner, each edge, and the inside of the board.
fn edges(square: Square) -> u8 {
    let [file, rank] = [square.file(), square.rank()].map(|line| u8::from(line > 0) + u8::from(line == 7));
    3 * file + rank
}
