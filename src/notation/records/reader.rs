//! Splitting a file into records.

use std::borrow::Cow;
use std::io::{self, Read};

use super::csv::is_blank;
use super::detect::{self, Format};
use super::error::{Cause, RecordError};
use super::record::{Body, Record};
use crate::logging::debug;
use crate::notation::text::lines::{self, LineReader, MAX_LINE, OVERLONG};
use crate::notation::text::typography;

/// How many lines of title are looked through for a sign of the format. Past them it is taken to be a list.
const TITLE_LINES: usize = 100;
const TITLE_BYTES: usize = 1 << 20;

/// An iterator over the records of a file, in memory that does not grow with it.
///
/// It takes UTF-8, UTF-16, UTF-32 and Windows-1252, with any line ends, and does its own buffering. An `Err` is a
/// failure of the source, and is the last item. A bad record is an `Ok` whose [`Record::game`] fails.
///
/// ```
/// let csv = "PuzzleId,FEN\nback rank,6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";
/// let records = destrier::records::Reader::new(csv.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((records[0].number(), records[0].line(), records[0].id()), (1, 2, Some("back rank")));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    lines: LineReader<R>,
    splitter: Splitter,
    chess960: bool,
    /// The records so far.
    count: u64,
    /// The rest of the batch that the iterator is handing out.
    ready: std::vec::IntoIter<Record>,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        Self {
            lines: LineReader::new(source),
            splitter: Splitter::default(),
            chess960: false,
            count: 0,
            ready: Default::default(),
            ended: false,
        }
    }

    /// Whether `K` and `Q` in every FEN mean the outermost rook, as in Chess960. Without it they do so only in a PGN
    /// game that has a Chess960 `Variant` tag or start position.
    #[must_use]
    pub fn with_chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// The records that the next block of input completes, which may be none; `None` after the last.
    pub(crate) fn next_batch(&mut self) -> io::Result<Option<Vec<Record>>> {
        if self.ended {
            return Ok(None);
        }
        let mut records = Vec::new();
        match self.lines.next_block().inspect_err(|_| self.ended = true)? {
            Some(block) => self.splitter.take_block(block, &mut records),
            None => {
                self.splitter.finish(&mut records);
                self.ended = true;
            }
        }
        for record in &mut records {
            self.count += 1;
            record.number = self.count;
            record.chess960 |= self.chess960;
        }
        Ok(Some(records))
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

/// Hands each line to the reader of the file's format, once that is known.
#[derive(Default)]
struct Splitter {
    /// The lines so far.
    line: u64,
    format: Option<Format>,
    /// The lines, with their numbers, that came before the format was known.
    title: Vec<(u64, String)>,
    has_windows_1252: bool,
}

impl Splitter {
    fn take_block(&mut self, block: &[u8], records: &mut Vec<Record>) {
        let has_zeros = memchr::memchr(0, block).is_some();
        for mut line in lines::split(block) {
            self.line += 1;
            // PowerShell's `>>` appends UTF-16 to any file, which puts a zero beside each ASCII letter.
            let narrowed: Vec<u8>;
            if has_zeros && line != OVERLONG && line.windows(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)) {
                narrowed = line.iter().copied().filter(|&byte| byte != 0).collect();
                line = &narrowed;
            }
            if line == OVERLONG {
                self.skip_overlong(records);
            } else if line.is_ascii() {
                self.take(self.line, line, None, records);
            } else {
                self.take_non_ascii(line, records);
            }
        }
    }

    fn take_non_ascii(&mut self, line: &[u8], records: &mut Vec<Record>) {
        let text = typography::decode(line);
        if matches!(text, Cow::Owned(_)) && !self.has_windows_1252 {
            self.has_windows_1252 = true;
            debug!("encoding: line {} is not UTF-8; such lines are read as Windows-1252", self.line);
        }
        if let Some(Format::Csv(_)) = self.format {
            // A curly quote in some other column must not become one that ends a field.
            self.take(self.line, text.as_bytes(), None, records);
        } else {
            self.take(self.line, typography::plain(&text).as_bytes(), Some(&text), records);
        }
    }

    /// Takes one line, which is UTF-8. `original` is the line before its typography was made plain, if it was.
    fn take(&mut self, number: u64, line: &[u8], original: Option<&str>, records: &mut Vec<Record>) {
        // DOS programs end a file with Ctrl-Z.
        let line = line.strip_suffix(b"\x1a").unwrap_or(line);
        match &mut self.format {
            Some(Format::Pgn(games)) => games.take(number, line.trim_ascii(), original, records),
            Some(Format::Csv(rows)) => rows.take(number, &String::from_utf8_lossy(line), records),
            _ if is_blank(line) => {}
            Some(Format::List) => records.push(Record::new(number, Body::fen(line.trim_ascii()))),
            None => {
                let text = String::from_utf8_lossy(line);
                match detect::format(&text).or(self.is_title_full().then_some(Format::List)) {
                    Some(format) => {
                        self.set_format(format, records);
                        self.take(number, line, original, records);
                    }
                    None => self.title.push((number, text.into_owned())),
                }
            }
        }
    }

    fn is_title_full(&self) -> bool {
        self.title.len() >= TITLE_LINES || self.title.iter().map(|(_, line)| line.len()).sum::<usize>() > TITLE_BYTES
    }

    /// The lines above a header are a title; above anything else they may be bad records.
    fn set_format(&mut self, format: Format, records: &mut Vec<Record>) {
        debug!("file format: {format}, chosen at line {}", self.line);
        let has_header = matches!(&format, Format::Csv(rows) if rows.has_header());
        self.format = Some(format);
        let title = std::mem::take(&mut self.title);
        if !has_header {
            title.into_iter().for_each(|(number, line)| self.take(number, line.as_bytes(), None, records));
        }
    }

    fn skip_overlong(&mut self, records: &mut Vec<Record>) {
        let cause = Cause::Limit(format!("the line is longer than {} MiB", MAX_LINE >> 20));
        match &mut self.format {
            Some(Format::Pgn(games)) => return games.skip(RecordError { line: self.line, cause }),
            Some(Format::Csv(rows)) => rows.finish(records),
            None if !self.title.is_empty() => self.set_format(Format::List, records),
            None | Some(Format::List) => {}
        }
        records.push(Record::invalid(self.line, cause));
    }

    /// Ends the file.
    fn finish(&mut self, records: &mut Vec<Record>) {
        match &mut self.format {
            None => self.set_format(Format::List, records),
            Some(Format::List) => {}
            Some(Format::Csv(rows)) => rows.finish(records),
            Some(Format::Pgn(games)) => games.finish(records),
        }
    }
}
