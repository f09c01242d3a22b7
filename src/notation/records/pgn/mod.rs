//! Finding the games of a PGN file, and the moves of their main lines.
//!
//! A game ends at its result, or else where the next one begins. The next one begins at:
//!
//! - a tag after moves, or a tag that the game cannot have twice;
//! - a block of tags after a blank line, if it has `Event` or repeats one of the game's;
//! - the move number 1 again.
//!
//! In an open comment or variation these count only if it turns out never to be closed.

mod game;
mod held;
mod signs;
mod source;

use std::collections::VecDeque;

use self::game::PartialGame;
use self::held::{Doubt, LateTag, Line, Owner, Paused, Place};
use self::signs::{has_first_number, is_decoration, is_first_move, is_stray, playable_plies};
pub use self::source::Source;
use super::error::{Cause, RecordError};
use super::reader::MAX_READY;
use super::record::{Record, result_at_end};
use crate::board::Game;
use crate::logging::debug;
use crate::notation::moves::movetext::{Lexer, MAX_PLIES, PlayError, Token};
use crate::notation::pgn::tag::{Known, MAX_TAG_BYTES, Tag, find_tag, is_tag, take_tag};

/// The most tags of one block that are weighed together.
const MAX_LATE_TAGS: usize = 64;

/// Splits the lines of a PGN file into games.
#[derive(Default)]
pub struct Games {
    current: Option<PartialGame>,
    lexer: Lexer,
    /// The line where the open comment or variation began.
    open_line: u64,
    /// Whether the last line was blank, or ended as a result does.
    after_gap: bool,
    /// The line of the last result.
    result_line: u64,
    /// Whether games without tags or numbers have turned out to stand one on each line.
    one_game_per_line: bool,
    /// The first line that is neither blank nor skipped.
    first_line: Option<u64>,
    has_game: bool,
    doubt: Option<Doubt>,
    /// A tag that its line left open, from its bracket on.
    open_tag: Option<Line>,
    late_tags: Vec<LateTag>,
    paused: Option<Paused>,
    /// The lines that follow the paused one.
    unread: VecDeque<Line>,
}

impl Games {
    /// Takes one trimmed line. The tags keep the typography of `original`, where there is one.
    pub fn take(&mut self, number: u64, line: &[u8], original: Option<&str>, records: &mut Vec<Record>) {
        if self.is_paused() {
            return self.unread.push_back(Line::new(number, line, original));
        }
        if self.doubt.is_some() {
            return self.hold(Line::new(number, line, original), records);
        }
        if self.open_tag.is_some() && self.close_tag(line, records) {
            return;
        }
        let ends_game = [&b"1-0"[..], b"0-1", b"1/2", b"*"].iter().any(|result| line.ends_with(result));
        let after_gap = std::mem::replace(&mut self.after_gap, line.is_empty() || ends_game);
        if line.is_empty() {
            return self.place_late_tags(records);
        }
        if !self.lexer.in_comment && (matches!(line, [b'%', ..] | [b'#', b' ', ..]) || is_decoration(line)) {
            self.after_gap = after_gap;
            return;
        }
        self.first_line.get_or_insert(number);
        if self.is_open() {
            let renumbers = has_first_number(line) && !self.current.as_ref().is_some_and(PartialGame::awaits_moves);
            if after_gap && (renumbers || self.lexer.in_comment && is_tag(line)) {
                return self.begin_doubt(Line::new(number, line, original), records);
            }
        } else if self.starts_next_game(number, line, after_gap) {
            self.end_game(records);
        }
        self.take_text(number, line, original, after_gap, records);
    }

    /// Whether it has stopped inside a line, since the records were as many as may wait.
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// Reads on from where it paused.
    pub fn resume(&mut self, records: &mut Vec<Record>) {
        let Some(paused) = self.paused.take() else { return };
        self.paused =
            self.read_on(&paused.text, &paused.original, paused.place, records).map(|place| Paused { place, ..paused });
        let mut later = std::mem::take(&mut self.unread);
        while !self.is_paused()
            && let Some(line) = later.pop_front()
        {
            self.take(line.number, &line.text, line.original.as_deref(), records);
        }
        self.unread.append(&mut later);
    }

    /// The first line that may belong to a game that is not yet whole.
    pub fn pending_line(&self) -> Option<u64> {
        let held =
            self.doubt.iter().flat_map(|doubt| doubt.lines.first()).chain(&self.open_tag).map(|line| line.number);
        let held = held.chain(self.paused.as_ref().map(|paused| paused.place.number));
        held.chain(self.current.as_ref().map(|game| game.line)).chain(self.late_tags.first().map(|tag| tag.line)).min()
    }

