//! Splitting input into lines, a block at a time and in bounded memory.

use std::io::{self, Read};

use super::encoding::Decoder;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;
const READ_BYTES: usize = 1 << 16;

/// How much of a line that is too long is kept, so that its error can go to whoever sent it.
const KEPT_BYTES: usize = 80;

/// Whether `line` is the start of one that was too long. It then ends in a CR, which no real line holds.
pub fn is_overlong(line: &[u8]) -> bool {
    line.ends_with(b"\r")
}

/// Reads blocks of whole lines that end in LF, from input whose lines end in LF, CRLF or CR.
pub struct LineReader<R> {
    source: Decoder<R>,
    buffer: Vec<u8>,
    /// Where in `buffer` the last block ended.
    block_end: usize,
    /// How much of `buffer` holds input.
    filled: usize,
    after_cr: bool,
    /// Whether the line being read has outgrown [`MAX_LINE`] and is being thrown away.
    skipping: bool,
    ended: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Decoder::new(source),
            buffer: Vec::new(),
            block_end: 0,
            filled: 0,
            after_cr: false,
            skipping: false,
            ended: false,
        }
    }

    /// The lines that have arrived, waiting for one at least. `None` is the end of the input.
    pub fn next_block(&mut self) -> io::Result<Option<&[u8]>> {
        self.buffer.copy_within(self.block_end..self.filled, 0);
        self.filled -= self.block_end;
        self.block_end = 0;
        while !self.ended {
            let start = self.filled;
            self.read_more()?;
            let Some(first) = memchr::memchr(b'\n', &self.buffer[start..self.filled]) else {
                if self.skipping || self.filled > MAX_LINE {
                    self.skipping = true;
                    self.filled = KEPT_BYTES;
                }
                continue;
            };
            if std::mem::take(&mut self.skipping) || start + first > MAX_LINE {
                self.buffer.copy_within(start + first..self.filled, KEPT_BYTES);
                self.buffer[KEPT_BYTES - 1] = b'\r';
                self.filled -= start + first - KEPT_BYTES;
            }
            self.block_end = memchr::memrchr(b'\n', &self.buffer[..self.filled]).map_or(0, |last| last + 1);
            return Ok(Some(&self.buffer[..self.block_end]));
        }
        Ok(None)
    }

    /// The last `length` bytes of the block that was given last.
    pub fn end_of_block(&self, length: usize) -> &[u8] {
        &self.buffer[self.block_end - length..self.block_end]
    }

    fn read_more(&mut self) -> io::Result<()> {
        let start = self.filled;
        if self.buffer.len() < start + READ_BYTES {
            self.buffer.resize(start + READ_BYTES, 0);
        }
        let fresh = &mut self.buffer[start..start + READ_BYTES];
        match self.source.read(fresh) {
            Ok(0) => {
                self.ended = true;
                fresh[0] = b'\n';
                self.filled += usize::from(start > 0);
            }
            Ok(length) => self.filled += unify_line_ends(&mut fresh[..length], &mut self.after_cr),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Rewrites CRLF and CR as LF in place, and returns the new length.
fn unify_line_ends(bytes: &mut [u8], after_cr: &mut bool) -> usize {
    let mut read = usize::from(*after_cr && bytes.first() == Some(&b'\n'));
    let mut written = 0;
    *after_cr = bytes.last() == Some(&b'\r');
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, written);
        read += length + 1 + usize::from(bytes.get(read + length + 1) == Some(&b'\n'));
        bytes[written + length] = b'\n';
        written += length + 1;
    }
    if read != written {
        bytes.copy_within(read.., written);
    }
    written + bytes.len() - read
}

/// Takes the first line, without its end, off a block.
#[inline(always)]
pub fn take<'a>(block: &mut &'a [u8]) -> &'a [u8] {
    let (line, rest) = block.split_at(memchr::memchr(b'\n', block).unwrap_or(block.len()));
    *block = rest.get(1..).unwrap_or_default();
    line
}

/// The lines of a block, without their ends.
#[inline(always)]
pub fn split(mut block: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || (!block.is_empty()).then(|| take(&mut block)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_lines(source: impl Read) -> Vec<Vec<u8>> {
        let mut reader = LineReader::new(source);
        let mut lines = Vec::new();
        while let Some(block) = reader.next_block().unwrap() {
            lines.extend(split(block).map(<[u8]>::to_vec));
        }
        lines
    }

    #[test]
    fn line_ends_are_found_wherever_the_reads_fall() {
        let text = b"one\r\ntwo\r\rthree\n\nfour";
        for cut in 0..text.len() {
            assert_eq!(all_lines(text[..cut].chain(&text[cut..])).join(&b'|'), b"one|two||three||four");
        }
    }

    #[test]
    fn only_a_line_past_the_limit_is_dropped() {
        for (length, kept) in [(MAX_LINE, MAX_LINE), (MAX_LINE + 1, KEPT_BYTES), (2 * MAX_LINE, KEPT_BYTES)] {
            let lines = all_lines(b"a\n".chain(io::repeat(b'x').take(length as u64)).chain(&b"\nbc\n"[..]));
            assert_eq!(lines.iter().map(Vec::len).collect::<Vec<_>>(), [1, kept, 2]);
        }
    }
}
