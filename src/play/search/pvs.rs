//! The principal variation search, fail-soft.
//!
//! A value strictly inside its window is exact, and comes with the whole line that leads to it, since no node with
//! an open window is cut short by the table. That is why a mate score always has a line that runs to the mate.

use arrayvec::ArrayVec;

use super::depth::{Singularity, internal_iterative_reduction};
use super::node::{Candidate, SearchNode, TtMove};
use super::pruning::Pruning;
use super::worker::Worker;
use crate::board::{Bitboard, Cpu, Move};
use crate::budget::Stopped;
use crate::play::ordering::danger::Danger;
use crate::play::ordering::history::corrected;
use crate::play::ordering::picker::{MovePicker, legal_or_none};
use crate::play::ordering::see::is_noisy;
use crate::play::score::{DRAW, INFINITE, Value, is_decisive, is_loss, mated_at};
use crate::play::table::{Bound, Entry};

impl<C: Cpu> Worker<'_, C> {
    /// The value of a node below the root, which has been entered on the path.
    #[inline(always)]
    pub fn search(&mut self, node: SearchNode) -> Result<Value, Stopped> {
        if node.depth <= 0 {
            self.quiesce(SearchNode { depth: 0, ..node }, Bitboard::EMPTY)
        } else {
            self.search_deep(node)
        }
    }

    fn search_deep(&mut self, node: SearchNode) -> Result<Value, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.search_node(node),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, node: SearchNode) -> Result<Value, Stopped> {
        if let Some(value) = self.visit(node)? {
            return Ok(value);
        }
        // These come first, while the table's entry is on its way from memory.
        let correction = self.history.correction(node.position);
        self.frames[node.ply].context.danger = Danger::of(self.cpu, node.position);
        let key = self.path.table_key(node.ply);
        let entry = self.table.probe(key, node.ply);
        if let Some(value) = entry.and_then(|entry| node.tt_cutoff(entry)) {
            return Ok(value);
        }

        let raw = self.raw_evaluation(node, entry);
        let evaluation = (!node.in_check()).then(|| corrected(node.position, raw, correction));
        self.frames[node.ply].evaluation = evaluation;
        self.frames[node.ply + 1].context.killer = Move::NONE;
        self.frames[node.ply + 2].cutoffs = 0;
        let node = self.hindsight_reduction(node);
        if node.position.occupied().len() <= self.tablebase.max_men
            && let Some(value) = self.search_by_tables(node)?
        {
            return Ok(value);
        }
        if let Some(evaluation) = evaluation
            && let Some(value) = self.prune_node(node, entry.map_or(evaluation, |entry| entry.refine(evaluation)))?
        {
            return Ok(value);
        }

        let tt_move =
            legal_or_none(self.cpu, node.position, node.threats, entry.map_or(Move::NONE, |entry| entry.best));
        let node = internal_iterative_reduction(node, tt_move);
        let extension = match self.singularity(node, entry, tt_move)? {
            Singularity::Extend(plies) => plies,
            Singularity::MultiCut(value) => return Ok(value),
        };
        let (value, best) = self.search_moves(node, TtMove::Extend(tt_move, extension))?;
        let bound = Bound::of(value, node.alpha, node.beta);
        let result = Entry { best, value, evaluation: raw, depth: node.depth, bound };
        self.table.store(key, node.ply, result);
        self.update_correction(node, result);
        if value <= node.alpha
            && let Some(last) = self.frames[node.ply].quiet_move
        {
            self.history.reward_unanswered(!node.position.side(), &self.frames[node.ply - 1].context, last, node.depth);
        }
        Ok(value)
    }

    /// The best value among the node's moves, and the move that has it if that beats alpha.
    pub fn search_moves(&mut self, node: SearchNode, tt_move_use: TtMove) -> Result<(Value, Move), Stopped> {
        self.cpu.run(
            #[inline(always)]
            || self.move_loop(node, tt_move_use),
        )
    }

    #[inline(always)]
    fn move_loop(&mut self, mut node: SearchNode, tt_move_use: TtMove) -> Result<(Value, Move), Stopped> {
        let (TtMove::Extend(tt_move, _) | TtMove::Exclude(tt_move)) = tt_move_use;
        let context = self.frames[node.ply].context;
        let improving = self.is_improving(node.ply);
        let mut picker = MovePicker::new(node.threats, tt_move, Bitboard::FULL);
        let mut best = -INFINITE;
        let mut best_move = Move::NONE;
        let mut index = 0;
        let mut failed = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(self.cpu, node.position, self.history, Some(&context)) {
            let extension = match tt_move_use {
                TtMove::Extend(first, plies) if mv == first => plies,
                TtMove::Exclude(excluded) if mv == excluded => continue,
                _ => 0,
            };
            let quiet = !is_noisy(node.position, mv);
            let history_score = if quiet { self.history.quiet_score(node.position.side(), &context, mv) } else { 0 };
            let candidate = Candidate { mv, index, quiet, losing: picker.is_at_losing(), history_score, improving };
            index += 1;
            // No move is skipped until one is known to escape mate, so a node that is mated has tried them all.
            match if is_loss(best) { Pruning::Search } else { self.prune_move(node, candidate) } {
                Pruning::Search => {}
                Pruning::Skip => continue,
                Pruning::SkipQuiets => {
                    picker.skip_quiets();
                    continue;
                }
            }
            let value = self.search_move(node, candidate, extension)?;
            best = best.max(value);
            if value >= node.beta {
                self.update_history(node, candidate, &failed);
                return Ok((value, mv));
            } else if value > node.alpha {
                node.alpha = value;
                best_move = mv;
                self.update_pv(node.ply, mv);
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }
        if index == 0 {
            best = if node.in_check() || tt_move != Move::NONE { mated_at(node.ply) } else { DRAW };
        }
        Ok((best, best_move))
    }

    /// The value of a move. Any but the first gets the full window only after it beats alpha in a null window.
    #[inline(always)]
    pub fn search_move(&mut self, node: SearchNode, candidate: Candidate, extension: i32) -> Result<Value, Stopped> {
        let next = self.play(node.position, candidate.mv, node.ply);
        let mut child = node.child(&next);
        child.depth += if extension == 0 { self.check_extension(node, child, candidate.mv) } else { extension };
        if candidate.index > 0 {
            let reduction = self.late_move_reduction(node, child, candidate);
            self.frames[child.ply].is_reduced = reduction > 0;
            let mut value = -self.search(child.null_window(child.depth - reduction, reduction > 0 || !node.cut))?;
            self.frames[child.ply].is_reduced = false;
            if value > node.alpha && reduction > 0 {
                // A move that beats alpha by far, even reduced, deserves another ply.
                child.depth += i32::from(node.ply > 0 && value > node.alpha + 50 + 2 * child.depth);
                value = -self.search(child.null_window(child.depth, !node.cut))?;
            }
            if value <= node.alpha || !node.is_pv() {
                return Ok(value);
            }
        }
        Ok(-self.search(SearchNode { cut: !node.is_pv() && !node.cut, ..child })?)
    }

    /// Updates the killer and the history after `candidate` caused a beta cutoff and the moves `failed` did not.
    #[inline(always)]
    fn update_history(&mut self, node: SearchNode, candidate: Candidate, failed: &[Move]) {
        let frame = &mut self.frames[node.ply];
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        if candidate.quiet {
            frame.context.killer = candidate.mv;
        }
        self.history.reward(node.position, &frame.context, candidate.mv, failed, node.depth);
    }

    /// Updates the correction history with the error of the evaluation, unless a capture, a mate or a loose bound explains the difference.
    #[inline(always)]
    fn update_correction(&mut self, node: SearchNode, result: Entry) {
        if let Some(evaluation) = self.frames[node.ply].evaluation
            && !is_decisive(result.value)
            && (result.best == Move::NONE || !is_noisy(node.position, result.best))
            && result.refine(evaluation) == result.value
        {
            self.history.correct(node.position, result.value - evaluation, node.depth);
        }
    }
}
