//! Input saved as UTF-16 or UTF-32, as PowerShell and "Unicode text" write it.

use crate::logging::debug;
use std::fmt;
use std::io::{self, Read};

const READ_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8 or a single-byte encoding, which is told line by line.
    Bytes,
    Wide {
        width: usize,
        big_endian: bool,
    },
}

impl Encoding {
    /// The encoding that input starting with `head` has, and the length of its byte-order mark; `None` if more is needed.
    /// It asks for more only where no short command could end, so that a typed line is never held back.
    fn of(head: &[u8]) -> Option<(Self, usize)> {
        let wide = |width, big_endian| Self::Wide { width, big_endian };
        Some(match head {
            [0xef, 0xbb, 0xbf, ..] => (Self::Bytes, 3),
            [0xff, 0xfe, 0, 0, ..] => (wide(4, false), 4),
            [0, 0, 0xfe, 0xff, ..] => (wide(4, true), 4),
            [0xff, 0xfe, _, _, ..] => (wide(2, false), 2),
            [0xfe, 0xff, ..] => (wide(2, true), 2),
            [9..=126, 0, 9..=126, 0, ..] => (wide(2, false), 0),
            [0, 9..=126, 0, 9..=126, ..] => (wide(2, true), 0),
            [0xff, 0xfe, _] => return None,
            _ if head.len() < 4 && (head.contains(&0) || !head.iter().any(|byte| b"\n\r".contains(byte))) => {
                return None;
            }
            _ => (Self::Bytes, 0),
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bytes => f.write_str("UTF-8 or Windows-1252"),
            Self::Wide { width, big_endian } => write!(f, "UTF-{}{}", 8 * width, if big_endian { "BE" } else { "LE" }),
        }
    }
}

/// Reads wide text as UTF-8 and any other text as it is, without its byte-order mark.
pub struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    /// Input that is not yet decoded.
    raw: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: None, raw: Vec::new(), decoded: io::Cursor::default(), ended: false }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut fresh = vec![0; READ_BYTES];
        let length = self.source.read(&mut fresh)?;
        self.raw.extend_from_slice(&fresh[..length]);
        self.ended = length == 0;
        if self.encoding.is_none()
            && let Some((encoding, mark)) = Encoding::of(&self.raw).or(self.ended.then_some((Encoding::Bytes, 0)))
        {
            debug!("encoding: {encoding}, {} a byte-order mark", if mark > 0 { "with" } else { "without" });
            self.encoding = Some(encoding);
            self.raw.drain(..mark);
        }
        self.decoded = io::Cursor::new(match self.encoding {
            None => Vec::new(),
            Some(Encoding::Bytes) => std::mem::take(&mut self.raw),
            Some(Encoding::Wide { width, big_endian }) => self.decode_wide(width, big_endian).into_bytes(),
        });
        Ok(())
    }

    /// Decodes all of `raw` but a character that has not wholly arrived.
    fn decode_wide(&mut self, width: usize, big_endian: bool) -> String {
        let add = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        let unit = |bytes: &[u8]| if big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) };
        let mut units: Vec<_> = self.raw.chunks_exact(width).map(unit).collect();
        units.pop_if(|unit| !self.ended && (0xd800..0xdc00).contains(unit));
        self.raw.drain(..units.len() * width);
        let characters: Vec<_> = match width {
            2 => char::decode_utf16(units.iter().map(|&unit| unit as u16)).map(Result::ok).collect(),
            _ => units.into_iter().map(char::from_u32).collect(),
        };
        characters.into_iter().map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoded.read(buffer)?;
            if length > 0 || self.ended {
                return Ok(length);
            } else if self.encoding == Some(Encoding::Bytes) {
                return self.source.read(buffer);
            }
            self.decode_more()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text_wherever_the_reads_fall() {
        let text = "d\r\n# R\u{e9}ti \u{1f40e}\n";
        let marked = format!("\u{feff}{text}");
        let encodings: [Vec<u8>; 6] = [
            text.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect(),
        ];
        for bytes in encodings {
            for cut in 0..bytes.len() {
                assert_eq!(io::read_to_string(Decoder::new(bytes[..cut].chain(&bytes[cut..]))).unwrap(), text);
            }
        }
    }
}
