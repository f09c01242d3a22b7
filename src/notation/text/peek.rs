//! Looking at the first bytes of input that cannot be rewound.

use std::io::{self, Chain, Cursor, ErrorKind, Read, Take};

/// How much is asked of a source at a time.
pub const READ_BYTES: usize = 1 << 16;

/// A source that gives its first bytes again.
pub type Peeked<R> = Chain<Cursor<Vec<u8>>, Take<R>>;

/// Reads until `identify` knows what the input is, which is `None` if the input ends first. Its answer must not change
/// with more bytes, or the pace of a pipe would matter.
pub fn peek<R: Read, T>(mut source: R, identify: fn(&[u8]) -> Option<T>) -> io::Result<(Option<T>, Peeked<R>)> {
    let mut head = Vec::new();
    let mut fresh = vec![0; READ_BYTES];
    loop {
        match source.read(&mut fresh) {
            // A terminal would wait for a second end, so the source is not read again.
            Ok(0) => return Ok((None, Cursor::new(head).chain(source.take(0)))),
            Ok(length) => head.extend_from_slice(&fresh[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        if let Some(answer) = identify(&head) {
            return Ok((Some(answer), Cursor::new(head).chain(source.take(u64::MAX))));
        }
    }
}
