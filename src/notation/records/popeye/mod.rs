//! Popeye's input files.
//!
//! A file is a stream of words, in which a line end matters only to commands such as `Author`. A word is an argument of
//! the last command if it can be, and otherwise the next command. After an error the words are skipped up to the next
//! command, so that a problem never costs its neighbours.

mod arguments;
mod draft;
mod keywords;
pub(super) mod olive;
mod pieces;
#[cfg(test)]
mod tests;
mod twin;

use super::lines::{Line, Lines};
use super::{Cause, Record};
use crate::notation::Quoted;
use crate::notation::diagram::Language;
use crate::notation::text::typography;
use arguments::Expected;
use draft::Draft;
use keywords::{COMMANDS, Command, SIDES};

/// The fewest letters of a command among words that may be anything.
const CLEAR_LETTERS: usize = 3;

/// The first word of `text`, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let is_gap = |character: char| character.is_whitespace() || character == ';' || character == ',';
    let text = text.trim_start_matches(is_gap);
    text.split_at(text.find(is_gap).unwrap_or(text.len()))
}

/// The command that `text` starts with, and what follows it.
fn first_command(text: &str) -> Option<(Command, &str)> {
    let (word, rest) = split_word(text);
    keywords::find(COMMANDS, word, None).filter(|_| word.len() >= CLEAR_LETTERS).map(|(command, _)| (command, rest))
}

pub fn is_command_line(line: &str) -> bool {
    first_command(line).is_some()
}

/// Whether `line` can only be Popeye's: it begins a problem or places pieces. The line `before` it may hold its command.
pub fn starts_problem(before: &str, line: &str) -> bool {
    let mut found = first_command(line).or_else(|| {
        first_command(before).filter(|(_, rest)| rest.trim().is_empty()).map(|(command, _)| (command, line))
    });
    if let Some((Command::Stipulation, rest)) = found {
        found = first_command(split_word(rest).1);
    }
    let Some((command, rest)) = found else { return false };
    let (next, _) = split_word(rest);
    match command {
        Command::Begin => next.is_empty() || is_command_line(next),
        Command::Pieces => keywords::find(SIDES, next, None).is_some(),
        Command::Forsyth => next.contains(|letter: char| letter.is_ascii_digit()),
        Command::InitialGameArray => split_word(line).0.len() > "initial".len(),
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
    /// The line in plain typography, and how many of its bytes have been taken.
    words: String,
    taken: usize,
    /// Whether the words are all of one problem, so that none may end it.
    is_single: bool,
}

impl Problems {
    /// Reads a line up to the end of a problem.
    pub fn read(&mut self, line: Line, lines: &mut Lines, records: &mut Vec<Record>) {
        self.line = line.number;
        if let Some(cause) = line.overlong() {
            self.draft.is_announced = true;
            return self.fail(cause);
        }
        if !line.is_rest && line.text.trim_start().starts_with('#') && !matches!(self.expected, Expected::Stipulation) {
            return;
        }
        if !line.is_rest {
            self.words = typography::plain(line.text).into_owned();
            self.taken = 0;
        }
        let words = std::mem::take(&mut self.words);
        let rest = self.take_words(&words[self.taken..], records);
        if !rest.is_empty() {
            lines.put_back(line.text.as_bytes());
        }
        self.taken = words.len() - rest.len();
        self.words = words;
    }

    /// Takes the words of `text` until a problem ends, and returns the rest.
    fn take_words<'t>(&mut self, mut text: &'t str, records: &mut Vec<Record>) -> &'t str {
        let count = records.len();
        while records.len() == count && !text.is_empty() {
            let word;
            (word, text) = split_word(text);
            if !word.is_empty() {
                self.take_word(word, &mut text, records);
            }
        }
        text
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
        let is_boundary = matches!(command, Command::Begin | Command::Next | Command::End);
        if self.is_single && (is_boundary || places_pieces && self.draft.has_pieces) {
            return self.fail(Cause::Syntax(format!("{} is no piece, option or twin", Quoted(word))));
        }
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
