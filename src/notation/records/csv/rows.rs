//! Finding the rows of a table, and making each a record.

use std::borrow::Cow;

use super::cells::{Quoting, closing_quote};
use super::layout::{Content, Layout};
use crate::notation::fen::holds_placement;
use crate::notation::records::error::Cause;
use crate::notation::records::pgn::Games;
use crate::notation::records::record::{Body, Record};
use crate::notation::text::typography;

/// The bytes of a row that a quoted cell carries over several lines. A spreadsheet's cell holds half as many.
const MAX_OPEN_ROW: usize = 1 << 16;

/// Whether a line holds nothing but a comment, the separators of a spreadsheet's empty row, or a Markdown fence.
pub fn is_blank(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    line.iter().all(|byte| b" \t,;\"".contains(byte))
        || line.starts_with(b"```")
        || matches!(line, [b'#' | b'%' | b';', ..] | [b'/', b'/', ..])
}

/// A row whose quoted cell runs on past the end of a line.
struct OpenRow {
    line: u64,
    text: String,
}

/// Splits the lines of a table into rows.
///
/// A quoted cell runs over lines, whatever they hold, if its closing quote ends it. If not, the quote was
/// left open by mistake: that row is a bad record, and the rows that it swallowed are read after all.
pub struct Rows {
    layout: Layout,
    has_row: bool,
    open: Option<OpenRow>,
}

impl Rows {
    pub fn new(layout: Layout) -> Self {
        Self { layout, has_row: false, open: None }
    }

    /// Takes the next line. No line may be left out while a row is open.
    pub fn take(&mut self, number: u64, line: &str, records: &mut Vec<Record>) {
        let layout = self.layout;
        if let Some(open) = &mut self.open
            && open.text.len() + line.len() < MAX_OPEN_ROW
            && continues_cell(line, layout.separator)
        {
            open.text.extend(["\n", line]);
            if let Some(row) = self.open.take_if(|row| closing_quote(line).is_some() && !layout.is_open(&row.text)) {
                self.take_row(row.line, &row.text, records);
            }
            return;
        }
        self.finish(records);
        if self.is_comment(line) {
            return;
        }
        if self.layout.is_open(line) {
            self.open = Some(OpenRow { line: number, text: line.to_owned() });
        } else {
            self.take_row(number, line, records);
        }
    }

    /// Gives up on a row that is still open.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let Some(open) = self.open.take() else { return };
        let unclosed = |line| Record::invalid(line, Cause::Syntax("a quote in the row is never closed".into()));
        records.push(unclosed(open.line));
        let layout = self.layout;
        for (number, line) in (open.line..).zip(open.text.lines()).skip(1).skip_while(|(_, line)| !layout.fits(line)) {
            if self.layout.is_open(line) {
                records.push(unclosed(number));
            } else if !self.is_comment(line) {
                self.take_row(number, line, records);
            }
        }
    }

    /// Whether `line` is blank or a comment. A row or a header may start as a comment does: `# 1,8/k1P5/…`, `#,FEN`.
    fn is_comment(&self, line: &str) -> bool {
        if !is_blank(line.as_bytes()) {
            return false;
        }
        let Some(after) = self.layout.cells(line).nth(1) else { return true };
        let is_numbered = line.strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric));
        let is_row = self.layout.fits(line)
            || is_numbered
                && (after.quoting == Quoting::Open || self.layout.headings == Some(self.layout.cells(line).count()));
        !is_row && Layout::from_header(line).is_none_or(|header| header.column == 0)
    }

    fn take_row(&mut self, line: u64, text: &str, records: &mut Vec<Record>) {
        // A header may come again where tables were joined.
        let has_slash = self.layout.cells(text).nth(self.layout.column).is_some_and(|cell| cell.raw.contains('/'));
        if !has_slash
            && !self.layout.fits(text)
            && (self.has_row || self.layout.headings.is_some())
            && let Some(header) = Layout::from_header(text)
            && (header.content == Content::Fen || self.layout.content == Content::Moves)
        {
            self.layout = header;
            return;
        }
        self.has_row = true;
        let layout = self.layout;
        let cell = |column| layout.cells(text).nth(column).filter(|cell| !cell.raw.is_empty()).map(|cell| cell.text());
        let from_fen = |fen: &str| Record::new(line, Body::fen(typography::plain(&on_one_line(fen)).as_bytes()));
        let missing = |what| {
            Record::invalid(line, Cause::Position(format!("the row has no {what} in column {}", layout.column + 1)))
        };
        let mut record = match layout.content {
            Content::Fen => cell(layout.column).map_or_else(|| missing("FEN"), |fen| from_fen(&fen)),
            Content::Moves => {
                // A FEN under a heading that we do not know: the moves are not from the start position.
                // Among moves it counts only as the first word, since a comment or a tag may hold one too.
                let is_fen = |column: usize, raw: &str| {
                    let first = raw.split_whitespace().next().unwrap_or("");
                    holds_placement(if column == layout.column { first } else { raw })
                };
                match layout.cells(text).enumerate().find(|(column, cell)| is_fen(*column, cell.raw)) {
                    Some((_, fen)) => from_fen(&fen.text()),
                    None => cell(layout.column)
                        .and_then(|moves| game(line, &moves, layout.variant.and_then(cell).as_deref()))
                        .unwrap_or_else(|| missing("moves")),
                }
            }
        };
        record.id = layout.id.and_then(cell).map(|id| on_one_line(&id).into());
        record.puzzle_moves = layout.puzzle_moves.and_then(cell).map(Into::into);
        if let Some((column, sign)) = layout.stipulation
            && let Some(value) = cell(column)
        {
            record.stipulation = Some(format!("{sign}{}", value.strip_prefix(sign).unwrap_or(&value)).into());
        }
        records.push(record);
    }
}

fn on_one_line(text: &str) -> Cow<'_, str> {
    if text.contains('\n') { text.replace('\n', " ").into() } else { text.into() }
}

/// Whether `line` can go on with a quoted cell: a quote that closes the cell must also end it.
fn continues_cell(line: &str, separator: char) -> bool {
    let after = closing_quote(line).and_then(|at| line[at + 1..].trim_start_matches(' ').chars().next());
    after.is_none_or(|next| next == separator)
}

/// The game in a cell of the row that starts on `line`, if it holds one.
fn game(line: u64, pgn: &str, variant: Option<&str>) -> Option<Record> {
    if pgn.parse::<f64>().is_ok() {
        return None;
    }
    let mut games = Games::default();
    let mut found = Vec::new();
    if let Some(variant) = variant.filter(|_| !pgn.contains("[Variant ")) {
        games.take(line, format!("[Variant \"{variant}\"]").as_bytes(), None, &mut found);
    }
    for (number, text) in (line..).zip(pgn.lines()) {
        games.take(number, typography::plain(text).trim().as_bytes(), Some(text), &mut found);
        if found.len() > 1 {
            break;
        }
    }
    games.finish(&mut found);
    if found.len() > 1 {
        return Some(Record::invalid(line, Cause::Syntax("the cell holds more than one game".into())));
    }
    found.pop().map(|record| Record { line, ..record })
}
