//! The options of `setoption`.

use thiserror::Error;

use crate::budget::{MAX_THREADS, Memory};
use crate::memory::{self, MIB, OutOfMemory, Zeroed};
use crate::notation::Quoted;
use crate::play::Skill;
use crate::protocol::parse::numbers::integer;
use crate::protocol::parse::suggest::unknown;
use crate::protocol::reply::process::OptionKind;
use crate::protocol::reply::process::OptionKind::{Button, Check, Spin, Text};
use crate::protocol::{Code, Refusal, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Hash,
    ClearHash,
    Threads,
    MultiPv,
    SkillLevel,
    Ponder,
    MoveOverhead,
    SyzygyPath,
    Chess960,
    AnalyseMode,
    ShowWdl,
    LimitStrength,
    Elo,
    San,
}

/// In the order of [`Setting`].
pub const DECLARED: [(&str, OptionKind); 14] = [
    ("Hash", Spin { default: 64, min: 1, max: 1 << 20 }),
    ("Clear Hash", Button),
    ("Threads", Spin { default: 1, min: 1, max: MAX_THREADS as u64 }),
    ("MultiPV", Spin { default: 1, min: 1, max: 256 }),
    ("Skill Level", Spin { default: Skill::FULL_LEVEL as u64, min: 0, max: Skill::FULL_LEVEL as u64 }),
    ("Ponder", Check { default: false }),
    ("Move Overhead", Spin { default: 10, min: 0, max: 5000 }),
    ("SyzygyPath", Text { default: OptionKind::EMPTY_TEXT }),
    ("UCI_Chess960", Check { default: false }),
    ("UCI_AnalyseMode", Check { default: false }),
    ("UCI_ShowWDL", Check { default: false }),
    ("UCI_LimitStrength", Check { default: false }),
    ("UCI_Elo", Spin { default: 1500, min: Skill::MIN_ELO as u64, max: Skill::FULL_ELO as u64 }),
    ("SAN", Check { default: false }),
];
const SETTINGS: [Setting; DECLARED.len()] = [
    Setting::Hash,
    Setting::ClearHash,
    Setting::Threads,
    Setting::MultiPv,
    Setting::SkillLevel,
    Setting::Ponder,
    Setting::MoveOverhead,
    Setting::SyzygyPath,
    Setting::Chess960,
    Setting::AnalyseMode,
    Setting::ShowWdl,
    Setting::LimitStrength,
    Setting::Elo,
    Setting::San,
];

/// Why an option was not set.
///
/// ```
/// use destrier::{Engine, OptionError};
/// assert!(matches!(Engine::new().option("Threads", "many"), Err(OptionError::BadValue { name: "Threads", .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("{}", unknown(.0, &DECLARED.map(|option| option.0), "an option"))]
    UnknownName(String),
    /// The value is of the wrong kind, or too small.
    #[error("{name} takes {}, not {}", wanted(.name), Quoted(.value))]
    #[non_exhaustive]
    BadValue {
        /// The option.
        name: &'static str,
        /// The value as it was given.
        value: String,
    },
    /// The value is past the option's limit.
    #[error("{name} takes {}, not {}", wanted(.name), Quoted(.value))]
    #[non_exhaustive]
    TooLarge {
        /// The option.
        name: &'static str,
        /// The value as it was given.
        value: String,
    },
    /// The system cannot give so large a `Hash`.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// The values that the option called `name` takes, in words.
fn wanted(name: &str) -> String {
    match DECLARED.iter().find(|(declared, _)| *declared == name) {
        Some((_, Spin { min, max, .. })) => format!("a whole number from {min} to {max}"),
        _ => "true or false".into(),
    }
}

impl From<OptionError> for Refusal {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::UnknownName(_) | OptionError::BadValue { .. } => Code::BadOption.because(error),
            OptionError::TooLarge { .. } => Code::Limit.because(error),
            OptionError::OutOfMemory(error) => error.into(),
        }
    }
}

/// The value of each option.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Those that have been set. A check is 0 or 1.
    numbers: [Option<u64>; DECLARED.len()],
    syzygy_path: String,
}

impl Options {
    pub fn get(&self, setting: Setting) -> u64 {
        self.numbers[setting as usize].unwrap_or(match DECLARED[setting as usize].1 {
            Spin { default, .. } => default,
            Check { default } => default.into(),
            Button | Text { .. } => 0,
        })
    }

    pub fn is_set(&self, setting: Setting) -> bool {
        self.numbers[setting as usize].is_some()
    }

    pub fn syzygy_path(&self) -> &str {
        &self.syzygy_path
    }

    /// A GUI was told the default, and may run many engines. A script gets what its larger jobs need.
    pub fn hash_bytes(&self, uci: bool) -> usize {
        if uci || self.is_set(Setting::Hash) {
            return (self.get(Setting::Hash) as usize).saturating_mul(MIB);
        }
        let free = memory::available().into_iter().chain(memory::address_space()).min();
        Memory::DEFAULT_BYTES.min(free.unwrap_or(usize::MAX) / 2 / MIB * MIB).max(MIB)
    }

    pub fn threads(&self) -> usize {
        self.get(Setting::Threads) as usize
    }

    /// The rating to play at.
    pub fn elo(&self) -> u32 {
        let is_limited = self.get(Setting::LimitStrength) == 1;
        if is_limited { self.get(Setting::Elo) as u32 } else { Skill::elo_of(self.get(Setting::SkillLevel) as u32) }
    }

    /// Copies the options that say how moves and scores are written.
    pub fn apply_to(&self, style: &mut Style) {
        style.chess960 = self.get(Setting::Chess960) == 1;
        style.san = self.get(Setting::San) == 1;
        style.wdl = self.get(Setting::ShowWdl) == 1;
    }

    /// Sets the option called `name` in any case and spacing, and says which it was. A refusal changes no option.
    /// A new `Hash` calls `free_tables` first, since their memory is there for the new ones.
    pub fn set(&mut self, name: &str, value: Option<&str>, free_tables: impl FnOnce()) -> Result<Setting, OptionError> {
        let letters = |name: &str| name.replace([' ', '\t', '_', '-'], "").to_ascii_lowercase();
        let Some(index) = DECLARED.iter().position(|(declared, _)| letters(declared) == letters(name)) else {
            return Err(OptionError::UnknownName(name.into()));
        };
        let (name, kind) = DECLARED[index];
        let value = value.unwrap_or("");
        let bad_value = || OptionError::BadValue { name, value: value.into() };
        let number = match kind {
            Button | Text { .. } => 0,
            Check { .. } => match value.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => 1,
                "false" | "off" | "no" | "0" => 0,
                _ => return Err(bad_value()),
            },
            Spin { min, max, .. } => match integer(value, name).map(|(rest, number)| (rest, u64::try_from(number))) {
                Ok(("", Ok(number))) if number > max => {
                    return Err(OptionError::TooLarge { name, value: value.into() });
                }
                Ok(("", Ok(number))) if number >= min => number,
                _ => return Err(bad_value()),
            },
        };
        if SETTINGS[index] == Setting::Hash {
            free_tables();
            // No page is touched, so this trial costs nothing, and a size that cannot be had is refused here.
            Zeroed::<u8>::new((number as usize).saturating_mul(MIB))?;
        }
        if SETTINGS[index] == Setting::SyzygyPath {
            self.syzygy_path = if value == OptionKind::EMPTY_TEXT { "" } else { value }.into();
        }
        self.numbers[index] = Some(number);
        Ok(SETTINGS[index])
    }
}
