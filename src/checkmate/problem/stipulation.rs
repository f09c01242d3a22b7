//! What a problem asks for.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::board::Color;
use crate::checkmate::ending::Ending::{self, Mate, Stalemate};
use crate::checkmate::forced::MAX_MOVES;

/// Who moves when, and who chooses. "It" is the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::enum_variant_names, reason = "`Self` is a keyword")]
pub enum Play {
    /// It forces the ending on the other side.
    Direct,
    /// The other side forces the ending on it.
    Mated,
    /// It forces the other side to put it in the ending.
    SelfPlay,
    /// As self play, but the other side must reach the ending in one whenever it can.
    SemiReflex,
    /// As self play, but both sides must.
    Reflex,
    /// Both sides help to put it in the ending.
    Help,
    /// Both sides help, until it has self play in one.
    HelpSelf,
    /// It alone moves, and puts the other side in the ending.
    Series,
    /// It alone moves, until the other side must put it in the ending in one.
    SeriesSelf,
    /// It alone moves, until the other side can put it in the ending in one.
    SeriesHelp,
}

impl Play {
    /// Whether it must succeed against every defence. Its solutions are then keys, and otherwise whole lines.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Direct | Self::Mated | Self::SelfPlay | Self::SemiReflex | Self::Reflex)
    }

    pub fn is_series(self) -> bool {
        matches!(self, Self::Series | Self::SeriesSelf | Self::SeriesHelp)
    }
}

/// A kind of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub play: Play,
    pub ending: Ending,
}

impl Goal {
    /// Each goal with its sign and its name.
    pub const ALL: [(Self, &str, &str); 17] = [
        // Its sign and name start as those of a mate do, so it is tried first.
        (Self::new(Play::Mated, Mate), "#-", "mated"),
        (Self::new(Play::Direct, Mate), "#", "mate"),
        (Self::new(Play::Help, Mate), "h#", "helpmate"),
        (Self::new(Play::SelfPlay, Mate), "s#", "selfmate"),
        (Self::new(Play::Direct, Stalemate), "=", "stalemate"),
        (Self::new(Play::Help, Stalemate), "h=", "helpstalemate"),
        (Self::new(Play::SelfPlay, Stalemate), "s=", "selfstalemate"),
        (Self::new(Play::Reflex, Mate), "r#", "reflexmate"),
        (Self::new(Play::SemiReflex, Mate), "semi-r#", "semi-reflexmate"),
        (Self::new(Play::HelpSelf, Mate), "hs#", "helpselfmate"),
        (Self::new(Play::HelpSelf, Stalemate), "hs=", "helpselfstalemate"),
        (Self::new(Play::Series, Mate), "ser-#", "seriesmate"),
        (Self::new(Play::Series, Stalemate), "ser-=", "seriesstalemate"),
        (Self::new(Play::SeriesSelf, Mate), "ser-s#", "seriesselfmate"),
        (Self::new(Play::SeriesSelf, Stalemate), "ser-s=", "seriesselfstalemate"),
        (Self::new(Play::SeriesHelp, Mate), "ser-h#", "serieshelpmate"),
        (Self::new(Play::SeriesHelp, Stalemate), "ser-h=", "serieshelpstalemate"),
    ];

    /// The short signs of series play, each with the start that it stands for: `sh#` is `ser-h#`.
    const SHORT_SIGNS: [(&str, &str); 3] = [("sh", "ser-h"), ("ss", "ser-s"), ("sd", "ser-")];

    /// The goal whose sign starts `text`, and what follows the sign.
    fn from_sign(text: &str) -> Option<(Self, &str)> {
        [("", "")].into_iter().chain(Self::SHORT_SIGNS).find_map(|(written, meant)| {
            let rest = after(text, written)?;
            Self::ALL.iter().find_map(|&(goal, sign, _)| Some((goal, after(rest, sign.strip_prefix(meant)?)?)))
        })
    }

    /// The goal whose name is the first word of `text`, and what follows it or the equals sign of `mate=3`.
    fn from_name(text: &str) -> Option<(Self, &str)> {
        let (word, rest) = text.split_at(text.find([' ', '\t', '=']).unwrap_or(text.len()));
        let &(goal, ..) = Self::ALL.iter().find(|(.., name)| name.eq_ignore_ascii_case(word))?;
        Some((goal, rest.trim_start().strip_prefix('=').unwrap_or(rest)))
    }

    pub const fn new(play: Play, ending: Ending) -> Self {
        Self { play, ending }
    }
}

/// What must be reached, and in how many moves at most, from 1 to 150. It parses from the problemists' signs:
///
/// | Play | Signs |
/// |---|---|
/// | Forced | `#2`, `=2`, `s#2`, `s=2`, `r#2`, `semi-r#2`, and `#-2` for a side that is mated |
/// | Help | `h#2`, `h=2`, `hs#2`, `hs=2`, each also with a half move: `h#2.5` |
/// | Series | `ser-#5`, `ser-=5`, `ser-s#5`, `ser-s=5`, `ser-h#5`, `ser-h=5` |
///
/// Each has a constructor too, such as [`mate`](Self::mate) and [`series_helpmate`](Self::series_helpmate).
///
/// Any of them may start with `exact-`. It also parses from `# 2`, `mate 2` and `mate in 2`, for any goal and in any case.
///
/// ```
/// let stipulation: destrier::mate::Stipulation = "h#2".parse()?;
/// assert_eq!(stipulation.to_string(), "h#2");
/// assert_eq!(stipulation.moves(), 2);
/// assert_eq!("mate in 3".parse(), destrier::mate::Stipulation::mate(3));
/// assert!("#0".parse::<destrier::mate::Stipulation>().is_err());
/// # Ok::<(), destrier::mate::StipulationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stipulation {
    pub(crate) goal: Goal,
    /// From 1 to [`MAX_MOVES`], with a half move rounded up.
    pub(crate) moves: u32,
    /// Whether the first ply is left out, so that the other side starts: `h#2.5` is `h#3` without it.
    pub(crate) half: bool,
    pub(crate) exact: bool,
}

