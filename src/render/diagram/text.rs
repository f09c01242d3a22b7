//! Diagrams made of characters.

use std::fmt::{self, Write};

use super::Diagram;
use super::marks::{Mark, is_light, marks};

// Numbers in the 256-colour palette, which themes leave alone. White and black pieces show on each background.
const WHITE_PIECE: u8 = 231;
const BLACK_PIECE: u8 = 16;
const LIGHT: u8 = 137;
const DARK: u8 = 94;
const LAST_MOVE: u8 = 65;
const CHECKER: u8 = 166;
const CHECKED_KING: u8 = 160;

/// Solid figurines, in the order of `Role`. The selector after the pawn keeps it from being drawn as an emoji.
const FIGURINES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];

/// The board in ASCII, with the letters of FEN.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BORDER: &str = "  +-----------------+";
        writeln!(f, "{BORDER}")?;
        for row in 0..8 {
            write!(f, "{} | ", self.square_at(row, 0).rank() + 1)?;
            for column in 0..8 {
                write!(f, "{} ", self.board[self.square_at(row, column)].map_or('.', |piece| piece.letter().into()))?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{BORDER}\n    {}", self.file_names().join(" "))
    }
}

impl Diagram {
    /// The board in ANSI colours, with the last move and a check marked. Each square sets both of its colours, so it
    /// looks the same on a dark terminal and a light one.
    pub(crate) fn colored_lines(&self) -> Vec<String> {
        let marks = self.game.as_ref().map(marks).unwrap_or_default();
        let mut lines = Vec::new();
        for row in 0..8 {
            let mut line = format!("{} ", self.square_at(row, 0).rank() + 1);
            for square in (0..8).map(|column| self.square_at(row, column)) {
                let background = match marks.iter().rfind(|&&(marked, _)| marked == square) {
                    Some((_, Mark::CheckedKing)) => CHECKED_KING,
                    Some((_, Mark::Checker)) => CHECKER,
                    Some((_, Mark::LastMove)) => LAST_MOVE,
                    None if is_light(square) => LIGHT,
                    None => DARK,
                };
                let piece = self.board[square];
                let foreground = piece.map_or(BLACK_PIECE, |piece| piece.color.pick(WHITE_PIECE, BLACK_PIECE));
                let figurine = piece.map_or(" ", |piece| FIGURINES[piece.role as usize]);
                let _ = write!(line, "\x1b[38;5;{foreground};48;5;{background}m {figurine} ");
            }
            lines.push(line + "\x1b[0m");
        }
        lines.push(format!("   {}", self.file_names().join("  ")));
        lines
    }

    fn file_names(&self) -> Vec<String> {
        (0..8).map(|column| char::from(b'a' + self.square_at(0, column).file()).into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;

    #[test]
    fn a_check_is_coloured_and_no_colour_outlasts_its_line() {
        let mut game = Game::default();
        for text in ["f3", "e5", "g4", "Qh4"] {
            game.play_text(text).unwrap();
        }
        let lines = Diagram::new(game).colored_lines();
        assert!(lines[0].contains(&format!("48;5;{LAST_MOVE}m   ")));
        assert!(lines[4].contains(&format!("{BLACK_PIECE};48;5;{CHECKER}m ♛ ")));
        assert!(lines[7].contains(&format!("{WHITE_PIECE};48;5;{CHECKED_KING}m ♚ ")));
        assert!(lines[7].starts_with(&format!("1 \x1b[38;5;{WHITE_PIECE};48;5;{DARK}m ♜ ")));
        assert!(lines[..8].iter().all(|line| line.ends_with("\x1b[0m")));
    }
}
