//! The output: buffers in front of it, and the text and JSON forms of a line.

mod escape;
mod raw_line;
pub mod text;

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::RequestId;
use crate::board::{Move, Position};
use crate::budget::Trigger;
use crate::logging::{self, debug};
use crate::notation::moves::san;
use escape::{Escaped, EscapedJson};
pub use raw_line::RawLine;

/// Replies are held back until this many bytes wait, or the input runs dry.
const FLUSH_BYTES: usize = 1 << 16;
/// A buffer that one long line has made larger than this is given back.
const KEPT_BYTES: usize = 1 << 20;
const ERASE_LINE: &[u8] = b"\r\x1b[K";

/// An answer of any number of lines.
pub trait Reply {
    fn write(&self, out: &mut Printer);
}

/// The form that replies take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub json: bool,
    /// Whether times, rates and progress lines are shown.
    pub timing: bool,
    /// Whether castling is written as king takes rook.
    pub chess960: bool,
    /// Whether moves are written in SAN, outside the lines that UCI defines.
    pub san: bool,
    /// Whether a score comes with the chances of a win, a draw and a loss.
    pub wdl: bool,
    /// Whether a person is looking.
    pub terminal: bool,
    /// Whether a line may be erased and written again.
    pub redraw: bool,
    /// Whether pictures may hold the escape codes of colours.
    pub color: bool,
    /// The id of the command being answered.
    pub request: RequestId,
}

impl Style {
    /// A legal move of `position`, as this output writes it.
    pub fn spell(&self, position: &Position, mv: Move) -> String {
        if self.san { san::write(position, mv) } else { self.spell_uci(mv) }
    }

    /// A move in a line that UCI defines.
    pub fn spell_uci(&self, mv: Move) -> String {
        mv.uci(self.chess960).into_iter().filter(|&byte| byte != 0).map(char::from).collect()
    }
}

/// The output, shared by every thread that has something to say.
pub struct Sink<'a> {
    /// The writer, until it fails.
    writer: Mutex<io::Result<&'a mut (dyn Write + Send)>>,
    /// Raised for all jobs once nobody is listening.
    stop: Trigger,
    /// Whether the cursor's line is erased before each write.
    erasing: AtomicBool,
}

impl<'a> Sink<'a> {
    pub fn new(writer: &'a mut (dyn Write + Send), stop: Trigger) -> Self {
        Self { writer: Mutex::new(Ok(writer)), stop, erasing: AtomicBool::new(false) }
    }

    pub fn into_result(self) -> io::Result<()> {
        self.writer.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}

/// Takes finished bytes, and says whether they were written.
pub trait Deliver: Sync {
    fn deliver(&self, bytes: &[u8]) -> bool;

    /// Takes lines that are no part of a document that has the output to itself.
    fn deliver_aside(&self, bytes: &[u8]) {
        let _ = io::stderr().write_all(bytes);
    }

    /// Sets whether the cursor's line is erased before each write. It is erased once more when that ends.
    fn set_erasing(&self, _erasing: bool) {}
}

impl Deliver for Sink<'_> {
    fn deliver(&self, bytes: &[u8]) -> bool {
        let mut state = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        logging::trace_lines(">", bytes);
        let bytes = if self.erasing.load(Relaxed) { &[ERASE_LINE, bytes].concat() } else { bytes };
        if let Ok(writer) = &mut *state
            && let Err(error) = writer.write_all(bytes).and_then(|()| writer.flush())
        {
            debug!("the output is closed: {error}");
            *state = Err(error);
            self.stop.raise_before(u64::MAX);
        }
        state.is_ok()
    }

    fn set_erasing(&self, erasing: bool) {
        if self.erasing.swap(erasing, Relaxed) && !erasing {
            self.deliver(ERASE_LINE);
        }
    }
}

impl Deliver for Mutex<Vec<u8>> {
    fn deliver(&self, bytes: &[u8]) -> bool {
        self.lock().unwrap_or_else(PoisonError::into_inner).extend_from_slice(bytes);
        true
    }
}

/// One thread's buffer in front of the [`Sink`]. It hands over whole lines, unless a line is streamed.
pub struct Printer<'a> {
    pub style: Style,
    buffer: Vec<u8>,
    filled: usize,
    sink: &'a dyn Deliver,
    closed: bool,
    /// Whether lines go to stderr instead.
    aside: bool,
    /// Whether the last flush ended inside a line.
    mid_line: bool,
}

impl<'a> Printer<'a> {
    pub fn new(sink: &'a Sink, style: Style) -> Self {
        Self { style, buffer: Vec::new(), filled: 0, sink, closed: false, aside: false, mid_line: false }
    }

    /// A printer whose lines are kept in `held`, to be sent later.
    pub fn holding(held: &'a Mutex<Vec<u8>>, style: Style) -> Self {
        Self { style, buffer: Vec::new(), filled: 0, sink: held, closed: false, aside: false, mid_line: false }
    }

    /// Another printer on the same output, for another thread.
    pub fn sibling(&self) -> Self {
        self.redirected(self.sink)
    }

