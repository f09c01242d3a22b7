//! `status file` and `solve … file`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::ordered::print_in_order;
use super::solve;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Dropped, Game};
use crate::budget::{Budget, Limits};
use crate::checkmate::{Problem, Solver, Status};
use crate::engine::session::Session;
use crate::engine::tables::Tables;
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
    end: Option<io::Result<()>>,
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
            match self.reader.next_batch() {
                Ok(Some(records)) => self.read = records.into_iter(),
                ended => {
                    self.end = Some(ended.map(drop));
                    break;
                }
            }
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

    /// The game that was read from a record, or `None` once its error has been sent.
    #[inline(always)]
    fn game(&self, record: &Record, read: Result<(Game, Dropped), RecordError>, out: &mut Printer) -> Option<Game> {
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

    fn scan<C: Cpu>(&self, cpu: C, batch: &[Record], explain: bool, out: &mut Printer) {
        let mut status = Status::empty();
        cpu.run(
            #[inline(always)]
            || {
                for record in batch {
                    let Some(game) = self.game(record, record.read_with(cpu), out) else { continue };
                    if explain {
                        out.send(&Explanation { position: game.position(), steps: &game.explain() });
                    }
                    status.scan(cpu, game.position(), game.earlier());
                    status.complete(out.line("record").ordinal("record", record.number()));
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
            let SolveCommand { first, tree, limits, .. } = *command;
            let problem = Problem::new(*game.position(), stipulation).with_first(first).with_tree(tree);
            solve::answer(solver, &problem, &self.budget.part(limits))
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
        self.run_file("status", path, usize::MAX, |run, _, batch, out| {
            with_cpu!(|cpu| run.scan(cpu, batch, explain, out))
        })
    }

    /// Each thread solves whole problems, in its share of `Hash`. The command's limits hold for each problem.
    pub(super) fn solve_file(&mut self, path: &str, command: &SolveCommand) -> Result<(), Refusal> {
        self.tables = Tables::None;
        let threads = self.options.threads();
        let solver = |_| Solver::new(self.options.hash_bytes() / threads).map(Mutex::new);
        let solvers = (0..threads).map(solver).collect::<Result<Vec<_>, _>>()?;
        self.run_file("solve", path, 1, |run, thread, batch, out| {
            let mut solver = solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            batch.iter().for_each(|record| run.solve(record, command, &mut solver, out));
        })
    }

    fn run_file(
        &mut self,
        verb: &str,
        path: &str,
        size: usize,
        work: impl Fn(&Run, usize, &[Record], &mut Printer) + Sync,
    ) -> Result<(), Refusal> {
        let reader = Reader::new(self.open(path)?).with_chess960(self.out.style.chess960);
        let threads = self.options.threads();
        let (records, errors, end) = self.job(Limits::default(), self.stop_signal(), |session, budget| {
            let mut batches = Batches { reader, budget, size, read: Vec::new().into_iter(), count: 0, end: None };
            let run = Run { budget, errors: AtomicU64::new(0) };
            print_in_order(&mut session.out, threads, &mut batches, |thread, batch, out| {
                work(&run, thread, &batch, out)
            });
            (batches.count, run.errors.into_inner(), batches.end)
        });
        match end {
            Some(result) => result
                .map_err(|error| unreadable(path, format_args!("cannot be read after record {records}: {error}")))?,
            None => self.out.note(format_args!("stopped after record {records}; the rest of the file was not read")),
        }
        self.out.send(&Done { verb, records, errors });
        Ok(())
    }

    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, Refusal> {
        let failed = |error: io::Error| unreadable(path, format_args!("cannot be read: {error}"));
        let source: Box<dyn Read + Send> = match path {
            "-" | "/dev/stdin" if self.engine.from_arguments => Box::new(io::stdin()),
            "-" | "/dev/stdin" => {
                return Err(unreadable(
                    path,
                    "is stdin, which carries the commands; give this command as arguments instead",
                ));
            }
            _ => Box::new(File::open(path).or_else(|error| in_home(path).ok_or(error)).map_err(failed)?),
        };
        let mut source = BufReader::new(source);
        let head = source.fill_buf().map_err(failed)?;
        match NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
            Some((_, advice)) => Err(unreadable(path, advice)),
            // Not even UTF-32 has so many zeros in a row.
            None if head.windows(6).take(512).any(|run| run == [0; 6]) => Err(unreadable(path, "is not text")),
            None => Ok(Box::new(source)),
        }
    }
}

/// The file of a path such as `~/games.pgn`, which no shell has expanded when it came on stdin.
fn in_home(path: &str) -> Option<File> {
    File::open(std::env::home_dir()?.join(path.strip_prefix("~/")?)).ok()
}

fn unreadable(path: &str, why: impl std::fmt::Display) -> Refusal {
    Code::File.because(format!("{} {why}", Quoted(path)))
}
