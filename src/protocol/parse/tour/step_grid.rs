//! Reads a grid of step numbers, in the forms that programs print and people paste.

use super::entry::Entry;
use super::labels::without_labels;
use crate::protocol::{Code, Refusal};
use crate::tour::{Cell, Grid, Written};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// So many squares are cheap to hold, however few of them were written.
const SMALL_GRID: usize = 1 << 16;

#[derive(Clone)]
struct Row {
    /// Where the row ends among the entries.
    end: usize,
    /// Whether a comma ends it, which may or may not have a blank after it.
    open: bool,
}

/// A grid's entries, in reading order.
#[derive(Clone, Default)]
pub struct PastedGrid {
    entries: Vec<Entry>,
    rows: Vec<Row>,
}

impl PastedGrid {
    pub fn parse(mut text: &str) -> Result<Self, Refusal> {
        let mut grid = Self::default();
        while !text.is_empty() {
            let (row, rest) = split_row(text);
            text = rest;
            grid.push_row(row.trim())?;
        }
        if let Some(rows) = without_labels(&grid.row_entries()) {
            grid = Self::from_rows(&rows);
        }
        for entry in &grid.entries {
            if let Entry::Letter(file) = entry {
                return Err(Entry::unknown(&char::from(b'a' + file).to_string()));
            }
        }
        if let Some(refusal) = grid.short_row().filter(|_| !grid.is_mostly_full()) {
            return Err(refusal);
        }
        if grid.entries.iter().any(|entry| matches!(entry, Entry::Number(_))) {
            Ok(grid)
        } else {
            Err(Code::Syntax.because("grid needs numbers, such as 1 4 7 / 6 X 2 / 3 8 5"))
        }
    }

    fn push_row(&mut self, row: &str) -> Result<(), Refusal> {
        // What stands between two rows, as in `], [`.
        if row.chars().count() <= 1 && row.chars().all(|mark| mark == ',' || BARS.contains(&mark)) {
            return Ok(());
        }
        let inner = row.strip_prefix(BARS).unwrap_or(row);
        let inner = inner.strip_suffix(BARS).or_else(|| inner.strip_suffix(',')).unwrap_or(inner);
        for field in inner.split(|mark| mark == ',' || BARS.contains(&mark)) {
            if field.trim().is_empty() {
                self.entries.push(Entry::Blank);
            }
            for word in field.split_whitespace() {
                self.entries.push(Entry::parse(word)?);
            }
        }
        self.rows.push(Row { end: self.entries.len(), open: row.ends_with(',') });
        Ok(())
    }

    /// Leaves one entry for each square of the board, which is the one given or else the one that the rows make.
    pub fn fit(&mut self, given: Option<Grid>) -> Result<Grid, Refusal> {
        let size = given.as_ref().map(|grid| (grid.files() as usize, grid.ranks() as usize));
        let (files, ranks) = if self.rows.len() > 1 { self.align() } else { self.fold(size)? };
        match given {
            None => Ok(super::squares::grid_of(files as u64, ranks as u64)?),
            Some(grid) if size == Some((files, ranks)) => Ok(grid),
            Some(grid) => {
                Err(Code::Syntax
                    .because(format!("the grid is {files}x{ranks}, files by ranks, but the board is {grid}")))
            }
        }
    }

    /// The files and ranks of a grid that came in rows. A short row is taken to end in blanks.
    fn align(&mut self) -> (usize, usize) {
        let rows = self.row_entries();
        let files = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let mut aligned = Vec::with_capacity(self.entries.len());
        for (entries, number) in rows.iter().zip(1..) {
            aligned.extend(*entries);
            aligned.resize(number * files, Entry::Blank);
        }
        self.entries = aligned;
        (files, self.rows.len())
    }

    /// The refusal of a grid with a short row, whose blanks may as well belong at its start or in its middle.
    pub fn short_row(&self) -> Option<Refusal> {
        let rows = self.row_entries();
        let files = rows.iter().map(|row| row.len()).max()?;
        let index = (0..rows.len()).find(|&index| rows[index].len() + usize::from(self.rows[index].open) < files)?;
        let width = rows[index].len();
        let message = format!("row {} of the grid is {width} wide, but another is {files}; X marks a hole", index + 1);
        Some(Code::Syntax.because(message))
    }

