//! Telling a file's format: each of its first lines votes, and the format with the most weight wins.

use std::fmt;

use super::csv::{Content, Layout, closing_quote, is_blank};
use super::popeye;
use crate::board::Position;
use crate::notation::fen::{self, holds_placement};
use crate::notation::moves::movetext::{Lexer, Token};
use crate::notation::moves::{move_list, san};
use crate::notation::pgn::tag;
use crate::notation::text::typography;

/// The size of a full sample. Blank lines and comments count only as bytes.
const SAMPLE_LINES: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// The weight of a line that could as well be a title.
const HINT: u32 = 1;
/// The weight of a line that is a part of a record.
const LIKELY: u32 = 2;
/// The weight of a line that is enough to go by when no more has arrived.
const SURE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One FEN or EPD on each line.
    List,
    Csv(Layout),
    Pgn,
    Popeye,
    /// Lines such as `1. e4;FEN`, and nothing to tell whether they are games with comments or rows.
    Ambiguous,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => f.write_str("FEN or EPD lines"),
            Self::Csv(layout) => layout.fmt(f),
            Self::Pgn => f.write_str("PGN"),
            Self::Popeye => f.write_str("Popeye's input"),
            Self::Ambiguous => f.write_str("PGN or CSV"),
        }
    }
}

struct Candidate {
    format: Format,
    weight: u32,
    /// The first line that voted for it.
    line: u64,
}

/// The first lines of a file, and their votes.
#[derive(Default)]
pub struct Sample {
    /// Each line with its number.
    pub lines: Vec<(u64, String)>,
    bytes: usize,
    /// The lines that are neither blank nor comments.
    voters: usize,
    candidates: Vec<Candidate>,
    /// The last header.
    header: Option<Layout>,
    in_quoted_cell: bool,
    in_comment: bool,
}

