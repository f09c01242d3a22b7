//! `scan`, and the loop that it shares with `winnable file` and with every `format`. Any thread answers a record, and the
//! answers are written in order.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::file::{READER_BYTES, SOLVER_BYTES};
use super::ordered::{Weigh, finish_in_order};
use super::solve::record_problem;
use super::source::Batches;
use crate::board::{Dropped, Game};
use crate::budget::{Budget, Crew, Limits, Stop};
use crate::checkmate::{Findings, Query, Scanner};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::notation::records::Record;
use crate::protocol::reply::export::{SOLVE_COLUMNS, STATUS_COLUMNS, scan_columns};
use crate::protocol::reply::record::{Done, DroppedClaims, RecordRefused};
use crate::protocol::reply::scan::{HitLine, Totals};
use crate::protocol::{FileFormat, Printer, Refusal, ScanCommand, SolveCommand};

/// How a file is gone through.
pub(super) struct Plan<'a> {
    pub path: &'a str,
    pub format: Option<FileFormat>,
    /// The command's own columns of a table.
    pub columns: &'a [&'a str],
    pub threads: usize,
    /// The most records that a thread takes at a time.
    pub batch: usize,
    /// The command, if it is `solve`. The records are then read as problems.
    pub solve: Option<&'a SolveCommand<'a>>,
}

/// A record's answer and the claims that its FEN lost, or else the line of its error and the cause.
type Answered<A> = Result<(A, Dropped), (u64, Refusal)>;

