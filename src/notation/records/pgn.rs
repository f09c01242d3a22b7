//! Finding the games of a PGN file, and the moves of their main lines.

use super::record::{Cause, Fault, Moves, Record};
use crate::board::{Game, Portable, Position};
use crate::notation::Quoted;
use crate::notation::moves::movetext::{Lexer, MAX_PLIES, PlayError, Token, play_token};
use crate::notation::moves::san;
use crate::notation::pgn::tag::{Tag, is_tag, take_tag};

/// The tags that a game has once, so that a second one begins the next game.
const UNIQUE_TAGS: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN"];

/// The game being read.
#[derive(Default)]
struct Draft {
    line: u64,
    /// A bit for each of [`UNIQUE_TAGS`] that it has.
    tags: u8,
    /// Whether its first move had a number.
    numbered: bool,
    /// Whether a line of it was too long to read.
    unread: bool,
    /// Whether it says that it has a `FEN` tag.
    set_up: bool,
    stipulation: Option<String>,
    moves: Moves,
    fault: Option<Fault>,
}

#[derive(Default)]
pub struct Games {
    draft: Option<Draft>,
    lexer: Lexer,
    /// The line where the open comment or variation began.
    opened: u64,
    /// Whether the last line was blank, or ended as a result does.
    after_gap: bool,
    /// The line of the last result.
    ended: u64,
    /// Whether games without tags or numbers have turned out to stand one on each line.
    line_a_game: bool,
    first_line: Option<u64>,
    has_game: bool,
}

