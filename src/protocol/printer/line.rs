//! The fields of one line, as text or as JSON.

use std::fmt::{self, Display, Write as _};
use std::time::Duration;

use arrayvec::ArrayVec;

use super::{FLUSH_BYTES, Printer};
use crate::board::{Move, Portable, Position, Square};
use crate::notation::is_harmless;
use crate::notation::moves::san;
use crate::play::Chances;
use crate::protocol::RequestId;

/// A line being written. Nothing that goes through it can break the line or the JSON around it, but
/// [`stream`](Self::stream), [`packed`](Self::packed) and the fixed names and words, which the code supplies.
#[must_use = "a line must be ended"]
pub struct Line<'p, 'a> {
    out: &'p mut Printer<'a>,
    json: bool,
    /// The end of the line so far. Kept here it stays in a register, where a `Vec`'s length would not.
    at: usize,
}

impl<'p, 'a> Line<'p, 'a> {
    #[inline(always)]
    pub(super) fn new(out: &'p mut Printer<'a>) -> Self {
        Self { json: out.style.json, at: out.filled, out }
    }

    #[inline(always)]
    fn room(&mut self, length: usize) -> &mut [u8] {
        let start = self.at;
        self.at += length;
        if self.at > self.out.buffer.len() {
            self.out.grow(self.at);
        }
        &mut self.out.buffer[start..self.at]
    }

