//! Input that is compressed with gzip, bzip2 or zstd, or packed in a zip archive.

mod kind;
#[cfg(test)]
mod tests;
mod zip;
mod zstd;

use std::io::{self, BufReader, ErrorKind, Read};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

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
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
    Bzip2(MultiBzDecoder<Peeked<R>>),
    Zstd(Box<ZstdDecoder<BufReader<Peeked<R>>>>),
    Failed,
}

impl<R: Read> Unpacker<R> {
    pub fn new(source: R) -> Self {
        Self::Unread(source)
    }

    fn start(&mut self) -> io::Result<()> {
        let Self::Unread(source) = std::mem::replace(self, Self::Failed) else { return Ok(()) };
        let (kind, source) = Kind::of(source)?;
        kind.check()?;
        *self = match kind {
            Kind::Gzip => Self::Gzip(Box::new(MultiGzDecoder::new(source))),
            Kind::Bzip2 => Self::Bzip2(MultiBzDecoder::new(source)),
            Kind::Zstd => Self::Zstd(Box::new(ZstdDecoder::new(BufReader::new(source)))),
            _ => Self::Text(source),
        };
        if kind != Kind::Text {
            debug!("compression: {}", format!("{kind:?}").to_lowercase());
        }
        Ok(())
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Unread(_) => self.start().and_then(|()| self.read(buffer)),
            Self::Text(source) => source.read(buffer),
            Self::Gzip(decoder) => decoder.read(buffer).map_err(|error| explain("gzip", error)),
            Self::Bzip2(decoder) => decoder.read(buffer).map_err(|error| explain("bzip2", error)),
            Self::Zstd(decoder) => decoder.read(buffer).map_err(|error| explain("zstd", error)),
            Self::Failed => Ok(0),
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
