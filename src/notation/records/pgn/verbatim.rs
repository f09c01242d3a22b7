//! The lines of a PGN file, kept until their games are whole, so that `format pgn` can give each back as written.

use crate::notation::records::record::Record;

/// The most that is kept of one game.
const MAX_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Verbatim {
    text: String,
    /// The number of each line, and where it starts in `text`.
    lines: Vec<(u64, usize)>,
    /// The last line of the last game.
    taken: u64,
}

impl Verbatim {
    pub fn push(&mut self, number: u64, line: &str) {
        if line.len() > MAX_BYTES {
            return;
        }
        self.lines.push((number, self.text.len()));
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Gives each of `records` its lines, unless another game shares one. The next game starts at line `pending`.
    pub fn hand_out(&mut self, records: &mut [Record], pending: Option<u64>) {
        if records.is_empty() && self.text.len() + size_of_val(&self.lines[..]) <= MAX_BYTES {
            return;
        }
        let mut records = records.iter_mut().peekable();
        while let Some(record) = records.next() {
            let next = records.peek().map(|next| next.line).or(pending);
            let kept = self.index_of(record.last_line + 1).saturating_sub(self.index_of(record.line));
            let is_whole = record.line + kept as u64 == record.last_line + 1;
            if is_whole && record.line > self.taken && next.is_none_or(|next| next > record.last_line) {
                let text = &self.text[self.start_of(record.line)..self.start_of(record.last_line + 1)];
                record.text = Some(text).filter(|text| !cuts_comment(text.as_bytes())).map(Box::from);
            }
            self.taken = record.last_line;
        }
        let mut keep = pending.unwrap_or(u64::MAX);
        if self.text.len() - self.start_of(keep) + size_of_val(&self.lines[..]) > MAX_BYTES {
            keep = u64::MAX;
        }
        let start = self.start_of(keep);
        if start > 0 {
            self.text.drain(..start);
            self.lines.retain(|&(number, _)| number >= keep);
            self.lines.iter_mut().for_each(|(_, at)| *at -= start);
        }
    }

    /// Where in `text` the lines from `number` on start.
    fn start_of(&self, number: u64) -> usize {
        self.lines.get(self.index_of(number)).map_or(self.text.len(), |line| line.1)
    }

    /// How many of the kept lines come before line `number`.
    fn index_of(&self, number: u64) -> usize {
        self.lines.partition_point(|line| line.0 < number)
    }
}

/// Whether a game's first line ends a comment from before it, or its last line opens one after it.
fn cuts_comment(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let first = memchr::memchr3(b'{', b'}', b'\n', text).map(|at| text[at]);
    let last = memchr::memrchr3(b'{', b'}', b'\n', text).map(|at| text[at]);
    first == Some(b'}') && !text.starts_with(b"[") || last == Some(b'{') && !text.ends_with(b"]")
}
