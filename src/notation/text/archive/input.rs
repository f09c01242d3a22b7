//! The bytes under a decoder.

use std::io::{self, BufRead, ErrorKind, Read};

const READ_BYTES: usize = 1 << 16;

/// A buffered source that can be looked into. It remembers its own end or failure, which a decoder reports as damage.
pub struct Input<R> {
    source: R,
    buffer: Vec<u8>,
    /// The part of `buffer` that has not been used.
    start: usize,
    end: usize,
    ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0, ended: false, failure: None }
    }

    /// The bytes that have arrived, which are at least `length` unless the source ends first.
    pub fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.end - self.start < length && !self.ended {
            self.buffer.resize(READ_BYTES, 0);
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(fresh) => self.end += fresh,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// Reads what was peeked at, and then straight from the source.
    pub fn read_plain(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start < self.end || self.ended { self.read(buffer) } else { self.source.read(buffer) }
    }

    /// Whether more was asked for than the source had.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The error of the source, if a decoder met one.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }
}

impl<R: Read> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.failure.is_none() {
            self.failure = self.peek(1).err();
        }
        match self.failure {
            Some(_) => Err(ErrorKind::Other.into()),
            None => Ok(&self.buffer[self.start..self.end]),
        }
    }

    fn consume(&mut self, length: usize) {
        self.start += length;
    }
}

impl<R: Read> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