impl Session<'_> {
    pub(in crate::engine) fn scan(&mut self, command: &ScanCommand) -> Result<(), Refusal> {
        let &ScanCommand { query, most_hits, format, file: path, .. } = command;
        let searches = matches!(query, Query::Mate(_) | Query::Dead | Query::WrongResult);
        let crew = self.crew(self.threads(command.limits), if searches { SOLVER_BYTES } else { READER_BYTES });
        let scanners = self.scanners(command, &crew)?;
        let batch = match query {
            Query::Mate(_) => 1,
            // A record takes some tens of microseconds, and now and then seconds.
            Query::Dead | Query::WrongResult => 64,
            _ => usize::MAX,
        };
        let columns = scan_columns(query);
        let plan = Plan { path, format, columns, threads: scanners.len(), batch, solve: None };
        let answer = |thread: usize, record: &Record, game: &Game, budget: &Budget| {
            let mut scanner = scanners[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let result = (query == Query::WrongResult).then(|| record.result()).flatten();
            Ok(scanner.scan(game, result, budget)?)
        };
        let mut totals = Totals::default();
        let done = self.answer_file("scan", &plan, answer, |record, mut findings: Findings, out| {
            let is_last = most_hits.is_some_and(|most| end_at_hit(&mut findings, most - totals.hits));
            totals.positions += findings.positions as u64;
            totals.hits += findings.hits.len() as u64;
            totals.unknown += findings.unknown.len() as u64;
            match format {
                Some(_) if findings.hits.is_empty() => {}
                Some(format) => format.write_hits(record, query, &findings.hits, out),
                None => findings.hits.iter().for_each(|hit| out.send(&HitLine { record, query, hit })),
            }
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.out.send(&Totals { records: done.records, errors: done.errors, ..totals });
        Ok(())
    }

    /// One for each thread.
    fn scanners(&self, command: &ScanCommand, crew: &Crew) -> Result<Vec<Mutex<Scanner>>, Refusal> {
        let new = || Scanner::new(command.query);
        let scanners: Vec<_> = match command.query {
            Query::Mate(_) => self.solvers(crew)?.into_iter().map(|solver| new().with_solver(solver)).collect(),
            _ => (0..crew.threads).map(|_| new()).collect(),
        };
        let scanners = scanners.into_iter().map(|mut scanner| {
            if let Some(nodes) = command.limits.nodes {
                scanner = scanner.with_nodes_per_position(nodes);
            }
            if let Some(time) = command.limits.time {
                scanner = scanner.with_time_per_position(time);
            }
            Mutex::new(scanner)
        });
        Ok(scanners.collect())
    }

    pub(in crate::engine) fn export_statuses(&mut self, path: &str, format: FileFormat) -> Result<(), Refusal> {
        let crew = self.crew(self.threads(Limits::default()), READER_BYTES);
        let threads = crew.threads;
        let columns = STATUS_COLUMNS;
        let plan = Plan { path, format: Some(format), columns, threads, batch: usize::MAX, solve: None };
        let answer =
            |_, record: &Record, game: &Game, _: &Budget| Ok(format.status(record, game.position(), &game.status()));
        let done = self.answer_file("status", &plan, answer, |_, text, out| {
            out.document(&text);
            ControlFlow::Continue(())
        })?;
        self.out.send(&done);
        Ok(())
    }

    pub(super) fn export_solutions(
        &mut self,
        path: &str,
        command: &SolveCommand,
        format: FileFormat,
    ) -> Result<(), Refusal> {
        let crew = self.solving_crew(command);
        let solvers: Vec<_> = self.solvers(&crew)?.into_iter().map(Mutex::new).collect();
        let threads = solvers.len();
        let plan = Plan { path, format: Some(format), columns: SOLVE_COLUMNS, threads, batch: 1, solve: Some(command) };
        let answer = |thread: usize, record: &Record, game: &Game, budget: &Budget| {
            let mut solver = solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            record_problem::solve(record, game, command, &mut solver, budget)
        };
        let is_aside = self.out.set_aside(false);
        self.out.set_aside(is_aside);
        let done = self.answer_file("solve", &plan, answer, |record, solved, out| {
            beside(out, is_aside, |out| solved.notes.iter().for_each(|note| out.note(note)));
            out.document(&format.solution(record, &solved.answer, out));
            ControlFlow::Continue(())
        })?;
        self.out.send(&done);
        Ok(())
    }

    /// Calls `answer` for each sound record, with the number of its thread, and `write` for each answer in order, until
    /// that has had enough. The counts are of the records up to there.
    pub(super) fn answer_file<A: Send>(
        &mut self,
        verb: &'static str,
        plan: &Plan,
        answer: impl Fn(usize, &Record, &Game, &Budget) -> Result<A, Refusal> + Sync,
        mut write: impl FnMut(&Record, A, &mut Printer) -> ControlFlow<()> + Send,
    ) -> Result<Done<'static>, Refusal> {
        let enough = Stop::new();
        let mut has_enough = false;
        let mut done = Done { verb, records: 0, errors: 0 };
        let mut header = plan.format.map(|format| format.header(plan.columns));
        let stop = self.stop_signal().or(enough.signal());
        let mut read = |out: &mut Printer, batches: &mut Batches, budget: &Budget| {
            if plan.format == Some(FileFormat::Pgn) {
                batches.keep_text();
            }
            if plan.solve.is_some_and(|command| command.duplex) {
                batches.add_duplexes();
            }
            let aside = out.set_aside(false);
            if let Some(header) = header.take() {
                out.document(&header);
            }
            let work = |thread, batch: Vec<Record>, _: &mut Printer| {
                let answered = |record| read_and(record, plan, |game| answer(thread, record, game, budget));
                let answers: Vec<_> = batch.iter().map(answered).collect();
                (batch.weight(), (batch, answers))
            };
            finish_in_order(out, plan.threads, &mut *batches, work, |(batch, answers), out| {
                for (record, answered) in batch.iter().zip(answers) {
                    if has_enough {
                        break;
                    }
                    done.records += 1;
                    match answered {
                        Ok((answer, dropped)) => {
                            if dropped.any() {
                                beside(out, aside, |out| out.send(&DroppedClaims { record, dropped }));
                            }
                            has_enough = write(record, answer, out).is_break();
                        }
                        Err((line, refusal)) => {
                            done.errors += 1;
                            beside(out, aside, |out| out.send(&RecordRefused { record, line, refusal: &refusal }));
                        }
                    }
                }
                if has_enough {
                    enough.raise();
                }
            });
            if has_enough {
                batches.abandon();
            }
            out.set_aside(aside);
        };
        let (_, end) = self.job(Limits::default(), stop, |session, budget| {
            session.read_files(plan.path, budget, plan.batch, |out, batches| read(out, batches, budget))
        });
        if !has_enough {
            self.end_file(end, done.records)?;
        }
        Ok(done)
    }
}

/// Reads `record`, and answers its game. A panic is that record's error.
fn read_and<A>(record: &Record, plan: &Plan, answer: impl FnOnce(&Game) -> Result<A, Refusal>) -> Answered<A> {
    let refused = |refusal| (record.line(), refusal);
    let answered = fault::catch(|| {
        let read = plan.solve.map_or_else(|| record.read(), |command| record_problem::read(record, command));
        let (game, dropped) = read.map_err(|error| (error.line(), error.into()))?;
        Ok((answer(&game).map_err(refused)?, dropped))
    });
    answered.map_err(refused)?
}

/// Sends what is no part of the data: to stderr, if the data has stdout to itself.
fn beside(out: &mut Printer, aside: bool, send: impl FnOnce(&mut Printer)) {
    out.set_aside(aside);
    send(out);
    out.set_aside(false);
}

/// Leaves out all that comes after hit number `wanted`, from 1, and returns whether there is such a hit.
fn end_at_hit(findings: &mut Findings, wanted: u64) -> bool {
    let Ok(wanted) = usize::try_from(wanted) else { return false };
    let Some(last) = findings.hits.get(wanted - 1).map(|hit| hit.ply) else { return false };
    findings.hits.truncate(wanted);
    findings.unknown.retain(|&ply| ply < last);
    findings.positions = last + 1;
    true
}
