//! The words that follow a command.

use std::num::NonZeroU32;
use std::time::Duration;

use super::keywords::{self, CHANGES, COMMANDS, Change, Command, SETTINGS, Setting};
use super::{CLEAR_LETTERS, Problems, pieces, split_word, twin};
use crate::board::{Bitboard, Square};
use crate::checkmate::Stipulation;
use crate::notation::Quoted;
use crate::notation::diagram::{Language, piece_list};
use crate::notation::records::{Cause, RecordError};

const NO_SECONDS: &str = "MaxTime needs a whole number of seconds after it, from 1";

/// What the next word may be, besides a command.
#[derive(Clone, Debug, Default)]
pub enum Expected {
    #[default]
    Command,
    /// Words to skip.
    Anything,
    /// After `Pieces`, or a twin's `Add`.
    Pieces(pieces::List),
    Forsyth,
    Stipulation,
    Condition,
    Settings,
    /// The squares of an option, with those so far.
    Squares(Setting, Bitboard),
    /// The number of `MaxTime`.
    Seconds,
    /// That of `Defence`, which may be left out.
    Refutations,
    /// Lines such as `G G Grasshopper`.
    LatexPieces,
    Changes,
    /// The arguments of a change, with those so far.
    Arguments(Change, Vec<String>),
    /// More squares after those of `Remove`.
    Removals,
}

impl Expected {
    /// The error if the problem ends here.
    pub fn missing(&self) -> Option<Cause> {
        Some(Cause::Syntax(match self {
            Self::Forsyth => "Forsyth needs a placement after it".into(),
            Self::Stipulation => "Stipulation needs one such as #2 after it".into(),
            Self::Condition => "Condition asks for fairy chess, which is not supported".into(),
            Self::Seconds => NO_SECONDS.into(),
            Self::Squares(setting, Bitboard::EMPTY) => format!("{setting:?} needs squares after it"),
            Self::Arguments(change, _) => format!("{change:?} needs {} after it", twin::wanted(*change)),
            _ => return None,
        }))
    }

    /// The error for a `word` that is neither what is expected nor a command.
    pub fn unknown(&self, word: &str) -> Cause {
        let word = Quoted(word);
        let what = match self {
            Self::Pieces(_) => return Cause::Position(format!("{word} is neither an orthodox piece nor a command")),
            Self::Settings => "option",
            Self::Changes => "kind of twin",
            _ => "command",
        };
        Cause::Syntax(format!("{word} is no known {what}, or is short for more than one"))
    }
}

impl Problems {
    /// Takes `word` if it is an argument of the last command, and returns whether it was.
    pub(super) fn take_argument(&mut self, word: &str, rest: &mut &str) -> Result<bool, Cause> {
        let letters = self.language.unwrap_or(Language::English);
        match &mut self.expected {
            Expected::Command | Expected::Anything => return Ok(false),
            Expected::Pieces(list) => match list.take(word, split_word(rest).0, self.language)? {
                // A twin's piece takes the place of any other.
                Some(added) if self.draft.has_twins() => {
                    added.into_iter().for_each(|(square, piece)| self.draft.current().board[square] = Some(piece));
                }
                Some(added) => {
                    for (square, piece) in added {
                        self.draft.diagram.board.place(piece, square).map_err(Cause::Position)?;
                    }
                }
                None => return if self.draft.has_twins() { self.take_change(word, rest) } else { Ok(false) },
            },
            Expected::Forsyth if word.len() >= CLEAR_LETTERS && keywords::find(COMMANDS, word, None).is_some() => {
                return self.expected.missing().map_or(Ok(false), Err);
            }
            Expected::Forsyth => {
                pieces::read_forsyth(word, letters, &mut self.draft.diagram.board)?;
                self.expected = Expected::Command;
            }
            Expected::Stipulation => return Ok(self.take_stipulation(word, rest)),
            Expected::Condition => {
                self.draft.current().is_changed = true;
                return Err(Cause::Position(format!("the fairy condition {} is not supported", Quoted(word))));
            }
            Expected::Seconds => {
                let seconds: NonZeroU32 = word.parse().map_err(|_| Cause::Syntax(NO_SECONDS.into()))?;
                self.draft.options.max_time = Some(Duration::from_secs(seconds.get().into()));
                self.expected = Expected::Settings;
            }
            Expected::Refutations => {
                if let Ok(refutations) = word.parse() {
                    self.draft.options.refutations = Some(refutations);
                }
                return self.take_setting(word);
            }
            Expected::LatexPieces => {
                if word.len() > 2 || word.len() == 2 && keywords::find(COMMANDS, word, self.language).is_some() {
                    return Ok(false);
                }
                *rest = "";
            }
            Expected::Settings => return self.take_setting(word),
            &mut Expected::Squares(setting, earlier) => match piece_list::squares(word) {
                Some(squares) => self.take_squares(setting, earlier, &squares)?,
                None => return self.expected.missing().map_or_else(|| self.take_setting(word), Err),
            },
            Expected::Removals if piece_list::squares(word).is_some() => {
                twin::apply(Change::Remove, &[word.into()], letters, &mut self.draft.current().board)?;
            }
            Expected::Changes | Expected::Removals => return self.take_change(word, rest),
            Expected::Arguments(change, arguments) => {
                arguments.push(word.into());
                if twin::apply(*change, arguments, letters, &mut self.draft.current().board)? {
                    self.expected = if *change == Change::Remove { Expected::Removals } else { Expected::Changes };
                }
            }
        }
        Ok(true)
    }

