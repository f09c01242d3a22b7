//! Splitting a row of a table into cells.

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use crate::notation::records::error::Cause;
use crate::notation::records::fields::{Field, Heading};
use crate::notation::records::lines::{Line, Lines, Wait};

/// A spreadsheet has no more.
pub const MAX_COLUMNS: usize = 1 << 14;

/// The cells of the last row that it was given.
pub struct Cells {
    pub separator: u8,
    parser: csv_core::Reader,
    /// The cells, one after another, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
    length: usize,
}

impl Cells {
    pub fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        Self { separator, parser, text: Vec::new(), ends: vec![0; MAX_COLUMNS], count: 0, length: 0 }
    }

    /// Splits one line, and returns whether it is a whole row.
    pub fn split(&mut self, line: &str) -> bool {
        self.parser.reset();
        self.count = 0;
        self.length = 0;
        self.feed(line)
    }

    /// Splits the row that starts with `line`. A quoted cell runs over lines if its closing quote ends it. If not, the
    /// quote was left open by mistake, and the rows after it stay in `lines`.
    pub fn read(&mut self, line: Line, lines: &mut Lines) -> Result<Result<(), Cause>, Wait> {
        let mut ahead = lines.ahead(u64::MAX);
        let mut is_whole = self.split(line.text);
        let mut resume = None;
        while !is_whole
            && self.count < MAX_COLUMNS
            && let place = ahead.place
            && let Some(next) = ahead.next()?
        {
            if !self.continues_cell(next.text) || next.overlong().is_some() {
                resume = resume.or(Some(place));
                break;
            }
            resume = resume.or(self.may_be_row(line.text, next.text).then_some(place));
            is_whole = self.feed(next.text);
        }
        lines.place = resume.filter(|_| !is_whole).unwrap_or(ahead.place);
        Ok(match self.count {
            _ if is_whole => Ok(()),
            MAX_COLUMNS => Err(Cause::Limit(format!("the row has more than {MAX_COLUMNS} columns"))),
            _ => Err(Cause::Syntax("a quote in the row is never closed".into())),
        })
    }

    /// Whether `line` is more likely a row than a part of the cell that `first` left open.
    fn may_be_row(&self, first: &str, line: &str) -> bool {
        let separator = char::from(self.separator);
        line.contains(separator) || !first.contains(separator)
    }

    /// Whether `line` can go on with a quoted cell: a quote that closes the cell must also end it.
    fn continues_cell(&self, line: &str) -> bool {
        let undoubled = line.replace("\"\"", "x");
        let rest = undoubled.split_once('"').map_or("", |(_, rest)| rest);
        rest.trim_start_matches(' ').bytes().next().is_none_or(|next| next == self.separator)
    }

    /// Returns whether the row has ended.
    fn feed(&mut self, line: &str) -> bool {
        self.text.resize(self.text.len().max(self.length + line.len() + 2), 0);
        // The parser would take empty input for the end of the file.
        [line, "\n"].into_iter().filter(|input| !input.is_empty()).any(|input| {
            let (result, _, written, ended) =
                self.parser.read_record(input.as_bytes(), &mut self.text[self.length..], &mut self.ends[self.count..]);
            self.length += written;
            self.count += ended;
            result == ReadRecordResult::Record
        })
    }

    /// Each cell, without spaces, the quotes that follow a space, or the `="…"` that keeps a spreadsheet from guessing.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let text = str::from_utf8(&self.text[..self.length]).unwrap_or_default();
        let mut start = 0;
        self.ends[..self.count].iter().map(move |&end| {
            let cell = text.get(std::mem::replace(&mut start, end)..end).unwrap_or_default().trim();
            let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
            quoted.filter(|inner| !inner.contains('"')).unwrap_or(cell)
        })
    }

    pub fn headings(&self) -> Vec<Heading> {
        self.iter().map(Heading::new).collect()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// A row that is shorter than its header has empty cells.
    pub fn fields(&self, headings: &[Heading]) -> Vec<Field<'_>> {
        let mut cells = self.iter();
        let heading = |column| headings.get(column).copied().unwrap_or(Heading::Other);
        let columns = 0..self.count.max(headings.len());
        columns.map(|column| Field { heading: heading(column), text: cells.next().unwrap_or_default() }).collect()
    }
}