    /// A printer like this one, on another output.
    pub fn redirected<'b>(&self, sink: &'b dyn Deliver) -> Printer<'b> {
        let Self { style, closed, aside, .. } = *self;
        Printer { style, buffer: Vec::new(), filled: 0, sink, closed, aside, mid_line: false }
    }

    #[inline(always)]
    pub fn send(&mut self, reply: &impl Reply) {
        reply.write(self);
    }

    /// Sends a reply that someone may be waiting for.
    pub fn send_now(&mut self, reply: &impl Reply) {
        reply.write(self);
        self.flush();
    }

    /// Shows a reply of one line, cut to fit `columns`, until the next write or the end of
    /// [`set_erasing`](Self::set_erasing).
    pub fn send_transient(&self, reply: &impl Reply, columns: usize) {
        let held = Mutex::default();
        Printer::holding(&held, self.style).send_now(reply);
        let line = held.into_inner().unwrap_or_else(PoisonError::into_inner);
        let line = line.trim_ascii_end();
        self.set_erasing(true);
        // A line that reaches the last column may wrap, and then cannot be erased.
        self.sink.deliver(&line[..line.len().min(columns.saturating_sub(1))]);
    }

    /// Sets whether whatever stands on the cursor's line makes way for each write. Only whole lines may be sent then.
    pub fn set_erasing(&self, erasing: bool) {
        self.sink.set_erasing(erasing);
    }

    pub fn flush(&mut self) {
        if self.filled > 0 {
            let bytes = &self.buffer[..std::mem::take(&mut self.filled)];
            self.mid_line = !bytes.ends_with(b"\n");
            if self.aside {
                self.sink.deliver_aside(bytes);
            } else {
                self.closed = !self.sink.deliver(bytes);
            }
            if self.buffer.len() > KEPT_BYTES {
                self.buffer = Vec::new();
            }
        }
    }

    /// Ends a streamed line that was broken off, so that the next reply has a line of its own.
    pub fn end_broken_line(&mut self) {
        self.flush();
        if self.mid_line {
            self.raw(b"\n");
        }
    }

    /// Sends what follows to stderr, or to the output again, and returns the setting that it replaces.
    pub fn set_aside(&mut self, aside: bool) -> bool {
        if aside != self.aside {
            self.flush();
        }
        std::mem::replace(&mut self.aside, aside)
    }

    /// Sends a document to the output, even if other lines go to stderr.
    pub fn on_output(&mut self, send: impl FnOnce(&mut Self)) {
        let aside = self.set_aside(false);
        send(self);
        self.set_aside(aside);
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.buffer.resize(length.next_power_of_two().max(256), 0);
    }

    /// Whether the reader has gone away.
    #[inline(always)]
    pub fn closed(&self) -> bool {
        self.closed
    }

    /// Starts a line with its first word, for a writer that goes on by hand.
    #[inline(always)]
    pub fn raw_line(&mut self, word: &str) -> RawLine<'_, 'a> {
        let mut line = RawLine::new(self);
        line.put_prefix();
        line.either(&[word], &["{\"type\":\"", word, "\""]);
        line
    }

    /// Starts a line with all of `fields`. If it is `streamed`, its JSON may be sent in parts.
    pub fn start_line(&mut self, fields: &impl Serialize, streamed: bool) -> RawLine<'_, 'a> {
        if !self.style.json {
            return self.raw_line(&text::to_text(fields));
        }
        let writer = BufferWriter { out: self, streamed };
        // It fails only once the reader has gone away.
        if fields.serialize(&mut serde_json::Serializer::with_formatter(writer, EscapedJson)).is_ok() {
            // The closing brace comes back at the end of the line.
            self.filled -= 1;
        }
        RawLine::new(self)
    }

    /// A line of the text form that has no fields.
    pub fn plain_line(&mut self, text: &dyn Display) {
        let mut line = self.raw_line("");
        let _ = write!(Escaped(&mut line), "{text}");
        line.end();
    }

    /// Bytes that are no reply, such as a prompt.
    pub fn raw(&mut self, bytes: &[u8]) {
        let mut line = RawLine::new(self);
        line.put(bytes);
        line.commit();
    }
}

impl fmt::Write for RawLine<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes());
        Ok(())
    }
}

/// Appends to a printer's buffer. What was written last is always still there.
struct BufferWriter<'p, 'a> {
    out: &'p mut Printer<'a>,
    streamed: bool,
}

impl Write for BufferWriter<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.streamed && self.out.filled >= FLUSH_BYTES {
            self.flush()?;
        }
        let start = self.out.filled;
        let end = start + bytes.len();
        if end > self.out.buffer.len() {
            self.out.grow(end);
        }
        self.out.buffer[start..end].copy_from_slice(bytes);
        self.out.filled = end;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush();
        if self.out.closed { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }
}

/// What `write` sends in `style`.
#[cfg(test)]
pub fn printed(style: Style, write: impl FnOnce(&mut Printer)) -> String {
    let held = Mutex::default();
    let mut out = Printer::holding(&held, style);
    write(&mut out);
    out.flush();
    String::from_utf8(held.into_inner().unwrap()).unwrap()
}

/// Text and JSON, each with an id and without.
#[cfg(test)]
pub fn test_styles() -> impl Iterator<Item = Style> {
    let ids = [RequestId::default(), RequestId::take(&mut &b"@a\"b\\ status"[..]).unwrap()];
    ids.into_iter().flat_map(|request| [false, true].map(|json| Style { json, request, ..Style::default() }))
}