impl Stipulation {
    pub(crate) fn new(goal: Goal, moves: u32) -> Result<Self, StipulationError> {
        let stipulation = Self { goal, moves, half: false, exact: false };
        if (1..=MAX_MOVES).contains(&moves) { Ok(stipulation) } else { Err(StipulationError::Length) }
    }

    /// `whole_moves` and a half.
    pub(crate) fn with_half_move(goal: Goal, whole_moves: u32) -> Result<Self, StipulationError> {
        match goal.play {
            Play::HelpSelf if whole_moves == 0 => Err(StipulationError::Length),
            Play::Help | Play::HelpSelf => Ok(Self { half: true, ..Self::new(goal, whole_moves.saturating_add(1))? }),
            _ => Err(StipulationError::HalfMove),
        }
    }

    /// Whether the aim must come on the last move, and no sooner: in forced play, against every defence. Under `#-N`
    /// the longest defence must last all N moves.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The words at the start of `text` that are meant as a stipulation, and the rest. `None` if no goal starts it.
    pub(crate) fn split_off(text: &str) -> Option<(&str, &str)> {
        let (_, _, length) = split_goal(text)?;
        let rest = length.trim_start_matches(|character: char| !character.is_whitespace());
        Some((text[..text.len() - rest.len()].trim(), rest))
    }

    /// The most moves that the side to move may make. A half move is rounded up: 3 in `h#2.5`.
    pub fn moves(self) -> u32 {
        self.moves
    }

    /// Whether the length ends in a half move, so that the side that gives the mate or the stalemate starts.
    pub fn has_half_move(self) -> bool {
        self.half
    }

    /// Whether it is a plain `#N`.
    pub(crate) fn is_direct(self) -> bool {
        Self::mate(self.moves) == Ok(self)
    }

    /// The side that starts in a diagram that does not say.
    pub fn starter(self) -> Color {
        let is_blacks = matches!(self.goal.play, Play::Help | Play::SeriesHelp);
        if is_blacks != self.half { Color::Black } else { Color::White }
    }
}

/// Why a text or a length makes no [`Stipulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StipulationError {
    /// It does not start with a known sign or name.
    #[error("the stipulation does not start with a known sign, such as # or h#")]
    Sign,
    /// No number follows the sign, or one that is out of range.
    #[error("the stipulation does not end in a number of moves from 1 to {MAX_MOVES}")]
    Length,
    /// It has a half move, but is no help play.
    #[error("only help play has half moves")]
    HalfMove,
}

impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (goal, exact, length) = split_goal(text.trim_end()).ok_or(StipulationError::Sign)?;
        let (whole, fraction) = length.split_once(['.', ',']).unwrap_or((length, "0"));
        let stipulation = match (whole.parse(), fraction) {
            _ if whole.starts_with('+') => Err(StipulationError::Length),
            (Ok(moves), "0") => Self::new(goal, moves),
            (Ok(moves), "5") => Self::with_half_move(goal, moves),
            _ => Err(StipulationError::Length),
        };
        Ok(stipulation?.with_exact(exact))
    }
}

/// The goal that starts `text`, whether `exact-` stands before it, and the text from its length on.
fn split_goal(text: &str) -> Option<(Goal, bool, &str)> {
    let text = text.trim_start();
    let after_exact = after(text, "exact-");
    let text = after_exact.unwrap_or(text);
    let (goal, rest) = Goal::from_sign(text).or_else(|| Goal::from_name(text))?;
    let rest = rest.trim_start();
    Some((goal, after_exact.is_some(), after(rest, "in").unwrap_or(rest).trim_start()))
}

/// What follows `prefix`, if `text` starts with that in any case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(tail)
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = Goal::ALL.iter().find(|entry| entry.0 == self.goal).map_or("", |entry| entry.1);
        let exact = if self.exact { "exact-" } else { "" };
        let half = if self.half { ".5" } else { "" };
        write!(f, "{exact}{sign}{}{half}", self.moves - u32::from(self.half))
    }
}

#[test]
fn it_reads_what_it_writes_and_refuses_the_rest() {
    for text in ["#1", "h#2", "s#30", "=150", "#-2", "h=0.5", "hs#2.5", "exact-ser-h#9", "semi-r#2"] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), text);
    }
    for text in ["# 3", "mate=3", "mate 3", " Mate in 3 "] {
        assert_eq!(text.parse(), Stipulation::mate(3), "{text}");
    }
    for (text, meant) in [("sh#9", "ser-h#9"), ("Ser-H=3", "ser-h=3"), ("sd#4", "ser-#4"), ("h#2,5", "h#2.5")] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), meant);
    }
    assert_eq!("helpmate 2".parse(), Stipulation::helpmate(2));
    assert_eq!("S# 2".parse(), Stipulation::selfmate(2));
    assert_eq!("stalemate in 2".parse(), Stipulation::stalemate(2));
    for text in ["mate", "#", "#0", "#151", "#-0", "#+2", "#2x", "#99999999999", "h#2.3", "hs#0.5", "h#150.5"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Length), "{text}");
    }
    assert_eq!("#2.5".parse::<Stipulation>(), Err(StipulationError::HalfMove));
    for text in ["", "2", "x#2", "mate3", "ser.h#3", "é"] {
        assert_eq!(text.parse::<Stipulation>(), Err(StipulationError::Sign), "{text}");
    }
}
