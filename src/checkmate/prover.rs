//! The prover: a depth-bounded AND/OR search. It orders moves, and prunes none.

use std::ops::ControlFlow::Break;

use super::rules::Aim;
use super::solver::{Outcome, Pause, Question, Solver};
use crate::board::{Cpu, Move, MoveList, Position};

impl<C: Cpu> Solver<'_, C> {
    /// Answers `question` for `moves` moves left.
    pub(super) fn prove(&mut self, question: &Question, moves: u8) -> Result<Outcome, Pause> {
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
        found.break_value().map_or(Outcome::Safe, |mv| Outcome::Won(1, mv))
    }

    /// The outcome if the side to move has no move, or if the draw rules or the material have decided it.
    #[inline(never)]
    pub(super) fn ended(&self, position: &Position) -> Option<Outcome> {
        let (cpu, rules) = (self.cpu, self.rules);
        cpu.run(
            #[inline(always)]
            || {
                let threats = position.threats();
                if position.has_moves(cpu, threats) {
                    (rules.drawn(position) || rules.hopeless(position)).then_some(Outcome::Safe)
                } else if rules.won_at_end(position, threats.checkers.any()) {
                    Some(Outcome::Won(0, Move::NONE))
                } else {
                    Some(Outcome::Safe)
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
        if let Some(outcome) = self.ended(position).or((moves == 0).then_some(Outcome::Safe)) {
            return Ok(outcome);
        }
        let (key, before) = (self.key(position, moves), self.nodes);
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        self.carry_on()?;
        let mut list = MoveList::new();
        for depth in known.safe_for + 1..=moves {
            let outcome = if depth == 1 && self.rules.aim == Aim::Mate {
                self.mate_in_one(position)
            } else {
                if list.is_empty() {
                    self.list(position, &mut list);
                    self.order_attacks(position, &mut list, moves);
                }
                self.try_attacks(position, &list, depth)?
            };
            if outcome != Outcome::Safe || depth > 1 || depth == moves {
                self.record(key, depth, outcome, Move::NONE, before);
            }
            if outcome != Outcome::Safe {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Safe)
    }

    fn try_attacks(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<Outcome, Pause> {
        let Some(left) = moves.checked_sub(1) else { return Ok(Outcome::Safe) };
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || {
                for &mv in list {
                    let next = position.play(cpu, mv);
                    let outcome = match self.usual_defence(&next, left)? {
                        true => Outcome::Safe,
                        false => self.defend(&next, left)?,
                    };
                    if let Outcome::Won(needed, _) = outcome {
                        self.hints.won_by(mv, moves);
                        return Ok(Outcome::Won(needed + 1, mv));
                    }
                }
                Ok(Outcome::Safe)
            },
        )
    }

    /// Whether the defence that last worked before the final move works here too. It nearly always does, and then no
    /// list of defences has to be made.
    #[inline(always)]
    fn usual_defence(&mut self, position: &Position, moves: u8) -> Result<bool, Pause> {
        let usual = self.hints.defences[1][0];
        if moves != 1 || self.rules.aim != Aim::Mate || !position.is_legal(self.cpu, usual) {
            return Ok(false);
        }
        self.tick()?;
        Ok(self.mate_in_one(&position.play(self.cpu, usual)) == Outcome::Safe)
    }

    /// The defender is to move, after which the attacker has `moves` left.
    pub(super) fn defend(&mut self, position: &Position, moves: u8) -> Result<Outcome, Pause> {
        self.tick()?;
        let last = moves == 0 && self.rules.aim != Aim::Selfmate;
        if let Some(outcome) = self.ended(position).or(last.then_some(Outcome::Safe)) {
            return Ok(outcome);
        }
        let mut list = MoveList::new();
        if moves <= 1 {
            self.list(position, &mut list);
            self.order_defences(position, &mut list, moves, Move::NONE);
            return Ok(self.try_defences(position, &list, moves)?.0);
        }

        let (key, before) = (self.key(position, moves), self.nodes);
        let known = self.table.probe(key, moves);
        if let Some(outcome) = known.outcome(moves) {
            return Ok(outcome);
        }
        self.list(position, &mut list);
        self.order_defences(position, &mut list, moves, known.best);
        let (outcome, refutation) = self.try_defences(position, &list, moves)?;
        self.record(key, moves, outcome, refutation, before);
        Ok(outcome)
    }

    /// The outcome, and the defence that holds if one does.
    fn try_defences(&mut self, position: &Position, list: &[Move], moves: u8) -> Result<(Outcome, Move), Pause> {
        let mut longest = 0;
        for &mv in list {
            match self.attack(&position.play(self.cpu, mv), moves)? {
                Outcome::Won(needed, _) => longest = longest.max(needed),
                Outcome::Safe => {
                    self.hints.held_by(mv, moves);
                    return Ok((Outcome::Safe, mv));
                }
            }
        }
        Ok((Outcome::Won(longest, Move::NONE), Move::NONE))
    }
}
