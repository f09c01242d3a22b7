//! Input that is compressed with gzip, bzip2 or zstd.

mod input;
#[cfg(test)]
mod tests;
mod zstd;

use std::io::{self, BufRead, ErrorKind, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;

use self::input::Input;
use self::zstd::ZstdDecoder;
use crate::logging::debug;

#[derive(Clone, Copy)]
enum Format {
    Gzip,
    Bzip2,
    Zstd,
}

impl Format {
    /// The format of what comes next. It waits for more input only after bytes that begin a magic number, so that a
    /// line of text is never held back.
    fn at(input: &mut Input<impl Read>) -> io::Result<Option<Self>> {
        let mut length = 1;
        loop {
            match input.peek(length)? {
                [0x1f, 0x8b, ..] => return Ok(Some(Self::Gzip)),
                // A block starts with the digits of pi, and the end of the stream with those of its square root.
                [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, ..]
                | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, 0x45, ..] => return Ok(Some(Self::Bzip2)),
                [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => return Ok(Some(Self::Zstd)),
                head @ [0x1f | b'B' | 0x28 | 0x50..=0x5f, ..]
                    if (length..7).contains(&head.len()) && !head.contains(&b'\n') && !head.contains(&b'\r') =>
                {
                    length = head.len() + 1;
                }
                _ => return Ok(None),
            }
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zstd => "zstd",
        }
    }
}

/// The decoder of one member of an archive, which may have many in a row.
enum Member<R> {
    Gzip(GzDecoder<Input<R>>),
    Bzip2(BzDecoder<Input<R>>),
    Zstd(Box<ZstdDecoder<Input<R>>>),
}

impl<R: Read> Member<R> {
    fn new(format: Format, input: Input<R>) -> Self {
        match format {
            Format::Gzip => Self::Gzip(GzDecoder::new(input)),
            Format::Bzip2 => Self::Bzip2(BzDecoder::new(input)),
            Format::Zstd => Self::Zstd(Box::new(ZstdDecoder::new(input))),
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Gzip(decoder) => decoder.read(buffer),
            Self::Bzip2(decoder) => decoder.read(buffer),
            Self::Zstd(decoder) => decoder.read(buffer),
        }
    }

    fn into_input(self) -> Input<R> {
        match self {
            Self::Gzip(decoder) => decoder.into_inner(),
            Self::Bzip2(decoder) => decoder.into_inner(),
            Self::Zstd(decoder) => decoder.into_inner(),
        }
    }
}

enum Stage<R> {
    Start(Input<R>),
    Plain(Input<R>),
    InMember(Format, Box<Member<R>>),
    AfterMember(Format, Input<R>),
    Ended,
}

/// Reads an archive as what it holds, and any other input as it is. An archive that is cut short or damaged gives an
/// error after all that could be unpacked, and then nothing more.
pub struct Unpacker<R>(Stage<R>);

impl<R: Read> Unpacker<R> {
    pub fn new(source: R) -> Self {
        Self(Stage::Start(Input::new(source)))
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            if let Stage::Plain(input) = &mut self.0 {
                return input.read_plain(buffer);
            }
            self.0 = match std::mem::replace(&mut self.0, Stage::Ended) {
                Stage::Start(input) => first_stage(input).inspect(log_format)?,
                Stage::InMember(format, mut member) => match member.read(buffer) {
                    Ok(0) => Stage::AfterMember(format, member.into_input()),
                    Ok(length) => {
                        self.0 = Stage::InMember(format, member);
                        return Ok(length);
                    }
                    Err(error) => return Err(cause(format, error, member.into_input())),
                },
                Stage::AfterMember(format, input) => next_member(format, input)?,
                Stage::Plain(_) | Stage::Ended => break,
            };
        }
        Ok(0)
    }
}

fn first_stage<R: Read>(mut input: Input<R>) -> io::Result<Stage<R>> {
    Ok(match Format::at(&mut input)? {
        Some(format) => Stage::InMember(format, Box::new(Member::new(format, input))),
        None => Stage::Plain(input),
    })
}

fn log_format<R>(stage: &Stage<R>) {
    if let Stage::InMember(format, _) = stage {
        debug!("compression: {}", format.name());
    }
}

/// What follows a member in the format `last`. Zeros are padding, as gzip takes them to be.
fn next_member<R: Read>(last: Format, mut input: Input<R>) -> io::Result<Stage<R>> {
    while input.peek(1)?.first() == Some(&0) {
        input.consume(1);
    }
    if input.peek(1)?.is_empty() {
        return Ok(Stage::Ended);
    }
    match first_stage(input)? {
        Stage::Plain(input) if input.has_ended() => Err(cut_short(last)),
        Stage::Plain(_) => {
            Err(io::Error::new(ErrorKind::InvalidData, format!("the {} archive has other data after it", last.name())))
        }
        member => Ok(member),
    }
}

/// Why a decoder gave `error` on `input`.
fn cause<R: Read>(format: Format, error: io::Error, mut input: Input<R>) -> io::Error {
    if let Some(failure) = input.take_failure() {
        failure
    } else if error.kind() == ErrorKind::Unsupported {
        error
    } else if input.has_ended() {
        cut_short(format)
    } else {
        debug!("compression: {error}");
        let message = format!("the {} archive is damaged, so the records before may be wrong too", format.name());
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

fn cut_short(format: Format) -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, format!("the {} archive is cut short", format.name()))
}
