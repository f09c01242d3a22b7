//! Splitting input into lines of UTF-8, a block at a time and in bounded memory.

use std::io::{self, Read};

use super::encoding::{CodePage, Utf16Decoder};
use super::peek::READ_BYTES;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// DOS programs end a file with it.
const CTRL_Z: u8 = 0x1a;

/// How much of a line that is too long is kept, so that its error can go to whoever sent it.
const KEPT_BYTES: usize = 80;

/// Whether `line` is the start of one that was too long. It then ends in a CR, which no real line holds.
pub fn is_overlong(line: &[u8]) -> bool {
    line.ends_with(b"\r")
}

/// Reads blocks of whole lines that end in LF, from input whose lines end in LF, CRLF or CR. A block is UTF-8,
/// and no line of it starts with a byte order mark or ends in a NUL or a Ctrl-Z.
pub struct LineReader<R> {
    source: Utf16Decoder<R>,
    code_page: CodePage,
    buffer: Vec<u8>,
    /// The last block, unless it could be given as it stands in `buffer`.
    decoded: Option<String>,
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
            source: Utf16Decoder::Unread(source),
            code_page: CodePage::guessed(),
            buffer: Vec::new(),
            decoded: None,
            block_end: 0,
            filled: 0,
            after_cr: false,
            skipping: false,
            ended: false,
        }
    }

    /// Reads every line that is not UTF-8 as Windows-1252, so that no line's meaning depends on another.
    pub fn without_guessing(self) -> Self {
        Self { code_page: CodePage::windows_1252(), ..self }
    }

    /// The lines that have arrived, waiting for one at least. `None` is the end of the input.
    pub fn next_block(&mut self) -> io::Result<Option<&[u8]>> {
        self.buffer.copy_within(self.block_end..self.filled, 0);
        self.filled -= self.block_end;
        self.block_end = 0;
        self.decoded = None;
        // The memory of a long line is given back.
        self.buffer.truncate(self.filled + 2 * READ_BYTES);
        self.buffer.shrink_to(self.filled + 4 * READ_BYTES);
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
            let block = &self.buffer[..self.block_end];
            self.decoded = (!is_clean(block)).then(|| decode(block, &mut self.code_page));
            return Ok(Some(self.block()));
        }
        Ok(None)
    }

    fn block(&self) -> &[u8] {
        self.decoded.as_ref().map_or(&self.buffer[..self.block_end], String::as_bytes)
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

/// Whether [`decode`] is sure to change nothing.
fn is_clean(block: &[u8]) -> bool {
    memchr::memchr3(0, CTRL_Z, BYTE_ORDER_MARK[0], block).is_none()
        && (block.is_ascii() || str::from_utf8(block).is_ok())
}

fn decode(block: &[u8], code_page: &mut CodePage) -> String {
    let mut text = String::with_capacity(block.len());
    for mut line in split(block) {
        // Files that were joined have a mark each.
        while let Some(rest) = line.strip_prefix(BYTE_ORDER_MARK) {
            line = rest;
        }
        while let [rest @ .., 0 | CTRL_Z] = line {
            line = rest;
        }
        if is_overlong(line) {
            // It may have been cut inside a character, which says nothing of a code page.
            text += &String::from_utf8_lossy(line);
        } else if is_appended_utf_16(line) {
            text += &code_page.decode(line).replace('\0', "");
        } else {
            text += &code_page.decode(line);
        }
        text.push('\n');
    }
    text
}

/// PowerShell's `>>` appends UTF-16 to any file, which puts a zero beside each ASCII letter.
fn is_appended_utf_16(line: &[u8]) -> bool {
    line.windows(2).all(|pair| (pair[0] == 0) != (pair[1] == 0))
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

    fn assert_reads_as(bytes: &[u8], text: &str) {
        for cut in 0..bytes.len() {
            let lines = all_lines(bytes[..cut].chain(&bytes[cut..]));
            assert_eq!(String::from_utf8(lines.join(&b'\n')).unwrap(), text, "cut at {cut}");
        }
    }

    #[test]
    fn unicode_gives_the_same_text_however_saved() {
        let text = "d\n# Réti 🐎";
        for saved in [text.into(), format!("\u{feff}{text}")] {
            assert_reads_as(saved.as_bytes(), text);
            assert_reads_as(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), text);
            assert_reads_as(&saved.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), text);
        }
    }

    #[test]
    fn names_in_a_code_page_come_out_as_written() {
        use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
        for (encoding, text) in [
            (WINDOWS_1252, "[White \"Réti, Zoé\"]\n[Black \"Müller, Jörg\"]"),
            (WINDOWS_1252, "1. e4 d5 2. e×d5 ½–½\n1… e5 {café} ½-½"),
            (WINDOWS_1252, "[White \"Loïc\"]"),
            (WINDOWS_1252, "[Site \"Tromsø\"]\n[Site \"Tromsø\"]\n[White \"Þórðarson\"]"),
            (
                WINDOWS_1252,
                "Hervé\nNiccolò\nMuñoz\nGonçalves\nBjørn\nSão\nHübner\nÅkesson\nLoïc\nGrèce\nSæther\nWeiß\nJää",
            ),
            (WINDOWS_1250, "[Black \"Dvořák, Jiří\"]"),
            (WINDOWS_1251, "[Black \"Таль\"]"),
            (WINDOWS_1251, "[White \"Петров, Иван\"]\n[Black \"Таль\"]"),
            (WINDOWS_1250, "[White \"Wojtaszek, Radosław\"]\n[Black \"Dvořák, Jiří\"]"),
            (WINDOWS_1253, "[White \"Παπαϊωάννου, Ιωάννης\"]"),
        ] {
            assert_reads_as(&encoding.encode(text).0, text);
        }
    }

    #[test]
    fn marks_and_padding_are_dropped() {
        assert_reads_as(b"one\0\0\r\n\xef\xbb\xbftwo\0 three\nf\0o\0u\0r\0\n\x1a", "one\ntwo\0 three\nfour\n");
    }

    #[test]
    fn a_short_first_line_is_not_held_back() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::TimedOut.into())
            }
        }
        for line in [&b"d\n"[..], b"\n"] {
            assert_eq!(LineReader::new(line.chain(Silent)).next_block().unwrap(), Some(line));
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