    /// Whether a comment or a variation is open.
    fn is_open(&self) -> bool {
        self.lexer.in_comment || self.lexer.variations > 0
    }

    /// Takes the tags and moves of a line.
    fn take_text(
        &mut self,
        number: u64,
        line: &[u8],
        original: Option<&str>,
        after_gap: bool,
        records: &mut Vec<Record>,
    ) {
        let original = original.unwrap_or_default().as_bytes();
        let numbered = line.first().is_some_and(u8::is_ascii_digit);
        let start =
            Place { number, unread: line.len(), unread_original: original.len(), from_tag: None, numbered, after_gap };
        if let Some(place) = self.read_on(line, original, start, records) {
            let text = tail(line, place.unread).to_vec();
            self.paused = Some(Paused { text, original: tail(original, place.unread_original).to_vec(), place });
        }
    }

    /// Reads a line from `place` on. Returns where it stopped, if the records were full before its end.
    fn read_on(&mut self, text: &[u8], original: &[u8], place: Place, records: &mut Vec<Record>) -> Option<Place> {
        let Place { number, numbered, mut after_gap, mut from_tag, .. } = place;
        let mut line = tail(text, place.unread);
        let mut written = tail(original, place.unread_original);
        while !line.is_empty() {
            if is_full(records) {
                return Some(Place {
                    unread: line.len(),
                    unread_original: written.len(),
                    from_tag,
                    after_gap,
                    ..place
                });
            }
            let before = line;
            if !self.lexer.in_comment
                && from_tag.is_none()
                && line[0] == b'['
                && !is_decoration(line)
                && let Some(tag) = take_tag(&mut line)
            {
                if !tag.closed && line.is_empty() {
                    self.open_tag = Some(Line::new(number, before, None));
                    self.after_gap = after_gap;
                    break;
                }
                self.take_tag(number, &tag, take_original_tag(&mut written, tag.name).as_ref(), after_gap, records);
                after_gap = false;
                continue;
            }
            let tag_start = from_tag.take().map(|length| line.len() - length).or_else(|| find_tag(line));
            let (moves, tags) = line.split_at(tag_start.unwrap_or(line.len()));
            self.lexer.met_semicolon = false;
            let unread = self.take_movetext(number, moves, numbered, records);
            if unread > 0 {
                line = tail(line, unread + tags.len());
                from_tag = Some(tags.len());
                continue;
            }
            if tags.is_empty() || self.lexer.met_semicolon {
                break;
            }
            line = tags;
            if self.lexer.in_comment {
                // A comment that only quotes a tag closes on the same line.
                let mut doubt = Doubt::new(self.lexer);
                let end = memchr::memchr2(b'{', b'}', line).map_or(line.len(), |at| at + 1);
                if doubt.hold(Line::new(number, &line[..end], None)) == Some(Owner::ThisGame) {
                    self.take_movetext(number, &line[..end], numbered, records);
                    line = line[end..].trim_ascii_start();
                } else if line[end - 1] == b'{' {
                    self.end_game(records);
                } else {
                    let original = str::from_utf8(original).ok().filter(|text| !text.is_empty());
                    self.begin_doubt(Line::new(number, line, original), records);
                    break;
                }
            } else if self.current.is_some() && moves.last().is_some_and(|last| !b" \t})".contains(last)) {
                self.reject(RecordError { line: number, cause: Cause::Syntax("the game is cut off by a tag".into()) });
                self.end_game(records);
            }
        }
        None
    }

    fn begin_doubt(&mut self, line: Line, records: &mut Vec<Record>) {
        self.doubt = Some(Doubt::new(self.lexer));
        self.hold(line, records);
    }

    #[cold]
    fn hold(&mut self, line: Line, records: &mut Vec<Record>) {
        if let Some(owner) = self.doubt.as_mut().and_then(|doubt| doubt.hold(line)) {
            self.settle(owner, records);
        }
    }

    /// Reads the lines that were in doubt.
    fn settle(&mut self, owner: Owner, records: &mut Vec<Record>) {
        let Some(Doubt { mut lines, .. }) = self.doubt.take() else { return };
        self.after_gap = false;
        if owner == Owner::NextGame {
            debug!("PGN: the bracket of line {} is never closed, so the game ends", self.open_line);
            self.end_game(records);
            for line in lines {
                self.take(line.number, &line.text, line.original.as_deref(), records);
            }
        } else if let Some(last) = lines.pop() {
            if !self.lexer.in_comment {
                for line in &lines {
                    self.take_movetext(line.number, &line.text, false, records);
                }
            }
            self.take_text(last.number, &last.text, last.original.as_deref(), false, records);
        }
    }

