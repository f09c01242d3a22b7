//! Finding the games of a PGN file, and the moves of their main lines.

use super::error::{Cause, RecordError};
use super::main_line::MainLine;
use super::record::{Body, FenTag, Record};
use crate::board::{Game, Position};
use crate::notation::Quoted;
use crate::notation::moves::movetext::{Lexer, MAX_PLIES, PlayError, Token, play_token};
use crate::notation::moves::san;
use crate::notation::pgn::tag::{Tag, Tags, is_tag, take_tag};

/// The tags that a game has once, so that a second one begins the next game.
const UNIQUE_TAGS: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

/// The game being read.
#[derive(Default)]
struct PartialGame {
    line: u64,
    /// A bit for each of [`UNIQUE_TAGS`] that it has.
    unique_tags: u8,
    tags: Tags,
    /// Whether its first move had a number.
    numbered: bool,
    /// Whether a line of it was too long to read.
    has_overlong_line: bool,
    /// Whether it says that it has a `FEN` tag.
    set_up: bool,
    start: Option<FenTag>,
    chess960: bool,
    stipulation: Option<Box<str>>,
    moves: MainLine,
    /// The first thing that was wrong with it.
    error: Option<RecordError>,
}

impl PartialGame {
    fn into_record(self) -> Record {
        let Self { line, tags, start, chess960, stipulation, moves, .. } = self;
        let record = match self.error {
            Some(error) => Record::new(line, Body::Invalid(error)),
            None if self.set_up && start.is_none() && moves.plies == 0 => {
                Record::invalid(line, Cause::Position("the game has a SetUp tag, but no FEN tag and no moves".into()))
            }
            None => Record::new(line, Body::Game { start, moves }),
        };
        Record { tags, chess960, stipulation, ..record }
    }
}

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
}

impl Games {
    /// Takes one trimmed line. The tags keep the typography of `original`, where there is one.
    pub fn take(&mut self, number: u64, mut line: &[u8], original: Option<&str>, records: &mut Vec<Record>) {
        let ends_game = [&b"1-0"[..], b"0-1", b"1/2", b"*"].iter().any(|result| line.ends_with(result));
        let after_gap = std::mem::replace(&mut self.after_gap, line.is_empty() || ends_game);
        if line.is_empty() || matches!(line, [b'%', ..] | [b'#', b' ', ..]) && !self.lexer.in_comment {
            self.after_gap = line.is_empty() || after_gap;
            return;
        }
        self.first_line.get_or_insert(number);
        let is_new = if self.lexer.in_comment {
            after_gap && self.breaks_comment(line)
        } else {
            self.starts_next_game(number, line, after_gap)
        };
        if is_new {
            self.end_game(records);
        }
        if !self.lexer.in_comment && self.lexer.variations == 0 {
            self.open_line = number;
        }
        let mut original = original.unwrap_or_default().trim_start_matches(|first| first != '[').as_bytes();
        let numbered = line[0].is_ascii_digit();
        loop {
            while !self.lexer.in_comment
                && line.first() == Some(&b'[')
                && let Some(tag) = take_tag(&mut line)
            {
                self.take_tag(number, &tag, after_gap, records);
                let written = take_original_tag(&mut original, tag.name);
                self.current_game(number).tags.push(written.as_ref().unwrap_or(&tag));
            }
            if !self.take_moves(number, &mut line, numbered, records) {
                return;
            }
            line = line.trim_ascii_start();
        }
    }

    /// Whether `line`, which follows a gap, begins a game although a comment is open: that one was never closed.
    fn breaks_comment(&self, line: &[u8]) -> bool {
        let closes = line.iter().find(|byte| b"{}".contains(byte)) == Some(&b'}');
        is_tag(line)
            || self.current.as_ref().is_some_and(|game| game.unique_tags == 0) && has_first_number(line) && !closes
    }

