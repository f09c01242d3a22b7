//! A list of pieces, such as `white Kc6 Ra1h5 black Ka7`.

use super::board::Board;
use super::language::{Language, fold};
use crate::board::{Color, Piece, Role, Square};
use crate::notation::Quoted;

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",:\"'".contains(character)
}

/// The first word of `text`, which is empty at a semicolon, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_gap);
    text.split_at(text.find(|character| is_gap(character) || character == ';').unwrap_or(text.len()))
}

/// The side that `word` names, and the language of the letters after it.
fn side(word: &str) -> Option<(Color, Language)> {
    if word.len() > "schwarz".len() {
        return None;
    }
    Some(match fold(word).as_str() {
        "white" => (Color::White, Language::English),
        "black" => (Color::Black, Language::English),
        "weiss" => (Color::White, Language::German),
        "schwarz" => (Color::Black, Language::German),
        "blanc" | "blancs" => (Color::White, Language::French),
        "noir" | "noirs" => (Color::Black, Language::French),
        _ => return None,
    })
}

/// Whether `text` starts as a list of pieces does.
pub fn starts(text: &str) -> bool {
    side(split_word(text).0).is_some()
}

/// The squares of a word such as `a1h5`, which has at least one.
pub fn squares(word: &str) -> Option<Vec<Square>> {
    let (pairs @ [_, ..], []) = word.as_bytes().as_chunks() else { return None };
    pairs.iter().map(|&[file, rank]| Square::from_name(file, rank)).collect()
}

/// The name and the squares of a word such as `Ra1h5`. A fairy piece's name may have two letters.
pub fn named_squares(word: &str) -> Option<(&str, Vec<Square>)> {
    (0..=2).find_map(|length| {
        let (name, rest) = word.split_at_checked(length)?;
        Some((name, squares(rest)?))
    })
}

/// Reads the list that starts `text`. Returns its pieces, and the EPD operations or the moves after it.
pub fn read(mut text: &str) -> Result<(Board, &str), String> {
    let mut board = Board::default();
    let mut owner = None;
    loop {
        let (word, rest) = split_word(text);
        if ["", "bm", "dm", "id", "moves"].iter().any(|end| end.eq_ignore_ascii_case(word)) {
            return Ok((board, text.trim_start_matches(is_gap)));
        }
        text = rest;
        if let Some(named) = side(word) {
            owner = Some(named);
            continue;
        }
        let (color, language) = owner.ok_or("a list of pieces starts with white or black")?;
        let (name, squares) = named_squares(word).ok_or_else(|| not_a_piece(word, language))?;
        let knight = matches!(name, "N" | "n" | "S" | "s").then_some(Role::Knight);
        let role = knight.or(language.role(name)).ok_or_else(|| not_a_piece(word, language))?;
        squares.into_iter().try_for_each(|square| board.place(Piece { color, role }, square))?;
    }
}

fn not_a_piece(word: &str, language: Language) -> String {
    let letters = language.letters();
    let pawn = &letters[5..];
    format!("{} is not a piece: write a letter of {letters} and its squares, such as {pawn}a2b3", Quoted(word))
}

#[cfg(test)]
mod tests {
    use crate::checkmate::Problem;

    fn fen(diagram: &str, stipulation: &str) -> String {
        let problem = Problem::from_diagram(diagram, stipulation.parse().unwrap());
        problem.map_or_else(|error| error.to_string(), |problem| problem.position().to_string())
    }

    #[test]
    fn each_language_gives_the_same_position() {
        for diagram in [
            "white Ke1 Qd1 Ra1h5 Bb2 Sc3 Pb3 black Ke8 Rh8 Nb8",
            "Black: ke8, rh8, sb8 White: KE1, qd1, ra1, rh5, bb2, nc3, pb3",
            "weiß Ke1 Dd1 Ta1h5 Lb2 Sc3 Bb3 schwarz Ke8 Th8 Sb8",
            "blancs Re1 Dd1 Ta1h5 Fb2 Cc3 Pb3 noirs Re8 Th8 Cb8",
            "1s2k2r/8/8/7R/8/1PS5/1B6/R2QK3",
        ] {
            assert_eq!(fen(diagram, "#2"), "1n2k2r/8/8/7R/8/1PN5/1B6/R2QK3 w Qk - 0 1", "{diagram}");
        }
    }

    #[test]
    fn the_stipulation_says_who_starts_unless_the_diagram_does() {
        for (stipulation, side) in [("h#2", "b"), ("h=2.5", "w"), ("ser-h#3", "b"), ("hs#2", "w"), ("ser-#3", "w")] {
            assert_eq!(fen("white Ka1 black Ka8", stipulation), format!("k7/8/8/8/8/8/8/K7 {side} - - 0 1"));
        }
        assert_eq!(fen("k7/8/8/8/8/8/8/S3K2R w", "h#2"), "k7/8/8/8/8/8/8/N3K2R w K - 0 1");
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (diagram, cause) in [
            ("white Ka1 Rb1 h5 black Ka8", "'h5' is not a piece"),
            ("weiss Ka1 Rb1 schwarz Ka8", "'Rb1' is not a piece: write a letter of KDTLSB"),
            ("white Ka1 Rb1 black Ka8 Bb1", "b1 has both a white rook and a black bishop"),
            ("white Ka1 Rb9 black Ka8", "'Rb9' is not a piece"),
            ("white Ka1", "there is no black king"),
            ("k7/8/8/8/8/8/8/K7; b", "between the pieces and the side to move"),
            ("k7/8/8/8/8/8/8/K7 KQ", "no side to move"),
        ] {
            assert!(fen(diagram, "#2").contains(cause), "{}", fen(diagram, "#2"));
        }
    }
}
