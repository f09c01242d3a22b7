//! A line that is put together from bytes. It ends every line, and writes the few that are too hot for `serde`.

use super::{FLUSH_BYTES, Printer};
use crate::protocol::RequestId;

/// A line being written. Nothing is escaped, so no text of the user's belongs in it.
#[must_use = "a line must be ended"]
pub struct RawLine<'p, 'a> {
    out: &'p mut Printer<'a>,
    json: bool,
    /// The end of the line so far. Kept here it stays in a register, where a `Vec`'s length would not.
    at: usize,
}

impl<'p, 'a> RawLine<'p, 'a> {
    #[inline(always)]
    pub(super) fn new(out: &'p mut Printer<'a>) -> Self {
        Self { json: out.style.json, at: out.filled, out }
    }

    #[inline(always)]
    fn room(&mut self, length: usize) -> &mut [u8] {
        let start = self.at;
        self.at += length;
        if self.at > self.out.buffer.len() {
            self.out.grow(self.at);
        }
        &mut self.out.buffer[start..self.at]
    }

    #[inline(always)]
    pub fn put(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn commit(&mut self) {
        self.out.filled = self.at;
        if self.at >= FLUSH_BYTES {
            self.out.flush();
            self.at = 0;
        }
    }

    /// Starts a line of text with the `@ID` of its request.
    #[inline(always)]
    pub(super) fn put_prefix(&mut self) {
        if self.out.style.request.is_given() && !self.json {
            let start = self.at;
            self.room(RequestId::MAX_PREFIX);
            let (prefix, length) = self.out.style.request.padded_prefix();
            self.out.buffer[start..self.at].copy_from_slice(prefix);
            self.at = start + length;
        }
    }

    /// Adds the `request` key to a JSON object, and returns the line's new end. Taking the line by value lets the
    /// caller keep its own in registers.
    #[inline(never)]
    fn with_request(mut self) -> usize {
        let request = self.out.style.request;
        self.put(b",\"request\":\"");
        for piece in request.bytes().split_inclusive(|byte| matches!(byte, b'"' | b'\\')) {
            match piece {
                [plain @ .., special @ (b'"' | b'\\')] => {
                    self.put(plain);
                    self.put(&[b'\\', *special]);
                }
                plain => self.put(plain),
            }
        }
        self.put(b"\"");
        self.at
    }

    /// Writes the pieces of whichever form is in use.
    #[inline(always)]
    pub fn either(&mut self, text: &[&str], json: &[&str]) {
        if self.json { self.join(json) } else { self.join(text) }
    }

    /// Makes room once for all the pieces, which lets the compiler merge the constant ones into a few stores.
    #[inline(always)]
    fn join(&mut self, pieces: &[&str]) {
        let mut length = 0;
        for piece in pieces {
            length += piece.len();
        }
        let mut room = self.room(length);
        for piece in pieces {
            let (head, tail) = room.split_at_mut(piece.len());
            head.copy_from_slice(piece.as_bytes());
            room = tail;
        }
    }

    /// A number in decimal.
    #[inline(always)]
    pub fn digits(&mut self, number: u64) {
        match number {
            0..10 => self.put(&[b'0' + number as u8]),
            10..100 => self.put(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            _ => {
                let mut digits = [0; 20];
                let mut at = 20;
                let mut left = number;
                while left > 0 {
                    at -= 1;
                    digits[at] = b'0' + (left % 10) as u8;
                    left /= 10;
                }
                self.put(&digits[at..]);
            }
        }
    }

    /// Appends `word`, without the zero byte that may pad its end.
    #[inline(always)]
    pub fn put_padded(&mut self, word: &[u8]) {
        self.put(word);
        self.at -= usize::from(word.last() == Some(&0));
    }

    /// Appends the lowest `length` bytes of `bytes`, which the code supplies.
    #[inline(always)]
    pub fn packed(&mut self, bytes: u128, length: usize) {
        self.put(&bytes.to_le_bytes());
        self.at -= size_of::<u128>() - length;
    }

    /// Appends part of a line that is too long to hold, and returns whether anyone is still listening.
    pub fn stream(&mut self, bytes: &[u8]) -> bool {
        self.put(bytes);
        self.commit();
        !self.out.closed
    }

    #[inline(always)]
    pub fn end(mut self) {
        if self.json && self.out.style.request.is_given() {
            self.at = RawLine { out: self.out, ..self }.with_request();
        }
        self.either(&["\n"], &["}\n"]);
        self.commit();
    }
}
