//! The proof of a solved problem, as a PGN game with variations.
//!
//! The game is built in full before any of it is shown, so that a stopped job cannot leave half a proof behind.

use super::problem::{Findings, Goal, Problem};
use super::{Table, answer, helpmate};
use crate::board::{Move, Portable, Position};
use crate::budget::{Budget, Meter, Stopped};
use crate::notation::pgn::writer::PgnWriter;

/// The most moves, of either side, in one proof: about 10 MB of text.
pub const MAX_TREE_MOVES: u32 = 1_000_000;

/// Why there is no proof to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Stopped,
    TooLarge,
}

impl From<Stopped> for Unfinished {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// The proof of `findings`, which have just been made with `table`.
pub fn write(problem: &Problem, findings: &Findings, table: &Table, budget: &Budget) -> Result<String, Unfinished> {
    // Each line of a helpmate ends in a move of its own.
    if findings.solutions > MAX_TREE_MOVES.into() {
        return Err(Unfinished::TooLarge);
    }
    let pgn = PgnWriter::new(&problem.stipulation.to_string(), &problem.position, problem.chess960);
    let mut tree = Tree { problem, table, meter: budget.meter(), pgn, written: 0 };
    let plies = match problem.stipulation.goal {
        // One line was asked for, and the search knows how to find a shortest one quickly.
        Goal::Helpmate if problem.first => tree.shortest_help()?,
        _ => 2 * problem.stipulation.moves,
    };
    tree.branch(&problem.position, findings.keys.clone(), plies)?;
    Ok(tree.pgn.finish())
}

struct Tree<'a> {
    problem: &'a Problem,
    table: &'a Table,
    meter: Meter<'a>,
    pgn: PgnWriter,
    written: u32,
}

impl Tree<'_> {
    fn shortest_help(&self) -> Result<u32, Stopped> {
        let most = 2 * self.problem.stipulation.moves;
        for plies in (2..most).step_by(2) {
            if !self.help(&self.problem.position, plies)?.is_empty() {
                return Ok(plies);
            }
        }
        Ok(most)
    }

    fn help(&self, position: &Position, plies: u32) -> Result<Vec<Move>, Stopped> {
        helpmate::continuations(position, plies, self.problem.first, self.table, self.meter.budget())
    }

    /// Writes `moves` and all that follows them, within `plies`. The first in UCI order is the main line.
    fn branch(&mut self, position: &Position, mut moves: Vec<Move>, plies: u32) -> Result<(), Unfinished> {
        moves.sort_by_key(|mv| mv.uci(false));
        let Some((&main, others)) = moves.split_first() else { return Ok(()) };
        self.play(position, main)?;
        for &other in others {
            self.pgn.open_variation();
            self.play(position, other)?;
            self.follow(&position.play(Portable, other), plies - 1)?;
            self.pgn.close_variation();
        }
        self.follow(&position.play(Portable, main), plies - 1)
    }

    fn follow(&mut self, position: &Position, plies: u32) -> Result<(), Unfinished> {
        let legal = position.move_list().to_vec();
        match self.problem.stipulation.goal {
            _ if legal.is_empty() => Ok(()),
            Goal::Helpmate => self.branch(position, self.help(position, plies)?, plies),
            Goal::Forced(_) if position.side() != self.problem.position.side() => self.branch(position, legal, plies),
            Goal::Forced(aim) => {
                let Some((mv, moves)) = answer(position, aim, plies / 2, self.table, self.meter.budget())? else {
                    // Only a collision of table keys could bring this about; the reply then claims nothing.
                    log::error!("the proof has no answer in {position}");
                    return Err(Unfinished::Stopped);
                };
                self.branch(position, vec![mv], 2 * moves)
            }
        }
    }

    fn play(&mut self, position: &Position, mv: Move) -> Result<(), Unfinished> {
        self.meter.tick()?;
        self.written += 1;
        if self.written > MAX_TREE_MOVES {
            return Err(Unfinished::TooLarge);
        }
        self.pgn.play(position, mv);
        Ok(())
    }
}
