//! The values of the `Variant` tag that mean chess or Chess960.

use crate::notation::Quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    Standard,
    Chess960,
    /// The usual rules from another start position: FICS's wild 5, 8 and 8a.
    OtherStart,
    /// Shuffled pieces that never castle: FICS's wild 2, 3 and 4.
    NoCastling,
}

/// What the names of Chess960 are made of. Where one holds another, the longer is first.
const CHESS960_WORDS: [&str; 8] = ["fischerandom", "fischer", "freestyle", "dfrc", "frc", "random", "double", "chess"];

impl Variant {
    /// Reads a tag's value, or says why it is refused. Wild 0 and 1 are refused, as they castle by other rules.
    pub fn read(value: &[u8]) -> Result<Self, String> {
        let value = String::from_utf8_lossy(value);
        let name = value.to_ascii_lowercase().replace([' ', '-', '_', '/', '(', ')'], "");
        match name.as_str() {
            "" | "?" | "standard" | "chess" | "standardchess" | "normal" | "regular" | "orthodox" => Ok(Self::Standard),
            "fromposition" | "oddschess" => Ok(Self::Standard),
            "classical" | "rapid" | "blitz" | "bullet" | "lightning" | "untimed" => Ok(Self::Standard),
            "wild5" | "wild8" | "wild8a" => Ok(Self::OtherStart),
            "wild2" | "wild3" | "wild4" | "nocastle" => Ok(Self::NoCastling),
            "wildfr" | "wild22" => Ok(Self::Chess960),
            _ if names_chess960(&name) => Ok(Self::Chess960),
            _ => Err(format!("the variant {} is not chess or Chess960", Quoted(&value))),
        }
    }

    /// Says why a game of this variant cannot start from `fen`, the value of its `FEN` tag.
    pub fn check_start(self, fen: Option<&str>) -> Result<(), String> {
        match (self, fen) {
            (Self::OtherStart | Self::NoCastling, None) => Err(NEEDS_FEN.into()),
            (Self::NoCastling, Some(fen)) if has_castling_rights(fen) => {
                Err("the variant has no castling, but the FEN tag gives castling rights".into())
            }
            _ => Ok(()),
        }
    }
}

pub const NEEDS_FEN: &str = "the game has its own start position, so it needs a FEN tag";

fn has_castling_rights(fen: &str) -> bool {
    fen.split_whitespace().nth(2).is_some_and(|rights| rights != "-")
}

/// Whether `name` is Chess960 and nothing more: `Atomic960` is not.
fn names_chess960(name: &str) -> bool {
    let rest = CHESS960_WORDS.iter().fold(name.to_owned(), |rest, word| rest.replace(word, ""));
    ["960", "fischer", "freestyle", "frc"].iter().any(|sign| name.contains(sign)) && !rest.contains(char::is_alphabetic)
}
