//! A cursor over the lines that have arrived. To look ahead is to read from a copy of it.

use super::error::Cause;
use crate::notation::text::lines::{MAX_LINE, is_overlong};

/// The most text that is looked at ahead, which bounds the memory of a reader.
pub const MAX_AHEAD_BYTES: usize = 1 << 20;

/// The next line has not arrived yet. Whoever asked for it has changed nothing, and is called again once it has.
#[derive(Debug)]
pub struct Wait;

/// A line without its end, or the rest of one that was put back.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    /// Whether the start of the line has been read already.
    pub is_rest: bool,
}

impl Line<'_> {
    /// The error of a line that was too long to be held.
    pub fn overlong(self) -> Option<Cause> {
        is_overlong(self.text.as_bytes())
            .then(|| Cause::Limit(format!("the line is longer than {} MiB", MAX_LINE >> 20)))
    }
}

/// How far the text has been read.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Where the next line starts in the text.
    pub next: usize,
    /// The number of the last line.
    pub number: u64,
    /// How many bytes of the last line were put back.
    pub put_back: usize,
}

/// A line above the first record, and the place before it.
#[derive(Clone, Copy)]
pub struct Above<'a> {
    pub place: Place,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    /// Whole lines, each with its end.
    text: &'a str,
    pub place: Place,
    /// Whether no more text will come.
    is_complete: bool,
    /// Whether all of the text counts as one line of the file.
    is_cell: bool,
    /// The place past which it gives no line.
    limit: Place,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, place: Place, is_complete: bool) -> Self {
        let limit = Place { next: usize::MAX, number: u64::MAX, put_back: 0 };
        Self { text, place, is_complete, is_cell: false, limit }
    }

    /// The lines of a cell or a string, which all have the `number` of its row.
    pub fn of_cell(text: &'a str, number: u64) -> Self {
        Self { is_cell: true, ..Self::new(text, Place { number, ..Place::default() }, true) }
    }

    /// A copy that ends after `count` lines, or after [`MAX_AHEAD_BYTES`].
    pub fn ahead(&self, count: u64) -> Self {
        let Place { next, number, .. } = self.place;
        Self {
            limit: Place { next: next + MAX_AHEAD_BYTES, number: number.saturating_add(count), put_back: 0 },
            ..*self
        }
    }

    /// A copy at another place, with no limit.
    pub fn at(&self, place: Place) -> Self {
        Self::new(self.text, place, self.is_complete)
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'a>>, Wait> {
        let Place { next, number, put_back } = self.place;
        if put_back > 0 {
            self.place.put_back = 0;
            return Ok(Some(Line { number, text: &self.text[next - 1 - put_back..next - 1], is_rest: true }));
        }
        if self.is_at_limit() {
            return Ok(None);
        }
        let Some(length) = memchr::memchr(b'\n', &self.text.as_bytes()[next..]) else {
            return if self.is_complete { Ok(None) } else { Err(Wait) };
        };
        self.place.next += length + 1;
        self.place.number += u64::from(!self.is_cell);
        Ok(Some(Line { number: self.place.number, text: &self.text[next..next + length], is_rest: false }))
    }

    pub fn is_at_limit(&self) -> bool {
        self.place.next > self.limit.next || self.place.number >= self.limit.number
    }

    /// Makes `rest`, which is the end of the last line, come next.
    pub fn put_back(&mut self, rest: &[u8]) {
        self.place.put_back = if rest.trim_ascii_start().is_empty() { 0 } else { rest.len() };
    }
}