    #[inline(always)]
    pub(super) fn put(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn commit(&mut self) {
        self.out.filled = self.at;
        if self.at >= FLUSH_BYTES {
            self.out.flush();
            self.at = 0;
        }
    }

    /// Starts a line of text with the `@ID` of its request.
    #[inline(always)]
    pub(super) fn put_prefix(&mut self) {
        if self.out.style.request.is_given() && !self.json {
            let start = self.at;
            self.room(RequestId::MAX_PREFIX);
            let (prefix, length) = self.out.style.request.padded_prefix();
            self.out.buffer[start..self.at].copy_from_slice(prefix);
            self.at = start + length;
        }
    }

    /// Adds the `request` key to a JSON object, and returns the line's new end. Taking the line by value lets the
    /// caller keep its own in registers.
    #[inline(never)]
    fn with_request(mut self) -> usize {
        let request = self.out.style.request;
        self.put(b",\"request\":\"");
        for piece in request.bytes().split_inclusive(|byte| matches!(byte, b'"' | b'\\')) {
            match piece {
                [plain @ .., special @ (b'"' | b'\\')] => {
                    self.put(plain);
                    self.put(&[b'\\', *special]);
                }
                plain => self.put(plain),
            }
        }
        self.put(b"\"");
        self.at
    }

    /// Writes the pieces of whichever form is in use.
    #[inline(always)]
    pub fn either(&mut self, text: &[&str], json: &[&str]) {
        if self.json { self.join(json) } else { self.join(text) }
    }

    /// Makes room once for all the pieces, which lets the compiler merge the constant ones into a few stores.
    #[inline(always)]
    fn join(&mut self, pieces: &[&str]) {
        let mut length = 0;
        for piece in pieces {
            length += piece.len();
        }
        let mut room = self.room(length);
        for piece in pieces {
            let (head, tail) = room.split_at_mut(piece.len());
            head.copy_from_slice(piece.as_bytes());
            room = tail;
        }
    }

    /// Starts a field whose value the caller writes.
    #[inline(always)]
    pub fn name(&mut self, name: &str) {
        self.either(&[" ", name, " "], &[",\"", name, "\":"]);
    }

    #[inline(always)]
    fn quote(&mut self) {
        self.either(&[], &["\""]);
    }

    pub(super) fn display(&mut self, value: impl Display) {
        self.quote();
        let _ = write!(Escaper(self), "{value}");
        self.quote();
    }

    #[inline(always)]
    fn digits(&mut self, number: u64) {
        match number {
            0..10 => self.put(&[b'0' + number as u8]),
            10..100 => self.put(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            _ => {
                let mut digits = [0; 20];
                let mut at = 20;
                let mut left = number;
                while left > 0 {
                    at -= 1;
                    digits[at] = b'0' + (left % 10) as u8;
                    left /= 10;
                }
                self.put(&digits[at..]);
            }
        }
    }

    /// The line's second word.
    #[inline(always)]
    pub fn result(mut self, word: &str) -> Self {
        self.either(&[" ", word], &[",\"result\":\"", word, "\""]);
        self
    }

    /// A field whose value is one of a fixed set of words.
    #[inline(always)]
    pub fn word(mut self, name: &str, word: &str) -> Self {
        self.either(&[" ", name, " ", word], &[",\"", name, "\":\"", word, "\""]);
        self
    }

    /// A field that is a string in JSON: a name, or a count that may pass 2^53.
    pub fn string(mut self, name: &str, value: impl Display) -> Self {
        self.name(name);
        self.display(value);
        self
    }

    /// A string that has no name before it in the text form.
    pub fn text(mut self, name: &str, value: impl Display) -> Self {
        self.either(&[" "], &[",\"", name, "\":"]);
        self.display(value);
        self
    }

    /// A number that has no name before it in the text form.
    #[inline(always)]
    pub fn ordinal(mut self, name: &str, number: u64) -> Self {
        self.either(&[" "], &[",\"", name, "\":"]);
        self.digits(number);
        self
    }

    #[inline(always)]
    pub fn number(mut self, name: &str, number: u64) -> Self {
        self.name(name);
        self.digits(number);
        self
    }

    /// A number, or `-` and `null`.
    pub fn optional(mut self, name: &str, number: Option<u64>) -> Self {
        self.name(name);
        self.optional_value(number)
    }

    /// The value of an [`optional`](Self::optional) field.
    pub fn optional_value(mut self, number: Option<u64>) -> Self {
        match number {
            Some(number) => self.digits(number),
            None => self.either(&["-"], &["null"]),
        }
        self
    }

    /// `yes` or `no`, and `true` or `false`.
    pub fn flag(mut self, name: &str, holds: bool) -> Self {
        self.name(name);
        self.either(&[if holds { "yes" } else { "no" }], &[if holds { "true" } else { "false" }]);
        self
    }

    /// `score UNIT N`, which is `"score":{"UNIT":N}` in JSON.
    pub fn score(mut self, unit: &str, value: i32) -> Self {
        self.name("score");
        self.either(&[unit, " ", &value.to_string()], &["{\"", unit, "\":", &value.to_string(), "}"]);
        self
    }

    /// A word with no value, which is `true` in JSON.
    pub fn marker(mut self, name: &str) -> Self {
        self.either(&[" ", name], &[",\"", name, "\":true"]);
        self
    }

    /// `wdl W D L`, which is an array in JSON, where the chances are shown.
    pub fn wdl(mut self, wdl: Chances) -> Self {
        if self.out.style.wdl {
            let [wins, draws, losses] = [wdl.wins(), wdl.draws(), wdl.losses()].map(|games| games.to_string());
            self.name("wdl");
            self.either(&[&wins, " ", &draws, " ", &losses], &["[", &wins, ",", &draws, ",", &losses, "]"]);
        }
        self
    }

    /// `time MS`, where times are shown.
    pub fn time(self, elapsed: Duration) -> Self {
        if self.out.style.timing { self.number("time", elapsed.as_millis() as u64) } else { self }
    }

    /// `nodes N`, with `nps` where times are shown.
    pub fn nodes(self, nodes: u64, elapsed: Duration) -> Self {
        let line = self.number("nodes", nodes);
        let rate = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
        if line.out.style.timing { line.number("nps", rate as u64) } else { line }
    }

    /// `nodes N`, with `nps` and `time` where times are shown.
    pub fn effort(self, nodes: u64, elapsed: Duration) -> Self {
        self.nodes(nodes, elapsed).time(elapsed)
    }

    /// A list of words in the order given, each perhaps padded with a zero byte.
    #[inline(always)]
    fn words(mut self, name: &str, separator: &str, words: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.name(name);
        let mut empty = true;
        for word in words {
            if empty {
                self.either(&[], &["[\""])
            } else {
                self.either(&[separator], &["\",\""])
            }
            self.put(word.as_ref());
            self.at -= usize::from(word.as_ref().last() == Some(&0));
            empty = false;
        }
        if empty {
            self.either(&["-"], &["[]"])
        } else {
            self.either(&[], &["\"]"])
        }
        self
    }

    #[inline(always)]
    pub fn empty_list(mut self, name: &str) -> Self {
        self.either(&[" ", name, " -"], &[",\"", name, "\":[]"]);
        self
    }

    /// A list of plain words, in the order given.
    #[inline(always)]
    pub fn list<'w>(self, name: &str, words: impl IntoIterator<Item = &'w str>) -> Self {
        self.words(name, ",", words)
    }

    #[inline(always)]
    pub fn squares(self, name: &str, squares: impl Iterator<Item = Square>) -> Self {
        let mut names = ArrayVec::<_, 64>::new();
        names.extend(squares.map(Square::name));
        names.sort_unstable();
        self.words(name, ",", &names)
    }

    /// A set of legal moves of `position`.
    #[inline(always)]
    pub fn moves(self, name: &str, position: &Position, mut moves: impl Iterator<Item = Move>) -> Self {
        if self.out.style.san {
            return self.words(name, ",", sorted_san(position, &mut moves));
        }
        let chess960 = self.out.style.chess960;
        let mut names = ArrayVec::<_, { crate::board::MAX_MOVES }>::new();
        for [a, b, c, d, e] in moves.map(|mv| mv.uci(chess960)) {
            names.push(u64::from_be_bytes([a, b, c, d, e, 0, 0, 0]));
        }
        names.sort_unstable();
        self.words(name, ",", names.iter().map(|name| name.to_be_bytes()).map(|[a, b, c, d, e, ..]| [a, b, c, d, e]))
    }

    /// Fields that the text form leaves to a picture or a sentence.
    pub fn json_only(self, fields: impl FnOnce(Self) -> Self) -> Self {
        if self.json { fields(self) } else { self }
    }

    /// A JSON array, each of whose items `write` appends.
    pub fn array<T>(mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(Self, T) -> Self) -> Self {
        self.put(b"[");
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(b",");
            }
            self = write(self, item);
        }
        self.put(b"]");
        self
    }

    /// A field that is a JSON object of strings, whose keys may be the user's.
    pub fn object(mut self, name: &str, members: impl Iterator<Item = (impl Display, impl Display)>) -> Self {
        self.name(name);
        self.put(b"{");
        for (index, (key, value)) in members.enumerate() {
            if index > 0 {
                self.put(b",");
            }
            self.display(key);
            self.put(b":");
            self.display(value);
        }
        self.put(b"}");
        self
    }

    /// Appends JSON that the code supplies.
    pub fn literal(mut self, json: &[&str]) -> Self {
        self.join(json);
        self
    }

    /// A legal move of `position`, as this output writes it.
    pub fn spell(&self, position: &Position, mv: Move) -> String {
        self.out.spell(position, mv)
    }

    /// In JSON alone, a field that holds another object of the type `kind`.
    pub fn nested(mut self, kind: &str, fields: impl FnOnce(Self) -> Self) -> Self {
        if self.json {
            self.join(&[",\"", kind, "\":{\"type\":\"", kind, "\""]);
            self = fields(self);
            self.put(b"}");
        }
        self
    }

    /// `pv` and its moves, which end the line.
    pub fn variation(self, moves: &[Move]) -> Self {
        let chess960 = self.out.style.chess960;
        self.words("pv", " ", moves.iter().map(|mv| mv.uci(chess960)))
    }

    /// Legal moves that are played one after another from `start`. They end the line.
    pub fn play(self, name: &str, start: &Position, moves: &[Move]) -> Self {
        if self.out.style.san {
            return self.words(name, " ", along(start, moves).map(|(position, mv)| san::write(&position, mv)));
        }
        let chess960 = self.out.style.chess960;
        self.words(name, " ", moves.iter().map(|mv| mv.uci(chess960)))
    }

    /// Appends the lowest `length` bytes of `bytes`, which the code supplies.
    #[inline(always)]
    pub fn packed(&mut self, bytes: u128, length: usize) {
        self.put(&bytes.to_le_bytes());
        self.at -= size_of::<u128>() - length;
    }

    /// Appends part of a line that is too long to hold, and returns whether anyone is still listening.
    pub fn stream(&mut self, bytes: &[u8]) -> bool {
        self.put(bytes);
        self.commit();
        !self.out.closed
    }

    #[inline(always)]
    pub fn end(mut self) {
        if self.json && self.out.style.request.is_given() {
            self.at = Line { out: self.out, ..self }.with_request();
        }
        self.either(&["\n"], &["}\n"]);
        self.commit();
    }
}

/// Each of `moves`, which are played one after another from `start`, with the position before it.
pub fn along(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    moves.iter().scan(*start, |position, &mv| {
        let next = position.play(Portable, mv);
        Some((std::mem::replace(position, next), mv))
    })
}

#[cold]
fn sorted_san(position: &Position, moves: &mut dyn Iterator<Item = Move>) -> Vec<String> {
    let mut names: Vec<_> = moves.map(|mv| san::write(position, mv)).collect();
    names.sort_unstable();
    names
}

/// Keeps any text on one line and, in JSON, inside its string.
struct Escaper<'l, 'p, 'a>(&'l mut Line<'p, 'a>);

impl fmt::Write for Escaper<'_, '_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        let json = self.0.json;
        let special = |character| !is_harmless(character) || json && matches!(character, '"' | '\\');
        while let Some((at, character)) = text.char_indices().find(|&(_, character)| special(character)) {
            let escape = match character {
                '"' | '\\' => format!("\\{character}"),
                _ => format!("\\u{:04x}", u32::from(character)),
            };
            self.0.join(&[&text[..at], &escape]);
            text = &text[at + character.len_utf8()..];
        }
        self.0.put(text.as_bytes());
        Ok(())
    }
}
