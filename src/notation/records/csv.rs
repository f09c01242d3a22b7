//! Tables with a column of FENs, as spreadsheets and the Lichess puzzle database save them.

use std::borrow::Cow;
use std::fmt;

use super::error::Cause;
use super::record::{Body, Record};
use crate::notation::fen;
use crate::notation::fen::{epd, holds_placement};
use crate::notation::text::typography;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// The bytes of a row that a quoted field carries over several lines. A spreadsheet's cell holds half as many.
const MAX_OPEN_ROW: usize = 1 << 16;

/// The fields of a row. The last is `None` if its quote is still open.
fn fields(row: &str, separator: char) -> impl Iterator<Item = Option<Cow<'_, str>>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest.take()?.trim_start_matches(' ');
        let Some(quoted) = text.strip_prefix('"').or(text.strip_prefix("=\"")) else {
            let (field, after) = text.split_once(separator).map_or((text, None), |(field, after)| (field, Some(after)));
            rest = after;
            return Some(Some(field.trim().into()));
        };
        let mut end = 0;
        loop {
            let Some(quote) = quoted[end..].find('"') else { return Some(None) };
            end += quote;
            if !quoted[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        rest = quoted[end..].split_once(separator).map(|(_, after)| after);
        Some(Some(quoted[..end].trim().replace("\"\"", "\"").into()))
    })
}

/// A heading in lower case, without spaces or punctuation.
fn heading(field: &str) -> String {
    field.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// Whether a line holds nothing but a comment, the separators of a spreadsheet's empty row, or a Markdown fence.
pub fn is_blank(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    line.iter().all(|byte| b" \t,;\"".contains(byte))
        || line.starts_with(b"```")
        || matches!(line, [b'#' | b'%' | b';', ..] | [b'/', b'/', ..]) && !is_header_or_row(line)
}

/// Whether a line that starts like a comment is a table's first line, such as `#,FEN`, `;FEN;Moves` or `#2,8/k1P5/…`.
fn is_header_or_row(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let row = || Rows::from_row(&text).filter(|_| matches!(line, [b'#', b'0'..=b'9', ..]));
    Rows::from_header(&text).or_else(row).is_some_and(|rows| rows.fen > 0)
}

/// The layout of a table, and the row in progress.
pub struct Rows {
    separator: char,
    /// The column of FENs, counted from 0.
    fen: usize,
    header: bool,
    /// The column of ids.
    id: Option<usize>,
    /// The column of stipulations, and what goes before its values.
    stipulation: Option<(usize, &'static str)>,
    /// A row whose quoted field runs on to the next line, and its first line.
    open: Option<(u64, String)>,
}

impl Rows {
    /// The table that `line` is the header of, if it names a FEN column.
    pub fn from_header(line: &str) -> Option<Self> {
        let read = |separator| {
            let names: Vec<_> =
                fields(line, separator).map(|field| field.map(|name| heading(&name))).collect::<Option<_>>()?;
            let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
            let fen = find(&["fen", "epd", "fenstring", "fenposition", "positionfen", "startfen"])?;
            let mates = find(&["dm", "mate", "matein"]).map(|column| (column, "#"));
            let stipulation = find(&["stipulation", "stip"]).map(|column| (column, "")).or(mates);
            let id = find(&["id", "puzzleid", "problemid", "positionid", "gameid"]);
            Some((names.len(), Self { separator, fen, header: true, id, stipulation, open: None }))
        };
        // A lone heading is split by nothing, and its rows may hold any separator but a tab.
        SEPARATORS.into_iter().rev().filter_map(read).max_by_key(|(columns, _)| *columns).map(|(_, rows)| rows)
    }

    /// The table without a header that `line` is a row of. `None` for a line of FEN or EPD.
    pub fn from_row(line: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let row: Vec<_> = fields(line, separator).collect::<Option<_>>()?;
            let fen = row.iter().position(|field| holds_placement(field))?;
            // After a FEN, a semicolon or a tab is more likely EPD's, and an EPD operation may hold a comma.
            let whole = fen::read(&row[fen]).is_ok_and(|(_, rest)| rest.is_empty());
            let listed = epd::read(line).is_ok_and(|line| line.moves.is_empty());
            // Where spaces part the FEN's own fields, a number after a tab is another column and not its clock.
            let tabbed = separator == '\t' && row.get(1).is_some_and(|next| next.parse::<f64>().is_ok());
            (fen > 0 || row.len() > 1 && whole && (!listed || tabbed)).then_some(Self {
                separator,
                fen,
                header: false,
                id: None,
                stipulation: None,
                open: None,
            })
        })
    }

    pub fn has_header(&self) -> bool {
        self.header
    }

    pub fn take(&mut self, number: u64, line: &str, records: &mut Vec<Record>) {
        // A quote that is never closed must not swallow the rows after it: a line with its own FEN is a new row.
        let is_row = || fields(line, self.separator).nth(self.fen).flatten().is_some_and(|fen| holds_placement(&fen));
        let continues = |row: &str| !is_row() || line.contains('"') && !holds_placement(row);
        if let Some((first, mut row)) = self.open.take_if(|(_, row)| row.len() < MAX_OPEN_ROW && continues(row)) {
            row.extend([" ", line]);
            return self.row(first, &row, records);
        }
        self.finish(records);
        if !is_blank(line.as_bytes()) || holds_placement(line) && self.fen > 0 && !line.starts_with("# ") {
            self.row(number, line, records);
        }
    }

    fn row(&mut self, line: u64, text: &str, records: &mut Vec<Record>) {
        let Some(row) = fields(text, self.separator).collect::<Option<Vec<_>>>() else {
            self.open = Some((line, text.to_owned()));
            return;
        };
        let fen = row.get(self.fen).filter(|fen| !fen.is_empty());
        // A header may come again where tables were joined, or after a title that looked like one.
        if !fen.is_some_and(|fen| fen.contains('/'))
            && !holds_placement(text)
            && let Some(rows) = Self::from_header(text)
        {
            *self = rows;
            return;
        }
        let cell = |column: usize| row.get(column).filter(|value| !value.is_empty());
        let mut record = match fen {
            Some(fen) => Record::new(line, Body::fen(typography::plain(fen).as_bytes())),
            None => Record::invalid(line, Cause::Position(format!("the row has no FEN in column {}", self.fen + 1))),
        };
        record.id = self.id.and_then(cell).map(|id| id.as_ref().into());
        record.stipulation = self.stipulation.and_then(|(column, sign)| {
            let value = cell(column)?;
            Some(format!("{sign}{}", value.strip_prefix(sign).unwrap_or(value)).into())
        });
        records.push(record);
    }

    /// Ends a row that is still open.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let cause = || Cause::Syntax("a quote in the row is never closed".into());
        records.extend(self.open.take().map(|(line, _)| Record::invalid(line, cause())));
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = if self.header { "a header" } else { "no header" };
        write!(f, "CSV split by {:?}, with {header} and the FEN in column {}", self.separator, self.fen + 1)
    }
}