    /// Whether filling the short rows would at most double a large grid. More might not fit in memory.
    fn is_mostly_full(&self) -> bool {
        let files = self.row_entries().iter().map(|row| row.len()).max().unwrap_or(0);
        files.saturating_mul(self.rows.len()) <= 2 * self.entries.len() + SMALL_GRID
    }

    fn row_entries(&self) -> Vec<&[Entry]> {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|row| row.end));
        starts.zip(&self.rows).map(|(start, row)| &self.entries[start..row.end]).collect()
    }

    fn from_rows(rows: &[&[Entry]]) -> Self {
        let mut grid = Self::default();
        for row in rows {
            grid.entries.extend(*row);
            grid.rows.push(Row { end: grid.entries.len(), open: false });
        }
        grid
    }

    /// The files and ranks of a grid that came as one row. Where lines such as `|1|2|` and `|3|4|` were joined, each
    /// seam looks like a blank.
    fn fold(&mut self, size: Option<(usize, usize)>) -> Result<(usize, usize), Refusal> {
        let count = self.entries.len();
        let seamed = |&(files, ranks): &(usize, usize)| {
            (files + 1).checked_mul(ranks) == Some(count + 1)
                && self.entries.iter().skip(files).step_by(files + 1).all(|&entry| entry == Entry::Blank)
        };
        let guess = || (1..=count / 3).map(|files| (files, (count + 1) / (files + 1))).find(seamed);
        if let Some((files, ranks)) = size.or_else(guess).filter(seamed) {
            self.entries = self.entries.chunks(files + 1).flat_map(|row| row.iter().take(files)).copied().collect();
            return Ok((files, ranks));
        }
        let (files, ranks) = size.unwrap_or((count.isqrt(), count.isqrt()));
        if files.checked_mul(ranks) == Some(count) {
            return Ok((files, ranks));
        }
        Err(Code::Syntax.because(match size {
            Some(_) => format!("the grid has {count} entries, which do not fill {files}x{ranks}; X marks a hole"),
            None => format!("the grid's {count} entries make no square; name the board, or put / between the rows"),
        }))
    }

    /// The holes that the fitted grid shows, and its path. Blanks are holes only where nothing else says which
    /// squares the board has, so that an unfinished tour of a `described` board is not passed as a whole one.
    pub fn read(&self, grid: &Grid, described: bool) -> (Vec<Cell>, Written) {
        let files = u64::from(grid.files());
        let cells = (0..).map_while(|index| grid.at(index / files, index % files));
        let entries = cells.zip(self.entries.iter().copied());
        let zeros = entries.clone().filter(|&(cell, entry)| entry == Entry::Number(0) && grid.contains(cell)).count();
        let blanks_are_holes = !described && !self.entries.contains(&Entry::Hole);
        let mut holes = Vec::new();
        let mut numbers = Vec::new();
        for (cell, entry) in entries {
            match entry {
                Entry::Number(number) if number > 0 || zeros == 1 && grid.contains(cell) => {
                    numbers.push((number, cell))
                }
                _ if entry == Entry::Hole || blanks_are_holes => holes.push(cell),
                _ => {}
            }
        }
        (holes, Written::Numbers { first: u32::from(zeros != 1), numbers })
    }
}

/// The text before the first mark that ends a row, and the text after it: a slash, a bracket, or a drawn rule.
fn split_row(text: &str) -> (&str, &str) {
    let ends_row = |&(at, mark): &(usize, char)| match mark {
        '/' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '+' | '=' => true,
        '-' => text[at..].starts_with("---"),
        '\u{2500}'..='\u{257f}' => !BARS.contains(&mark),
        _ => false,
    };
    match text.char_indices().find(ends_row) {
        Some((at, '+' | '-')) => (&text[..at], text[at..].trim_start_matches(['+', '-'])),
        Some((at, mark)) => (&text[..at], &text[at + mark.len_utf8()..]),
        None => (text, ""),
    }
}
