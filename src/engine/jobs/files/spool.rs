//! What a thread prints for a batch of records, held until the batches before it are written.

use std::io::{self, BufRead, BufReader};
use std::sync::{Mutex, PoisonError};

use super::Counts;
use super::ordered::Weigh;
use crate::protocol::{Deliver, Printer};
use crate::render::sheet::{Entry, Sheet};

/// A thread that has printed more than this waits for its turn.
const MOST_BYTES: usize = 1 << 20;

pub enum Piece {
    Output(Vec<u8>),
    /// Lines for stderr.
    Aside(Vec<u8>),
    /// A puzzle of a page, which gets its number in its turn.
    Entry(Entry),
    /// The counts of the batch up to a hit, where a `limit` may end the output.
    Hit(Counts),
    /// The counts of the whole batch.
    End(Counts),
}

#[derive(Default)]
pub struct Pieces {
    list: Vec<Piece>,
    bytes: usize,
}

impl Weigh for Pieces {
    fn weight(&self) -> usize {
        self.bytes
    }
}

pub struct Spool<'a> {
    pieces: Mutex<Pieces>,
    write_in_turn: &'a (dyn Fn(Pieces) + Sync),
}

impl<'a> Spool<'a> {
    pub fn new(write_in_turn: &'a (dyn Fn(Pieces) + Sync)) -> Self {
        Self { pieces: Mutex::default(), write_in_turn }
    }

    pub fn push(&self, piece: Piece) {
        // Other threads write lines of their own, such as `readyok`, so only whole lines may go out.
        let (bytes, ends_line) = match &piece {
            Piece::Output(text) | Piece::Aside(text) => (text.len(), text.ends_with(b"\n")),
            Piece::Entry(entry) => (entry.bytes(), true),
            Piece::Hit(_) | Piece::End(_) => (0, false),
        };
        let mut pieces = self.pieces.lock().unwrap_or_else(PoisonError::into_inner);
        pieces.bytes += bytes + size_of::<Piece>();
        match (pieces.list.last_mut(), piece) {
            (Some(Piece::Output(earlier)), Piece::Output(more)) => earlier.extend(more),
            (_, piece) => pieces.list.push(piece),
        }
        if ends_line && pieces.bytes > MOST_BYTES {
            (self.write_in_turn)(std::mem::take(&mut pieces));
        }
    }

    pub fn into_pieces(self) -> Pieces {
        self.pieces.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deliver for Spool<'_> {
    fn deliver(&self, bytes: &[u8]) -> bool {
        self.push(Piece::Output(bytes.into()));
        true
    }

    fn deliver_aside(&self, bytes: &[u8]) {
        self.push(Piece::Aside(bytes.into()));
    }
}

/// Writes the pieces of every batch, and adds up their counts.
pub struct Writer {
    pub counts: Counts,
    most_hits: Option<u64>,
    /// The page of `format html`, until its temporary file fails.
    sheet: io::Result<Sheet>,
}

impl Writer {
    pub fn new(most_hits: Option<u64>) -> Self {
        Self { counts: Counts::default(), most_hits, sheet: Ok(Sheet::new()) }
    }

    /// Writes the solutions, which end a page.
    pub fn end_sheet(self, out: &mut Printer) -> io::Result<()> {
        BufReader::new(self.sheet?.finish()?).lines().try_for_each(|line| {
            out.document(&(line? + "\n"));
            Ok(())
        })
    }

    pub fn has_enough(&self) -> bool {
        self.most_hits.is_some_and(|most| self.counts.hits >= most)
    }

    pub fn write(&mut self, pieces: Pieces, out: &mut Printer) {
        for piece in pieces.list {
            match piece {
                _ if self.has_enough() => break,
                Piece::Output(text) => out.on_output(|out| out.raw(&text)),
                Piece::Aside(text) => out.raw(&text),
                Piece::Entry(entry) => match self.sheet.as_mut().map(|sheet| sheet.add_entry(&entry)) {
                    Ok(Ok(figure)) => out.document(&figure),
                    Ok(Err(error)) => self.sheet = Err(error),
                    Err(_) => {}
                },
                Piece::Hit(counts) if self.most_hits != Some(self.counts.hits + counts.hits) => {}
                Piece::Hit(counts) | Piece::End(counts) => self.counts += counts,
            }
        }
        out.flush();
    }
}
