//! Diagrams made of characters.

use std::fmt::Write;

use super::marks::{Mark, is_light, marks};
use crate::board::{Game, Position, Square};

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
pub fn plain_lines(position: &Position) -> Vec<String> {
    let border = "  +-----------------+";
    let mut lines = vec![border.to_owned()];
    for rank in (0..8).rev() {
        let letter = |file| position.piece_at(Square::at(file, rank)).map_or('.', |piece| piece.letter().into());
        let row: String = (0..8).flat_map(|file| [letter(file), ' ']).collect();
        lines.push(format!("{} | {row}|", rank + 1));
    }
    lines.extend([border, "    a b c d e f g h"].map(str::to_owned));
    lines
}

/// The board in ANSI colours, with the last move and a check marked. Each square sets both of its colours, so it
/// looks the same on a dark terminal and a light one.
pub fn colored_lines(game: &Game) -> Vec<String> {
    let marks = marks(game);
    let mut lines = Vec::new();
    for rank in (0..8).rev() {
        let mut line = format!("{} ", rank + 1);
        for square in (0..8).map(|file| Square::at(file, rank)) {
            let background = match marks.iter().rfind(|&&(marked, _)| marked == square) {
                Some((_, Mark::CheckedKing)) => CHECKED_KING,
                Some((_, Mark::Checker)) => CHECKER,
                Some((_, Mark::LastMove)) => LAST_MOVE,
                None if is_light(square) => LIGHT,
                None => DARK,
            };
            let piece = game.position().piece_at(square);
            let foreground = piece.map_or(BLACK_PIECE, |piece| piece.color.pick(WHITE_PIECE, BLACK_PIECE));
            let figurine = piece.map_or(" ", |piece| FIGURINES[piece.role as usize]);
            let _ = write!(line, "\x1b[38;5;{foreground};48;5;{background}m {figurine} ");
        }
        lines.push(line + "\x1b[0m");
    }
    lines.push("   a  b  c  d  e  f  g  h".to_owned());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_is_coloured_and_no_colour_outlasts_its_line() {
        let mut game = Game::default();
        for text in ["f3", "e5", "g4", "Qh4"] {
            game.play_text(text).unwrap();
        }
        let lines = colored_lines(&game);
        assert!(lines[0].contains(&format!("48;5;{LAST_MOVE}m   ")));
        assert!(lines[4].contains(&format!("{BLACK_PIECE};48;5;{CHECKER}m ♛ ")));
        assert!(lines[7].contains(&format!("{WHITE_PIECE};48;5;{CHECKED_KING}m ♚ ")));
        assert!(lines[7].starts_with(&format!("1 \x1b[38;5;{WHITE_PIECE};48;5;{DARK}m ♜ ")));
        assert!(lines[..8].iter().all(|line| line.ends_with("\x1b[0m")));
    }
}
