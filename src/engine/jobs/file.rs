//! `status file` and `solve … file`.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::slice::Iter;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::ordered::print_in_order;
use super::solve;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Dropped, Game};
use crate::budget::{Budget, Limits, threads_that_fit};
use crate::checkmate::{Solver, Status};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::engine::tables::Tables;
use crate::memory;
use crate::notation::Quoted;
use crate::notation::records::{Reader, Record, RecordError};
use crate::protocol::reply::explain::Explanation;
use crate::protocol::reply::record::{Done, RecordRefused};
use crate::protocol::{Code, Printer, Refusal, SolveCommand, read_stipulation};

/// The first bytes of files that people may take for text, and what to do with them.
const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "is compressed; pipe it through zcat"),
    (b"\x28\xb5\x2f\xfd", "is compressed; pipe it through zstdcat"),
    (b"\x50\x2a\x4d\x18", "is compressed; pipe it through zstdcat"),
    (b"BZh9", "is compressed; pipe it through bzcat"),
    (b"\xfd7zXZ", "is compressed; pipe it through xzcat"),
    (b"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "is a workbook; save it as CSV"),
    (b"%PDF", "is a PDF, not FEN, EPD, CSV or PGN"),
    (b"\0\0\0\0", "is not text"),
];

/// The records of a file, a batch at a time, until it ends or the job is stopped.
struct Batches<'a> {
    reader: Reader<Box<dyn Read + Send>>,
    budget: &'a Budget<'a>,
    /// The most records in a batch.
    size: usize,
    read: std::vec::IntoIter<Record>,
    count: u64,
    /// How the reading ended, unless it was stopped.
    end: Option<Result<(), Refusal>>,
    path: &'a str,
}

impl Iterator for Batches<'_> {
    type Item = Vec<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.budget.check().is_ok() {
            let batch: Vec<_> = self.read.by_ref().take(self.size).collect();
            if !batch.is_empty() {
                self.count += batch.len() as u64;
                self.budget.spend(batch.len() as u64);
                return Some(batch);
            }
            self.end = Some(match fault::catch(|| self.reader.next_batch()) {
                Ok(Ok(Some(records))) => {
                    self.read = records.into_iter();
                    continue;
                }
                Ok(Ok(None)) => Ok(()),
                Ok(Err(_)) if self.budget.check().is_err() => break,
                Ok(Err(error)) => {
                    Err(unreadable(self.path, format_args!("cannot be read after record {}: {error}", self.count)))
                }
                Err(fault) => Err(fault),
            });
            break;
        }
        None
    }
}

/// What the threads of a file's job share.
struct Run<'a> {
    budget: &'a Budget<'a>,
    errors: AtomicU64,
}

impl Run<'_> {
    fn refuse(&self, number: u64, line: u64, refusal: &Refusal, out: &mut Printer) {
        self.errors.fetch_add(1, Relaxed);
        out.send(&RecordRefused { number, line, refusal });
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
            self.refuse(record.number(), record.line(), &refusal, out);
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
                    out.note(format_args!("record {} on line {}: {dropped}", record.number(), record.line()));
                }
                Some(game)
            }
            Err(error) => {
                self.refuse(record.number(), error.line(), &error.into(), out);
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
                        out.send(&Explanation { game: &game, record: Some(record.number()) });
                        continue;
                    }
                    status.scan(cpu, game.position(), game.earlier());
                    status.fields(game.position(), out.line("record").ordinal("record", record.number())).end();
                }
            },
        );
    }

    fn solve(&self, record: &Record, command: &SolveCommand, solver: &mut Solver, out: &mut Printer) {
        let Some(game) = self.game(record, record.unsolved().as_ref().unwrap_or(record).read(), out) else {
            return;
        };
        let own = || match record.stipulation() {
            Some(text) => read_stipulation(&text),
            None => {
                Err(Code::Syntax.because("the record has no stipulation such as bm #3 or dm 3; give one before file"))
            }
        };
        let answer = command.stipulation.map_or_else(own, Ok).and_then(|stipulation| {
            let problem = solve::problem(command, *game.position(), stipulation)?;
            solve::answer(solver, &problem, &self.budget.part(command.limits))
        });
        match answer {
            Ok(answer) => {
                answer.proof(out);
                answer.fields(out.line("record").ordinal("record", record.number()));
            }
            Err(refusal) => self.refuse(record.number(), record.line(), &refusal, out),
        }
    }
}