impl Games {
    /// Takes one trimmed line.
    pub fn take(&mut self, number: u64, mut line: &[u8], records: &mut Vec<Record>) {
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
            self.restarts(number, line, after_gap)
        };
        if is_new {
            self.finish(records);
        }
        if !self.lexer.in_comment && self.lexer.variations == 0 {
            self.opened = number;
        }
        let numbered = line[0].is_ascii_digit();
        loop {
            while !self.lexer.in_comment
                && line.first() == Some(&b'[')
                && let Some(tag) = take_tag(&mut line)
            {
                self.tag(number, tag, after_gap, records);
            }
            if !self.movetext(number, &mut line, numbered, records) {
                return;
            }
            line = line.trim_ascii_start();
        }
    }

    /// Whether `line`, which follows a gap, begins a game although a comment is open: that one was never closed.
    fn breaks_comment(&self, line: &[u8]) -> bool {
        let closes = line.iter().find(|byte| b"{}".contains(byte)) == Some(&b'}');
        is_tag(line) || self.draft.as_ref().is_some_and(|draft| draft.tags == 0) && has_first_number(line) && !closes
    }

    /// Whether `line` begins a game although the one before has had no result.
    fn restarts(&mut self, number: u64, line: &[u8], after_gap: bool) -> bool {
        let Some(draft) = self.draft.as_ref().filter(|draft| draft.moves.plies > 0 || draft.unread) else {
            return false;
        };
        if has_first_number(line) {
            return after_gap || draft.moves.plies > 1 && self.lexer.variations == 0;
        } else if draft.tags != 0 || draft.numbered || self.lexer.variations > 0 {
            return false;
        }
        // Bare moves may run over lines, unless the second line can only be a game of its own.
        if !self.line_a_game && number == draft.line + 1 && plies(Game::default(), line) > Some(1) {
            let mut game = Game::default();
            self.line_a_game = draft.moves.play(Portable, &mut game).is_ok() && plies(game, line).is_none();
        }
        after_gap || self.line_a_game
    }

    fn draft(&mut self, line: u64) -> &mut Draft {
        self.has_game = true;
        self.draft.get_or_insert_with(|| Draft { line, ..Draft::default() })
    }

    fn tag(&mut self, line: u64, Tag { name, value, cut }: Tag, after_gap: bool, records: &mut Vec<Record>) {
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
        let bit = UNIQUE_TAGS.iter().position(|wanted| is(wanted)).map_or(0, |index| 1 << index);
        let repeats = |draft: &Draft| draft.tags & bit != 0 && (after_gap || is("Event") || is("FEN"));
        if self.lexer.variations > 0 || self.draft.as_ref().is_some_and(|draft| draft.moves.plies > 0 || repeats(draft))
        {
            self.finish(records);
        }
        let (draft, text) = (self.draft(line), || String::from_utf8_lossy(value).into_owned());
        draft.tags |= bit;
        if cut {
            self.spoil(Fault { line, cause: Cause::Syntax("a '[' is never closed".into()) });
        } else if is("SetUp") {
            draft.set_up = value == b"1";
        } else if is("FEN") && !value.is_empty() {
            draft.moves.start = Some((line, text()));
        } else if is("Stipulation") {
            draft.stipulation = Some(text());
        } else if is("Variant") {
            let variant = text().to_ascii_lowercase().replace([' ', '-', '_'], "");
            draft.moves.chess960 = ["960", "fischer", "freestyle", "frc"].iter().any(|sign| variant.contains(sign));
            let standard =
                ["", "?", "standard", "chess", "normal", "fromposition", "classical", "regular", "oddschess"];
            if !draft.moves.chess960 && !standard.contains(&variant.as_str()) {
                let cause =
                    Cause::Position(format!("the variant {} is neither standard chess nor Chess960", Quoted(&text())));
                self.spoil(Fault { line, cause });
            }
        }
    }

    /// Takes moves off `line` up to a result, and returns whether there was one.
    fn movetext(&mut self, number: u64, line: &mut &[u8], numbered: bool, records: &mut Vec<Record>) -> bool {
        while let before = *line
            && let Some(token) = self.lexer.next(line)
        {
            // Without tags, all that may tell of the next game is its first move's number.
            let renumbered = self.draft.as_ref().is_some_and(|draft| draft.tags == 0 && draft.moves.plies > 0)
                && is_first_move(&before[..before.len() - line.len()], token);
            if renumbered {
                self.finish(records);
            }
            if token == Token::Result {
                // Some programs write the result twice; alone on a later line, it is a game with no moves.
                if self.draft.is_some() || self.ended == 0 || number > self.ended + 1 {
                    self.draft(number);
                }
                self.ended = number;
                self.finish(records);
                return true;
            }
            let draft = self.draft(number);
            draft.numbered |= numbered | renumbered;
            if draft.moves.plies < MAX_PLIES {
                draft.moves.push(token, number);
            } else {
                self.spoil(Fault { line: number, cause: Cause::Moves(PlayError::TooLong) });
            }
        }
        false
    }

    /// Notes a line that was too long to read.
    pub fn skip(&mut self, fault: Fault) {
        self.draft(fault.line).unread = true;
        self.spoil(fault);
    }

    /// Ends the file.
    pub fn end(&mut self, records: &mut Vec<Record>) {
        if let (Some(line), false) = (self.first_line, self.has_game || self.lexer.in_comment) {
            let cause = "the file has only text in braces, which is no PGN game; save JSON or RTF as FEN lines or CSV";
            self.spoil(Fault { line, cause: Cause::Syntax(cause.into()) });
        }
        self.finish(records);
    }

    /// Makes the game being read a bad record.
    fn spoil(&mut self, fault: Fault) {
        self.draft(fault.line).fault.get_or_insert(fault);
    }

    /// Ends the game being read, if there is one.
    fn finish(&mut self, records: &mut Vec<Record>) {
        let lexer = std::mem::take(&mut self.lexer);
        if lexer.in_comment || lexer.variations > 0 {
            let cause = Cause::Syntax(format!("a '{}' is never closed", if lexer.in_comment { '{' } else { '(' }));
            self.spoil(Fault { line: self.opened, cause });
        }
        records.extend(self.draft.take().map(|draft| match draft.fault {
            Some(fault) => Record::faulty(fault),
            None if draft.set_up && draft.moves.start.is_none() && draft.moves.plies == 0 => {
                let cause = Cause::Position("the game has a SetUp tag, but no FEN tag and no moves".into());
                Record::faulty(Fault { line: draft.line, cause })
            }
            None => Record::played(draft.line, draft.moves, draft.stipulation),
        }));
    }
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
fn plies(mut game: Game, mut line: &[u8]) -> Option<u32> {
    let mut lexer = Lexer::default();
    std::iter::from_fn(|| lexer.next(&mut line))
        .take_while(|&token| token != Token::Result)
        .try_fold(0, |ply, token| play_token(&mut game, token, ply + 1).ok().map(|()| ply + 1))
}
