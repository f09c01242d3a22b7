//! The moves of the root, and one iteration over them.

use std::cmp::Reverse;

use super::evaluation::{evaluate, worth};
use super::exchange::wins_at_least;
use super::node::Node;
use super::picker::is_noisy;
use super::score::{DRAW, INFINITE, MAX_EVALUATION, Value, is_mate, mate_at, plies_to_mate};
use super::search::Candidate;
use super::searcher::Searcher;
use crate::board::{Cpu, Move, Position};
use crate::budget::Stopped;

/// From this depth on, values are steady enough to guess the next.
const ASPIRATION_DEPTH: u32 = 4;
const FIRST_MARGIN: Value = 16;
/// A window that would reach further than this is left open.
const LAST_MARGIN: Value = 800;

/// A move of the root, and the last that was found out about it.
pub struct Choice {
    pub mv: Move,
    /// It starts with the move, and runs to the mate if the value is one.
    pub line: Vec<Move>,
    pub value: Value,
    /// The iteration that found `line` and `value`.
    pub depth: u32,
    /// Spent on it in all iterations.
    pub nodes: u64,
}

pub struct Root<'a, C> {
    pub searcher: Searcher<'a, C>,
    pub position: &'a Position,
    /// The best first.
    pub choices: Vec<Choice>,
}

impl<'a, C: Cpu> Root<'a, C> {
    /// Orders the moves at a glance, so that there is a sensible answer before any node is searched.
    pub fn new(mut searcher: Searcher<'a, C>, position: &'a Position, wanted: &[Move]) -> Self {
        let mut moves = position.move_list();
        if moves.iter().any(|mv| wanted.contains(mv)) {
            moves.retain(|mv| wanted.contains(mv));
        }
        let choice =
            |&mv| Choice { mv, line: vec![mv], value: glance(&mut searcher, position, mv), depth: 0, nodes: 0 };
        let mut choices: Vec<_> = moves.iter().map(choice).collect();
        choices.sort_by_key(|choice| Reverse(choice.value));
        if position.checkers(searcher.cpu).is_empty() {
            searcher.frames[0].evaluation =
                Some(searcher.history.corrected(position, evaluate(searcher.cpu, position)));
        }
        Self { searcher, position, choices }
    }

    /// Finds the best `lines` moves at `depth`. If that is cut short, the best of those searched stands.
    pub fn iterate(&mut self, depth: u32, lines: usize) -> Result<(), Stopped> {
        let lines = lines.min(self.choices.len());
        self.searcher.horizon = depth as usize;
        for rank in 0..lines {
            self.aspire(depth, rank)?;
            self.choices[..=rank].sort_by_key(|choice| Reverse(choice.value));
        }
        // The harder a move was to refute, the likelier it is to take over.
        self.choices[lines..].sort_by_key(|choice| Reverse(choice.nodes));
        Ok(())
    }

    /// Aspiration: searches in a narrow window around the last value, and widens the side that fails.
    fn aspire(&mut self, depth: u32, rank: usize) -> Result<(), Stopped> {
        let edge = |value: Value, margin: Value| {
            let open = depth < ASPIRATION_DEPTH || margin.abs() > LAST_MARGIN || is_mate(value);
            if open || is_mate(value + margin) { margin.signum() * INFINITE } else { value + margin }
        };
        let (guess, mut margin) = (self.choices[rank].value, FIRST_MARGIN);
        let mut node = Node::root(self.position, depth as i32, edge(guess, -margin), edge(guess, margin));
        loop {
            let value = self.search_choices(node, depth, rank)?;
            margin *= 2;
            if value <= node.alpha {
                (node.alpha, node.depth) = (edge(value, -margin), depth as i32);
            } else if value >= node.beta {
                // A move that is better than hoped needs less proof, unless it mates: that needs its whole line.
                let shallower = if is_mate(value) { depth as i32 } else { (node.depth - 1).max(depth as i32 - 2) };
                (node.beta, node.depth) = (edge(value, margin), shallower);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches the choices from `rank` on, and brings the best of them there.
    fn search_choices(&mut self, mut node: Node, depth: u32, rank: usize) -> Result<Value, Stopped> {
        let mut best = -INFINITE;
        for index in 0..self.choices.len() - rank {
            let (choice, before) = (&mut self.choices[rank + index], self.searcher.nodes);
            let (mv, quiet) = (choice.mv, !is_noisy(node.position, choice.mv));
            let candidate = Candidate { mv, index, quiet, losing: false, merit: 0, improving: true };
            let value = self.searcher.search_move(node, candidate, 0)?;
            choice.nodes += self.searcher.nodes - before;
            best = best.max(value);
            if value <= node.alpha {
                continue;
            } else if value < node.beta {
                self.searcher.extend_line(0, mv);
                (choice.line, choice.value, choice.depth) = (self.searcher.lines[0].to_vec(), value, depth);
            } else if index > 0 {
                // A bound has no line, so it is never given as a mate, and beta is none.
                (choice.line, choice.value, choice.depth) = (vec![mv], node.beta, depth);
            }
            self.choices[rank..=rank + index].rotate_right(1);
            if value >= node.beta {
                break;
            }
            node.alpha = value;
        }
        Ok(best)
    }

    /// Whether more thought is unlikely to change the move: it is the only one, or a mate lies well within the depth.
    pub fn is_settled(&self) -> bool {
        match &self.choices[..] {
            [best, _, ..] => is_mate(best.value) && 2 * plies_to_mate(best.value) <= best.depth as i32,
            _ => true,
        }
    }
}

/// The value of a root move without a search: exact if it ends the game.
fn glance<C: Cpu>(searcher: &mut Searcher<C>, position: &Position, mv: Move) -> Value {
    let (cpu, next) = (searcher.cpu, searcher.play(position, mv, 0));
    let threats = next.threats();
    if !next.has_moves(cpu, threats) {
        return if threats.checkers.any() { mate_at(1) } else { DRAW };
    }
    if searcher.path.is_draw(cpu, &next, 1) {
        return DRAW;
    }
    let risk = if wins_at_least(cpu, position, mv, 0) { 0 } else { worth(mv.kind().arriving()) };
    (-evaluate(cpu, &next) - risk).max(-MAX_EVALUATION)
}
