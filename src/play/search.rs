//! The principal variation search, fail-soft.
//!
//! A value strictly inside its window is exact, and comes with the whole line that leads to it, since no node with
//! an open window is cut short by the table. That is why a mate score always has a line that runs to the mate.

use arrayvec::ArrayVec;

use super::depth::{Singularity, reduce_without_table_move};
use super::node::Node;
use super::picker::{Picker, is_noisy, playable};
use super::pruning::Verdict;
use super::score::{DRAW, INFINITE, Value, is_loss, is_mate, mated_at};
use super::searcher::Searcher;
use super::table::{Bound, Entry};
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;

/// What to do with the table's move, which is legal or none.
#[derive(Clone, Copy)]
pub enum Lead {
    /// Search it first, so many plies deeper.
    Extend(Move, i32),
    /// Search every move but this one.
    Exclude(Move),
}

/// A move about to be searched, and what speaks for it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// How many moves came before it.
    pub index: usize,
    pub quiet: bool,
    /// Whether it is a capture or promotion that loses material.
    pub losing: bool,
    /// Its history, if it is quiet.
    pub merit: i32,
    /// Whether the side that plays it is improving.
    pub improving: bool,
}

impl<C: Cpu> Searcher<'_, C> {
    /// The value of a node below the root, which has been entered on the path.
    #[inline(always)]
    pub fn search(&mut self, node: Node) -> Result<Value, Stopped> {
        if node.depth <= 0 { self.quiesce(Node { depth: 0, ..node }, Bitboard::EMPTY) } else { self.search_deep(node) }
    }

    fn search_deep(&mut self, node: Node) -> Result<Value, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node: Node) -> Result<Value, Stopped> {
        if let Some(value) = self.visit(node)? {
            return Ok(value);
        }
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.table_cutoff(entry)) {
            return Ok(value);
        }

        let raw = self.raw_evaluation(node, entry);
        let evaluation = (!node.in_check()).then(|| self.history.corrected(node.position, raw));
        self.frames[node.ply].evaluation = evaluation;
        self.frames[node.ply + 1].killers = [Move::NONE; 2];
        if let Some(evaluation) = evaluation
            && let Some(value) = self.prune_node(node, entry.map_or(evaluation, |entry| entry.refine(evaluation)))?
        {
            return Ok(value);
        }

        let table_move = playable(self.cpu, node, entry.map_or(Move::NONE, |entry| entry.best));
        let node = reduce_without_table_move(node, table_move);
        let extension = match self.singularity(node, entry, table_move)? {
            Singularity::Extend(plies) => plies,
            Singularity::MultiCut(value) => return Ok(value),
        };
        let (value, best) = self.search_moves(node, Lead::Extend(table_move, extension))?;
        let bound = Bound::of(value, node.alpha, node.beta);
        let result = Entry { best, value, evaluation: raw, depth: node.depth, bound };
        self.table.store(key, node.ply, result);
        self.learn_evaluation(node, result);
        Ok(value)
    }

    /// The best value among the node's moves, and the move that has it if that beats alpha.
    pub fn search_moves(&mut self, node: Node, lead: Lead) -> Result<(Value, Move), Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.move_loop(node, lead),
        )
    }

    #[inline(always)]
    fn move_loop(&mut self, mut node: Node, lead: Lead) -> Result<(Value, Move), Stopped> {
        let (Lead::Extend(table_move, _) | Lead::Exclude(table_move)) = lead;
        let (frame, improving) = (self.frames[node.ply], self.is_improving(node.ply));
        let mut picker = Picker::new(node.threats, table_move, Some(frame), Bitboard::FULL);
        let (mut best, mut best_move, mut index) = (-INFINITE, Move::NONE, 0);
        let mut failed = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(self.cpu, node.position, self.history) {
            let extension = match lead {
                _ if mv != table_move => 0,
                Lead::Extend(_, plies) => plies,
                Lead::Exclude(_) => continue,
            };
            let quiet = !is_noisy(node.position, mv);
            let merit = if quiet { self.history.quiet_merit(node.position.side(), frame.context, mv) } else { 0 };
            let candidate = Candidate { mv, index, quiet, losing: picker.is_at_losing(), merit, improving };
            index += 1;
            // No move is skipped until one is known to escape mate, so a node that is mated has tried them all.
            match if is_loss(best) { Verdict::Search } else { self.prune_move(node, candidate) } {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuiets => {
                    picker.skip_quiets();
                    continue;
                }
            }
            let value = self.search_move(node, candidate, extension)?;
            best = best.max(value);
            if value >= node.beta {
                self.learn_refutation(node, candidate, &failed);
                return Ok((value, mv));
            } else if value > node.alpha {
                (node.alpha, best_move) = (value, mv);
                self.extend_line(node.ply, mv);
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }
        if index == 0 {
            best = if node.in_check() || table_move != Move::NONE { mated_at(node.ply) } else { DRAW };
        }
        Ok((best, best_move))
    }

    /// The value of a move. Any but the first must beat alpha in cheaper searches to earn the full window.
    #[inline(always)]
    pub fn search_move(&mut self, node: Node, candidate: Candidate, extension: i32) -> Result<Value, Stopped> {
        let next = self.play(node.position, candidate.mv, node.ply);
        let mut child = node.child(&next);
        child.depth += if extension == 0 { self.check_extension(node, child, candidate.mv) } else { extension };
        if candidate.index > 0 {
            let reduction = self.late_move_reduction(node, child, candidate);
            let mut value = -self.search(child.scout(child.depth - reduction, reduction > 0 || !node.cut))?;
            if value > node.alpha && reduction > 0 {
                value = -self.search(child.scout(child.depth, !node.cut))?;
            }
            if value <= node.alpha || !node.is_principal() {
                return Ok(value);
            }
        }
        Ok(-self.search(Node { cut: !node.is_principal() && !node.cut, ..child })?)
    }

    /// Notes that `candidate` refuted the line after the moves `failed` had not.
    #[inline(always)]
    fn learn_refutation(&mut self, node: Node, candidate: Candidate, failed: &[Move]) {
        let frame = &mut self.frames[node.ply];
        if candidate.quiet && frame.killers[0] != candidate.mv {
            frame.killers = [candidate.mv, frame.killers[0]];
        }
        self.history.reward(node.position, frame.context, candidate.mv, failed, node.depth);
    }

    /// Notes how far the evaluation was off, unless a capture, a mate or a loose bound explains the difference.
    #[inline(always)]
    fn learn_evaluation(&mut self, node: Node, result: Entry) {
        if let Some(evaluation) = self.frames[node.ply].evaluation
            && !is_mate(result.value)
            && (result.best == Move::NONE || !is_noisy(node.position, result.best))
            && result.refine(evaluation) == result.value
        {
            self.history.correct(node.position, result.value - evaluation, node.depth);
        }
    }
}
