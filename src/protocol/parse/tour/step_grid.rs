//! Reads a grid of step numbers, in the forms that programs print and people paste.

use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};
use crate::tour::{Cell, Grid, Written};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Number(u32),
    /// `X` or `#`.
    Hole,
    /// Nothing, dots or -1: a hole, or a square that the path missed.
    Blank,
}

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
                self.entries.push(entry(word)?);
            }
        }
        self.rows.push(Row { end: self.entries.len(), open: row.ends_with(',') });
        Ok(())
    }

    /// Leaves one entry for each square of the board, which is the one given or else the one that the rows make.
    pub fn fit(&mut self, given: Option<Grid>) -> Result<Grid, Refusal> {
        let size = given.as_ref().map(|grid| (grid.files() as usize, grid.ranks() as usize));
        let (files, ranks) = if self.rows.len() > 1 { self.align() } else { self.fold(size) }?;
        match given {
            None => Ok(Grid::new(files as u64, ranks as u64)?),
            Some(grid) if size == Some((files, ranks)) => Ok(grid),
            Some(grid) => {
                Err(Code::Syntax
                    .because(format!("the grid is {files}x{ranks}, files by ranks, but the board is {grid}")))
            }
        }
    }

    /// The files and ranks of a grid that came in rows.
    fn align(&mut self) -> Result<(usize, usize), Refusal> {
        let starts = std::iter::once(0).chain(self.rows.iter().map(|row| row.end));
        let rows = starts.zip(&self.rows).map(|(start, row)| (&self.entries[start..row.end], row.open));
        let files = rows.clone().map(|(entries, _)| entries.len()).max().unwrap_or(0);
        let mut aligned = Vec::with_capacity(self.entries.len());
        for ((entries, open), number) in rows.zip(1..) {
            let width = entries.len();
            if width + usize::from(open) < files {
                let message =
                    format!("row {number} of the grid is {width} wide, but another is {files}; X marks a hole");
                return Err(Code::Syntax.because(message));
            }
            aligned.extend(entries);
            aligned.resize(number * files, Entry::Blank);
        }
        self.entries = aligned;
        Ok((files, self.rows.len()))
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

fn entry(word: &str) -> Result<Entry, Refusal> {
    let bare = word.trim_matches(['"', '\'']);
    let made_of = |marks: &str| bare.chars().all(|mark| marks.contains(mark));
    if made_of(".-_·") || ["-1", "null", "none"].iter().any(|blank| blank.eq_ignore_ascii_case(bare)) {
        Ok(Entry::Blank)
    } else if made_of("Xx#") {
        Ok(Entry::Hole)
    } else if made_of("0123456789") {
        Ok(Entry::Number(bare.parse().unwrap_or(u32::MAX)))
    } else {
        Err(Code::Syntax.because(format!("{} in the grid is neither a step number nor X for a hole", Quoted(word))))
    }
}
