//! The squares that a diagram picks out.

use crate::board::{Game, Square};

/// Why a square is picked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The last move left it or reached it.
    LastMove,
    Checker,
    CheckedKing,
}

/// The marked squares. A square may have two marks, and the later one matters more.
pub fn marks(game: &Game) -> Vec<(Square, Mark)> {
    let position = game.position();
    let mut marks: Vec<_> = last_move(game).into_iter().map(|square| (square, Mark::LastMove)).collect();
    marks.extend(game.status().checkers().map(|square| (square, Mark::Checker)));
    if position.is_check() {
        marks.push((position.king(position.side()), Mark::CheckedKing));
    }
    marks
}

/// The squares that the last move left and reached: the rook's too, in castling.
fn last_move(game: &Game) -> Vec<Square> {
    let Some(mv) = game.plies().next_back().and_then(|ply| ply.mv) else { return Vec::new() };
    let mut squares = vec![mv.from(), mv.to()];
    if mv.is_castling() {
        let (king, rook) = mv.castling_squares();
        squares.extend([king, rook]);
    }
    squares
}

pub fn is_light(square: Square) -> bool {
    (square.file() + square.rank()) % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(fen: &str, moves: &[&str], wanted: Mark) -> String {
        let mut game = Game::new(fen.parse().unwrap());
        for text in moves {
            game.play_text(text).unwrap();
        }
        let found = marks(&game).into_iter().filter(|&(_, mark)| mark == wanted);
        found.map(|(square, _)| square.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn castling_with_check_marks_both_pieces_and_the_king() {
        let fen = "3k4/8/8/8/8/8/8/R3K3 w Q - 0 1";
        assert_eq!(marked(fen, &[], Mark::LastMove), "");
        assert_eq!(marked(fen, &[], Mark::CheckedKing), "");
        assert_eq!(marked(fen, &["O-O-O"], Mark::LastMove), "e1 a1 c1 d1");
        assert_eq!(marked(fen, &["O-O-O"], Mark::Checker), "d1");
        assert_eq!(marked(fen, &["O-O-O"], Mark::CheckedKing), "d8");
    }
}
