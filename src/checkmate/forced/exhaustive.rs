//! The exhaustive search: a depth-bounded AND/OR search. It orders moves, and prunes none.

use std::ops::ControlFlow::Break;

use super::node::{Outcome, Pause, Question};
use super::rules::Aim;
use super::searcher::Searcher;
use crate::board::{Cpu, Move, MoveList, Position};

impl<C: Cpu> Searcher<'_, C> {
    /// Answers `question` for `moves` moves left.
    pub(super) fn exhaustive(&mut self, question: &Question, moves: u8) -> Result<Outcome, Pause> {
        let position = &question.position;
        match question.only {
            None if position.side() == self.rules.attacker => self.attack(position, moves),
            None => self.defend(position, moves),
            Some(only) if position.side() == self.rules.attacker => self.try_attacks(position, only, moves),
            Some(only) => self.try_defences(position, only, moves).map(|(outcome, _)| outcome),
        }
    }

    /// A mate in one.
    #[inline(never)]
    pub(super) fn mate_in_one(&self, position: &Position) -> Outcome {
        let cpu = self.cpu;
        let found = cpu.run(
            #[inline(always)]
            || position.mating_moves(cpu, Break),
        );
        found.break_value().map_or(Outcome::Disproved, |mv| Outcome::Proved(1, mv))
    }

    /// The outcome if the side to move has no move, or if the draw rules or the material have decided it.
    #[inline(never)]
    pub(super) fn terminal(&self, position: &Position) -> Option<Outcome> {
        let cpu = self.cpu;
        let rules = self.rules;
        cpu.run(
            #[inline(always)]
            || {
                let threats = position.threats();
                if position.has_moves(cpu, threats) {
                    (rules.drawn(position) || rules.lacks_material(position)).then_some(Outcome::Disproved)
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
        self.deep_attack(position, moves)
    }

    /// Tries short wins first: they are cheap to find, and failing leaves refutations to order the longer search.
    fn deep_attack(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        if let Some(outcome) = self.terminal(position).or((moves == 0).then_some(Outcome::Disproved)) {
            return Ok(outcome);
        }
        if let Some(outcome) = self.ending(position, moves) {
            return Ok(outcome);
        }
        let key = self.key(position, moves);
        let before = self.nodes;
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        self.check_turn()?;
        let mut list = MoveList::new();
        for depth in known.disproved_for + 1..=moves {
            let outcome = if depth == 1 && self.rules.aim == Aim::Mate {
                self.mate_in_one(position)
            } else {
                if list.is_empty() {
                    self.list_moves(position, &mut list);
                    self.ordering.sort_attacks(self.cpu, position, &mut list, moves, self.thread);
                }
                self.try_attacks(position, &list, depth)?
            };
            if outcome != Outcome::Disproved || depth > 1 || depth == moves {
                self.record(key, depth, outcome, Move::NONE, before);
            }
            if outcome != Outcome::Disproved {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Disproved)
    }

    fn try_attacks(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<Outcome, Pause> {
        let Some(left) = moves.checked_sub(1) else { return Ok(Outcome::Disproved) };
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                for &mv in list {
                    let next = position.play(cpu, mv);
                    let outcome = match self.killer_refutes(&next, left)? {
                        true => Outcome::Disproved,
                        false => self.defend(&next, left)?,
                    };
                    if let Outcome::Proved(needed, _) = outcome {
                        self.ordering.note_attack(mv, moves);
                        return Ok(Outcome::Proved(needed + 1, mv));
                    }
                }
                Ok(Outcome::Disproved)
            },
        )
    }

    /// Whether the defence that last worked before the final move works here too. It nearly always does, and then no
    /// list of defences has to be made.
    #[inline(always)]
    fn killer_refutes(&mut self, position: &Position, moves: u8) -> Result<bool, Pause> {
        let killer = self.ordering.defence_killers[1][0];
        if moves != 1 || self.rules.aim != Aim::Mate || !position.is_legal(self.cpu, killer) {
            return Ok(false);
        }
        self.tick()?;
        Ok(self.mate_in_one(&position.play(self.cpu, killer)) == Outcome::Disproved)
    }

    /// The defender is to move, after which the attacker has `moves` left.
    pub(super) fn defend(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        self.tick()?;
        let last = moves == 0 && self.rules.aim != Aim::Selfmate;
        if let Some(outcome) = self.terminal(position).or(last.then_some(Outcome::Disproved)) {
            return Ok(outcome);
        }
        if let Some(outcome) = self.ending(position, moves) {
            return Ok(outcome);
        }
        let mut list = MoveList::new();
        if moves <= 1 {
            self.list_moves(position, &mut list);
            self.ordering.sort_defences(self.cpu, position, &mut list, moves, Move::NONE);
            return Ok(self.try_defences(position, &list, moves)?.0);
        }

        let key = self.key(position, moves);
        let before = self.nodes;
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        self.list_moves(position, &mut list);
        self.ordering.sort_defences(self.cpu, position, &mut list, moves, known.best);
        let (outcome, refutation) = self.try_defences(position, &list, moves)?;
        self.record(key, moves, outcome, refutation, before);
        Ok(outcome)
    }

    /// The outcome, and the defence that holds if one does.
    fn try_defences(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<(Outcome, Move), Pause> {
        let mut longest = 0;
        for &mv in list {
            match self.attack(&position.play(self.cpu, mv), moves)? {
                Outcome::Proved(needed, _) => longest = longest.max(needed),
                Outcome::Disproved => {
                    self.ordering.note_defence(mv, moves);
                    return Ok((Outcome::Disproved, mv));
                }
            }
        }
        Ok((Outcome::Proved(longest, Move::NONE), Move::NONE))
    }
}
