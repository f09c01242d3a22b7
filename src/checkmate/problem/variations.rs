//! Working out the whole solution of forced play: set play, tries, threats, variations and duals.
//!
//! Every count of moves here is of the attacker's. An attack's threats and variations are sought within its own length,
//! so a quick one is not credited with a slower threat. In exact play nothing is quick: every line has the full length.

use std::cmp::Reverse;

use super::request::Problem;
use super::room::TreeRoom;
use super::stipulation::Play;
use super::tree::{ROOT, Relation, Tree};
use crate::board::{Move, Portable, Position};
use crate::budget::Budget;
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{self, Judge, Rules, Table};

/// The whole solution, given that `keys` are those of `first_moves` that solve the problem.
pub fn build(
    problem: &Problem,
    first_moves: &[Move],
    keys: &[Move],
    table: &Table,
    budget: &Budget,
) -> Result<Tree, Unfinished> {
    let rules = &problem.forced_rules();
    let position = &problem.position;
    let moves = problem.stipulation.moves as u8;
    forced::with_judge(rules, table, budget, |judge| {
        let mut builder =
            Builder { rules, judge, tree: Tree::new(*position, problem.stipulation), room: TreeRoom::new(budget) };
        if problem.stipulation.goal.play == Play::Mated {
            builder.add_set_play(position, first_moves.to_vec(), moves)?;
            return Ok(builder.tree);
        }
        builder.add_keys(position, keys, moves)?;
        if !problem.first {
            let others = first_moves.iter().copied().filter(|mv| !keys.contains(mv));
            builder.add_tries(position, sorted(others.collect()), moves, problem.refutations)?;
            if !position.is_check() {
                let passed = position.pass();
                builder.add_set_play(&passed, rules.defences(&passed), moves - 1)?;
            }
        }
        Ok(builder.tree)
    })
}

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_by_key(|mv| mv.uci(false));
    moves
}

/// All the attacks of one position that succeed in the fewest moves.
#[derive(Default)]
struct Quickest {
    attacks: Vec<Move>,
    /// The moves that each needs after itself.
    left: u8,
}

struct Builder<'a, 'j> {
    rules: &'a Rules,
    judge: &'a mut Judge<'j>,
    tree: Tree,
    room: TreeRoom,
}

/// The questions for the judge.
impl Builder<'_, '_> {
    /// Whether the attacker wins within `moves` after `mv`, which is either side's.
    fn wins_after(&mut self, position: &Position, mv: Move, moves: u8) -> Result<bool, Unfinished> {
        Ok((self.judge)(&position.play(Portable, mv), moves)?.is_some())
    }

    /// Those of `list` after which the attacker wins within `moves`, in order.
    fn winning(&mut self, position: &Position, list: Vec<Move>, moves: u8) -> Result<Vec<Move>, Unfinished> {
        let mut winning = Vec::new();
        for mv in list {
            if self.wins_after(position, mv, moves)? {
                winning.push(mv);
            }
        }
        Ok(sorted(winning))
    }

    /// The fewest moves in which the attacker wins, if at most `moves` do.
    fn length(&mut self, position: &Position, moves: u8) -> Result<Option<u8>, Unfinished> {
        let Some(mut length) = (self.judge)(position, moves)? else { return Ok(None) };
        while length > 0
            && !self.rules.exact
            && let Some(shorter) = (self.judge)(position, length - 1)?
        {
            length = shorter;
        }
        Ok(Some(length))
    }

    /// The quickest attacks, if the attacker wins within `moves`. There are none if it has won already.
    fn quickest(&mut self, position: &Position, moves: u8) -> Result<Option<Quickest>, Unfinished> {
        let Some(length) = self.length(position, moves)? else { return Ok(None) };
        let Some(left) = length.checked_sub(1) else { return Ok(Some(Quickest::default())) };
        let attacks = self.winning(position, position.move_list().to_vec(), left)?;
        if attacks.is_empty() {
            return Err(SolveError::BrokenProof(*position).into());
        }
        Ok(Some(Quickest { attacks, left }))
    }

