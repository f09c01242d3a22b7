//! The rules of a valid proof, as the manual gives them.
//!
//! They are sound by induction on the number. A line of a mate rests only on lines with smaller numbers. A line of no
//! mate in K rests on lines that deny a mate in K - 1 or more, and so in K - 1. Lines may form a circle all the same.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::error::Flaw;
use crate::board::cpu::with_cpu;
use crate::board::{Bitboard, Cpu, Identity, Move, MoveList, Portable, Position};
use crate::budget::{Budget, SMALL_THREAD_BYTES, Stopped, share_work};
use crate::checkmate::{Claim, Proof, ProofLine};

/// The lines that a thread takes at a time.
const CHUNK: usize = 256;

/// The first flaw, with the place of its line. The claim has no place, and comes first.
pub fn first_flaw(proof: &Proof, budget: &Budget) -> Result<Option<(Option<usize>, Flaw)>, Stopped> {
    let mut numbers = HashMap::with_capacity(proof.lines.len());
    for (place, line) in proof.lines.iter().enumerate() {
        if numbers.insert(line.position.identity(), line.moves).is_some() {
            return Ok(Some((Some(place), Flaw::Repeated)));
        }
    }
    let checker = Checker { claim: proof.claim, numbers };
    if let Err(flaw) = checker.check_claim(&proof.position) {
        return Ok(Some((None, flaw)));
    }
    // The threads take the lines in order, and no more once one has failed.
    let failed_at = AtomicUsize::new(usize::MAX);
    let starts = (0..proof.lines.len()).step_by(CHUNK).take_while(|&start| start < failed_at.load(Relaxed));
    let crew = budget.crew(SMALL_THREAD_BYTES);
    let results = share_work(crew.threads.min(proof.lines.len() / CHUNK), starts, |_, starts| {
        let mut meter = budget.meter();
        for place in starts.flat_map(|start| start..proof.lines.len().min(start + CHUNK)) {
            meter.tick()?;
            if let Err(flaw) = checker.check_line(&proof.lines[place]) {
                failed_at.fetch_min(place, Relaxed);
                return Ok(Some((Some(place), flaw)));
            }
        }
        Ok(None)
    });
    let flaws = results.into_iter().collect::<Result<Vec<_>, Stopped>>()?;
    Ok(flaws.into_iter().flatten().min_by_key(|&(place, _)| place))
}

struct Checker {
    claim: Claim,
    /// The number of each position's line.
    numbers: HashMap<Identity, u32>,
}

impl Checker {
    fn check_claim(&self, position: &Position) -> Result<(), Flaw> {
        match self.claim {
            Claim::Mate(moves) if self.wins(position, moves) => Ok(()),
            Claim::Mate(moves) => Err(Flaw::NoLine(moves)),
            Claim::NoMate(moves) => self.check_fails(position, moves),
        }
    }

    /// The move of `line` is legal, and its number is at least 2.
    fn check_line(&self, line: &ProofLine) -> Result<(), Flaw> {
        let next = line.position.play(Portable, line.mv);
        if let Claim::NoMate(_) = self.claim {
            return self.check_fails(&next, line.moves);
        }
        if !has_moves(&next) && !next.is_check() {
            return Err(Flaw::Stalemate);
        }
        match children(&next).find(|(_, defended)| !self.wins(defended, line.moves - 1)) {
            Some((defence, _)) => Err(Flaw::Defence(defence, line.moves - 1)),
            None => Ok(()),
        }
    }

    /// Whether the side to move is shown to mate within `moves`.
    fn wins(&self, position: &Position, moves: u32) -> bool {
        self.numbers.get(&position.identity()).is_some_and(|&number| number <= moves) || has_mate_in_one(position)
    }

    /// Checks that the side to move is shown to have no mate within `moves`.
    fn check_fails(&self, position: &Position, moves: u32) -> Result<(), Flaw> {
        for (attack, next) in children(position) {
            match moves {
                _ if !has_moves(&next) && next.is_check() => return Err(Flaw::Mate(attack)),
                _ if !has_moves(&next) => {}
                1 => {}
                2 if children(&next).any(|(_, defended)| !has_mate_in_one(&defended)) => {}
                2 => return Err(Flaw::MateInTwo(attack)),
                _ if self.numbers.get(&next.identity()).is_some_and(|&number| number >= moves - 1) => {}
                _ => return Err(Flaw::Attack(attack, moves - 1)),
            }
        }
        Ok(())
    }
}

/// Each legal move, and the position after it.
fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().map(|mv| (mv, position.play(Portable, mv)))
}

fn has_moves(position: &Position) -> bool {
    position.has_moves(Portable, position.threats())
}

/// Tries every move. Nearly all the time goes here, so it is compiled for the CPU.
fn has_mate_in_one(position: &Position) -> bool {
    with_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            position.list_moves(cpu, Bitboard::FULL, &mut moves);
            for mv in moves {
                let next = position.play(cpu, mv);
                if next.checkers(cpu).any() && !has_moves(&next) {
                    return true;
                }
            }
            false
        }
    ))
}
