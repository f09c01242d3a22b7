//! Making cases. The goals take turns, each for White and for Black.
//!
//! A goal's first case is searched for: random men until its rule applies, then random changes that leave ever fewer
//! other moves, until the rule decides the answer. Later cases are a short random walk from the one before, which is far
//! quicker. Either way, every man that does not matter is then taken off.

use std::collections::HashSet;
use std::fmt;

use fastrand::Rng;

use super::coverage::{self, Coverage, Pair};
use super::draft::Draft;
use super::goal::{self, Goal};
use super::rule::Rule;
use crate::board::{Color, Position, Square};

/// The random starts after which a search gives up its turn. The hardest goal takes about a thirtieth of this.
const MOST_STARTS: u32 = 3_000_000;
/// The changes to one start, and the men that it may grow to.
const MOST_CHANGES: u32 = 400;
const MOST_MEN: u32 = 11;
/// A walk makes so many changes, and tries at most so many.
const WALK_LENGTH: u32 = 2;
const WALK_TRIES: u32 = 60;
/// A goal's first case is the best of so many. Each has so many starts of its own, or else is a walk from the last.
const VARIANTS: usize = 32;
const VARIANT_STARTS: u32 = 40;
/// Each goal is searched for afresh in these rounds, since a walk keeps much of its start.
const FRESH_ROUNDS: [usize; 4] = [0, 1, 8, 64];

/// A small legal position in which one rule decides the answer. It displays as a FEN of six fields, which keeps its en
/// passant square even where the capture is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    position: Position,
    en_passant: Option<Square>,
    rule: Rule,
}

impl Case {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rule that it turns on.
    pub fn rule(&self) -> Rule {
        self.rule
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::fen_with_en_passant(&self.position, self.en_passant))
    }
}

/// An endless series of different cases, which depends on the seed alone. The first 500 show every form of every rule,
/// for both sides. It keeps about [`BYTES_EACH`](Self::BYTES_EACH) for each case, so as not to repeat one.
///
/// ```
/// for case in destrier::cases::Cases::new(1).take(3) {
///     println!("{case} turns on: {}", case.rule().statement());
/// }
/// ```
pub struct Cases {
    random: Rng,
    turns: Vec<Turn>,
    /// The turns taken so far.
    count: usize,
    seen: HashSet<u64>,
    coverage: Coverage,
}

/// A goal for one side.
struct Turn {
    goal: Goal,
    side: Color,
    last: Option<Found>,
}

/// A draft in which a goal's rule applies.
#[derive(Clone, Copy)]
struct Found {
    draft: Draft,
    position: Position,
    surplus_moves: usize,
}

impl Cases {
    /// The most memory that is kept for each case.
    pub const BYTES_EACH: usize = 32;

    /// The series of `seed`.
    pub fn new(seed: u64) -> Self {
        let turns = goal::all().into_iter().flat_map(|goal| Color::ALL.map(|side| Turn { goal, side, last: None }));
        Self {
            random: Rng::with_seed(seed),
            turns: turns.collect(),
            count: 0,
            seen: HashSet::new(),
            coverage: Coverage::default(),
        }
    }

    /// `None` if the goal whose turn it is has no new case.
    fn take_turn(&mut self) -> Option<Case> {
        let round = self.count / self.turns.len();
        let index = self.count % self.turns.len();
        self.count += 1;
        let Turn { goal, side, last } = &mut self.turns[index];
        let start = match *last {
            Some(last) if !FRESH_ROUNDS.contains(&round) => walk(goal, last, &mut self.random),
            _ => (0..MOST_STARTS).find_map(|_| search(goal, *side, &mut self.random))?,
        };
        let mut found = stripped(goal, start, &mut self.random);
        if round == 0 {
            let mut candidates = variants(goal, found, &mut self.random);
            candidates.retain(|candidate| !self.seen.contains(&candidate.position.key()));
            found = candidates.into_iter().max_by_key(|candidate| self.coverage.novelty(&pairs(goal, candidate)))?;
            self.coverage.add(pairs(goal, &found));
        }
        *last = Some(found);
        let case = Case { position: found.position, en_passant: found.draft.en_passant(), rule: goal.rule };
        self.seen.insert(found.position.key()).then_some(case)
    }
}

impl Iterator for Cases {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        std::iter::repeat_with(|| self.take_turn()).flatten().next()
    }
}

impl fmt::Debug for Cases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("made", &self.seen.len()).finish_non_exhaustive()
    }
}

/// `draft`, if the rule of `goal` applies in it with at most so many other moves.
fn judge(goal: &Goal, draft: Draft, most_moves: usize) -> Option<Found> {
    let position = draft.position()?;
    Some(Found { draft, position, surplus_moves: goal.surplus_moves(&position, draft.en_passant(), most_moves)? })
}

/// `first`, and other cases for the same goal.
fn variants(goal: &Goal, first: Found, random: &mut Rng) -> Vec<Found> {
    let mut all = vec![first];
    while all.len() < VARIANTS {
        let fresh = (0..VARIANT_STARTS).find_map(|_| search(goal, first.position.side(), random));
        let next = fresh.unwrap_or_else(|| walk(goal, all[all.len() - 1], random));
        all.push(stripped(goal, next, random));
    }
    all
}

fn pairs(goal: &Goal, found: &Found) -> Vec<Pair> {
    let ruling = goal.ruling(&found.position, found.draft.en_passant());
    ruling.map_or(Vec::new(), |ruling| coverage::pairs(goal, &found.position, &ruling))
}

/// One try at a case from a random start.
fn search(goal: &Goal, side: Color, random: &mut Rng) -> Option<Found> {
    let mut found = judge(goal, Draft::random(goal, side, random), usize::MAX)?;
    for _ in 0..MOST_CHANGES {
        if found.surplus_moves == 0 {
            return Some(found);
        }
        let better = if random.bool() && found.draft.men().len() < MOST_MEN {
            // A new man has to earn its place.
            judge(goal, found.draft.with_a_man(random), found.surplus_moves - 1)
        } else {
            judge(goal, found.draft.changed(&found.position, random), found.surplus_moves)
        };
        found = better.unwrap_or(found);
    }
    None
}

/// A case a few changes from `found`. It may have a man to spare, which can take over the part of another.
fn walk(goal: &Goal, mut found: Found, random: &mut Rng) -> Found {
    found = judge(goal, found.draft.with_a_man(random), 0).unwrap_or(found);
    let mut changes = 0;
    for _ in 0..WALK_TRIES {
        if let Some(next) = judge(goal, found.draft.changed(&found.position, random), 0) {
            changes += u32::from(next.position != found.position);
            found = next;
        }
        if changes == WALK_LENGTH {
            break;
        }
    }
    found
}

/// `found` without the men that it does not need.
fn stripped(goal: &Goal, mut found: Found, random: &mut Rng) -> Found {
    loop {
        let mut men: Vec<_> = found.draft.men_but_kings().into_iter().collect();
        random.shuffle(&mut men);
        match men.into_iter().find_map(|man| judge(goal, found.draft.without(man), 0)) {
            Some(smaller) => found = smaller,
            None => return found,
        }
    }
}

#[test]
fn the_first_500_cases_meet_every_goal() {
    let mut cases = Cases::new(5);
    assert!(cases.turns.len() <= 500);
    for index in 0..cases.turns.len() {
        assert!(cases.take_turn().is_some(), "{:?}", cases.turns[index].goal);
    }
}
