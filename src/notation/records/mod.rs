//! Files of positions: FEN and EPD lists, CSV and PGN, told apart by their content.
//!
//! A [`Reader`] only finds where each record begins and ends, so that a bad one never costs its neighbours. The
//! work of reading a record is left to [`Record::game`], which any thread can do.

mod csv;
mod detect;
mod pgn;
mod record;

use std::io::{self, Read};

use super::text::lines;
use super::text::lines::{LineReader, MAX_LINE, OVERLONG};
use super::text::typography;
pub use record::{Cause, Fault, Record};

/// How many lines of title are looked through for a sign of the format. Past them it is taken to be a list.
const TITLE_LINES: usize = 100;
const TITLE_BYTES: usize = 1 << 20;

/// What has been learnt of a file's format, and the record in progress.
enum Format {
    /// The lines so far, none of which has shown it.
    Unknown(Vec<(u64, String)>),
    List,
    Csv(csv::Rows),
    Pgn(Box<pgn::Games>),
}

/// Splits a file into records, in memory that does not grow with it.
pub struct Reader<R> {
    lines: LineReader<R>,
    line: u64,
    format: Option<Format>,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self { lines: LineReader::new(source), line: 0, format: Some(Format::Unknown(Vec::new())) }
    }

    /// The records that the next block of input completes, which may be none; `None` after the last.
    pub fn next_batch(&mut self) -> io::Result<Option<Vec<Record>>> {
        let (Some(format), mut records) = (&mut self.format, Vec::new()) else { return Ok(None) };
        let Some(block) = self.lines.next_block()? else {
            format.finish(&mut records);
            self.format = None;
            return Ok(Some(records));
        };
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
                format.overlong(self.line, &mut records);
            } else if line.is_ascii() {
                format.take(self.line, line, &mut records);
            } else if let Format::Csv(_) = format {
                // A curly quote in some other column must not become one that ends a field.
                format.take(self.line, typography::decode(line).as_bytes(), &mut records);
            } else {
                format.take(self.line, typography::plain(&typography::decode(line)).as_bytes(), &mut records);
            }
        }
        Ok(Some(records))
    }
}

impl Format {
    /// Takes one line, which is UTF-8.
    fn take(&mut self, number: u64, line: &[u8], records: &mut Vec<Record>) {
        // DOS programs end a file with Ctrl-Z.
        let line = line.strip_suffix(b"\x1a").unwrap_or(line);
        match self {
            Self::Pgn(games) => games.take(number, line.trim_ascii(), records),
            Self::Csv(rows) => rows.take(number, &String::from_utf8_lossy(line), records),
            _ if is_blank(line) => {}
            Self::List => records.push(Record::position(number, line.trim_ascii(), None)),
            Self::Unknown(title) => {
                let text = String::from_utf8_lossy(line);
                let full =
                    title.len() >= TITLE_LINES || title.iter().map(|line| line.1.len()).sum::<usize>() > TITLE_BYTES;
                match detect::format(&text).or(full.then_some(Self::List)) {
                    Some(format) => {
                        self.settle(format, records);
                        self.take(number, line, records);
                    }
                    None => title.push((number, text.into_owned())),
                }
            }
        }
    }

    /// Becomes `format`. The lines above a header are a title; above anything else they may be bad records.
    fn settle(&mut self, format: Self, records: &mut Vec<Record>) {
        let titled = matches!(&format, Self::Csv(rows) if rows.has_header());
        if let (Self::Unknown(title), false) = (std::mem::replace(self, format), titled) {
            title.into_iter().for_each(|(number, line)| self.take(number, line.as_bytes(), records));
        }
    }

    fn overlong(&mut self, line: u64, records: &mut Vec<Record>) {
        let fault = Fault { line, cause: Cause::Limit(format!("the line is longer than {} MiB", MAX_LINE >> 20)) };
        match self {
            Self::Pgn(games) => return games.skip(fault),
            Self::Csv(rows) => rows.finish(records),
            Self::Unknown(title) if !title.is_empty() => self.settle(Self::List, records),
            Self::Unknown(_) | Self::List => {}
        }
        records.push(Record::faulty(fault));
    }

    fn finish(&mut self, records: &mut Vec<Record>) {
        match self {
            Self::Unknown(_) => self.settle(Self::List, records),
            Self::List => {}
            Self::Csv(rows) => rows.finish(records),
            Self::Pgn(games) => games.end(records),
        }
    }
}

/// Whether a line holds nothing but a comment, the separators of a spreadsheet's empty row, or a Markdown fence.
fn is_blank(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    line.iter().all(|byte| b" \t,;\"".contains(byte))
        || line.starts_with(b"```")
        || matches!(line, [b'#' | b'%' | b';', ..] | [b'/', b'/', ..]) && !detect::is_header_or_row(line)
}

#[cfg(test)]
mod tests;
