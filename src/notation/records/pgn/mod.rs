//! Finding the games of a PGN file, and the moves of their main lines.
//!
//! A game ends at its result, or else where the next one begins. The next one begins at:
//!
//! - a tag after moves, or a tag that the game cannot have twice;
//! - a block of tags after a blank line, if it has `Event` or repeats one of the game's;
//! - the move number 1 again.
//!
//! In an open comment or variation these signs may be a quotation, so the module `ahead` looks for its end.

mod ahead;
mod game;
mod signs;
mod verbatim;

use self::game::PartialGame;
pub use self::signs::{ends_with_result, has_first_number, is_move, moves, playable_plies, starts_game};
use self::signs::{is_decoration, is_first_move, is_stray};
use self::verbatim::Verbatim;
use super::error::{Cause, RecordError};
use super::lines::{Line, Lines, Wait};
use super::record::{Record, result_at_end};
use crate::board::Game;
use crate::notation::moves::movetext::{Lexer, MAX_PLIES, PlayError, Token};
use crate::notation::tag::{Known, Tag, find_tag, is_quoted_tag, is_tag, take_tag};
use crate::notation::text::typography;

/// A longer line is read in pieces of about this size, so that few games are held at a time.
const PIECE_BYTES: usize = 2048;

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
    verbatim: Option<Verbatim>,
}

impl Games {
    /// Makes each game keep the text that it was written as.
    pub fn keep_text(&mut self) {
        self.verbatim = Some(Verbatim::default());
    }

    /// Reads one tag of `line`, or its moves up to the next tag, and puts back the rest.
    pub fn read(&mut self, line: Line, lines: &mut Lines, records: &mut Vec<Record>) -> Result<(), Wait> {
        let mut later = *lines;
        let count = records.len();
        self.read_piece(line, lines, records)?;
        let Some(verbatim) = &mut self.verbatim else { return Ok(()) };
        if !line.is_rest && line.overlong().is_none() {
            verbatim.push(line.number, line.text);
        }
        while later.place.number < lines.place.number
            && let Some(line) = later.next()?
        {
            verbatim.push(line.number, line.text);
        }
        let unread = (lines.place.put_back > 0).then_some(lines.place.number);
        verbatim.hand_out(&mut records[count..], self.current.as_ref().map(|game| game.line).or(unread));
        Ok(())
    }

