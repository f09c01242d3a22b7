//! Splitting a file into records.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};

use super::csv::{Layout, Rows, is_blank};
use super::detect::{Format, Sample};
use super::error::{Cause, RecordError};
use super::pgn::{Games, Source};
use super::popeye::Problems;
use super::record::{Body, Record};
use crate::logging::debug;
use crate::notation::fen::holds_placement;
use crate::notation::text::archive::Unpacker;
use crate::notation::text::lines::{self, LineReader, MAX_LINE, is_overlong};
use crate::notation::text::typography;

/// The records after which no new line is begun until they have been handed out.
pub(super) const MAX_READY: usize = 256;

/// An iterator over the records of a file, in memory that does not grow with it.
///
/// It takes UTF-8, UTF-16 and code pages such as Windows-1252, with any line ends, plain or compressed with gzip, bzip2 or zstd,
/// and does its own buffering. An `Err` is a failure of the source, or an archive that is cut short or damaged. It is
/// the last item, after the records that were whole. A bad record is an `Ok` whose [`Record::game`] fails.
///
/// ```
/// let csv = "PuzzleId,FEN\nback rank,6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";
/// let records = destrier::records::Reader::new(csv.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((records[0].number(), records[0].line(), records[0].id()), (1, 2, Some("back rank")));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    lines: LineReader<Unpacker<R>>,
    /// The length of the last block that the splitter has yet to take.
    unread: usize,
    splitter: Splitter,
    chess960: bool,
    duplex: bool,
    /// The records so far.
    count: u64,
    /// The rest of the batch that the iterator is handing out.
    ready: std::vec::IntoIter<Record>,
    ended: bool,
    /// The error that follows the last batch.
    failure: Option<io::Error>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        Self {
            lines: LineReader::new(Unpacker::new(source)),
            unread: 0,
            splitter: Splitter::default(),
            chess960: false,
            duplex: false,
            count: 0,
            ready: Default::default(),
            ended: false,
            failure: None,
        }
    }

    /// Whether `K` and `Q` in every FEN mean the outermost rook, as in Chess960. Without it they do so only in a PGN
    /// game that has a Chess960 `Variant` tag or start position.
    #[must_use]
    pub fn with_chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// Numbers the records as if `count` had come before.
    pub(crate) fn numbered_after(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Makes each game of a PGN file keep its text. This must come before the first batch.
    pub(crate) fn keep_text(&mut self) {
        self.splitter.source = Some(Source::default());
    }

    /// Makes the second half of a duplex follow each record. This must come before the first batch.
    pub(crate) fn add_duplexes(&mut self) {
        self.duplex = true;
    }

    /// The records that the next block of input completes, which may be none; `None` after the last.
    pub(crate) fn next_batch(&mut self) -> io::Result<Option<Vec<Record>>> {
        let mut records = Vec::new();
        if self.splitter.is_paused() || !self.splitter.waiting.is_empty() {
            self.splitter.resume(&mut records);
        } else if self.unread > 0 {
            self.unread = self.splitter.take_block(self.lines.end_of_block(self.unread), &mut records);
        } else if self.ended {
            return self.failure.take().map_or(Ok(None), Err);
        } else {
            self.read_block(&mut records);
        }
        if let (Some(source), Stage::Pgn(games)) = (&mut self.splitter.source, &self.splitter.stage) {
            source.hand_out(&mut records, games.pending_line());
        }
        if self.duplex {
            records = records.into_iter().flat_map(Record::with_duplex).collect();
        }
        for record in &mut records {
            self.count += 1;
            record.number = self.count;
            record.chess960 |= self.chess960;
        }
        Ok(Some(records))
    }

    fn read_block(&mut self, records: &mut Vec<Record>) {
        match self.lines.next_block() {
            Ok(Some(block)) => self.unread = self.splitter.take_block(block, records),
            Err(error) => {
                // The sample may hold whole records. The one in progress is dropped.
                self.splitter.choose_format(None, records);
                self.failure = Some(error);
                self.ended = true;
            }
            Ok(None) => {
                self.splitter.choose_format(None, records);
                self.splitter.waiting.push_back(Waiting::End);
                self.splitter.take_waiting(records);
                self.ended = true;
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(record) = self.ready.next() {
                return Some(Ok(record));
            }
            match self.next_batch().transpose()? {
                Ok(records) => self.ready = records.into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The reader of a file's format, with the record in progress.
enum Stage {
    /// The format is not yet known.
    Sampling(Sample),
    List,
    Csv(Rows),
    Pgn(Box<Games>),
    Popeye(Box<Problems>),
    Ambiguous,
}

impl Default for Stage {
    fn default() -> Self {
        Self::Sampling(Sample::default())
    }
}

/// Input that waits until the records before it have been handed out.
enum Waiting {
    /// A line, with its number.
    Line(u64, String),
    /// The number of a line that is too long.
    Overlong(u64),
    End,
}

/// Hands each line to the reader of the file's format, once that is known.
#[derive(Default)]
struct Splitter {
    /// The lines so far.
    line: u64,
    stage: Stage,
    has_windows_1252: bool,
    source: Option<Source>,
    waiting: VecDeque<Waiting>,
}

impl Splitter {
    /// Whether the format's reader has stopped inside a line.
    fn is_paused(&self) -> bool {
        match &self.stage {
            Stage::Pgn(games) => games.is_paused(),
            Stage::Popeye(problems) => problems.is_paused(),
            _ => false,
        }
    }

    fn must_wait(&self, records: &[Record]) -> bool {
        records.len() >= MAX_READY || self.is_paused()
    }

    /// Reads on, after the records so far have been handed out.
    fn resume(&mut self, records: &mut Vec<Record>) {
        match &mut self.stage {
            Stage::Pgn(games) => games.resume(records),
            Stage::Popeye(problems) => problems.resume(records),
            _ => {}
        }
        self.take_waiting(records);
    }

    fn take_waiting(&mut self, records: &mut Vec<Record>) {
        while !self.must_wait(records)
            && let Some(next) = self.waiting.pop_front()
        {
            if let (Stage::Pgn(games), Waiting::Overlong(_) | Waiting::End) = (&mut self.stage, &next) {
                games.flush(records);
            }
            match next {
                _ if self.is_paused() => self.waiting.push_front(next),
                Waiting::Line(number, text) => self.take_text(number, &text, records),
                Waiting::Overlong(number) => self.skip_overlong(number, records),
                Waiting::End => self.finish(records),
            }
        }
    }

    /// Takes lines until they must wait, and returns the length of the rest.
    fn take_block(&mut self, mut block: &[u8], records: &mut Vec<Record>) -> usize {
        let has_zeros = memchr::memchr(0, block).is_some();
        while !block.is_empty() && !self.must_wait(records) {
            let mut line = lines::take(&mut block);
            self.line += 1;
            // PowerShell's `>>` appends UTF-16 to any file, which puts a zero beside each ASCII letter.
            let narrowed: Vec<u8>;
            if has_zeros && !is_overlong(line) && line.windows(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)) {
                narrowed = line.iter().copied().filter(|&byte| byte != 0).collect();
                line = &narrowed;
            }
            if is_overlong(line) {
                if matches!(&self.stage, Stage::Sampling(sample) if !sample.is_empty()) {
                    self.choose_format(None, records);
                }
                self.waiting.push_back(Waiting::Overlong(self.line));
                self.take_waiting(records);
            } else if line.is_ascii() {
                self.take(self.line, line, None, records);
            } else {
                self.take_non_ascii(line, records);
            }
        }
        // The next block of a pipe may be long in coming.
        if matches!(&self.stage, Stage::Sampling(sample) if sample.is_plain()) {
            self.choose_format(None, records);
        }
        block.len()
    }

    fn take_non_ascii(&mut self, line: &[u8], records: &mut Vec<Record>) {
        let text = String::from_utf8_lossy(line);
        if matches!(text, Cow::Owned(_)) && !self.has_windows_1252 {
            self.has_windows_1252 = true;
            debug!("encoding: line {} is not UTF-8; such lines are read as Windows-1252", self.line);
        }
        self.take_text(self.line, &text, records);
    }

    fn take_text(&mut self, number: u64, text: &str, records: &mut Vec<Record>) {
        // A curly quote in some other column must not become one that ends a cell.
        let keeps_typography = matches!(self.stage, Stage::Csv(_) | Stage::Sampling(_)) || text.is_ascii();
        match (!keeps_typography).then(|| typography::plain(text)).filter(|plain| plain != text) {
            Some(plain) => self.take(number, plain.as_bytes(), Some(text), records),
            None => self.take(number, text.as_bytes(), None, records),
        }
    }

    /// Takes one line, which is UTF-8. `original` is the line before its typography was made plain, if it was.
    fn take(&mut self, number: u64, line: &[u8], original: Option<&str>, records: &mut Vec<Record>) {
        if self.must_wait(records) {
            let text = original.map_or_else(|| String::from_utf8_lossy(line), Cow::Borrowed);
            return self.waiting.push_back(Waiting::Line(number, text.into_owned()));
        }
        // DOS programs end a file with Ctrl-Z.
        let line = line.strip_suffix(b"\x1a").unwrap_or(line);
        match &mut self.stage {
            Stage::Pgn(games) => {
                if let Some(source) = &mut self.source {
                    source.push(number, original.map_or(line, str::as_bytes));
                }
                games.take(number, line.trim_ascii(), original, records);
            }
            Stage::Popeye(problems) => problems.take(number, &String::from_utf8_lossy(line), records),
            Stage::Csv(rows) => rows.take(number, &String::from_utf8_lossy(line), records),
            Stage::Sampling(sample) => {
                let text = String::from_utf8_lossy(line);
                sample.push(number, &text);
                if sample.is_full() {
                    self.choose_format(Some((number, &text)), records);
                }
            }
            _ if is_blank(line) && !is_numbered_row(line) => {}
            Stage::List => records.push(Record::new(number, Body::fen(line.trim_ascii()))),
            Stage::Ambiguous => {
                let cause = "the FEN after ';' may be a PGN comment or a table's cell: add a header such as moves;FEN, \
                             or a tag such as [Event \"?\"]";
                records.push(Record::invalid(number, Cause::Syntax(cause.into())));
            }
        }
    }

    /// Ends the sample, and reads its lines in the format that they show. `last` is the line that filled it.
    fn choose_format(&mut self, last: Option<(u64, &str)>, records: &mut Vec<Record>) {
        let Stage::Sampling(sample) = &mut self.stage else { return };
        let (format, header) = sample.verdict();
        let lines = std::mem::take(&mut sample.lines);
        debug!("file format: {format}, chosen at line {}", self.line);
        self.stage = match format {
            Format::List => Stage::List,
            Format::Csv(layout) => Stage::Csv(Rows::new(layout)),
            Format::Pgn => Stage::Pgn(Box::default()),
            Format::Popeye => Stage::Popeye(Box::default()),
            Format::Ambiguous => Stage::Ambiguous,
        };
        for (number, line) in lines.iter().map(|(number, line)| (*number, line.as_str())).chain(last) {
            if header.is_none_or(|header| number > header) {
                self.take_text(number, line, records);
            } else if holds_placement(line) && !is_blank(line.as_bytes()) {
                // A title is skipped, but no position is.
                records.push(Record::new(number, Body::fen(typography::plain(line.trim()).as_bytes())));
            }
        }
    }

    fn skip_overlong(&mut self, line: u64, records: &mut Vec<Record>) {
        let cause = Cause::Limit(format!("the line is longer than {} MiB", MAX_LINE >> 20));
        match &mut self.stage {
            Stage::Pgn(games) => return games.skip(RecordError { line, cause }, records),
            Stage::Popeye(problems) => return problems.skip(line, cause),
            Stage::Csv(rows) => rows.finish(records),
            Stage::Sampling(_) | Stage::List | Stage::Ambiguous => {}
        }
        records.push(Record::invalid(line, cause));
    }

    /// Ends the file.
    fn finish(&mut self, records: &mut Vec<Record>) {
        match &mut self.stage {
            Stage::Csv(rows) => rows.finish(records),
            Stage::Pgn(games) => games.finish(records),
            Stage::Popeye(problems) => problems.finish(records),
            Stage::Sampling(_) | Stage::List | Stage::Ambiguous => {}
        }
    }
}

/// Whether a line that starts as a comment does is a row such as `#2,8/k1P5/…`, which a list must not drop in silence.
fn is_numbered_row(line: &[u8]) -> bool {
    matches!(line, [b'#', b'0'..=b'9', ..])
        && Layout::from_row(&String::from_utf8_lossy(line)).is_some_and(|row| row.column > 0)
}