    /// Ends the tag that the last line left open, and returns whether `line` was the rest of it.
    #[cold]
    fn close_tag(&mut self, line: &[u8], records: &mut Vec<Record>) -> bool {
        let Some(start) = self.open_tag.take() else { return false };
        let after_gap = std::mem::take(&mut self.after_gap);
        let goes_on = line.iter().find(|byte| b"[]{".contains(byte)) == Some(&b']');
        if goes_on {
            self.take_text(start.number, &[&start.text, &b" "[..], line].concat(), None, after_gap, records);
        } else if let Some(tag) = take_tag(&mut &start.text[..]) {
            self.take_tag(start.number, &tag, None, after_gap, records);
        }
        goes_on
    }

    /// Whether `line` begins a game although the one before has had no result.
    fn starts_next_game(&mut self, number: u64, line: &[u8], after_gap: bool) -> bool {
        let Some(game) = self.current.as_ref().filter(|game| game.moves.plies > 0 || game.has_overlong_line) else {
            return false;
        };
        if has_first_number(line) {
            return (after_gap || game.moves.plies > 1) && !game.awaits_moves();
        } else if game.is_tagged() || game.numbered {
            return false;
        }
        // Bare moves may run over lines, unless the second line can only be a game of its own.
        if !self.one_game_per_line && number == game.line + 1 && playable_plies(Game::default(), line) > Some(1) {
            let mut replay = Game::default();
            self.one_game_per_line = game.moves.play(&mut replay).is_ok() && playable_plies(replay, line).is_none();
        }
        after_gap || self.one_game_per_line
    }

    /// The game being read, which begins on `line` if there is none.
    fn current_game(&mut self, line: u64) -> &mut PartialGame {
        self.has_game = true;
        self.current.get_or_insert_with(|| PartialGame::new(line))
    }

    /// Takes a tag, which may begin the next game. `written` is the tag with its own typography.
    fn take_tag(&mut self, line: u64, tag: &Tag, written: Option<&Tag>, after_gap: bool, records: &mut Vec<Record>) {
        let written = written.unwrap_or(tag);
        let is_late = after_gap && self.current.as_ref().is_some_and(|game| game.moves.plies == 0);
        if !is_late && self.late_tags.is_empty() {
            return self.add_tag(line, tag, written, records);
        }
        self.late_tags.push(LateTag {
            line,
            name: tag.name.to_vec(),
            literal: tag.literal.to_vec(),
            written: written.literal.to_vec(),
            closed: tag.closed,
        });
        let bytes: usize = self.late_tags.iter().map(|tag| tag.name.len() + tag.written.len()).sum();
        if self.late_tags.len() == MAX_LATE_TAGS || bytes > MAX_TAG_BYTES {
            self.place_late_tags(records);
        }
    }

    fn add_tag(&mut self, line: u64, tag: &Tag, written: &Tag, records: &mut Vec<Record>) {
        let known = Known::from_name(tag.name);
        if self.lexer.variations > 0 || self.current.as_ref().is_some_and(|game| game.excludes(known)) {
            self.end_game(records);
        }
        let game = self.current_game(line);
        game.obey(line, known, tag);
        game.tags.push(written);
        game.last_line = line;
    }

    /// Gives a block of tags that followed a blank line, as a whole, to this game or to the next.
    fn place_late_tags(&mut self, records: &mut Vec<Record>) {
        if self.late_tags.is_empty() {
            return;
        }
        let tags = std::mem::take(&mut self.late_tags);
        let mut names = tags.iter().filter_map(|tag| Known::from_name(&tag.name));
        match &mut self.current {
            Some(game) if !names.any(|known| game.excludes_after_blank(known)) => game.has_spaced_tags = true,
            _ => self.end_game(records),
        }
        for LateTag { line, name, literal, written, closed } in &tags {
            self.add_tag(*line, &Tag::new(name, literal, *closed), &Tag::new(name, written, *closed), records);
        }
    }

    /// Takes text that has no tag, and may end one game and begin another. Returns the length that it left unread
    /// because a game filled the records.
    fn take_movetext(&mut self, number: u64, mut text: &[u8], numbered: bool, records: &mut Vec<Record>) -> usize {
        self.place_late_tags(records);
        if !self.is_open() {
            self.open_line = number;
        }
        while (self.current.is_some() || self.is_open() || !is_stray(text.trim_ascii()))
            && self.take_moves(number, &mut text, numbered, records)
        {
            if is_full(records) {
                return text.len();
            }
        }
        if let Some(game) = &mut self.current {
            game.last_line = number;
        }
        0
    }

