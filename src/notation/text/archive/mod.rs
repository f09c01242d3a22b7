//! Input that is compressed with gzip, bzip2 or zstd, or packed in a zip archive.

mod kind;
#[cfg(test)]
mod tests;
mod zip;
mod zstd;

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use bzip2::read::MultiBzDecoder;
use flate2::bufread::GzDecoder;

pub use self::kind::Kind;
pub use self::zip::Zip;
use self::zstd::ZstdDecoder;
use super::peek::Peeked;
use crate::logging::debug;

/// Reads compressed input as what it holds, and text as it is. An archive that is cut short or damaged gives an error
/// after all that could be unpacked, and so does, at once, a file that is not text.
pub enum Unpacker<R> {
    Unread(R),
    Text(Peeked<R>),
    Gzip(Box<GzDecoder<BufReader<Peeked<R>>>>),
    Bzip2(MultiBzDecoder<Peeked<R>>),
    Zstd(Box<ZstdDecoder<BufReader<Peeked<R>>>>),
    Ended,
}

impl<R: Read> Unpacker<R> {
    pub fn new(source: R) -> Self {
        Self::Unread(source)
    }

    fn start(&mut self) -> io::Result<()> {
        let Self::Unread(source) = std::mem::replace(self, Self::Ended) else { return Ok(()) };
        let (kind, source) = Kind::of(source)?;
        kind.check()?;
        *self = match kind {
            Kind::Gzip => Self::Gzip(Box::new(GzDecoder::new(BufReader::new(source)))),
            Kind::Bzip2 => Self::Bzip2(MultiBzDecoder::new(source)),
            Kind::Zstd => Self::Zstd(Box::new(ZstdDecoder::new(BufReader::new(source)))),
            _ => Self::Text(source),
        };
        if kind != Kind::Text {
            debug!("compression: {}", format!("{kind:?}").to_lowercase());
        }
        Ok(())
    }

    /// Goes on to the next member of a gzip file, and returns whether there is one. Zeros are padding, as for `gzip`.
    fn next_gzip_member(&mut self) -> io::Result<bool> {
        let Self::Gzip(decoder) = std::mem::replace(self, Self::Ended) else { return Ok(false) };
        let mut source = decoder.into_inner();
        while source.fill_buf()?.first() == Some(&0) {
            source.consume(1);
        }
        let has_more = !source.buffer().is_empty();
        if has_more {
            *self = Self::Gzip(Box::new(GzDecoder::new(source)));
        }
        Ok(has_more)
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Self::Gzip(decoder) = self {
            let count = decoder.read(buffer).map_err(|error| explain("gzip", error))?;
            if count > 0 || buffer.is_empty() || !self.next_gzip_member()? {
                return Ok(count);
            }
        }
        match self {
            Self::Unread(_) => self.start().and_then(|()| self.read(buffer)),
            Self::Text(source) => source.read(buffer),
            Self::Bzip2(decoder) => decoder.read(buffer).map_err(|error| explain("bzip2", error)),
            Self::Zstd(decoder) => decoder.read(buffer).map_err(|error| explain("zstd", error)),
            Self::Gzip(_) | Self::Ended => Ok(0),
        }
    }
}

/// A decoder's error in plain words. That of the source under it stays as it is.
fn explain(format: &str, error: io::Error) -> io::Error {
    let fault = match error.kind() {
        ErrorKind::UnexpectedEof => "is cut short",
        ErrorKind::InvalidData | ErrorKind::InvalidInput => "is damaged, so the records before may be wrong too",
        _ => return error,
    };
    debug!("compression: {error}");
    io::Error::new(error.kind(), format!("the {format} archive {fault}"))
}
