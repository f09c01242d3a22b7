//! Reading the bytes of a file in order.

use std::io::{self, ErrorKind};

/// Fails with `UnexpectedEof` at the end of `file`.
pub struct Reader<'a> {
    pub file: &'a [u8],
    pub offset: usize,
}

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: u64) -> io::Result<&'a [u8]> {
        let bytes = usize::try_from(count).ok().and_then(|count| self.file[self.offset..].get(..count));
        let bytes = bytes.ok_or(ErrorKind::UnexpectedEof)?;
        self.offset += bytes.len();
        Ok(bytes)
    }

    pub fn number(&mut self, bytes: u64) -> io::Result<u64> {
        self.bytes(bytes).map(little_endian)
    }

    /// Returns the offset at which the skipped bytes start.
    pub fn skip(&mut self, count: u64) -> io::Result<usize> {
        self.bytes(count).map(|bytes| self.offset - bytes.len())
    }

    pub fn align(&mut self, alignment: usize) -> io::Result<()> {
        self.skip((self.offset.next_multiple_of(alignment) - self.offset) as u64).map(drop)
    }
}

/// The number of `bytes` bytes that starts at `offset`.
pub fn number_at(file: &[u8], offset: usize, bytes: usize) -> Option<usize> {
    Some(little_endian(file.get(offset..offset + bytes)?) as usize)
}

pub fn require(holds: bool) -> io::Result<()> {
    if holds { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
