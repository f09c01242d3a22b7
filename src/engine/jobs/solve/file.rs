//! `solve … file` and `solve puzzles`.

use super::{answer, problem};
use crate::board::{Color, Dropped, Game};
use crate::budget::Limits;
use crate::checkmate::{Problem, PuzzleVerdict, SolveError, Solver, Stipulation};
use crate::engine::jobs::files::{Effort, Plan, Task};
use crate::engine::session::Session;
use crate::notation::records::{Cause, Exercise, Record, RecordError};
use crate::protocol::reply::export::SOLVE_COLUMNS;
use crate::protocol::reply::puzzle::PuzzleFields;
use crate::protocol::reply::record::RecordLine;
use crate::protocol::reply::solve::{SolveAnswer, failure, unusual_starter};
use crate::protocol::{Code, Line, PuzzleFormat, Refusal, SolveCommand, read_stipulation};

impl Session<'_> {
    /// Each thread solves whole problems. The command's limits hold for each.
    pub(super) fn solve_file(&mut self, path: &str, command: &SolveCommand) -> Result<(), Refusal> {
        let is_short = command.stipulation.is_some_and(|stipulation| stipulation.moves() <= 3);
        let plan = self.plan(path, if is_short { Effort::ShortSearch } else { Effort::Search }, command.limits);
        // Which key `first` finds, and which answers a tree shows, depend on what a thread's solver did before.
        let shows_tree = command.tree || command.format == Some(PuzzleFormat::Study) && !command.puzzles;
        let threads = if command.first || shows_tree { self.options.threads() } else { plan.threads };
        let plan = Plan { threads, format: command.format, columns: SOLVE_COLUMNS, duplex: command.duplex, ..plan };
        let answer = if command.puzzles { check_puzzle } else { solve_record };
        let counts = self.run_file(
            &plan,
            |session, threads| Ok(session.tables.solver_for_one_of(threads)?),
            &|solver, task| answer(command, solver, task),
        )?;
        self.out.line(Line::SolveDone(counts.done()));
        Ok(())
    }
}

fn check_puzzle(command: &SolveCommand, solver: &mut Solver, task: &mut Task) -> Result<(), Refusal> {
    let solution = task.record.puzzle()?;
    let verdict = match solver.check_puzzle(&solution, &task.budget.part(command.limits)) {
        Ok(verdict) => verdict,
        Err(error @ SolveError::LengthOutOfRange { .. }) => return Err(Code::Limit.because(error)),
        Err(error) => {
            task.out.note(failure(error));
            PuzzleVerdict::Unknown
        }
    };
    if command.format.is_some() {
        task.exercise(&Exercise::of_puzzle(task.record, &solution, verdict));
        return Ok(());
    }
    // The row's own position, from which `ply` counts.
    let position = task.record.game().map_or(*solution.start(), |game| *game.position());
    let fields = PuzzleFields::new(&solution, verdict, &task.out.style);
    task.out.line(Line::Puzzle(RecordLine::new(task.record, &position, fields)));
    Ok(())
}

fn solve_record(command: &SolveCommand, solver: &mut Solver, task: &mut Task) -> Result<(), Refusal> {
    let record = task.record;
    if let Some(twin) = record.tag("Twin").filter(|_| command.format.is_none()) {
        task.note(format_args!("twin {twin}"));
    }
    let stipulation = stipulation(record, command);
    let game = task.accept(read_problem(record, &stipulation))?;
    let stipulation = stipulation?;
    let problem = problem(command, *game.position(), stipulation)?.with_refutations(record.refutations());
    if let Some(note) = unusual_starter(&game, stipulation).filter(|_| !command.duplex && !record.is_swapped()) {
        task.note(note);
    }
    let answer = solve_as_asked(&problem, command, solver, task)?;
    if record.wants_set_play()
        && let Some(shorter) = problem.help_set_play().or_else(|| problem.series_set_play())
    {
        let set_play = solve_as_asked(&shorter, command, solver, task)?;
        task.note(format_args!("set play {}", set_play.summary()));
        if command.format.is_none() {
            set_play.proof(task.out);
        }
    }
    match command.format {
        Some(PuzzleFormat::Data(format)) => task.out.document(&format.solution(record, &answer, task.out)),
        Some(PuzzleFormat::Study | PuzzleFormat::Html) => task.exercise(&answer.exercise(record)),
        None => answer.write_record(record, task.out),
    }
    Ok(())
}

/// The command's stipulation, or else the record's own.
fn stipulation(record: &Record, command: &SolveCommand) -> Result<Stipulation, Refusal> {
    match (command.stipulation, record.stipulation()) {
        (Some(stipulation), _) => Ok(stipulation),
        (None, Some(text)) => read_stipulation(&text),
        (None, None) => {
            Err(Code::Syntax.because("the record has no stipulation such as bm #3 or dm 3; give one before file"))
        }
    }
}

/// The game to solve, and the claims of its FEN that were dropped.
fn read_problem(record: &Record, stipulation: &Result<Stipulation, Refusal>) -> Result<(Game, Dropped), RecordError> {
    let refusal = match stipulation {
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

/// Solves `problem` within the limits of the command and the record, and in more detail if the format or the file asks for that.
fn solve_as_asked(
    problem: &Problem,
    command: &SolveCommand,
    solver: &mut Solver,
    task: &mut Task,
) -> Result<SolveAnswer, Refusal> {
    let time = command.limits.time.into_iter().chain(task.record.max_time()).min();
    let budget = task.budget.part(Limits { time, ..command.limits });
    let keys = answer(solver, problem, &budget)?;
    let detailed = match command.format {
        _ if !keys.is_complete() => return Ok(keys),
        Some(PuzzleFormat::Study) if !command.tree => problem.clone().with_tree(true),
        Some(PuzzleFormat::Html) if !command.full => problem.clone().with_full(true),
        None if task.record.wants_full() && !command.full && !command.first => problem.clone().with_full(true),
        _ => return Ok(keys),
    };
    // Details that the command does not ask for must not cost the answer.
    let full = answer(solver, &detailed, &budget).ok().filter(SolveAnswer::is_complete);
    if full.is_none() {
        task.note(format_args!("the full solution of {} is past a limit, and is left out", problem.stipulation()));
    }
    Ok(full.unwrap_or(keys))
}
