//! A zstd archive, frame by frame.

use std::error::Error;
use std::io::{self, BufRead, ErrorKind, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::memory;

/// The longest window that `zstd --long` writes.
const MAX_WINDOW: usize = 1 << 31;
/// The decoder's buffer grows to twice the window, and is copied as it does.
const BYTES_A_WINDOW_BYTE: usize = 4;
/// An empty block that is marked as the last, and room for a checksum.
const LAST_BLOCK: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// `ruzstd`'s own reader stops after one frame, ignores checksums, and loses a window of output at a cut.
pub struct ZstdDecoder<R> {
    source: R,
    frame: FrameDecoder,
    /// The error that follows what has been decoded.
    error: Option<io::Error>,
}

impl<R: BufRead> ZstdDecoder<R> {
    pub fn new(source: R) -> Self {
        let room = memory::address_space().map_or(MAX_WINDOW, |bytes| bytes / BYTES_A_WINDOW_BYTE);
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(room.min(MAX_WINDOW) as u64);
        Self { source, frame, error: None }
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
            other => other.map_err(io_error),
        }
    }

    fn decode_block(&mut self) -> io::Result<()> {
        if let Err(error) = self.frame.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1)) {
            self.error = Some(io_error(error));
            // The decoder keeps a window of good output to itself until the frame ends.
            self.frame.decode_blocks(&LAST_BLOCK[..], BlockDecodingStrategy::All).map_err(io_error)?;
        }
        Ok(())
    }
}

impl<R: BufRead> Read for ZstdDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            let checksum = self.frame.get_checksum_from_data();
            if !self.frame.is_finished() {
                self.decode_block()?;
            } else if let Some(error) = self.error.take() {
                return Err(error);
            } else if checksum.is_some() && checksum != self.frame.get_calculated_checksum() {
                return Err(io::Error::new(ErrorKind::InvalidData, "the checksum is wrong"));
            } else if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.read_header()?;
            }
        }
        self.frame.read(buffer)
    }
}

/// An error of the same kind as the failed read behind `error`, if there is one.
fn io_error(error: FrameDecoderError) -> io::Error {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    let kind = causes.find_map(|cause| cause.downcast_ref().map(io::Error::kind));
    io::Error::new(kind.unwrap_or(ErrorKind::InvalidData), error)
}
