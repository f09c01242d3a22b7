//! Finding the first position of a game that neither side can win.
//!
//! Every position that legal moves lead to from a dead one is dead. So a game that ends alive needs one test, and any
//! other a bisection. A null move is no legal move, and each stretch between two of them is a game of its own.

use super::{Findings, Hit, plies};
use crate::board::{Color, Game, Ply, Position, Role};
use crate::budget::{Budget, Limits};
use crate::checkmate::help::{Arbiter, Winnable};

/// What each side gets before either gets the whole limit, since one easy mate makes the other side's answer needless.
const FIRST_LOOK_NODES: u64 = 20_000;

/// The nodes that a question gets if the user sets no limit.
pub const DEFAULT_WINNABLE_NODES: u64 = 5_000_000;

/// An arbiter, and what it may spend.
pub(super) struct DeadPositionFinder<'a> {
    pub arbiter: &'a mut Arbiter,
    /// For each side in each position.
    pub limits: Limits,
    pub budget: &'a Budget<'a>,
}

impl DeadPositionFinder<'_> {
    /// Whether `side` can mate. `None` if that is unknown.
    pub fn can_mate(&mut self, position: &Position, side: Color) -> Option<bool> {
        self.can_mate_within(position, side, self.limits)
    }

    fn can_mate_within(&mut self, position: &Position, side: Color, limits: Limits) -> Option<bool> {
        let part = self.budget.part(self.budget.within_what_is_left(limits));
        let answer = self.arbiter.winnable(position, side, &part);
        self.budget.spend(part.nodes());
        match answer {
            Winnable::Yes(_) => Some(true),
            Winnable::No(_) => Some(false),
            Winnable::Unknown => None,
        }
    }

    /// Whether neither side can mate. `None` if that is unknown.
    fn is_dead(&mut self, position: &Position) -> Option<bool> {
        if position.is_check() && position.move_list().is_empty() {
            return Some(false);
        }
        let first_nodes = self.limits.nodes.map_or(FIRST_LOOK_NODES, |nodes| nodes.min(FIRST_LOOK_NODES));
        let first_look = Limits { nodes: Some(first_nodes), ..self.limits };
        let stronger = stronger_side(position);
        let mut undecided = [Some(stronger), Some(!stronger)];
        for limits in [first_look, self.limits] {
            for slot in &mut undecided {
                match slot.and_then(|side| self.can_mate_within(position, side, limits)) {
                    Some(true) => return Some(false),
                    Some(false) => *slot = None,
                    None => {}
                }
            }
        }
        (undecided == [None, None]).then_some(true)
    }

    /// Adds the first position of `game` that is proved dead to the hits, and an undecided one before it to the unknown.
    pub fn find_first_dead(&mut self, game: &Game, findings: &mut Findings) {
        let mut start = 0;
        for (end, last) in plies(game).enumerate().filter(|(_, ply)| ply.mv.is_none()) {
            match self.is_dead(&last.position) {
                Some(true) => {
                    let stretch: Vec<_> = plies(game).take(end + 1).collect();
                    return self.bisect(&stretch, start, findings);
                }
                Some(false) => {}
                None => findings.unknown.push(end),
            }
            start = end + 1;
        }
    }

    /// Looks among `plies` from `start` on. The last of them is dead.
    fn bisect(&mut self, plies: &[Ply], mut start: usize, findings: &mut Findings) {
        let mut dead = plies.len() - 1;
        let mut undecided = None;
        while start < dead {
            let middle = start.midpoint(dead);
            match self.is_dead(&plies[middle].position) {
                Some(true) => dead = middle,
                answer => {
                    undecided = answer.is_none().then_some(middle);
                    start = middle + 1;
                }
            }
        }
        findings.unknown.extend(undecided);
        findings.hits.push(Hit::new(dead, plies[dead]));
    }
}

/// The side whose mate is likely the quicker to find.
fn stronger_side(position: &Position) -> Color {
    let strength = |side| {
        let men = position.by_color(side);
        4 * (men & position.straight()).len() + (men & position.by_role(Role::Pawn)).len()
    };
    if strength(Color::Black) > strength(Color::White) { Color::Black } else { Color::White }
}