    /// Whether one of `threats` is illegal after `defence`, or no longer succeeds as quickly.
    fn stops(&mut self, position: &Position, defence: Move, threats: &Quickest) -> Result<bool, Unfinished> {
        let next = position.play(Portable, defence);
        let legal = next.move_list();
        for &threat in &threats.attacks {
            if !legal.contains(&threat) || !self.wins_after(&next, threat, threats.left)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The defences that hold for `moves`, unless there are more than `most`.
    fn few_refutations(&mut self, position: &Position, moves: u8, most: u32) -> Result<Vec<Move>, Unfinished> {
        let mut defences = self.rules.defences(position);
        // Checks and captures are the likeliest to hold, and the cheapest to search.
        defences.sort_by_cached_key(|&mv| Reverse((position.play(Portable, mv).is_check(), position.is_capture(mv))));
        let mut refutations = Vec::new();
        for defence in defences {
            if !self.wins_after(position, defence, moves)? {
                refutations.push(defence);
            }
            if refutations.len() > most as usize {
                return Ok(Vec::new());
            }
        }
        Ok(sorted(refutations))
    }
}

/// The growth of the tree.
impl Builder<'_, '_> {
    /// Gives `parent` its children of one `relation`, and returns each with its move.
    fn add(&mut self, parent: u32, relation: Relation, moves: &[Move]) -> Result<Vec<(u32, Move)>, Unfinished> {
        self.room.admit(self.tree.size() + moves.len())?;
        Ok(self.tree.add(parent, relation, moves).zip(moves.iter().copied()).collect())
    }

    fn add_keys(&mut self, position: &Position, keys: &[Move], moves: u8) -> Result<(), Unfinished> {
        for (node, key) in self.add(ROOT, Relation::Reply, keys)? {
            let next = position.play(Portable, key);
            let left = self.length(&next, moves - 1)?.ok_or(SolveError::BrokenProof(next))?;
            self.follow_attack(node, &next, left, &[])?;
        }
        Ok(())
    }

    fn add_tries(
        &mut self,
        position: &Position,
        candidates: Vec<Move>,
        moves: u8,
        most_refutations: u32,
    ) -> Result<(), Unfinished> {
        // An attacker that is bound to mate has nothing else to try.
        if !self.rules.compulsory_mates(position).is_empty() {
            return Ok(());
        }
        let mut tries = Vec::new();
        let mut refutations = Vec::new();
        for mv in candidates {
            let holding = self.few_refutations(&position.play(Portable, mv), moves - 1, most_refutations)?;
            if !holding.is_empty() {
                tries.push(mv);
                refutations.push(holding);
            }
        }
        for ((node, mv), holding) in self.add(ROOT, Relation::Try, &tries)?.into_iter().zip(refutations) {
            self.add(node, Relation::Refutation, &holding)?;
            self.follow_attack(node, &position.play(Portable, mv), moves - 1, &holding)?;
        }
        Ok(())
    }

    /// Adds those of `defences` that lose within `moves`.
    fn add_set_play(&mut self, position: &Position, defences: Vec<Move>, moves: u8) -> Result<(), Unfinished> {
        let losing = self.winning(position, defences, moves)?;
        self.add_defences(ROOT, Relation::Set, position, &losing, moves)
    }

    /// Adds the threats and variations of the attack that has led to `position`. Every defence but `refutations` loses
    /// within `moves`.
    fn follow_attack(
        &mut self,
        node: u32,
        position: &Position,
        moves: u8,
        refutations: &[Move],
    ) -> Result<(), Unfinished> {
        let mut threats = Quickest::default();
        let defences = sorted(self.rules.defences(position));
        if moves > 0 && !position.is_check() && !defences.is_empty() {
            let passed = position.pass();
            threats = self.quickest(&passed, moves)?.unwrap_or_default();
            self.add_attacks(node, Relation::Threat, &passed, &threats)?;
        }
        let mut variations = Vec::new();
        for defence in defences.into_iter().filter(|defence| !refutations.contains(defence)) {
            if threats.attacks.is_empty() || self.stops(position, defence, &threats)? {
                variations.push(defence);
            }
        }
        self.add_defences(node, Relation::Reply, position, &variations, moves)
    }

    fn add_attacks(
        &mut self,
        parent: u32,
        relation: Relation,
        position: &Position,
        quickest: &Quickest,
    ) -> Result<(), Unfinished> {
        for (node, attack) in self.add(parent, relation, &quickest.attacks)? {
            self.follow_attack(node, &position.play(Portable, attack), quickest.left, &[])?;
        }
        Ok(())
    }

    /// Adds `defences`, which all lose within `moves`, with their replies.
    fn add_defences(
        &mut self,
        parent: u32,
        relation: Relation,
        position: &Position,
        defences: &[Move],
        moves: u8,
    ) -> Result<(), Unfinished> {
        for (node, defence) in self.add(parent, relation, defences)? {
            let next = position.play(Portable, defence);
            let replies = self.quickest(&next, moves)?.ok_or(SolveError::BrokenProof(next))?;
            self.add_attacks(node, Relation::Reply, &next, &replies)?;
        }
        Ok(())
    }
}
