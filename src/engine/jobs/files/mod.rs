//! The runner that takes the records of files through a command: on any number of threads, in order, into any format.
//!
//! A file command is a [`Plan`] and a function of one record. `source` turns paths into batches of records, `ordered`
//! shares the batches out, and `spool` holds what a thread prints until it is that batch's turn.

mod ordered;
pub mod paths;
#[cfg(target_os = "linux")]
mod pipe;
mod source;
mod spool;

use std::fmt::Display;
use std::ops::AddAssign;
use std::sync::{Mutex, PoisonError};

use crate::board::{Dropped, Game};
use crate::budget::{Budget, Crew, Limits, Stop};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::memory::MIB;
use crate::notation::records::{Exercise, Record, RecordError};
use crate::protocol::reply::record::{BadRecord, FileDone};
use crate::protocol::{Code, Line, Printer, PuzzleFormat, Refusal};
use crate::render::sheet::{Entry, Sheet};
use ordered::in_order;
use source::Batches;
pub use source::unreadable;
use spool::{Piece, Spool, Writer};

/// How much work a record is.
#[derive(Clone, Copy)]
pub enum Effort {
    /// A look at its positions.
    Glance,
    /// A search that most often takes less time than handing the record to a thread.
    ShortSearch,
    Search,
}

impl Effort {
    /// The most records that a thread takes at a time.
    fn batch_size(self) -> usize {
        match self {
            Self::Glance => usize::MAX,
            Self::ShortSearch => 16,
            Self::Search => 1,
        }
    }

    /// What a thread takes, beside its hash table.
    fn thread_bytes(self) -> usize {
        if matches!(self, Self::Glance) { 2 * MIB } else { 7 * MIB }
    }
}

/// How a command goes through its files.
pub struct Plan<'a> {
    pub path: &'a str,
    pub effort: Effort,
    pub threads: usize,
    pub format: Option<PuzzleFormat>,
    /// The command's own columns of a table.
    pub columns: &'a [&'a str],
    /// Whether the second half of a duplex follows each record.
    pub duplex: bool,
    /// Whether the files hold another program's answers, and no games.
    pub holds_answers: bool,
    /// The hit at which to end.
    pub most_hits: Option<u64>,
}

/// What a closing line counts. The runner counts the records and the errors, and a command the rest.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub records: u64,
    pub errors: u64,
    pub positions: u64,
    pub hits: u64,
    pub unknown: u64,
}

impl Counts {
    pub fn done(self) -> FileDone {
        FileDone::new(self.records, self.errors)
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.records += other.records;
        self.errors += other.errors;
        self.positions += other.positions;
        self.hits += other.hits;
        self.unknown += other.unknown;
    }
}

/// One record to answer, and where its answer goes.
pub struct Task<'t, 'a> {
    pub record: &'t Record,
    pub budget: &'t Budget<'t>,
    pub out: &'t mut Printer<'a>,
    pub counts: &'t mut Counts,
    plan: &'t Plan<'t>,
    spool: &'t Spool<'t>,
    /// The line of the file that an error belongs to.
    error_line: u64,
}

impl Task<'_, '_> {
    /// The record's game.
    pub fn game(&mut self) -> Result<Game, Refusal> {
        self.accept(self.record.read())
    }

    /// A game that was read from the record in some other way. The claims that its FEN lost are reported.
    #[inline(always)]
    pub fn accept(&mut self, read: Result<(Game, Dropped), RecordError>) -> Result<Game, Refusal> {
        let (game, dropped) = read.inspect_err(|error| self.error_line = error.line())?;
        if dropped.any() {
            self.note(dropped);
        }
        Ok(game)
    }

    /// An `info string` about the record.
    pub fn note(&mut self, text: impl Display) {
        self.out.note(format_args!("record {} on line {}: {text}", self.record.number(), self.record.line()));
    }

    /// Counts a hit that has just been printed. The other counts must have come as far as it.
    pub fn count_hit(&mut self) {
        self.counts.hits += 1;
        if self.plan.most_hits.is_some() {
            self.out.flush();
            self.spool.push(Piece::Hit(*self.counts));
        }
    }

    /// Writes `exercise` into the page or the study.
    pub fn exercise(&mut self, exercise: &Exercise) {
        if self.plan.format == Some(PuzzleFormat::Html) {
            self.out.flush();
            self.spool.push(Piece::Entry(Entry::new(exercise)));
        } else {
            self.out.document(&exercise.to_pgn());
        }
    }
}

/// Answers a record with the state of one thread, such as a solver. An error costs that record alone.
type Answer<'f, W> = &'f (dyn Fn(&mut W, &mut Task) -> Result<(), Refusal> + Sync);

