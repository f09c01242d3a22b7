//! Popeye's input files.
//!
//! A file is a stream of words, in which a line end matters only to commands such as `Author`. A word is an argument of
//! the last command if it can be, and otherwise the next command. After an error the words are skipped up to the next
//! command, so that a problem never costs its neighbours.

mod arguments;
mod diagram;
mod draft;
mod keywords;
mod pieces;
#[cfg(test)]
mod tests;
mod twin;

pub(super) use diagram::{Diagram, Options};

use super::{Cause, Record};
use crate::notation::Quoted;
use crate::notation::diagram::Language;
use arguments::Expected;
use draft::Draft;
use keywords::{COMMANDS, Command, SIDES};

/// The fewest letters of a command among words that may be anything.
const CLEAR_LETTERS: usize = 3;
/// The records after which it pauses.
const MAX_READY: usize = 64;

/// The first word of `text`, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let is_gap = |character: char| character.is_whitespace() || character == ';' || character == ',';
    let text = text.trim_start_matches(is_gap);
    text.split_at(text.find(is_gap).unwrap_or(text.len()))
}

/// Whether `line` starts with a command. Unless the file `is_likely` Popeye's, what follows must fit it too.
pub fn is_command_line(line: &str, is_likely: bool) -> bool {
    let command = |word: &str| keywords::find(COMMANDS, word, None).filter(|_| word.len() >= CLEAR_LETTERS);
    let (first, rest) = split_word(line);
    let Some((found, _)) = command(first) else { return false };
    let (next, _) = split_word(rest);
    match found {
        _ if is_likely => true,
        Command::Begin => next.is_empty() || command(next).is_some(),
        Command::Pieces => keywords::find(SIDES, next, None).is_some(),
        Command::Forsyth => next.contains('/'),
        Command::Stipulation => next.contains(['#', '=']),
        _ => false,
    }
}

/// Reads the lines of a file into records.
#[derive(Default)]
pub struct Problems {
    /// That of `BeginProblem`, or else of the first command that only one language has.
    language: Option<Language>,
    line: u64,
    expected: Expected,
    draft: Draft,
    /// The line that it has stopped in, and the length of it that is still to read.
    paused: Option<(String, usize)>,
}

impl Problems {
    pub fn take(&mut self, line: u64, text: &str, records: &mut Vec<Record>) {
        self.line = line;
        if text.trim_start().starts_with('#') && !matches!(self.expected, Expected::Stipulation) {
            return;
        }
        self.paused = self.take_words(text, records).map(|rest| (rest.to_owned(), rest.len()));
    }

    /// Whether it has stopped inside a line, since the records were as many as may wait.
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    /// Reads on from where it paused.
    pub fn resume(&mut self, records: &mut Vec<Record>) {
        let Some((text, unread)) = self.paused.take() else { return };
        let unread = self.take_words(&text[text.len() - unread..], records).map(str::len);
        self.paused = unread.map(|unread| (text, unread));
    }

