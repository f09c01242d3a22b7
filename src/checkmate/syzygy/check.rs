//! Checking files against their checksums: the small ones at once, and the others in the background.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::thread;

use super::checksum::{CHECKSUM_BYTES, Checksum};
use super::error::SyzygyError;
use super::files::{Files, TableFile};
use super::reader::require;

/// Tables of more men wait until a search asks for them. To read all 150 GB of six men would keep the disk busy for
/// a whole game, and push the pages that it needs out of memory.
const MAX_MEN_CHECKED_AHEAD: usize = 5;

/// A check that has begun.
struct Check {
    offset: u64,
    checksum: Checksum,
}

impl Check {
    /// Reads the header, which shows at once that a file is cut short or has the wrong name.
    fn begin(file: &TableFile) -> Result<Self, SyzygyError> {
        file.map()?;
        Ok(Self { offset: 0, checksum: Checksum::new(file.bytes - CHECKSUM_BYTES) })
    }

    /// Reads one chunk, and returns whether the file has now passed.
    fn step(&mut self, file: &TableFile) -> io::Result<bool> {
        let mut reader = file.open()?;
        reader.seek(SeekFrom::Start(self.offset))?;
        let checksum = self.checksum.add_chunk(&mut reader)?;
        self.offset = reader.stream_position()?;
        let Some(checksum) = checksum else { return Ok(false) };
        let mut stored = [0; CHECKSUM_BYTES as usize];
        reader.read_exact(&mut stored)?;
        // A download that has been given its room, but is not finished, ends in zeros.
        if stored == [0; CHECKSUM_BYTES as usize] {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        require(stored == checksum.to_le_bytes()).map(|()| true)
    }
}

/// The checks that have begun, by the index of their file.
#[derive(Default)]
pub struct Checks(BTreeMap<usize, Check>);

impl Checks {
    /// Checks the smallest files, up to `bytes` in all, and the headers of the others that are checked ahead.
    pub fn run_at_once(&mut self, files: &Files, mut bytes: u64) {
        let mut indexes: Vec<_> = (0..files.all.len()).collect();
        indexes.sort_by_key(|&index| files.all[index].bytes);
        for index in indexes {
            let file = &files.all[index];
            if file.bytes <= bytes {
                bytes -= file.bytes;
                while file.is_sound.get().is_none() {
                    self.advance(files, index);
                }
            } else if file.material.men() <= MAX_MEN_CHECKED_AHEAD {
                self.advance(files, index);
            }
        }
    }

    /// Leaves the other files to a thread. It ends within a chunk of the time at which `files` are dropped.
    pub fn run_in_background(self, files: &Arc<Files>) {
        let mut unchecked = files.all.iter().filter(|file| file.is_sound.get().is_none()).peekable();
        if unchecked.peek().is_none() {
            return;
        }
        let weak = Arc::downgrade(files);
        match thread::Builder::new().name("syzygy".into()).spawn(move || self.serve(&weak)) {
            Ok(handle) => _ = files.checker.set(handle.thread().clone()),
            Err(error) => {
                unchecked.for_each(|file| {
                    reject(files, file, SyzygyError::Unusable(file.path.clone(), error.kind().into()))
                });
            }
        }
    }

    /// Chooses a file anew for each chunk, so that one which a search needs never waits for a large one.
    fn serve(mut self, files: &Weak<Files>) {
        while let Some(files) = files.upgrade() {
            if let Some(index) = most_urgent(&files) {
                self.advance(&files, index);
            } else {
                drop(files);
                thread::park();
            }
        }
    }

    /// Reads the header of a file, or else its next chunk.
    fn advance(&mut self, files: &Files, index: usize) {
        let file = &files.all[index];
        let unfinished = match self.0.remove(&index) {
            None => Check::begin(file).map(Some),
            Some(mut check) => match check.step(file) {
                Ok(has_passed) => Ok((!has_passed).then_some(check)),
                Err(error) => Err(SyzygyError::in_file(&file.path, error)),
            },
        };
        match unfinished {
            Ok(Some(check)) => _ = self.0.insert(index, check),
            Ok(None) => _ = file.is_sound.set(true),
            Err(error) => reject(files, file, error),
        }
    }
}

/// Wakes the thread, which then finds that the files are gone.
impl Drop for Files {
    fn drop(&mut self) {
        self.checker.get().inspect(|checker| checker.unpark());
    }
}

fn most_urgent(files: &Files) -> Option<usize> {
    let unchecked = files.all.iter().enumerate().filter(|(_, file)| file.is_sound.get().is_none());
    let due =
        unchecked.filter(|(_, file)| file.material.men() <= MAX_MEN_CHECKED_AHEAD || file.demand.load(Relaxed) > 0);
    due.min_by_key(|(_, file)| (Reverse(file.demand.load(Relaxed)), file.metric, file.bytes)).map(|(index, _)| index)
}

fn reject(files: &Files, file: &TableFile, error: SyzygyError) {
    files.report(error);
    let _ = file.is_sound.set(false);
}
