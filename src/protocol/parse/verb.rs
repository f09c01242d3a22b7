//! The first word of a command.

use nom::Parser;
use nom::combinator::{recognize, verify};
use nom::multi::many1_count;

use super::grammar::word;
use super::suggest::{nearest, suggestion};
use crate::notation::Quoted;
use crate::notation::moves::move_list;
use crate::protocol::{Code, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Status,
    Position,
    Go,
    Solve,
    Scan,
    Winnable,
    Tour,
    Prove,
    Verify,
    Cases,
    Compare,
    Perft,
    Bench,
    Play,
    Undo,
    Moves,
    Diagram,
    Help,
    Stop,
    PonderHit,
    IsReady,
    SetOption,
    Uci,
    UciNewGame,
    Debug,
    Register,
    Quit,
    /// A blank line, or a comment.
    Blank,
}

pub(super) const VERBS: [(&str, Verb); 27] = [
    ("status", Verb::Status),
    ("position", Verb::Position),
    ("go", Verb::Go),
    ("solve", Verb::Solve),
    ("scan", Verb::Scan),
    ("winnable", Verb::Winnable),
    ("tour", Verb::Tour),
    ("prove", Verb::Prove),
    ("verify", Verb::Verify),
    ("cases", Verb::Cases),
    ("compare", Verb::Compare),
    ("perft", Verb::Perft),
    ("bench", Verb::Bench),
    ("play", Verb::Play),
    ("undo", Verb::Undo),
    ("moves", Verb::Moves),
    ("d", Verb::Diagram),
    ("help", Verb::Help),
    ("stop", Verb::Stop),
    ("ponderhit", Verb::PonderHit),
    ("isready", Verb::IsReady),
    ("setoption", Verb::SetOption),
    ("uci", Verb::Uci),
    ("ucinewgame", Verb::UciNewGame),
    ("debug", Verb::Debug),
    ("register", Verb::Register),
    ("quit", Verb::Quit),
];

impl Verb {
    /// Splits a line into its verb and the rest; `None` if its first word is no command.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let Some((rest, first)) = word(line).ok().filter(|(_, first)| !first.starts_with('#')) else {
            return Some((Self::Blank, ""));
        };
        match Self::named(first) {
            Some(verb) => Some((verb, rest)),
            // `position` may be left out before these.
            None => is_among(first, &["startpos", "fen", "fen:"]).then_some((Self::Position, line)),
        }
    }

    fn named(word: &str) -> Option<Self> {
        VERBS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, verb)| verb)
    }

    /// Whether it takes `file PATH`.
    pub fn takes_file(self) -> bool {
        matches!(
            self,
            Self::Status | Self::Solve | Self::Scan | Self::Winnable | Self::Moves | Self::Compare | Self::Verify
        )
    }

    /// Whether UCI defines it. A GUI hears of a refused one through `info string`.
    pub fn is_uci(self) -> bool {
        use Verb::{Blank, Debug, Go, IsReady, PonderHit, Position, Quit, Register, SetOption, Stop, Uci, UciNewGame};
        matches!(
            self,
            Position | Go | Stop | PonderHit | IsReady | SetOption | Uci | UciNewGame | Debug | Register | Quit | Blank
        )
    }
}

/// Splits a GUI's line into the unknown words that UCI says to skip, and the command after them.
///
/// Nothing is skipped if those words look like a position or a misspelt command. What follows them would then be run
/// on the wrong board, or is an argument and no command.
pub fn skip_unknown(line: &str) -> (&str, &str) {
    if Verb::split(line).is_none()
        && let Ok((command, skipped)) = recognize(many1_count(verify(word, |found| Verb::named(found).is_none()))).parse(line)
        && word(command).is_ok()
        && let unknown = UnknownCommand::new(skipped)
        && !unknown.is_position()
        // Many short words are near `play`, and `is_position` has seen to any moves after it.
        && unknown.nearest_verb().is_none_or(|verb| verb == "play")
    {
        return (skipped.trim(), command);
    }
    ("", line)
}

/// A line whose first word is no command.
pub struct UnknownCommand<'a> {
    line: &'a str,
    first: &'a str,
    rest: &'a str,
}

impl<'a> UnknownCommand<'a> {
    pub fn new(line: &'a str) -> Self {
        let (rest, first) = word(line).unwrap_or_default();
        Self { line, first, rest }
    }

    fn nearest_verb(&self) -> Option<&'static str> {
        nearest(self.first, &VERBS.map(|(name, _)| name))
    }

    pub fn refusal(&self) -> Refusal {
        let advice = match meant_command(self.first).or_else(|| suggestion(self.first, &VERBS.map(|(name, _)| name))) {
            _ if self.first.matches('/').count() == 7 => "put position or status before a FEN".into(),
            _ if move_list::starts(self.line) => "put position startpos moves before the moves of a game".into(),
            Some(name) => format!("did you mean {name}?"),
            None => "help lists them".into(),
        };
        Code::UnknownCommand.because(format!("{} is not a command; {advice}", Quoted(self.first)))
    }

    /// Whether it was evidently meant to change the position.
    pub fn is_position(&self) -> bool {
        match nearest(
            self.first,
            &["position", "startpos", "setboard", "undo", "moves", "status", "solve", "scan", "winnable", "tour"],
        ) {
            Some("position" | "startpos" | "setboard" | "undo") => true,
            Some("status" | "solve" | "scan" | "winnable" | "tour") => false,
            _ => {
                self.first.starts_with('[')
                    || self.line.split_whitespace().any(names_position)
                    || move_list::starts(self.line)
                    || move_list::starts(self.rest)
            }
        }
    }
}

/// The command for what `word` names, where that is no command itself.
pub fn meant_command(word: &str) -> Option<&'static str> {
    const TASKS: [(&str, &[&str]); 17] = [
        ("status", &["check", "checkmate", "stalemate"]),
        ("status explain", &["explain", "why", "pattern"]),
        ("status file", &["file", "load", "pgn", "epd", "csv"]),
        ("moves", &["legal"]),
        ("d", &["board", "diagram", "display", "draw", "print", "show", "flip", "svg"]),
        ("go", &["analyse", "analyze", "bestmove", "eval", "search", "hint"]),
        ("solve", &["helpmate", "selfmate", "problem", "popeye"]),
        ("solve mate", &["mate"]),
        ("prove", &["proof"]),
        ("scan puzzle", &["puzzle", "puzzles", "sheet", "study", "html"]),
        ("winnable", &["dead", "timeout"]),
        ("tour", &["knight", "warnsdorff", "greedy", "backtracking", "effort"]),
        ("cases", &["test"]),
        ("perft", &["divide"]),
        ("setoption", &["set", "option", "options", "hash", "threads", "elo", "skill", "syzygy"]),
        ("undo", &["back", "takeback"]),
        ("quit", &["exit", "bye"]),
    ];
    TASKS.iter().find(|(_, words)| is_among(word, words)).map(|&(command, _)| command)
}

fn names_position(word: &str) -> bool {
    word.matches('/').count() >= 5 || is_among(word, &["position", "startpos", "fen"])
}

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}