    /// Takes the words of `text`. Returns the rest of it, if it pauses.
    fn take_words<'t>(&mut self, mut text: &'t str, records: &mut Vec<Record>) -> Option<&'t str> {
        while records.len() < MAX_READY {
            let (word, rest) = split_word(text);
            if word.is_empty() {
                return None;
            }
            text = rest;
            self.take_word(word, &mut text, records);
        }
        Some(text)
    }

    /// Makes an error of the problem in progress, which has a line that cannot be read.
    pub fn skip(&mut self, line: u64, cause: Cause) {
        self.line = line;
        self.draft.is_announced = true;
        self.fail(cause);
    }

    /// Ends the problem in progress.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        if let Some(cause) = std::mem::take(&mut self.expected).missing() {
            self.draft.fail(self.line, cause);
        }
        std::mem::take(&mut self.draft).finish(records);
    }

    fn fail(&mut self, cause: Cause) {
        self.mark_start();
        self.draft.fail(self.line, cause);
        self.expected = Expected::Anything;
    }

    fn mark_start(&mut self) {
        if self.draft.diagram.line == 0 {
            self.draft.diagram.line = self.line;
        }
    }

    /// Takes `word`, and as much of the `rest` of its line as belongs to it.
    fn take_word(&mut self, word: &str, rest: &mut &str, records: &mut Vec<Record>) {
        match self.take_argument(word, rest) {
            Ok(true) => return,
            Ok(false) => {}
            // The word may be the command that came too early.
            Err(cause) => self.fail(cause),
        }
        match self.command(word) {
            Some(command) => self.run(command, word, rest, records),
            None if matches!(self.expected, Expected::Anything) => {}
            None => self.fail(self.expected.unknown(word)),
        }
    }

    fn command(&mut self, word: &str) -> Option<Command> {
        let is_skipping = matches!(self.expected, Expected::Anything);
        // In German, `wei` starts both a colour and the next problem.
        let is_side = || keywords::find(SIDES, word, self.language).is_some();
        if word.len() < 2 || is_skipping && (word.len() < CLEAR_LETTERS || is_side()) {
            return None;
        }
        if let Some((Command::Begin, language)) = keywords::find(COMMANDS, word, None)
            && word.len() >= CLEAR_LETTERS
        {
            self.language = Some(language);
        }
        let (command, _) = keywords::find(COMMANDS, word, self.language)?;
        if self.language.is_none() {
            self.language = keywords::only_language(COMMANDS, word);
            if self.draft.has_forsyth && self.language.is_some_and(|language| language != Language::English) {
                let cause = "the language of Forsyth's letters is not clear; start with AnfangProblem or DebutProbleme";
                self.fail(Cause::Syntax(cause.into()));
            }
        }
        Some(command)
    }

    fn run(&mut self, command: Command, word: &str, rest: &mut &str, records: &mut Vec<Record>) {
        let is_second_forsyth = command == Command::Forsyth && self.draft.has_forsyth;
        let places_pieces = matches!(command, Command::Pieces | Command::Forsyth | Command::InitialGameArray);
        if is_second_forsyth || places_pieces && self.draft.has_twins() {
            self.finish(records);
            self.fail(Cause::Syntax(format!("{} starts another diagram; put NextProblem before it", Quoted(word))));
        }
        self.mark_start();
        self.draft.has_pieces |= places_pieces;
        self.draft.has_forsyth |= command == Command::Forsyth;
        self.expected = match command {
            Command::Begin | Command::Next | Command::End => {
                self.finish(records);
                self.draft.is_announced = command != Command::End;
                Expected::Command
            }
            Command::Pieces => Expected::Pieces(Default::default()),
            Command::Forsyth => Expected::Forsyth,
            Command::InitialGameArray => {
                self.draft.diagram.board = pieces::initial_game_array();
                Expected::Command
            }
            Command::Stipulation => Expected::Stipulation,
            Command::Condition => Expected::Condition,
            Command::Option => Expected::Settings,
            Command::ZeroPosition if self.draft.has_twins() => {
                return self.fail(Cause::Syntax(format!("{} must come before the first twin", Quoted(word))));
            }
            Command::Twin | Command::ZeroPosition => {
                self.draft.is_zero_position |= command == Command::ZeroPosition;
                self.draft.start_twin(self.line);
                Expected::Changes
            }
            Command::Text(tag) => {
                self.draft.add_text(tag, std::mem::take(rest).trim());
                self.after_arguments()
            }
            Command::Protocol => {
                *rest = "";
                self.after_arguments()
            }
            Command::Latex => {
                *rest = "";
                Expected::LatexPieces
            }
            Command::LatexPieces => Expected::LatexPieces,
            Command::Unsupported => return self.fail(Cause::Syntax(format!("{} is not supported", Quoted(word)))),
        };
    }

    /// What may follow a command that has all its arguments.
    fn after_arguments(&self) -> Expected {
        if self.draft.has_twins() { Expected::Changes } else { Expected::Command }
    }
}