    /// Takes moves off `line` up to a result or another game's first move, and returns whether there was one.
    fn take_moves(&mut self, number: u64, line: &mut &[u8], numbered: bool, records: &mut Vec<Record>) -> bool {
        while let before = *line
            && let Some(token) = self.lexer.next(line)
        {
            // Without tags, all that may tell of the next game is its first move's number.
            let renumbered = self.current.as_ref().is_some_and(|game| !game.is_tagged() && game.moves.plies > 0)
                && is_first_move(&before[..before.len() - line.len()], token);
            if renumbered {
                self.end_game(records);
            }
            if token == Token::Result {
                // Some programs write the result twice; alone on a later line, it is a game with no moves.
                if self.current.is_some() || self.result_line == 0 || number > self.result_line + 1 {
                    let game = self.current_game(number);
                    game.awaits_forfeit = false;
                    game.ending = result_at_end(before[..before.len() - line.len()].trim_ascii_end());
                    game.last_line = number;
                }
                self.result_line = number;
                self.end_game(records);
                return true;
            }
            if matches!(token, Token::Stray(b'}'))
                && let Some(count) = self.lexer.end_outer_comment()
            {
                self.current.iter_mut().for_each(|game| game.moves.take_back(count));
                continue;
            }
            let game = self.current_game(number);
            game.last_line = number;
            game.numbered |= numbered | renumbered;
            if game.moves.plies < MAX_PLIES {
                game.moves.push(token, number);
            } else {
                self.reject(RecordError { line: number, cause: Cause::Moves(PlayError::TooLong) });
            }
            if renumbered {
                return true;
            }
        }
        false
    }

    /// Notes a line that was too long to read.
    pub fn skip(&mut self, error: RecordError, records: &mut Vec<Record>) {
        self.flush(records);
        self.current_game(error.line).has_overlong_line = true;
        self.reject(error);
    }

    /// Reads all that was held back, unless it pauses.
    pub fn flush(&mut self, records: &mut Vec<Record>) {
        while self.doubt.is_some() {
            self.settle(Owner::NextGame, records);
        }
        if self.is_paused() {
            return;
        }
        self.close_tag(b"", records);
        self.place_late_tags(records);
    }

    /// Ends the file.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        self.flush(records);
        if let Some(line) = self.first_line
            && !self.has_game
            && !self.lexer.in_comment
        {
            let cause = "the file has only text in braces, which is no PGN game; save JSON or RTF as FEN lines or CSV";
            self.reject(RecordError { line, cause: Cause::Syntax(cause.into()) });
        }
        self.end_game(records);
    }

    /// Makes the game being read a bad record.
    fn reject(&mut self, error: RecordError) {
        self.current_game(error.line).error.get_or_insert(error);
    }

    /// Ends the game being read, if there is one.
    fn end_game(&mut self, records: &mut Vec<Record>) {
        let lexer = std::mem::take(&mut self.lexer);
        if lexer.in_comment || lexer.variations > 0 {
            let cause = Cause::Syntax(format!("a '{}' is never closed", if lexer.in_comment { '{' } else { '(' }));
            self.reject(RecordError { line: self.open_line, cause });
        }
        records.extend(self.current.take().map(PartialGame::into_record));
    }
}

/// Whether a line must pause until `records` have been handed out. Only a line of very many games gets so far.
fn is_full(records: &[Record]) -> bool {
    records.len() >= 2 * MAX_READY
}

/// The last `length` bytes of `text`.
fn tail(text: &[u8], length: usize) -> &[u8] {
    &text[text.len() - length..]
}

/// The next tag of `original`, a line as it was written, if that is the tag called `name` and is whole.
fn take_original_tag<'a>(original: &mut &'a [u8], name: &[u8]) -> Option<Tag<'a>> {
    while let Some(at) = original.iter().position(|&byte| byte == b'[') {
        *original = &original[at..];
        let tag = if is_tag(original) { take_tag(original) } else { None };
        match tag {
            Some(tag) if tag.name == name => {
                return Some(tag).filter(|tag| tag.closed && tag.literal.first().is_some_and(u8::is_ascii));
            }
            Some(_) => {}
            None => *original = &original[1..],
        }
    }
    *original = &[];
    None
}
