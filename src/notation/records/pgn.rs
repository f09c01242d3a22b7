//! Finding the games of a PGN file, and the moves of their main lines.

use nom::bytes::complete::{tag, take_while, take_while1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::record::{Cause, Fault, Moves, Record};
use crate::notation::Quoted;
use crate::notation::movetext::{Lexer, MAX_PLIES, PlayError, Token};

/// A tag's bracket and name, and the space after it.
fn tag_name(text: &[u8]) -> IResult<&[u8], &[u8], ()> {
    let space = || take_while(|byte: u8| byte.is_ascii_whitespace());
    delimited((tag("["), space()), take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_'), space())
        .parse(text)
}

pub fn is_tag(text: &[u8]) -> bool {
    tag_name(text).is_ok_and(|(rest, name)| name[0].is_ascii_alphabetic() && matches!(rest, [b'"' | b'\'', ..]))
}

/// Takes a tag's name and value off `text`. A value may hold quotes and brackets, escaped or not.
fn take_tag<'a>(text: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let (rest, name) = tag_name(text).ok()?;
    let closes = |&at: &usize| {
        let value = rest[..at].trim_ascii_end();
        value.len() > 1 && value.ends_with(b"\"") && !value.ends_with(b"\\\"")
    };
    let end = memchr::memchr_iter(b']', rest).find(closes).or(memchr::memchr(b']', rest)).unwrap_or(rest.len());
    *text = rest.get(end + 1..).unwrap_or_default().trim_ascii_start();
    let mut value = rest[..end].trim_ascii();
    while let [b'"' | b'\'', inner @ ..] | [inner @ .., b'"' | b'\''] = value {
        value = inner;
    }
    Some((name, value.trim_ascii()))
}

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
        // A tag after a gap is a new game's, even inside a comment: that comment was never closed.
        if self.lexer.in_comment && after_gap && is_tag(line)
            || !self.lexer.in_comment && self.restarts(line, after_gap)
        {
            self.finish(records);
        }
        if !self.lexer.in_comment && self.lexer.variations == 0 {
            self.opened = number;
        }
        let numbered = line[0].is_ascii_digit();
        loop {
            while !self.lexer.in_comment
                && line.first() == Some(&b'[')
                && let Some((name, value)) = take_tag(&mut line)
            {
                self.tag(number, name, value, after_gap, records);
            }
            if !self.movetext(number, &mut line, numbered, records) {
                return;
            }
            line = line.trim_ascii_start();
        }
    }

    /// Whether `line` begins a game although the one before has had no result.
    fn restarts(&self, line: &[u8], after_gap: bool) -> bool {
        let Some(draft) = self.draft.as_ref().filter(|draft| draft.moves.plies > 0 || draft.fault.is_some()) else {
            return false;
        };
        let first_move = matches!(line, [b'1', b'.', rest @ ..] if !rest.trim_ascii_start().starts_with(b"."));
        if first_move {
            after_gap || draft.moves.plies > 1 && self.lexer.variations == 0
        } else {
            after_gap && draft.tags == 0 && !draft.numbered && self.lexer.variations == 0
        }
    }

    fn draft(&mut self, line: u64) -> &mut Draft {
        self.draft.get_or_insert_with(|| Draft { line, ..Draft::default() })
    }

    fn tag(&mut self, line: u64, name: &[u8], value: &[u8], after_gap: bool, records: &mut Vec<Record>) {
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
        let bit = UNIQUE_TAGS.iter().position(|wanted| is(wanted)).map_or(0, |index| 1 << index);
        let repeats = |draft: &Draft| draft.tags & bit != 0 && (after_gap || is("Event") || is("FEN"));
        if self.lexer.variations > 0 || self.draft.as_ref().is_some_and(|draft| draft.moves.plies > 0 || repeats(draft))
        {
            self.finish(records);
        }
        let (draft, text) = (self.draft(line), || String::from_utf8_lossy(value).into_owned());
        draft.tags |= bit;
        if is("FEN") && !value.is_empty() {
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
        while let Some(token) = self.lexer.next(line) {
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
            draft.numbered |= numbered;
            if draft.moves.plies < MAX_PLIES {
                draft.moves.push(token, number);
            } else {
                self.spoil(Fault { line: number, cause: Cause::Moves(PlayError::TooLong) });
            }
        }
        false
    }

    /// Makes the game being read a bad record.
    pub fn spoil(&mut self, fault: Fault) {
        self.draft(fault.line).fault.get_or_insert(fault);
    }

    /// Ends the game being read, if there is one.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let lexer = std::mem::take(&mut self.lexer);
        if lexer.in_comment || lexer.variations > 0 {
            let cause = Cause::Syntax(format!("a '{}' is never closed", if lexer.in_comment { '{' } else { '(' }));
            self.spoil(Fault { line: self.opened, cause });
        }
        records.extend(self.draft.take().map(|draft| match draft.fault {
            Some(fault) => Record::faulty(fault),
            None => Record::played(draft.line, draft.moves, draft.stipulation),
        }));
    }
}
