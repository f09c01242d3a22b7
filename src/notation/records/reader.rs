//! From bytes to lines, and from lines to records.

use std::io::{self, Read};

use super::detect::{self, Format};
use super::lines::{Line, Lines, Place, Wait};
use super::record::Record;
use super::{json, list};
use crate::logging::debug;
use crate::notation::text::archive::Unpacker;
use crate::notation::text::lines::LineReader;

/// The records at which a batch is full.
const BATCH: usize = 256;

/// An iterator over the records of a file, in memory that does not grow with it.
///
/// It takes UTF-8, UTF-16 and code pages such as Windows-1252, with any line ends, plain or compressed with gzip, bzip2
/// or zstd, and does its own buffering. An `Err` is a failure of the source, an archive that is cut short or damaged, or
/// text that holds no record at all. It is the last item, after the records that were whole. A bad record is an `Ok`
/// whose [`Record::game`] fails.
///
/// ```
/// let csv = "PuzzleId,FEN\nback rank,6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n";
/// let records = destrier::records::Reader::new(csv.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((records[0].number(), records[0].line(), records[0].id()), (1, 2, Some("back rank")));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Reader<R> {
    source: LineReader<Unpacker<R>>,
    /// The lines that have arrived, and how far they have been read.
    text: String,
    place: Place,
    /// Whether `text` reaches the end of the file.
    is_complete: bool,
    parser: Parser,
    chess960: bool,
    /// Whether the second half of a duplex follows each record.
    duplex: bool,
    /// The records so far.
    count: u64,
    /// The rest of the batch that the iterator is handing out.
    ready: std::vec::IntoIter<Record>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        Self {
            source: LineReader::new(Unpacker::new(source)),
            text: String::new(),
            place: Place::default(),
            is_complete: false,
            parser: Parser::default(),
            chess960: false,
            duplex: false,
            count: 0,
            ready: Default::default(),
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
        self.parser.keeps_text = true;
    }

    /// Takes each line for a FEN and a program's answers. This must come before the first batch.
    pub(crate) fn expect_answers(&mut self) {
        self.parser.format = Some(Format::Answers(Default::default()));
    }

    /// Makes the second half of a duplex follow each record. This must come before the first batch.
    pub(crate) fn add_duplexes(&mut self) {
        self.duplex = true;
    }

    /// The next records, which may be none; `None` after the last. It waits for input only while it has no record.
    pub(crate) fn next_batch(&mut self) -> io::Result<Option<Vec<Record>>> {
        if self.parser.is_done {
            return self.parser.failure.take().map_or(Ok(None), Err);
        }
        let mut records = Vec::new();
        let mut lines = Lines::new(&self.text, self.place, self.is_complete);
        while records.len() < BATCH && !self.parser.is_done && self.parser.step(&mut lines, &mut records).is_ok() {
            self.place = lines.place;
        }
        if let Some(first) = records.first_mut() {
            first.title = self.parser.title.take();
            self.parser.has_record = true;
        } else if !self.parser.is_done {
            self.read_more().inspect_err(|_| self.parser.is_done = true)?;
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

    /// Drops the lines that have been read, and waits for more.
    fn read_more(&mut self) -> io::Result<()> {
        let read = self.text.floor_char_boundary(self.place.next.saturating_sub(self.place.put_back + 1));
        self.text.drain(..read);
        self.place.next -= read;
        match self.source.next_block()? {
            Some(block) => {
                self.text += &str::from_utf8(block).map_or_else(|_| String::from_utf8_lossy(block), Into::into)
            }
            None => self.is_complete = true,
        }
        Ok(())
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

/// Hands each line to the file's format.
#[derive(Default)]
struct Parser {
    format: Option<Format>,
    keeps_text: bool,
    /// The note on a title, until the first record takes it.
    title: Option<Box<str>>,
    has_text: bool,
    has_record: bool,
    is_done: bool,
    failure: Option<io::Error>,
}

impl Parser {
    /// Reads a line, a part of a long one, or the few that belong together.
    fn step(&mut self, lines: &mut Lines, records: &mut Vec<Record>) -> Result<(), Wait> {
        let before = *lines;
        let Some(line) = lines.next()? else {
            self.finish(records);
            return Ok(());
        };
        match &mut self.format {
            Some(Format::List) => records.extend(list::record(line)),
            Some(Format::Json) => records.extend(json::record(line)),
            Some(Format::Table(table)) => records.extend(table.read(line, lines)?),
            Some(Format::Pgn(games)) => games.read(line, lines, records)?,
            Some(Format::Popeye(problems)) => problems.read(line, lines, records),
            Some(Format::Olive(documents)) => documents.read(line, records),
            Some(Format::Answers(answers)) => records.extend(answers.read(line)),
            None if line.overlong().is_some() => records.extend(list::record(line)),
            None if detect::is_comment(line.text) => self.has_text |= !line.text.trim().is_empty(),
            None => *lines = self.choose_format(before, line)?,
        }
        Ok(())
    }

    /// Returns the lines from the first record on.
    fn choose_format<'a>(&mut self, lines: Lines<'a>, first: Line) -> Result<Lines<'a>, Wait> {
        self.has_text = true;
        match detect::find_start(lines)? {
            Ok(mut start) => {
                debug!("file format: {}, from line {}", start.format, start.place.number + 1);
                if let (Format::Pgn(games), true) = (&mut start.format, self.keeps_text) {
                    games.keep_text();
                }
                self.format = Some(start.format);
                self.title = start.title_end.map(|last| detect::title_note(first, last).into());
                Ok(lines.at(start.place))
            }
            Err(cause) => {
                self.fail(cause);
                Ok(lines)
            }
        }
    }

    fn finish(&mut self, records: &mut Vec<Record>) {
        match &mut self.format {
            Some(Format::Pgn(games)) => games.finish(records),
            Some(Format::Popeye(problems)) => problems.finish(records),
            Some(Format::Olive(documents)) => documents.finish(records),
            _ => {}
        }
        self.is_done = true;
        if self.has_text && !self.has_record && records.is_empty() {
            self.fail("it has comments, but no position or game".into());
        }
    }

    fn fail(&mut self, cause: String) {
        self.failure = Some(io::Error::new(io::ErrorKind::InvalidData, cause));
        self.is_done = true;
    }
}
