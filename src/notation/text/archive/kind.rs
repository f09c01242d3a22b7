//! What a file is, by its first bytes.

use std::io::{self, ErrorKind, Read};

use crate::notation::text::peek::{Peeked, peek};

/// How much of the first line is looked at.
const HEAD_BYTES: usize = 512;
/// So many control characters in the first line are no slip of the keyboard.
const CONTROLS_OF_BINARY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Gzip,
    Bzip2,
    Zstd,
    Zip,
    /// A format that is not read: its name, and what to do with it.
    Other(&'static str),
}

impl Kind {
    /// The kind of `source`. It never waits for more than the first line.
    pub fn of<R: Read>(source: R) -> io::Result<(Self, Peeked<R>)> {
        let (kind, source) = peek(source, Self::of_head)?;
        Ok((kind.unwrap_or(Self::Text), source))
    }

    fn of_head(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1f, 0x8b, ..] => Self::Gzip,
            // A block starts with the digits of pi, and the end of the stream with those of its square root.
            [b'B', b'Z', b'h', _, 0x31, 0x41, 0x59, ..] | [b'B', b'Z', b'h', _, 0x17, 0x72, 0x45, ..] => Self::Bzip2,
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Self::Zstd,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Other("a 7z archive; unpack it first"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Self::Other("a rar archive; unpack it first"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Other("an xz archive; pipe it through xzcat"),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::Other(super::zip::OFFICE_FILE),
            [b'%', b'P', b'D', b'F', b'-', ..] => Self::Other("a PDF; save its games or positions as text"),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Self::Other("a picture, not text"),
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Self::Other("UTF-32; save it as UTF-8"),
            [0, 0, 0, 0, ..] => Self::Other("not text"),
            [0xff, 0xfe, _, _, ..] | [0xfe, 0xff, ..] | [9..=126, 0, 9..=126, 0, ..] | [0, 9..=126, 0, 9..=126, ..] => {
                Self::Text
            }
            _ => return Self::of_first_line(&head[..head.len().min(HEAD_BYTES)]),
        })
    }

    fn of_first_line(head: &[u8]) -> Option<Self> {
        let line = match memchr::memchr2(b'\n', b'\r', head) {
            Some(end) => &head[..end],
            None if head.len() == HEAD_BYTES => head,
            None => return None,
        };
        if line.get(257..262) == Some(b"ustar") {
            return Some(Self::Other("a tar archive; unpack it first"));
        }
        // Zeros at the end of a line are padding.
        let unpadded = line.iter().rev().skip_while(|&&byte| byte == 0);
        let controls = unpadded.filter(|byte| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
        Some(if controls >= CONTROLS_OF_BINARY { Self::Other("not text") } else { Self::Text })
    }

    /// Fails unless an [`Unpacker`](super::Unpacker) makes text of it.
    pub fn check(self) -> io::Result<()> {
        let name = match self {
            Self::Zip => "a zip archive or a workbook; unpack it, or save it as CSV",
            Self::Other(name) => name,
            Self::Text | Self::Gzip | Self::Bzip2 | Self::Zstd => return Ok(()),
        };
        Err(io::Error::new(ErrorKind::InvalidData, format!("it is {name}")))
    }
}
