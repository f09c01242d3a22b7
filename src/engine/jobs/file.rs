//! `status file` and `solve … file`.

use std::slice::Iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::ordered::print_in_order;
use super::puzzles;
use super::solve::record_problem::{self, Solved};
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Dropped, Game};
use crate::budget::{Budget, Crew, Limits};
use crate::checkmate::{Solver, Status};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::memory::MIB;
use crate::notation::records::{Record, RecordError};
use crate::protocol::reply::explain::Explanation;
use crate::protocol::reply::record::{Done, DroppedClaims, RecordRefused, record_line};
use crate::protocol::{Printer, Refusal, SolveCommand};

/// What a thread takes for its records and their answers.
pub(super) const READER_BYTES: usize = 2 * MIB;
/// What it takes if it searches them too, beside its hash table.
pub(super) const SOLVER_BYTES: usize = 7 * MIB;

/// What the threads of a file's job share.
struct Run<'a> {
    budget: &'a Budget<'a>,
    errors: AtomicU64,
}

impl Run<'_> {
    fn refuse(&self, record: &Record, line: u64, refusal: &Refusal, out: &mut Printer) {
        self.errors.fetch_add(1, Relaxed);
        out.send(&RecordRefused { record, line, refusal });
    }

    /// Lets `work` take the records of `batch`. A panic is the error of the last one taken, and the rest go on.
    fn guard(&self, batch: &[Record], out: &mut Printer, work: impl Fn(&mut Iter<Record>, &mut Printer)) {
        let mut records = batch.iter();
        while records.len() > 0 {
            let left = records.len();
            let Err(refusal) = fault::catch(|| work(&mut records, out)) else { return };
            if records.len() == left {
                records.next();
            }
            let record = &batch[batch.len() - records.len() - 1];
            out.end_broken_line();
            self.refuse(record, record.line(), &refusal, out);
        }
    }

    /// The game that was read from a record, or `None` once its error has been sent.
    #[inline(always)]
    fn game(&self, record: &Record, read: Result<(Game, Dropped), RecordError>, out: &mut Printer) -> Option<Game> {
        #[cfg(test)]
        fault::planted::trip(fault::planted::IN_RECORD, record.line());
        match read {
            Ok((game, dropped)) => {
                if dropped.any() {
                    out.send(&DroppedClaims { record, dropped });
                }
                Some(game)
            }
            Err(error) => {
                self.refuse(record, error.line(), &error.into(), out);
                None
            }
        }
    }

    fn scan<C: Cpu>(&self, cpu: C, batch: &mut Iter<Record>, explain: bool, out: &mut Printer) {
        let mut status = Status::empty();
        cpu.run(
            #[inline(always)]
            || {
                for record in batch {
                    let Some(game) = self.game(record, record.read_with(cpu), out) else { continue };
                    if explain {
                        out.send(&Explanation { game: &game, record: Some(record) });
                        continue;
                    }
                    status.scan(cpu, game.position(), game.earlier());
                    status.fields(game.position(), record_line(out, record, game.position())).end();
                }
            },
        );
    }

    fn solve(&self, record: &Record, command: &SolveCommand, solver: &mut Solver, out: &mut Printer) {
        if command.puzzles {
            return match puzzles::answer(solver, record, &self.budget.part(command.limits), out) {
                Ok(answer) => {
                    // The row's own position, from which `ply` counts.
                    let position = record.game().map_or(*answer.solution.start(), |game| *game.position());
                    answer.fields(record_line(out, record, &position)).end()
                }
                Err(refusal) => self.refuse(record, record.line(), &refusal, out),
            };
        }
        let Some(game) = self.game(record, record_problem::read(record, command), out) else { return };
        match record_problem::solve(record, &game, command, solver, self.budget) {
            Ok(Solved { notes, set_play, answer }) => {
                notes.iter().for_each(|note| out.note(note));
                if let Some(set_play) = set_play {
                    set_play.proof(out);
                }
                answer.proof(out);
                answer.fields(record_line(out, record, game.position()));
            }
            Err(refusal) => self.refuse(record, record.line(), &refusal, out),
        }
    }
}

impl Session<'_> {
    pub(in crate::engine) fn status_file(&mut self, path: &str, explain: bool) -> Result<(), Refusal> {
        let crew = self.crew(self.threads(Limits::default()), READER_BYTES);
        self.run_file("status", path, crew.threads, usize::MAX, false, |run, _, batch, out| {
            with_cpu!(|cpu| run.scan(cpu, batch, explain, out))
        })
    }

    /// Each thread solves whole problems, in its share of `Hash`. The command's limits hold for each problem.
    pub(super) fn solve_file(&mut self, path: &str, command: &SolveCommand) -> Result<(), Refusal> {
        let crew = self.solving_crew(command);
        let solvers: Vec<_> = self.solvers(&crew)?.into_iter().map(Mutex::new).collect();
        // Short problems take less time than handing each to a thread and writing its line.
        let size = if command.stipulation.is_some_and(|stipulation| stipulation.moves() <= 3) { 16 } else { 1 };
        self.run_file("solve", path, solvers.len(), size, command.duplex, |run, thread, batch, out| {
            let mut solver = solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            batch.for_each(|record| run.solve(record, command, &mut solver, out));
        })
    }

    /// Which key `first` finds, and which answers a tree shows, depend on what a thread's solver did before.
    pub(super) fn solving_crew(&self, command: &SolveCommand) -> Crew {
        let is_repeatable = !command.first && !command.tree;
        self.crew(if is_repeatable { self.threads(command.limits) } else { self.options.threads() }, SOLVER_BYTES)
    }

    /// A solver for each thread.
    pub(super) fn solvers(&self, crew: &Crew) -> Result<Vec<Solver>, Refusal> {
        (0..crew.threads).map(|_| Ok(self.tables.solver_for_one_of(crew.threads)?)).collect()
    }

    fn run_file(
        &mut self,
        verb: &str,
        path: &str,
        threads: usize,
        size: usize,
        duplex: bool,
        work: impl Fn(&Run, usize, &mut Iter<Record>, &mut Printer) + Sync,
    ) -> Result<(), Refusal> {
        let (records, errors, end) = self.job(Limits::default(), self.stop_signal(), |session, budget| {
            let run = Run { budget, errors: AtomicU64::new(0) };
            let (records, end) = session.read_files(path, budget, size, |out, batches| {
                if duplex {
                    batches.add_duplexes();
                }
                print_in_order(out, threads, batches, |thread, batch, out| {
                    run.guard(&batch, out, |records, out| work(&run, thread, records, out))
                })
            });
            (records, run.errors.into_inner(), end)
        });
        self.end_file(end, records)?;
        self.out.send(&Done { verb, records, errors });
        Ok(())
    }

    /// Tells how the reading ended, if not at the end of the file.
    pub(super) fn end_file(&mut self, end: Option<Result<(), Refusal>>, records: u64) -> Result<(), Refusal> {
        match end {
            Some(result) => result?,
            None => self.out.note(format_args!("stopped after record {records}; the rest of the file was not read")),
        }
        Ok(())
    }
}
