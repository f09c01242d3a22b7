//! The exhaustive search: a depth-bounded AND/OR search. It skips only attacks that `pruning` has refuted.

mod defence_order;
mod exact;
pub mod ordering;
mod pruning;
mod selfmate;

use super::node::{Outcome, Pause, Question};
use super::rules::Aim;
use super::searcher::Searcher;
use crate::board::{Cpu, Move, MoveList, Position};
use defence_order::{ScoredMoves, score_self_defences};

/// With this many moves left, trying the last defence again costs less than choosing the best one.
const KILLER_FIRST: u8 = 2;

/// With this many moves left or more, a look at the table for every defence costs less than it saves.
const PROBE_EVERY_DEFENCE: u8 = 4;

/// A search of fewer nodes meets too few positions twice to repay a look at the table for its last moves.
const FIRST_PROBE: u64 = 1000;

impl<C: Cpu> Searcher<'_, C> {
    /// Answers `question` for `moves` moves left.
    pub(super) fn exhaustive(&mut self, question: &Question, moves: u8) -> Result<Outcome, Pause> {
        let position = &question.position;
        match question.only {
            None if position.side() == self.rules.attacker => self.attack(position, moves),
            None => self.defend(position, moves),
            Some(only) if position.side() == self.rules.attacker => self.try_attacks(position, only, moves),
            Some(only) => self.try_defences(position, only.iter().copied(), moves).map(|(outcome, _)| outcome),
        }
    }

    /// A mate in one.
    #[inline(always)]
    pub(super) fn mate_in_one(&self, position: &Position) -> Outcome {
        position.mate_in_one(self.cpu).map_or(Outcome::Disproved, |mv| Outcome::Proved(1, mv))
    }

    /// Whether the attacker has a mate in one. `killer` is the last such mate after another defence to the same attack.
    #[inline(always)]
    pub(super) fn mates_at_once(&self, position: &Position, killer: &mut Move) -> bool {
        let cpu = self.cpu;
        if *killer != Move::NONE
            && position.is_plainly_legal(cpu, position.threats(), *killer)
            && position.play(cpu, *killer).is_checkmate(cpu)
        {
            return true;
        }
        position.mate_in_one(cpu).inspect(|&mate| *killer = mate).is_some()
    }

    /// The outcome if the side to move has a mate in one that it is bound to give.
    #[inline(always)]
    fn reflex(&self, position: &Position) -> Option<Outcome> {
        if !self.rules.must_mate(position) || self.mate_in_one(position) == Outcome::Disproved {
            return None;
        }
        Some(if position.side() == self.rules.attacker { Outcome::Disproved } else { Outcome::Proved(0, Move::NONE) })
    }

    /// The outcome if the side to move has no move or must mate, or if the draw rules or the material have decided it.
    #[inline(never)]
    pub(super) fn terminal(&self, position: &Position) -> Option<Outcome> {
        let cpu = self.cpu;
        let rules = self.rules;
        cpu.run(
            #[inline(always)]
            || {
                let threats = position.threats();
                if position.has_moves(cpu, threats) {
                    if self.is_drawn(position) { Some(Outcome::Disproved) } else { self.reflex(position) }
                } else if rules.won_at_end(position, threats.checkers.any()) {
                    Some(Outcome::Proved(0, Move::NONE))
                } else {
                    Some(Outcome::Disproved)
                }
            },
        )
    }

    /// The attacker is to move, with `moves` left.
    #[inline(always)]
    pub(super) fn attack(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        self.tick()?;
        if self.rules.aim == Aim::Mate && moves == 1 && !self.rules.drawn(position) {
            return Ok(self.mate_in_one(position));
        }
        if self.rules.aim == Aim::Selfmate && moves == 1 {
            return self.selfmate_in_one(position);
        }
        self.deep_attack(position, moves)
    }

    /// Tries the wins that pruning covers first, where that is far cheaper than the whole search.
    fn deep_attack(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        // An attacker with no move has lost, which the search finds by itself, unless that is its aim.
        if (moves == 0 || self.rules.aim.is_self() || self.is_drawn(position))
            && let Some(outcome) = self.terminal(position).or((moves == 0).then_some(Outcome::Disproved))
        {
            return Ok(outcome);
        }
        if let Some(outcome) = self.ending(position, moves) {
            return Ok(outcome);
        }
        let mut list = MoveList::new();
        let short = pruning::depth(self.rules.aim);
        if moves == short && self.nodes < FIRST_PROBE {
            self.list_last_attacks(position, &mut list);
            return self.try_attacks(position, &list, short);
        }
        let key = self.key(position, moves);
        let before = self.nodes;
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        self.check_turn()?;
        if self.rules.aim == Aim::Mate && moves == short + 1 {
            // So near the end, a search for a mate in two costs more than it saves.
            if let outcome @ Outcome::Proved(..) = self.mate_in_one(position) {
                return Ok(outcome);
            }
        } else if self.rules.aim == Aim::Selfmate {
            if let outcome @ Outcome::Proved(..) = self.selfmate_in_one(position)? {
                return Ok(outcome);
            }
        } else if known.disproved_for < short {
            self.list_last_attacks(position, &mut list);
            let outcome = self.try_attacks(position, &list, short)?;
            if outcome != Outcome::Disproved || moves == short {
                self.record(key, short, outcome, Move::NONE, before);
                return Ok(outcome);
            }
            list.clear();
        }
        self.list_moves(position, &mut list);
        self.ordering.sort_attacks(self.cpu, position, &mut list, moves, self.thread);
        let outcome = self.try_attacks(position, &list, moves)?;
        self.record(key, moves, outcome, Move::NONE, before);
        Ok(outcome)
    }

    /// Whether the attacker can no longer win, unless the side to move has no move.
    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        self.rules.drawn(position) || self.rules.lacks_material(position)
    }

    /// The attacks that may win within [`pruning::depth`].
    #[inline(never)]
    fn list_last_attacks(&mut self, position: &Position, list: &mut MoveList) {
        let cpu = self.cpu;
        let last = self.ordering.pass_killer;
        let defence = cpu.run(
            #[inline(always)]
            || if self.prunes { pruning::list_attacks(cpu, self.rules.aim, position, last, list) } else { None },
        );
        match defence {
            // It refutes most of the attacks that are left, too.
            Some(defence) => {
                self.ordering.pass_killer = defence;
                self.ordering.defence_killers[usize::from(self.rules.aim == Aim::Mate)][0] = defence;
            }
            None => self.list_moves(position, list),
        }
    }

    fn try_attacks(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<Outcome, Pause> {
        let Some(left) = moves.checked_sub(1) else { return Ok(Outcome::Disproved) };
        if left == KILLER_FIRST {
            // The defence that was chosen for another position is seldom the best here.
            self.ordering.defence_killers[usize::from(left)] = [Move::NONE; 2];
        }
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                for (index, &mv) in list.iter().enumerate() {
                    if left > 1
                        && self.nodes >= FIRST_PROBE
                        && let Some(&later) = list.get(index + 1)
                    {
                        self.prefetch_defence(&position.play(cpu, later), left);
                    }
                    let next = position.play(cpu, mv);
                    if left == 1 && self.rules.aim == Aim::Mate && self.first_defence_refutes(&next)? {
                        continue;
                    }
                    if left == 1 && self.rules.aim == Aim::Selfmate && self.killer_stops_selfmate(&next)? {
                        continue;
                    }
                    if let Outcome::Proved(needed, _) = self.defend(&next, left)? {
                        self.ordering.note_attack(mv, moves);
                        return Ok(Outcome::Proved(needed + 1, mv));
                    }
                }
                Ok(Outcome::Disproved)
            },
        )
    }

    /// Prefetches the entries that [`defend`](Self::defend) will most likely probe first.
    #[inline(always)]
    fn prefetch_defence(&self, position: &Position, moves: u8) {
        if moves != KILLER_FIRST {
            self.table.prefetch(self.key(position, moves));
        }
        let killer = self.ordering.defence_killers[usize::from(moves)][0];
        if position.is_plainly_legal(self.cpu, position.threats(), killer) {
            self.table.prefetch(self.key(&position.play(self.cpu, killer), moves));
        }
    }

    /// Whether one likely defence leaves no mate in one. It nearly always does, and then no list has to be made.
    #[inline(always)]
    fn first_defence_refutes(&mut self, position: &Position) -> Result<bool, Pause> {
        let cpu = self.cpu;
        let threats = position.threats();
        let mut defence = self.ordering.defence_killers[1][0];
        if !position.is_plainly_legal(cpu, threats, defence) {
            let Some(first) = position.first_move(cpu, threats) else { return Ok(false) };
            defence = first;
        }
        self.tick()?;
        Ok(self.mate_in_one(&position.play(cpu, defence)) == Outcome::Disproved)
    }

    /// Whether a defence that held against an earlier attack leaves no selfmate in one.
    #[inline(always)]
    fn killer_stops_selfmate(&mut self, position: &Position) -> Result<bool, Pause> {
        let cpu = self.cpu;
        let threats = position.threats();
        let killers = self.ordering.defence_killers[1];
        let killer = killers.into_iter().find(|&killer| position.is_plainly_legal(cpu, threats, killer));
        let Some(defence) = killer.or_else(|| position.first_move(cpu, threats)) else { return Ok(false) };
        self.tick()?;
        Ok(self.selfmate_in_one(&position.play(cpu, defence))? == Outcome::Disproved)
    }

    /// The defender is to move, after which the attacker has `moves` left.
    pub(super) fn defend(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        self.tick()?;
        // After the attacker's last move, only plain self play needs a look at every defence.
        let aim = self.rules.aim;
        if moves == 0 && (!aim.is_self() || aim.is_reflex()) || self.is_drawn(position) {
            return Ok(self.terminal(position).unwrap_or(Outcome::Disproved));
        }
        if let Some(outcome) = self.reflex(position).or_else(|| self.ending(position, moves)) {
            return Ok(outcome);
        }
        if moves == KILLER_FIRST && !aim.is_self() && self.killer_refutes(position)? {
            return Ok(Outcome::Disproved);
        }
        let mut list = MoveList::new();
        self.list_moves(position, &mut list);
        if list.is_empty() {
            return Ok(self.terminal(position).unwrap_or(Outcome::Disproved));
        }
        if moves > KILLER_FIRST {
            return self.deep_defence(position, &list, moves);
        }
        if moves == KILLER_FIRST {
            return Ok(self.try_best_defences_first(position, &list, moves, Move::NONE)?.0);
        }
        self.ordering.killer_defences_first(&mut list, moves);
        Ok(self.try_defences(position, list.iter().copied(), moves)?.0)
    }

    /// Whether a defence that held against an earlier attack holds again, with [`KILLER_FIRST`] moves left.
    #[inline(never)]
    fn killer_refutes(&mut self, position: &Position) -> Result<bool, Pause> {
        let cpu = self.cpu;
        let killers = self.ordering.defence_killers[usize::from(KILLER_FIRST)];
        cpu.run(
            #[inline(always)]
            || {
                let threats = position.threats();
                for killer in killers {
                    if position.is_plainly_legal(cpu, threats, killer) {
                        return Ok(self.attack(&position.play(cpu, killer), KILLER_FIRST)? == Outcome::Disproved);
                    }
                }
                Ok(false)
            },
        )
    }

    fn deep_defence(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<Outcome, Pause> {
        let key = self.key(position, moves);
        let before = self.nodes;
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        let (outcome, refutation) = if let Some(defence) = self.known_refutation(position, list, moves) {
            self.ordering.note_defence(defence, moves);
            (Outcome::Disproved, defence)
        } else {
            self.try_best_defences_first(position, list, moves, known.best)?
        };
        self.record(key, moves, outcome, refutation, before);
        Ok(outcome)
    }

    /// A defence that the table already shows to hold: an enhanced transposition cutoff.
    #[inline(always)]
    fn known_refutation(&self, position: &Position, list: &[Move], moves: u8) -> Option<Move> {
        if moves < PROBE_EVERY_DEFENCE {
            return None;
        }
        let key = |mv| self.key(&position.play(self.cpu, mv), moves);
        list.iter().for_each(|&mv| self.table.prefetch(key(mv)));
        list.iter().copied().find(|&mv| self.table.probe(key(mv), moves).disproved_for >= moves)
    }

    /// `hint` is the table's move.
    #[inline(always)]
    fn try_best_defences_first(
        &mut self,
        position: &Position,
        list: &[Move],
        moves: u8,
        hint: Move,
    ) -> Result<(Outcome, Move), Pause> {
        let mut scored = ScoredMoves::default();
        if self.rules.aim.is_self() {
            score_self_defences(self.cpu, position, list, hint, &mut scored);
        } else {
            self.ordering.score_defences(self.cpu, position, list, moves, hint, &mut scored);
        }
        self.try_defences(position, &mut scored, moves)
    }

    /// The outcome, and the defence that holds if one does.
    fn try_defences(
        &mut self,
        position: &Position,
        defences: impl Iterator<Item = Move>,
        moves: u8,
    ) -> Result<(Outcome, Move), Pause> {
        let mut longest = 0;
        for mv in defences {
            match self.attack(&position.play(self.cpu, mv), moves)? {
                Outcome::Proved(needed, _) => longest = longest.max(needed),
                Outcome::Disproved => {
                    // The way out of a check is of no use against the next attack.
                    if moves != KILLER_FIRST || !position.is_check() {
                        self.ordering.note_defence(mv, moves);
                    }
                    return Ok((Outcome::Disproved, mv));
                }
            }
        }
        Ok((Outcome::Proved(longest, Move::NONE), Move::NONE))
    }
}
