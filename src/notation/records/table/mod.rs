//! Tables with a column of games or of FENs, as spreadsheets and game sites save them.

mod cells;
mod finder;

use std::fmt;

use self::cells::{Cells, MAX_COLUMNS};
pub use self::finder::Finder;
use super::fields::{Columns, Heading, Row};
use super::lines::{Line, Lines, Wait};
use super::list::is_blank;
use super::record::Record;

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];

/// The separator and the headings of `line`, if it names a column of FENs or of games.
fn named_header(line: &str) -> Option<(u8, Vec<Heading>)> {
    let split = |separator: u8| {
        (separator, line.split(char::from(separator)).take(MAX_COLUMNS).map(Heading::new).collect::<Vec<_>>())
    };
    let named =
        SEPARATORS.into_iter().rev().map(split).filter(|(_, names)| names.iter().any(|name| name.names_chess()));
    named.max_by_key(|(_, names)| names.len())
}

pub fn is_named_header(line: &str) -> bool {
    named_header(line).is_some()
}

/// Whether a line that starts as a comment does is a header, such as `#,FEN`.
pub fn is_marked_header(line: &str) -> bool {
    named_header(line).is_some_and(|(_, headings)| !headings[0].names_chess())
}

/// Makes a record of each row.
pub struct Table {
    cells: Cells,
    /// The header as it is written, or nothing.
    header: String,
    headings: Vec<Heading>,
    columns: Columns,
}

impl Table {
    fn new(separator: u8, header: &str) -> Self {
        let mut cells = Cells::new(separator);
        cells.split(header);
        Self { headings: cells.headings(), cells, header: header.into(), columns: Columns::default() }
    }

    pub fn read(&mut self, line: Line, lines: &mut Lines) -> Result<Option<Record>, Wait> {
        if let Some(cause) = line.overlong() {
            return Ok(Some(Record::invalid(line.number, cause)));
        }
        if line.text == self.header || is_blank(line.text) && !self.is_marked_row(line.text) {
            return Ok(None);
        }
        // Another header comes where tables were joined. Unlike it, every FEN and every game has a digit.
        if !line.text.bytes().any(|byte| byte.is_ascii_digit())
            && let Some((separator, _)) = named_header(line.text)
        {
            *self = Self::new(separator, line.text);
            return Ok(None);
        }
        Ok(Some(match self.cells.read(line, lines)? {
            Ok(()) => Row { line: line.number, fields: &self.cells.fields(&self.headings) }.record(&mut self.columns),
            Err(cause) => Record::invalid(line.number, cause),
        }))
    }

    /// Whether a line that starts as a comment does is a row, such as `# 1,8/k1P5/…`, or a header.
    fn is_marked_row(&mut self, line: &str) -> bool {
        let is_whole = self.cells.split(line);
        let fields = self.cells.fields(&self.headings);
        let is_numbered = line.strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric));
        fields.iter().skip(1).any(|field| field.is_fen() || field.is_game())
            || !is_whole && self.cells.count() > 0
            || is_numbered && self.cells.count() == self.headings.len().max(2)
            || is_marked_header(line) && !line.bytes().any(|byte| byte.is_ascii_digit())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = if self.header.is_empty() { "no header" } else { "a header" };
        write!(f, "CSV split by {:?}, with {header}", char::from(self.cells.separator))
    }
}
