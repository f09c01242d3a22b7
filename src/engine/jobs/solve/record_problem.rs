//! A record of a file as the problem of `solve`.

use super::{answer, problem};
use crate::board::{Color, Dropped, Game};
use crate::budget::{Budget, Limits};
use crate::checkmate::{Problem, Solver, Stipulation};
use crate::notation::records::{Cause, Record, RecordError};
use crate::protocol::reply::solve::SolveAnswer;
use crate::protocol::reply::trap;
use crate::protocol::{Code, Refusal, SolveCommand, read_stipulation};

/// All that there is to say of a record.
pub struct Solved {
    pub notes: Vec<String>,
    /// That of help or series play, if the record's file asks for it.
    pub set_play: Option<SolveAnswer>,
    pub answer: SolveAnswer,
}

/// The command's stipulation, or else the record's own.
fn stipulation(record: &Record, command: &SolveCommand) -> Result<Stipulation, Refusal> {
    let own = || match record.stipulation() {
        Some(text) => read_stipulation(&text),
        None => Err(Code::Syntax.because("the record has no stipulation such as bm #3 or dm 3; give one before file")),
    };
    command.stipulation.map_or_else(own, Ok)
}

/// The game to solve, and the claims of its FEN that were dropped.
pub fn read(record: &Record, command: &SolveCommand) -> Result<(Game, Dropped), RecordError> {
    let refusal = match stipulation(record, command) {
        Ok(stipulation) => return record.read_problem(stipulation.starter()),
        Err(refusal) => refusal,
    };
    let read = record.read_problem(Color::White)?;
    // Only a stipulation can make up for a missing side to move.
    record.unsolved().as_ref().unwrap_or(record).read().map(|_| read).map_err(|error| {
        let cause = Cause::Position(format!("the side to move is missing, and {}", refusal.message));
        RecordError { cause, ..error }
    })
}

/// Solves `game`, which was read from `record`, within the command's limits.
pub fn solve(
    record: &Record,
    game: &Game,
    command: &SolveCommand,
    solver: &mut Solver,
    budget: &Budget,
) -> Result<Solved, Refusal> {
    let stipulation = stipulation(record, command)?;
    let problem = problem(command, *game.position(), stipulation)?.with_refutations(record.refutations());
    let time = command.limits.time.into_iter().chain(record.max_time()).min();
    let mut notes = Vec::new();
    if !record.is_swapped() {
        notes.extend(trap::unusual_starter(game, stipulation).filter(|_| !command.duplex));
    }
    let adds_full = record.wants_full() && !(command.full || command.first) && command.format.is_none();
    let mut solve = |problem: &Problem, notes: &mut Vec<String>| {
        let budget = budget.part(Limits { time, ..command.limits });
        let keys = answer(solver, problem, &budget)?;
        if !(adds_full && keys.is_complete()) {
            return Ok(keys);
        }
        // A full solution that only the file asks for must not cost the answer.
        let full = answer(solver, &problem.clone().with_full(true), &budget).ok().filter(SolveAnswer::is_complete);
        if full.is_none() {
            notes.push(format!("the full solution of {} is past a limit, and is left out", problem.stipulation()));
        }
        Ok::<_, Refusal>(full.unwrap_or(keys))
    };
    let answer = solve(&problem, &mut notes)?;
    let shorter = problem.help_set_play().or_else(|| problem.series_set_play()).filter(|_| record.wants_set_play());
    let set_play = shorter.map(|shorter| solve(&shorter, &mut notes)).transpose()?;
    notes.extend(set_play.as_ref().map(|set_play| format!("set play {}", set_play.summary())));
    let placed = |note| format!("record {} on line {}: {note}", record.number(), record.line());
    Ok(Solved { notes: notes.into_iter().map(placed).collect(), set_play, answer })
}
