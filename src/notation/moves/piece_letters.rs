//! Games in the piece letters of other languages. They are tried only once the English reading has failed.

use super::movetext::PlayError;
use super::san::{self, MoveError};
use super::spelling::Spelling;
use crate::board::{Color, Game, Move, Position, Role};

/// A language's letters for the king, queen, rook, bishop, knight and pawn, as far as it has them.
struct PieceLetters {
    name: &'static str,
    letters: &'static [u8],
}

const LANGUAGES: [PieceLetters; 5] = [
    // The first reading refuses a `P` that could also be a Dutch knight. Here the rest of the game decides.
    PieceLetters { name: "English", letters: b"KQRBNP" },
    PieceLetters { name: "German", letters: b"KDTLS" },
    PieceLetters { name: "French", letters: b"RDTFC" },
    PieceLetters { name: "Spanish or Italian", letters: b"RDTAC" },
    PieceLetters { name: "Dutch", letters: b"KDTLP" },
];

/// What those letters become. In lower case, `p` can only be a pawn.
const ENGLISH: &[u8] = b"KQRBNp";

/// Finds the move that a word means in a position.
pub type ReadMove<'a> = &'a mut dyn FnMut(&Position, &[u8]) -> Result<Move, MoveError>;

impl PieceLetters {
    /// `word` in English letters. `None` if it names a piece by a letter that this language lacks.
    fn translate(&self, word: &[u8]) -> Option<Vec<u8>> {
        word.iter().map(|&letter| self.translate_letter(letter)).collect()
    }

    fn translate_letter(&self, letter: u8) -> Option<u8> {
        if !letter.is_ascii_uppercase() || matches!(letter, b'O' | b'X') {
            return Some(letter);
        }
        self.letters.iter().position(|&own| own == letter).map(|piece| ENGLISH[piece])
    }

    /// The game that `play` makes from `start` in this language, if it is legal.
    fn game(&self, start: &Game, play: &impl Fn(&mut Game, ReadMove) -> Result<(), PlayError>) -> Option<Game> {
        let mut game = start.clone();
        let mut has_foreign_letter = false;
        let played = play(&mut game, &mut |position, word| {
            has_foreign_letter |= word.iter().any(|letter| self.letters.contains(letter) && !ENGLISH.contains(letter));
            san::read(position, &self.translate(word).ok_or(MoveError::Invalid(String::new()))?)
        });
        // With no other sign of French or Spanish, an `R` is more likely a rook's illegal move than a king's move.
        played.ok().filter(|()| has_foreign_letter || !has_rook(start.position())).map(|()| game)
    }
}

fn has_rook(position: &Position) -> bool {
    !(position.pieces(Color::White, Role::Rook) | position.pieces(Color::Black, Role::Rook)).is_empty()
}

/// Whether `word` is written as a move in any language.
pub fn is_move(word: &[u8]) -> bool {
    let mut translations = LANGUAGES.iter().filter_map(|language| language.translate(word));
    Spelling::parse(word).is_some()
        || word.iter().any(u8::is_ascii_uppercase) && translations.any(|english| Spelling::parse(&english).is_some())
}

/// Plays a list of moves again in each language, after its English reading has ended in `error`. The list began at
/// `first_ply` of `game`. Unless the legal readings agree on one game, `game` is left as it is.
#[cold]
pub fn retry(
    game: &mut Game,
    first_ply: usize,
    error: PlayError,
    play: impl Fn(&mut Game, ReadMove) -> Result<(), PlayError>,
) -> Result<(), PlayError> {
    let PlayError::Move { number, ply, .. } = error.clone() else { return Err(error) };
    let mut start = game.clone();
    for _ in first_ply..game.plies().len() {
        start.undo();
    }
    let mut legal = LANGUAGES.iter().filter_map(|language| Some((language.name, language.game(&start, &play)?)));
    let (name, found) = legal.next().ok_or(error)?;
    if let Some((other_name, _)) = legal.find(|(_, other)| !moves(other).eq(moves(&found))) {
        let cause = format!(
            "the piece letters are ambiguous: they make one game in {name} and another in {other_name}; \
             write K, Q, R, B and N, and no letter for a pawn"
        );
        return Err(PlayError::Move { number, ply, cause: MoveError::Ambiguous(cause) });
    }
    *game = found;
    Ok(())
}

fn moves(game: &Game) -> impl Iterator<Item = Option<Move>> {
    game.plies().map(|ply| ply.mv)
}