impl Sample {
    /// Counts the vote of a line, and keeps the line unless it fills the sample.
    pub fn push(&mut self, number: u64, line: &str) {
        if let Some((format, weight)) = self.vote(line) {
            self.in_quoted_cell = matches!(format, Format::Csv(layout) if layout.is_open(line));
            match self.candidates.iter_mut().find(|candidate| candidate.format == format) {
                Some(candidate) => candidate.weight += weight,
                None => self.candidates.push(Candidate { format, weight, line: number }),
            }
        }
        self.voters += usize::from(!is_blank(line.as_bytes()));
        // Comments at the top of a file may be any number.
        if !self.is_empty() {
            self.bytes += line.len() + size_of::<(u64, String)>();
            if !self.is_full() {
                self.lines.push((number, line.to_owned()));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.voters == 0 && self.candidates.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.voters > SAMPLE_LINES || self.bytes > SAMPLE_BYTES
    }

    /// Whether the format is clear enough not to wait for more lines.
    pub fn is_plain(&self) -> bool {
        let total: u32 = self.candidates.iter().map(|candidate| candidate.weight).sum();
        let has_majority = |candidate: &Candidate| candidate.weight >= SURE && 2 * candidate.weight > total;
        self.candidates.iter().any(|candidate| has_majority(candidate) && candidate.format != Format::Ambiguous)
    }

    /// The format, and the line of the header if there is one. What stands above a header is a title.
    pub fn verdict(&self) -> (Format, Option<u64>) {
        let has_header =
            |candidate: &&Candidate| matches!(candidate.format, Format::Csv(Layout { headings: Some(_), .. }));
        let rank = |candidate: &&Candidate| (candidate.format != Format::Ambiguous, candidate.weight);
        let Some(winner) = self.candidates.iter().rev().max_by_key(rank) else { return (Format::List, None) };
        if has_header(&winner) {
            // Of tables that were joined, the first that has rows starts the file.
            let first = self.candidates.iter().filter(has_header).find(|table| table.weight > SURE).unwrap_or(winner);
            return (first.format, Some(first.line));
        }
        // Above games, a lone `pgn` or `moves` is a heading too.
        let is_lone = |candidate: &&Candidate| {
            matches!(candidate.format, Format::Csv(Layout { content: Content::Moves, headings: Some(1), .. }))
        };
        let heading = self.candidates.first().filter(is_lone).filter(|_| winner.format == Format::Pgn);
        (winner.format, heading.map(|heading| heading.line))
    }

    /// The format that `line` speaks for, and with what weight.
    fn vote(&mut self, line: &str) -> Option<(Format, u32)> {
        if self.in_quoted_cell {
            self.in_quoted_cell = closing_quote(line).is_none();
            return None;
        }
        let plain = typography::plain(line);
        let text = plain.trim();
        if self.in_comment && !tag::is_tag(text.as_bytes()) {
            self.follow_braces(text);
            return None;
        }
        let has_popeye = self.candidates.iter().any(|candidate| candidate.format == Format::Popeye);
        let is_cell = || !has_popeye && self.header.is_some_and(|header| is_row(header, line));
        if popeye::is_command_line(text, has_popeye) && !is_cell() {
            // One such line may be the title of a list.
            return Some((Format::Popeye, if has_popeye { SURE } else { LIKELY }));
        }
        if let Some(header) = self.header.filter(|&header| is_row(header, line)) {
            return Some((Format::Csv(header), SURE));
        }
        if let Some(header) = self.header.filter(|header| header.is_open(line)) {
            return Some((Format::Csv(header), LIKELY));
        }
        if let Some(vote) = self.vote_as_pgn(text) {
            self.follow_braces(text);
            return Some(vote);
        }
        let is_comment = is_blank(text.as_bytes());
        if let Some(header) = Layout::from_header(line).filter(|header| !is_comment || header.column > 0) {
            self.header = Some(header);
            return Some((Format::Csv(header), HINT));
        }
        if !holds_placement(text) {
            return None;
        }
        match Layout::from_row(line) {
            // Rows that were commented out of a list must not outweigh it.
            Some(layout) if is_comment => {
                (text.starts_with('#') && layout.column > 0).then_some((Format::Csv(layout), 0))
            }
            Some(layout) => Some((Format::Csv(layout), SURE)),
            None if is_comment => None,
            None => {
                let starts_fen = text.split(' ').next().is_some_and(holds_placement) || fen::read(text).is_ok();
                Some((Format::List, if starts_fen { SURE } else { HINT }))
            }
        }
    }

    fn vote_as_pgn(&self, text: &str) -> Option<(Format, u32)> {
        if tag::is_tag(text.as_bytes()) {
            return Some((Format::Pgn, SURE));
        }
        let (moves, comment) = text.split_at(text.find(['{', ';']).unwrap_or(text.len()));
        if holds_placement(moves) {
            return None;
        }
        let mut lexer = Lexer::default();
        let mut rest = text.as_bytes();
        let mut tokens = std::iter::from_fn(|| lexer.next(&mut rest));
        let starts_game =
            matches!(tokens.next(), Some(Token::Move(first)) if san::read(&Position::START, first).is_ok());
        let has_game =
            self.candidates.iter().any(|candidate| matches!(candidate.format, Format::Pgn | Format::Ambiguous));
        if !(starts_game || text.starts_with('{') || has_game && move_list::starts(text)) {
            return None;
        }
        // A spreadsheet puts no space beside its semicolons.
        if comment.starts_with(';') && !comment.starts_with("; ") && !moves.ends_with(' ') && holds_placement(comment) {
            return moves.contains('.').then_some((Format::Ambiguous, HINT));
        }
        let weight = match tokens.next() {
            Some(Token::Move(word)) if !move_list::starts(&String::from_utf8_lossy(word)) => HINT,
            Some(Token::Result) => SURE,
            Some(_) if tokens.any(|token| token == Token::Result) => SURE,
            Some(_) => LIKELY,
            None => HINT,
        };
        Some((Format::Pgn, weight))
    }

    /// Notes whether `text` leaves a PGN comment open.
    fn follow_braces(&mut self, text: &str) {
        self.in_comment = match text.rfind(['{', '}']) {
            Some(at) => text[at..].starts_with('{') && !tag::is_tag(text.as_bytes()),
            None => self.in_comment && !tag::is_tag(text.as_bytes()),
        };
    }
}

/// Whether `line` is a row under `header`. Moves with no separator and no quotes are PGN, whatever stands above.
fn is_row(header: Layout, line: &str) -> bool {
    let is_cut_up = line.starts_with('"') || header.headings > Some(1) && line.contains(header.separator);
    match header.content {
        Content::Fen => header.fits(line) && (is_cut_up || !is_blank(line.as_bytes())),
        Content::Moves => is_cut_up && (header.fits(line) || holds_placement(line)),
    }
}
