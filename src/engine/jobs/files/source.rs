//! From the path of a command to the records of its files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::ordered::Weigh;
use super::{Plan, paths};
use crate::budget::{Budget, Stage};
use crate::engine::fault;
use crate::engine::session::Session;
use crate::notation::Quoted;
use crate::notation::records::{Reader, Record};
use crate::notation::text::archive::{Kind, Unpacker, Zip};
use crate::notation::text::quote::is_harmless;
use crate::protocol::{Code, FileFormat, Printer, PuzzleFormat, Refusal};

/// The weight of a full batch.
const BATCH_BYTES: usize = 256 << 10;

type Source<'a> = Box<dyn Read + Send + 'a>;
/// How a reading ended, unless it was stopped.
type End = Option<Result<(), Refusal>>;

/// The records of a file, a batch at a time, until it ends or the job is stopped.
pub(super) struct Batches<'a> {
    reader: Reader<Source<'a>>,
    budget: &'a Budget<'a>,
    /// The most records in a batch.
    size: usize,
    read: std::vec::IntoIter<Record>,
    /// The records so far, with those of the files before.
    count: u64,
    end: End,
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
                Ok(Err(error)) if self.count == 0 => {
                    Err(unreadable(self.path, format_args!("cannot be read: {error}")))
                }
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

/// The reading of one command's files.
struct Reading<'a> {
    plan: &'a Plan<'a>,
    budget: &'a Budget<'a>,
    read: &'a mut dyn FnMut(&mut Printer, &mut Batches),
    /// The records so far.
    count: u64,
    /// Whether there are several files. Each is then named, and a bad one does not end the command.
    several: bool,
}

impl Session<'_> {
    /// Gives `read` the batches of each file of `plan`, until it leaves one unfinished. It belongs in a job, since
    /// opening may wait.
    pub(super) fn read_files(
        &mut self,
        plan: &Plan,
        budget: &Budget,
        mut read: impl FnMut(&mut Printer, &mut Batches),
    ) -> End {
        let paths = paths::resolve(plan.path, &self.engine.path_arguments);
        let mut reading = Reading { plan, budget, read: &mut read, count: 0, several: paths.len() > 1 };
        for path in &paths {
            let end = self.read_path(path, &mut reading);
            if let Err(refusal) = self.end_file(path, end, &reading)? {
                return Some(Err(refusal));
            }
        }
        Some(Ok(()))
    }

    /// Reports the failure of one file among several, so that the others are still read.
    fn end_file(&mut self, path: &Path, end: io::Result<End>, reading: &Reading) -> End {
        let result = match end {
            Ok(end) => end?,
            // This is how a wait for a pipe ends.
            Err(error) if error.kind() == io::ErrorKind::Other && self.stop_signal().raised() => return None,
            Err(error) => Err(unreadable(path, format_args!("cannot be read: {error}"))),
        };
        match result {
            Err(refusal) if reading.several => {
                self.refuse(&refusal, false);
                self.out.flush();
                Some(Ok(()))
            }
            _ => Some(result),
        }
    }

    /// An `Err` is a file that could not be opened.
    fn read_path(&mut self, path: &Path, reading: &mut Reading) -> io::Result<End> {
        match Kind::of(self.open(path)?)? {
            (Kind::Zip, _) if !is_stdin(path) && path.is_file() => {
                self.read_zip(path, Zip::open(File::open(path)?)?, reading)
            }
            (Kind::Zip, source) => self.read_zip(path, Zip::from_pipe(source)?, reading),
            (_, source) => self.read_text(path, Box::new(source), reading),
        }
    }

    pub(in crate::engine) fn open(&self, path: &Path) -> io::Result<Source<'static>> {
        if is_stdin(path) && self.engine.from_arguments {
            return Ok(Box::new(io::stdin()));
        } else if is_stdin(path) {
            let why = "it is stdin, which carries the commands; give this command as arguments instead";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
        #[cfg(target_os = "linux")]
        return super::pipe::open(path, self.stop_signal());
        #[cfg(not(target_os = "linux"))]
        return Ok(Box::new(File::open(path)?));
    }

    fn read_zip(&mut self, path: &Path, mut zip: Zip, reading: &mut Reading) -> io::Result<End> {
        let files = zip.files();
        reading.several |= files.len() > 1;
        let mut result = Err(unreadable(path, "is a zip archive with no file in it"));
        for (index, name) in files {
            let path = path.join(name.trim_start_matches('/'));
            let end = zip.read(index).and_then(|source| self.read_text(&path, Box::new(source), reading));
            let Some(ended) = self.end_file(&path, end, reading) else { return Ok(None) };
            result = ended;
        }
        Ok(Some(result))
    }

    /// Reads one file, which may be compressed.
    fn read_text(&mut self, path: &Path, source: Source, reading: &mut Reading) -> io::Result<End> {
        let (kind, text) = Kind::of(Unpacker::new(source))?;
        kind.check()?;
        let Reading { plan, budget, count, .. } = *reading;
        if reading.several {
            self.out.note(format_args!("record {} starts file {}", count + 1, full_name(path)));
            self.out.flush();
        }
        let source: Source = Box::new(text);
        let mut reader = Reader::new(source).with_chess960(self.out.style.chess960).numbered_after(count);
        if plan.format == Some(PuzzleFormat::Data(FileFormat::Pgn)) {
            reader.keep_text();
        }
        if plan.holds_answers {
            reader.expect_answers();
        }
        if plan.duplex {
            reader.add_duplexes();
        }
        let size = plan.effort.batch_size();
        let mut batches = Batches { reader, budget, size, read: Vec::new().into_iter(), count, end: None, path };
        (reading.read)(&mut self.out, &mut batches);
        reading.count = batches.count;
        Ok(batches.end)
    }
}

fn is_stdin(path: &Path) -> bool {
    matches!(path.to_str(), Some("-" | "/dev/stdin"))
}

/// A path that is safe to show. It is not cut short, since the files of one folder differ only at the end.
fn full_name(path: &Path) -> String {
    path.to_string_lossy().replace(|character| !is_harmless(character), "\u{fffd}")
}

pub fn unreadable(path: &Path, why: impl std::fmt::Display) -> Refusal {
    Code::File.because(format!("{} {why}", Quoted(&path.to_string_lossy())))
}
