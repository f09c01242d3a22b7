//! From the path of a command to the records of its files.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::ordered::Weigh;
use super::{Plan, paths};
use crate::budget::{Budget, Stage};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::notation::Quoted;
use crate::notation::records::{Reader, Record};
use crate::notation::text::archive::Unpacker;
use crate::notation::text::quote::is_harmless;
use crate::protocol::{Code, FileFormat, Printer, Refusal};

/// The weight of a full batch.
const BATCH_BYTES: usize = 256 << 10;

/// The first bytes of files that people may take for text, and what to do with them.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ", "is compressed; pipe it through xzcat"),
    (b"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "is a workbook; save it as CSV"),
    (b"%PDF", "is a PDF, not FEN, EPD, CSV or PGN"),
    (b"\0\0\0\0", "is not text"),
];

/// The records of a file, a batch at a time, until it ends or the job is stopped.
pub(super) struct Batches<'a> {
    reader: Reader<Box<dyn Read + Send>>,
    budget: &'a Budget<'a>,
    /// The most records in a batch.
    size: usize,
    read: std::vec::IntoIter<Record>,
    /// The records so far, with those of the files before.
    count: u64,
    /// How the reading ended, unless it was stopped.
    end: Option<Result<(), Refusal>>,
    path: &'a Path,
}

impl Batches<'_> {
    /// Ends the reading as a stop does, even if this file has been read to its end.
    pub(super) fn abandon(&mut self) {
        self.end = None;
    }
}

impl Iterator for Batches<'_> {
    type Item = Vec<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.budget.check().is_ok() {
            let size = batch_size(self.read.as_slice(), self.size);
            let batch: Vec<_> = self.read.by_ref().take(size).collect();
            if !batch.is_empty() {
                self.count += batch.len() as u64;
                self.budget.spend(batch.len() as u64);
                self.budget.reach(Stage::Reading { records: self.count });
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

/// How many of `records` make the next batch: at most `size`, and no more once they weigh [`BATCH_BYTES`].
fn batch_size(records: &[Record], size: usize) -> usize {
    let mut bytes = 0;
    let filling = records.iter().take(size).position(|record| {
        bytes += record.weight();
        bytes >= BATCH_BYTES
    });
    filling.map_or(size, |last| last + 1)
}

impl Weigh for Vec<Record> {
    fn weight(&self) -> usize {
        self.iter().map(Record::weight).sum()
    }
}

impl Session<'_> {
    /// Gives `read` the batches of each file of `plan`, until it leaves one unfinished. Returns how the reading
    /// ended unless it was stopped. It belongs in a job, since opening may wait.
    pub(super) fn read_files(
        &mut self,
        plan: &Plan,
        budget: &Budget,
        mut read: impl FnMut(&mut Printer, &mut Batches),
    ) -> Option<Result<(), Refusal>> {
        let paths = self.paths(plan.path);
        let size = plan.effort.batch_size();
        let mut count = 0;
        for path in &paths {
            let end = match self.open(path) {
                Ok(source) => {
                    if paths.len() > 1 {
                        self.out.note(format_args!("record {} starts file {}", count + 1, full_name(path)));
                        self.out.flush();
                    }
                    let mut reader = Reader::new(source).with_chess960(self.out.style.chess960).numbered_after(count);
                    if plan.format == Some(FileFormat::Pgn) {
                        reader.keep_text();
                    }
                    if plan.duplex {
                        reader.add_duplexes();
                    }
                    let mut batches =
                        Batches { reader, budget, size, read: Vec::new().into_iter(), count, end: None, path };
                    read(&mut self.out, &mut batches);
                    count = batches.count;
                    batches.end
                }
                Err(refusal) => Some(Err(refusal)),
            };
            match end {
                Some(Ok(())) => {}
                Some(Err(refusal)) if paths.len() > 1 => {
                    self.refuse(&refusal, false);
                    self.out.flush();
                }
                _ => return end,
            }
        }
        Some(Ok(()))
    }

    fn paths(&self, text: &str) -> Vec<PathBuf> {
        if self.engine.from_arguments {
            return paths::resolve(text, &self.engine.path_arguments);
        }
        let undecoded = self.undecoded_line.as_ref().and_then(|line| paths::undecoded(text, line));
        paths::resolve(text, undecoded.as_slice())
    }

    /// The text of a file, unpacked if it is compressed.
    fn open(&self, path: &Path) -> Result<Box<dyn Read + Send>, Refusal> {
        let failed = |error: io::Error| unreadable(path, format_args!("cannot be read: {error}"));
        let source: Box<dyn Read + Send> = match path.to_str() {
            Some("-" | "/dev/stdin") if self.engine.from_arguments => Box::new(io::stdin()),
            Some("-" | "/dev/stdin") => {
                return Err(unreadable(
                    path,
                    "is stdin, which carries the commands; give this command as arguments instead",
                ));
            }
            #[cfg(target_os = "linux")]
            _ => super::pipe::open(path, self.stop_signal()).map_err(failed)?,
            #[cfg(not(target_os = "linux"))]
            _ => Box::new(std::fs::File::open(path).map_err(failed)?),
        };
        let mut source = BufReader::new(Unpacker::new(source));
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

/// A path that is safe to show. It is not cut short, since the files of one folder differ only at the end.
fn full_name(path: &Path) -> String {
    path.to_string_lossy().replace(|character| !is_harmless(character), "\u{fffd}")
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Refusal {
    Code::File.because(format!("{} {why}", Quoted(&path.to_string_lossy())))
}