    /// Returns whether `word` was taken. An unknown stipulation is an error only until a twin gives another.
    fn take_stipulation(&mut self, word: &str, rest: &mut &str) -> bool {
        let mut text = word.to_owned();
        let (next, after_next) = split_word(rest);
        if !word.ends_with(char::is_numeric) && next.starts_with(char::is_numeric) {
            text.push_str(next);
            *rest = after_next;
        }
        // The comma of `h#2,5` splits no words.
        if rest.strip_prefix(',').is_some_and(|fraction| fraction.starts_with(char::is_numeric)) {
            let (fraction, after_fraction) = split_word(rest);
            text = format!("{text}.{fraction}");
            *rest = after_fraction;
        }
        let stipulation = text.parse::<Stipulation>().map_err(|_| {
            let known = "those are #, =, s#, s=, r#, semi-r#, h#, h=, hs#, hs= and ser-, in 1 to 150 moves";
            let cause = Cause::Syntax(format!("{} is not a supported stipulation; {known}", Quoted(&text)));
            RecordError { line: self.line, cause }
        });
        let is_known = stipulation.is_ok();
        let twin = self.draft.current();
        twin.stipulation = Some(stipulation);
        twin.is_changed = true;
        self.expected = self.after_arguments();
        is_known || keywords::find(COMMANDS, word, self.language).is_none()
    }

    fn take_setting(&mut self, word: &str) -> Result<bool, Cause> {
        self.expected = Expected::Settings;
        // The numbers of the ignored options.
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(true);
        }
        let Some((setting, _)) = keywords::find(SETTINGS, word, self.language) else { return Ok(false) };
        // In French, `fin` and `option` start an option as well as a command.
        let command = keywords::find(COMMANDS, word, self.language);
        if setting == Setting::Ignored && matches!(command, Some((Command::End | Command::Option, _))) {
            return Ok(false);
        }
        let options = &mut self.draft.options;
        match setting {
            // As in Popeye, the first of the two holds.
            Setting::Duplex => options.duplex = !options.half_duplex,
            Setting::HalfDuplex => options.half_duplex = !options.duplex,
            Setting::WhiteToPlay => self.draft.white_to_play = true,
            Setting::EnPassant | Setting::NoCastling => self.expected = Expected::Squares(setting, Bitboard::EMPTY),
            Setting::SetPlay => options.set_play = true,
            Setting::Variations => options.variations = true,
            Setting::Try => options.refutations = Some(1),
            Setting::Defence => {
                options.refutations = Some(1);
                self.expected = Expected::Refutations;
            }
            Setting::MaxTime => self.expected = Expected::Seconds,
            Setting::Ignored => {}
            Setting::Unsupported => return Err(Cause::Syntax(format!("the option {} is not supported", Quoted(word)))),
        }
        Ok(true)
    }

    fn take_squares(&mut self, setting: Setting, earlier: Bitboard, squares: &[Square]) -> Result<(), Cause> {
        let named = squares.iter().fold(earlier, |named, square| named | square.bit());
        self.expected = Expected::Squares(setting, named);
        if setting == Setting::NoCastling {
            // As in Popeye, a second `NoCastling` replaces the first.
            self.draft.options.no_castling = named;
            return Ok(());
        }
        // A double step is named by the square that it passed, with or without its two ends. Any of them gives the file.
        for square in squares {
            let rank = match square.rank() {
                1..=3 => 2,
                4..=6 => 5,
                _ => return Err(Cause::Syntax(format!("EnPassant needs a pawn's double step, not {square}"))),
            };
            self.draft.options.en_passant |= Square::at(square.file(), rank).bit();
        }
        Ok(())
    }

    fn take_change(&mut self, word: &str, rest: &str) -> Result<bool, Cause> {
        let Some((change, _)) = keywords::find(CHANGES, word, self.language) else { return Ok(false) };
        // `rem` starts both a change and a remark.
        let (next, _) = split_word(rest);
        let is_argument = change == Change::Substitute && next.len() == 1 || piece_list::squares(next).is_some();
        if !is_argument && matches!(keywords::find(COMMANDS, word, self.language), Some((Command::Text(_), _))) {
            return Ok(false);
        }
        self.expected = Expected::Changes;
        match change {
            Change::Stipulation => self.expected = Expected::Stipulation,
            Change::Condition => self.expected = Expected::Condition,
            Change::Continued => return self.draft.continue_twin().map(|()| true),
            Change::PolishType => twin::swap_colors(&mut self.draft.current().board),
            Change::Add => self.expected = Expected::Pieces(Default::default()),
            _ => self.expected = Expected::Arguments(change, Vec::new()),
        }
        self.draft.current().is_changed = true;
        Ok(true)
    }
}
