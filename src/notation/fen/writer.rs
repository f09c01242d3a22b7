//! Writing a position as a FEN.

use std::fmt;

use crate::board::{Bitboard, Color, Position};
use crate::notation::diagram::Board;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::from(self.side().pick(" w ", " b "));
        // `KQkq` means the same to every reader only in standard chess. Otherwise all rooks are named by file.
        let is_standard = !self.needs_chess960();
        for side in Color::ALL {
            let rooks = self.castling() & self.by_color(side);
            for file in (0..8).rev().filter(|&file| (rooks & Bitboard::file(file)).any()) {
                let letter = match file {
                    7 if is_standard => b'K',
                    0 if is_standard => b'Q',
                    _ => b'A' + file,
                };
                text.push(side.pick(letter, letter.to_ascii_lowercase()).into());
            }
        }
        let rights = if self.castling().any() { "" } else { "-" };
        let en_passant = self.en_passant().map_or("-".into(), |square| square.to_string());
        write!(f, "{}{text}{rights} {en_passant} {} {}", Board::from(self), self.halfmoves(), self.fullmoves())
    }
}