    /// Whether `line` begins a game although the one before has had no result.
    fn starts_next_game(&mut self, number: u64, line: &[u8], after_gap: bool) -> bool {
        let Some(game) = self.current.as_ref().filter(|game| game.moves.plies > 0 || game.has_overlong_line) else {
            return false;
        };
        if has_first_number(line) {
            return after_gap || game.moves.plies > 1 && self.lexer.variations == 0;
        } else if game.unique_tags != 0 || game.numbered || self.lexer.variations > 0 {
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
        self.current.get_or_insert_with(|| PartialGame { line, ..PartialGame::default() })
    }

    /// Acts on a tag, which may begin the next game.
    fn take_tag(&mut self, line: u64, &Tag { name, value, cut, .. }: &Tag, after_gap: bool, records: &mut Vec<Record>) {
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
        let bit = UNIQUE_TAGS.iter().position(|wanted| is(wanted)).map_or(0, |index| 1 << index);
        let repeats = |game: &PartialGame| game.unique_tags & bit != 0 && (after_gap || is("Event") || is("FEN"));
        if self.lexer.variations > 0 || self.current.as_ref().is_some_and(|game| game.moves.plies > 0 || repeats(game))
        {
            self.end_game(records);
        }
        let game = self.current_game(line);
        let text = || String::from_utf8_lossy(value).into_owned();
        game.unique_tags |= bit;
        if cut {
            self.reject(RecordError { line, cause: Cause::Syntax("a '[' is never closed".into()) });
        } else if is("SetUp") {
            game.set_up = value == b"1";
        } else if is("FEN") && !value.is_empty() {
            game.start = Some(FenTag { line, text: text() });
        } else if is("Stipulation") {
            game.stipulation = Some(text().into());
        } else if is("Variant") {
            let variant = text().to_ascii_lowercase().replace([' ', '-', '_'], "");
            game.chess960 = ["960", "fischer", "freestyle", "frc"].iter().any(|sign| variant.contains(sign));
            let standard =
                ["", "?", "standard", "chess", "normal", "fromposition", "classical", "regular", "oddschess"];
            if !game.chess960 && !standard.contains(&variant.as_str()) {
                let cause =
                    Cause::Position(format!("the variant {} is neither standard chess nor Chess960", Quoted(&text())));
                self.reject(RecordError { line, cause });
            }
        }
    }

    /// Takes moves off `line` up to a result, and returns whether there was one.
    fn take_moves(&mut self, number: u64, line: &mut &[u8], numbered: bool, records: &mut Vec<Record>) -> bool {
        while let before = *line
            && let Some(token) = self.lexer.next(line)
        {
            // Without tags, all that may tell of the next game is its first move's number.
            let renumbered = self.current.as_ref().is_some_and(|game| game.unique_tags == 0 && game.moves.plies > 0)
                && is_first_move(&before[..before.len() - line.len()], token);
            if renumbered {
                self.end_game(records);
            }
            if token == Token::Result {
                // Some programs write the result twice; alone on a later line, it is a game with no moves.
                if self.current.is_some() || self.result_line == 0 || number > self.result_line + 1 {
                    self.current_game(number);
                }
                self.result_line = number;
                self.end_game(records);
                return true;
            }
            let game = self.current_game(number);
            game.numbered |= numbered | renumbered;
            if game.moves.plies < MAX_PLIES {
                game.moves.push(token, number);
            } else {
                self.reject(RecordError { line: number, cause: Cause::Moves(PlayError::TooLong) });
            }
        }
        false
    }

    /// Notes a line that was too long to read.
    pub fn skip(&mut self, error: RecordError) {
        self.current_game(error.line).has_overlong_line = true;
        self.reject(error);
    }

    /// Ends the file.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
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

/// The next tag of `original`, a line as it was written, if that is the tag called `name` and is whole.
fn take_original_tag<'a>(original: &mut &'a [u8], name: &[u8]) -> Option<Tag<'a>> {
    if !is_tag(original) {
        return None;
    }
    take_tag(original).filter(|tag| tag.name == name && !tag.cut)
}

/// Whether `line` starts with the number of White's first move.
fn has_first_number(line: &[u8]) -> bool {
    matches!(line, [b'1', b'.', rest @ ..] if !rest.trim_ascii_start().starts_with(b"."))
}

/// Whether `text`, which ends with `token`, numbers it as the first move, and a game can start with it.
fn is_first_move(text: &[u8], token: Token) -> bool {
    let Token::Move(word) = token else { return false };
    let head = text.strip_suffix(word).and_then(|head| head.trim_ascii_end().strip_suffix(b"1."));
    head.is_some_and(|head| !head.last().is_some_and(u8::is_ascii_digit)) && san::read(&Position::START, word).is_ok()
}

/// How many plies `line` has, if they can all be played in `game`.
fn playable_plies(mut game: Game, mut line: &[u8]) -> Option<u32> {
    let mut lexer = Lexer::default();
    std::iter::from_fn(|| lexer.next(&mut line))
        .take_while(|&token| token != Token::Result)
        .try_fold(0, |ply, token| play_token(&mut game, token, ply + 1).ok().map(|()| ply + 1))
}