impl Session<'_> {
    pub(in crate::engine) fn status_file(&mut self, path: &str, explain: bool) -> Result<(), Refusal> {
        self.run_file("status", path, self.options.threads(), usize::MAX, |run, _, batch, out| {
            with_cpu!(|cpu| run.scan(cpu, batch, explain, out))
        })
    }

    /// Each thread solves whole problems, in its share of `Hash`. The command's limits hold for each problem.
    pub(super) fn solve_file(&mut self, path: &str, command: &SolveCommand) -> Result<(), Refusal> {
        self.tables = Tables::None;
        memory::admit_table(self.options.hash_bytes())?;
        let threads = threads_that_fit(self.options.threads());
        let bytes = self.options.hash_bytes() / threads;
        let solver = |_| Solver::new(bytes).map(|solver| Mutex::new(solver.with_endgames(&self.endgames)));
        let solvers = (0..threads).map(solver).collect::<Result<Vec<_>, _>>()?;
        self.run_file("solve", path, threads, 1, |run, thread, batch, out| {
            let mut solver = solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            batch.for_each(|record| run.solve(record, command, &mut solver, out));
        })
    }

    fn run_file(
        &mut self,
        verb: &str,
        path: &str,
        threads: usize,
        size: usize,
        work: impl Fn(&Run, usize, &mut Iter<Record>, &mut Printer) + Sync,
    ) -> Result<(), Refusal> {
        let (records, errors, end) = self.job(Limits::default(), self.stop_signal(), |session, budget| {
            // Opening is part of the job, since it waits for the first bytes.
            let reader = match session.open(path) {
                Ok(source) => Reader::new(source).with_chess960(session.out.style.chess960),
                Err(refusal) => return (0, 0, Some(Err(refusal))),
            };
            let mut batches = Batches { reader, budget, size, read: Vec::new().into_iter(), count: 0, end: None, path };
            let run = Run { budget, errors: AtomicU64::new(0) };
            print_in_order(&mut session.out, threads, &mut batches, |thread, batch, out| {
                run.guard(&batch, out, |records, out| work(&run, thread, records, out))
            });
            (batches.count, run.errors.into_inner(), batches.end)
        });
        match end {
            Some(result) => result?,
            None => self.out.note(format_args!("stopped after record {records}; the rest of the file was not read")),
        }
        self.out.send(&Done { verb, records, errors });
        Ok(())
    }

    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, Refusal> {
        let failed = |error: io::Error| unreadable(path, format_args!("cannot be read: {error}"));
        #[cfg(target_os = "linux")]
        let open = |path: &Path| super::pipe::open(path, self.stop_signal());
        #[cfg(not(target_os = "linux"))]
        let open = |path: &Path| std::fs::File::open(path).map(|file| Box::new(file) as Box<dyn Read + Send>);
        let source: Box<dyn Read + Send> = match path {
            "-" | "/dev/stdin" if self.engine.from_arguments => Box::new(io::stdin()),
            "-" | "/dev/stdin" => {
                return Err(unreadable(
                    path,
                    "is stdin, which carries the commands; give this command as arguments instead",
                ));
            }
            _ => open(path.as_ref())
                .or_else(|error| in_home(path).and_then(|path| open(&path).ok()).ok_or(error))
                .map_err(failed)?,
        };
        let mut source = BufReader::new(source);
        let head = match source.fill_buf() {
            Ok(head) => head,
            // The job will see the stop before it reads.
            Err(error) if error.kind() == io::ErrorKind::Other && self.stop_signal().raised() => &[],
            Err(error) => return Err(failed(error)),
        };
        match NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
            Some((_, advice)) => Err(unreadable(path, advice)),
            // Not even UTF-32 has so many zeros in a row.
            None if head.windows(6).take(512).any(|run| run == [0; 6]) => Err(unreadable(path, "is not text")),
            None => Ok(Box::new(source)),
        }
    }
}

/// The full form of a path such as `~/games.pgn`, which no shell has expanded when it came on stdin.
fn in_home(path: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(path.strip_prefix("~/")?))
}

fn unreadable(path: &str, why: impl std::fmt::Display) -> Refusal {
    Code::File.because(format!("{} {why}", Quoted(path)))
}