    /// Ends the file.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let count = records.len();
        self.end_game(records);
        if let Some(verbatim) = &mut self.verbatim {
            verbatim.hand_out(&mut records[count..], None);
        }
    }

    fn read_piece(&mut self, line: Line, lines: &mut Lines, records: &mut Vec<Record>) -> Result<(), Wait> {
        if let Some(cause) = line.overlong() {
            self.current_game(line.number).has_overlong_line = true;
            self.reject(RecordError { line: line.number, cause });
            return Ok(());
        }
        let line = Line { text: line.text.trim_ascii_start(), ..line };
        let text = line.text.as_bytes();
        let after_gap = self.after_gap && !line.is_rest;
        if self.lexer.in_comment {
            // Games without tags often have no blank line between them.
            let is_bare = !line.is_rest && self.current.as_ref().is_some_and(|game| !game.is_tagged());
            if is_quoted_tag(text) || after_gap && is_tag(text) || (after_gap || is_bare) && self.renumbers(text) {
                return self.close_comment(line, lines, records);
            }
        } else if !line.is_rest
            && (matches!(text, [b'%', ..] | [b'#', b' ', ..]) || is_decoration(text.trim_ascii_end()))
        {
            return Ok(());
        } else if text.starts_with(b"[") && self.read_tag(line, after_gap, lines, records)? {
            self.after_gap = false;
            return Ok(());
        } else if self.lexer.variations > 0
            && after_gap
            && self.renumbers(text)
            && !ahead::closes_variation(self.lexer, line, lines)?
        {
            self.end_game(records);
        }
        self.read_moves(line, after_gap, lines, records);
        Ok(())
    }

    /// Whether a comment or a variation is open.
    fn is_open(&self) -> bool {
        self.lexer.in_comment || self.lexer.variations > 0
    }

    /// Whether `text` starts with the move number 1, and the game has had its first move.
    fn renumbers(&self, text: &[u8]) -> bool {
        has_first_number(text) && !self.current.as_ref().is_some_and(PartialGame::awaits_moves)
    }

    /// At what looks like a game in a comment: goes on at the comment's end, or else ends the game that was cut.
    #[cold]
    fn close_comment(&mut self, line: Line, lines: &mut Lines, records: &mut Vec<Record>) -> Result<(), Wait> {
        match ahead::comment_end(self.current.as_ref(), line, lines)? {
            Some(place) => lines.place = place,
            None => {
                self.end_game(records);
                lines.put_back(line.text.as_bytes());
            }
        }
        self.after_gap = false;
        Ok(())
    }

    /// Reads the tag that `line` starts with, and returns whether there was one.
    fn read_tag(
        &mut self,
        line: Line,
        after_gap: bool,
        lines: &mut Lines,
        records: &mut Vec<Record>,
    ) -> Result<bool, Wait> {
        let mut rest = line.text.as_bytes();
        let Some(mut tag) = take_tag(&mut rest) else { return Ok(false) };
        let mut text = &line.text[..line.text.len() - rest.len()];
        let is_spaced = after_gap && self.current.as_ref().is_some_and(|game| game.moves.plies == 0);
        let starts_game = match &self.current {
            Some(game) if is_spaced => ahead::tags_start_game(game, line, lines)?,
            _ => false,
        };
        let joined;
        if !tag.closed
            && rest.is_empty()
            && let Some((end, after)) = ahead::tag_end(lines)?
        {
            joined = format!("{} {end}", text.trim_ascii_end());
            text = &joined;
            tag = take_tag(&mut text.as_bytes()).unwrap_or(tag);
            rest = after.as_bytes();
        }
        lines.put_back(rest);
        if starts_game {
            self.end_game(records);
        } else if let Some(game) = &mut self.current {
            game.has_spaced_tags |= is_spaced;
        }
        if text.is_ascii() {
            self.add_tag(line.number, &tag, &tag, records);
        } else {
            // The value keeps its typography, unless its very quotes are curly.
            let plain = typography::plain(text);
            let plain = take_tag(&mut plain.as_bytes());
            let plain = plain.as_ref().unwrap_or(&tag);
            let is_quoted = matches!(tag.literal, [b'"' | b'\'', .., b'"' | b'\'']);
            self.add_tag(line.number, plain, if is_quoted { &tag } else { plain }, records);
        }
        Ok(true)
    }

    /// Takes a tag, which may begin the next game. `written` is the tag with its own typography.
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

    /// Reads the moves that `line` starts with, which may end one game and begin another.
    fn read_moves(&mut self, line: Line, after_gap: bool, lines: &mut Lines, records: &mut Vec<Record>) {
        let Line { number, text, is_rest } = line;
        let (piece, rest) = text.split_at(piece_length(text.as_bytes()));
        let plain = typography::plain(piece);
        let trimmed = plain.trim_ascii();
        self.after_gap = trimmed.is_empty() || ends_with_result(trimmed);
        if !self.is_open() {
            self.open_line = number;
            if !is_rest && !trimmed.is_empty() && self.starts_next_game(number, trimmed, after_gap) {
                self.end_game(records);
            }
        }
        self.lexer.met_semicolon = false;
        let mut moves = trimmed.as_bytes();
        let numbered = moves.first().is_some_and(u8::is_ascii_digit);
        while (self.current.is_some() || self.is_open() || !is_stray(moves.trim_ascii()))
            && self.take_moves(number, &mut moves, numbered, records)
        {}
        if let Some(game) = self.current.as_mut().filter(|_| !trimmed.is_empty()) {
            game.last_line = number;
        }
        if self.lexer.met_semicolon {
            return;
        }
        lines.put_back(rest.as_bytes());
        let touches_tag = !rest.is_empty() && !plain.ends_with([' ', '\t', '}', ')']) && is_quoted_tag(rest.as_bytes());
        if touches_tag && !plain.is_empty() && !self.lexer.in_comment && self.current.is_some() {
            self.reject(RecordError { line: number, cause: Cause::Syntax("the game is cut off by a tag".into()) });
            self.end_game(records);
        }
    }

    /// Whether `line` begins a game although the one before has had no result.
    fn starts_next_game(&mut self, number: u64, line: &str, after_gap: bool) -> bool {
        let Some(game) = self.current.as_ref().filter(|game| game.moves.plies > 0 || game.has_overlong_line) else {
            return false;
        };
        if has_first_number(line.as_bytes()) {
            return (after_gap || game.moves.plies > 1) && !game.awaits_moves();
        } else if game.is_tagged() || game.numbered {
            return false;
        }
        // Bare moves may run over lines, unless the second line can only be a game of its own.
        if !self.one_game_per_line
            && number == game.line + 1
            && matches!(playable_plies(&mut Game::default(), line), (2.., true))
        {
            let mut replay = Game::default();
            self.one_game_per_line = game.moves.play(&mut replay).is_ok() && !playable_plies(&mut replay, line).1;
        }
        after_gap || self.one_game_per_line
    }

    /// The game being read, which begins on `line` if there is none.
    fn current_game(&mut self, line: u64) -> &mut PartialGame {
        self.current.get_or_insert_with(|| PartialGame::new(line))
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

/// How much of `text` is read as moves in one step: up to a tag, or up to a gap after [`PIECE_BYTES`]. No cut parts a
/// move from its number, or a tag's name from its value.
fn piece_length(text: &[u8]) -> usize {
    let is_gap = |three: &[u8]| match three {
        [before, b' ' | b'\t' | b',', after] => !b".[ ".contains(before) && *after != b'"',
        _ => three[1] == b'[',
    };
    let gap = text.get(PIECE_BYTES..).and_then(|rest| rest.windows(3).position(is_gap));
    let length = gap.map_or(text.len(), |gap| PIECE_BYTES + gap + 1);
    find_tag(&text[..length]).filter(|&at| at > 0).unwrap_or(length)
}

/// The game in a cell or a string of this line of the file.
pub fn game_in_cell(line: u64, text: &str) -> Record {
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut lines = Lines::of_cell(&text, line);
    let mut games = Games::default();
    let mut found = Vec::new();
    while found.len() < 2
        && let Ok(Some(next)) = lines.next()
        && games.read(next, &mut lines, &mut found).is_ok()
    {}
    games.finish(&mut found);
    let cause = if found.is_empty() { "the game has no moves" } else { "the cell holds more than one game" };
    found.pop().filter(|_| found.is_empty()).unwrap_or_else(|| Record::invalid(line, Cause::Syntax(cause.into())))
}
