//! `solve`.

mod file;

use super::go::search_moves;
use crate::board::{Color, Game, Position};
use crate::budget::{Budget, Limits};
use crate::checkmate::{Problem, Solver, Stipulation};
use crate::engine::session::Session;
use crate::notation::records::Record;
use crate::protocol::reply::record::FileDone;
use crate::protocol::reply::solve::{SolveAnswer, unusual_starter};
use crate::protocol::{Code, Line, PositionText, Refusal, SolveCommand};

/// The problem that `command` sets in `position`.
fn problem(command: &SolveCommand, position: Position, stipulation: Stipulation) -> Result<Problem, Refusal> {
    let stipulation = stipulation.with_exact(stipulation.exact || command.exact);
    let problem =
        Problem::new(position, stipulation).with_first(command.first).with_tree(command.tree).with_full(command.full);
    let moves = search_moves(&position, &command.search_moves).collect::<Result<Vec<_>, _>>()?;
    Ok(if moves.is_empty() { problem } else { problem.with_root_moves(moves) })
}

/// Solves `problem`, and makes the reply.
fn answer(solver: &mut Solver, problem: &Problem, budget: &Budget) -> Result<SolveAnswer, Refusal> {
    let result = solver.solve(problem, budget);
    SolveAnswer::new(problem, result, budget.nodes(), budget.elapsed())
}

impl Session<'_> {
    pub(in crate::engine) fn solve(&mut self, command: &SolveCommand) -> Result<(), Refusal> {
        let &SolveCommand { limits, position, .. } = command;
        if let Some(path) = command.file {
            return self.solve_file(path, command);
        }
        let stipulation = command.required_stipulation()?;
        let game = self.problem_game(position, stipulation.starter())?;
        let problem = problem(command, *game.position(), stipulation)?;
        if let Some(note) = unusual_starter(&game, stipulation).filter(|_| !command.duplex) {
            self.out.note(note);
        }
        if command.duplex {
            return self.solve_duplex(&problem, limits);
        }
        let answer = self.solve_problem(&problem, limits)?;
        self.out.send(&answer);
        Ok(())
    }

    /// The game that a problem is about. In a diagram that does not say who moves, `starter` does.
    pub(super) fn problem_game(&mut self, position: Option<PositionText>, starter: Color) -> Result<Game, Refusal> {
        match position {
            Some(text) => self.read_diagram(text, Some(starter)),
            None => Ok(self.game()?.as_problem()),
        }
    }

    fn solve_problem(&mut self, problem: &Problem, limits: Limits) -> Result<SolveAnswer, Refusal> {
        let mut solver = self.tables.take_solver()?;
        // Which answer to a defence a tree shows depends on a race between the threads.
        let threads = if problem.wants_tree() { self.options.threads() } else { self.threads(limits) };
        let answer = self.job_on(threads, limits, self.stop_signal(), |_, budget| answer(&mut solver, problem, budget));
        self.tables.keep_solver(solver);
        answer
    }

    /// Answers as for a file of two records, so that the reply still has one closing line.
    fn solve_duplex(&mut self, first: &Problem, limits: Limits) -> Result<(), Refusal> {
        let side = first.position().side();
        let in_check = || Code::BadPosition.because(format!("{side} is in check, so {} cannot start a duplex", !side));
        let second = first.duplex().ok_or_else(in_check)?;
        let halves = [self.solve_problem(first, limits)?, self.solve_problem(&second, limits)?];
        for (record, answer) in Record::duplex_of_command(self.line).iter().zip(halves) {
            answer.write_record(record, &mut self.out);
        }
        self.out.line(Line::SolveDone(FileDone::new(2, 0)));
        Ok(())
    }
}
