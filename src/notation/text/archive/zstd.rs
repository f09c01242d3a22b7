//! One frame of a zstd archive.

use std::io::{self, ErrorKind, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::memory;

/// The longest window that `zstd --long` writes.
const MAX_WINDOW: usize = 1 << 31;
/// The decoder's buffer grows to twice the window, and is copied as it does.
const BYTES_A_WINDOW_BYTE: usize = 4;
/// An empty block that is marked as the last, and room for a checksum.
const LAST_BLOCK: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// Reads one frame, and checks its checksum. A skippable frame holds nothing.
pub struct ZstdDecoder<R> {
    source: R,
    frame: FrameDecoder,
    begun: bool,
    /// The error that follows what has been decoded.
    error: Option<io::Error>,
}

impl<R: Read> ZstdDecoder<R> {
    pub fn new(source: R) -> Self {
        let room = memory::address_space().map_or(MAX_WINDOW, |bytes| bytes / BYTES_A_WINDOW_BYTE);
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(room.min(MAX_WINDOW) as u64);
        Self { source, frame, begun: false, error: None }
    }

    pub fn into_inner(self) -> R {
        self.source
    }

    fn read_header(&mut self) -> io::Result<()> {
        let unsupported = |message: String| Err(io::Error::new(ErrorKind::Unsupported, message));
        match self.frame.init(&mut self.source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                let skipped = io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())?;
                if skipped == u64::from(length) { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) }
            }
            Err(FrameDecoderError::WindowSizeTooBig { requested, max }) => unsupported(format!(
                "the zstd archive has a window of {} MiB, and there is room for {}",
                requested >> 20,
                max >> 20
            )),
            Err(FrameDecoderError::DictNotProvided { .. }) => {
                unsupported("the zstd archive needs a dictionary; pipe it through zstdcat -D".into())
            }
            other => other.map_err(damaged),
        }
    }

    fn decode_block(&mut self) -> io::Result<()> {
        if let Err(error) = self.frame.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1)) {
            self.error = Some(damaged(error));
            // The decoder keeps a window of good output to itself until the frame ends.
            self.frame.decode_blocks(&LAST_BLOCK[..], BlockDecodingStrategy::All).map_err(damaged)?;
        }
        Ok(())
    }
}

impl<R: Read> Read for ZstdDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.begun, true) {
            self.read_header()?;
        }
        while self.frame.can_collect() == 0 && !self.frame.is_finished() {
            self.decode_block()?;
        }
        if self.frame.can_collect() > 0 {
            return self.frame.read(buffer);
        }
        let checksum = self.frame.get_checksum_from_data();
        match self.error.take() {
            Some(error) => Err(error),
            None if checksum.is_some() && checksum != self.frame.get_calculated_checksum() => {
                Err(damaged("the checksum is wrong"))
            }
            None => Ok(0),
        }
    }
}

fn damaged(error: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error.to_string())
}