impl Session<'_> {
    /// The plan of a command that has `limits` for each record, and no options.
    pub(super) fn plan<'a>(&self, path: &'a str, effort: Effort, limits: Limits) -> Plan<'a> {
        Plan {
            path,
            effort,
            threads: self.threads(limits),
            format: None,
            columns: &[],
            duplex: false,
            holds_answers: false,
            most_hits: None,
        }
    }

    /// Calls `answer` for each record. `new_worker` makes the state of each thread, and is told how many there are.
    pub(super) fn run_file<W: Send>(
        &mut self,
        plan: &Plan,
        new_worker: impl Fn(&Self, usize) -> Result<W, Refusal>,
        answer: Answer<W>,
    ) -> Result<Counts, Refusal> {
        let crew = Crew::new(plan.threads, plan.effort.thread_bytes(), &self.tables.memory);
        let workers = (0..crew.threads).map(|_| new_worker(self, crew.threads).map(Mutex::new));
        let workers = workers.collect::<Result<Vec<_>, _>>()?;
        self.run_on_threads(plan, crew.threads, &|thread, task| {
            answer(&mut workers[thread].lock().unwrap_or_else(PoisonError::into_inner), task)
        })
    }

    /// The part of [`run_file`](Self::run_file) that is not generic, so that it is compiled once.
    fn run_on_threads(&mut self, plan: &Plan, threads: usize, answer: ThreadAnswer) -> Result<Counts, Refusal> {
        let enough = Stop::new();
        let mut writer = Writer::new(plan.most_hits);
        let mut header = match plan.format {
            Some(PuzzleFormat::Data(format)) => Some(format.header(plan.columns)),
            Some(PuzzleFormat::Html) => Some(Sheet::HEAD.to_owned()),
            Some(PuzzleFormat::Study) | None => None,
        };
        let end = self.job(Limits::default(), self.stop_signal().or(enough.signal()), |session, budget| {
            session.read_files(plan, budget, |out, batches| {
                if let Some(header) = header.take() {
                    out.document(&header);
                }
                Run { plan, budget, answer, enough: &enough }.answer_all(batches, threads, &mut writer, out);
            })
        });
        let counts = writer.counts;
        let has_enough = writer.has_enough();
        if plan.format == Some(PuzzleFormat::Html) && header.is_none() {
            let failure = |error| Code::File.because(format!("the solutions need a temporary file: {error}"));
            writer.end_sheet(&mut self.out).map_err(failure)?;
        }
        match end {
            _ if has_enough => {}
            Some(result) => result?,
            None => {
                let records = counts.records;
                self.out.note(format_args!("stopped after record {records}; the rest of the file was not read"));
            }
        }
        Ok(counts)
    }
}

/// An [`Answer`] that is told the number of its thread.
type ThreadAnswer<'f> = &'f (dyn Fn(usize, &mut Task) -> Result<(), Refusal> + Sync);

/// What the threads of a file's job share.
struct Run<'a> {
    plan: &'a Plan<'a>,
    budget: &'a Budget<'a>,
    answer: ThreadAnswer<'a>,
    /// Raised at the last hit that is wanted.
    enough: &'a Stop,
}

impl Run<'_> {
    fn answer_all(&self, batches: &mut Batches, threads: usize, writer: &mut Writer, out: &mut Printer) {
        let model = out.sibling();
        in_order(
            threads,
            &mut *batches,
            |thread, batch, write_in_turn| {
                let spool = Spool::new(write_in_turn);
                self.answer_batch(thread, &batch, &spool, &mut model.redirected(&spool));
                spool.into_pieces()
            },
            |pieces| {
                writer.write(pieces, out);
                if writer.has_enough() {
                    self.enough.raise();
                }
            },
        );
        if writer.has_enough() {
            batches.abandon();
        }
    }

    fn answer_batch(&self, thread: usize, batch: &[Record], spool: &Spool, out: &mut Printer) {
        let mut counts = Counts::default();
        for record in batch {
            if let Some(note) = &record.title {
                out.note(note);
            }
            counts.records += 1;
            let Self { plan, budget, .. } = *self;
            let mut task = Task { record, budget, out, counts: &mut counts, plan, spool, error_line: record.line() };
            let answered = fault::catch(|| {
                #[cfg(test)]
                fault::planted::trip(fault::planted::IN_RECORD, record.line());
                (self.answer)(thread, &mut task)
            });
            if let Err(refusal) = answered.flatten() {
                task.counts.errors += 1;
                task.out.end_broken_line();
                task.out.line(Line::BadRecord(BadRecord::new(record, task.error_line, &refusal)));
            }
        }
        out.send_log();
        out.flush();
        spool.push(Piece::End(counts));
    }
}
