//! The changes that make a twin of a diagram.

use super::keywords::Change;
use super::pieces;
use crate::board::{Piece, Square};
use crate::notation::Quoted;
use crate::notation::diagram::{Board, Language, piece_list};
use crate::notation::records::Cause;

/// What must follow the keyword of `change`.
pub fn wanted(change: Change) -> &'static str {
    match change {
        Change::Remove => "a square",
        Change::Substitute => "two piece letters",
        Change::Rotate => "90, 180 or 270",
        Change::Mirror => "a1<-->h1, a1<-->a8, a1<-->h8 or a8<-->h1",
        _ => "two squares",
    }
}

/// Makes `change` if `arguments`, which are its words so far, are all that it needs. Returns whether they were.
pub fn apply(change: Change, arguments: &[String], language: Language, board: &mut Board) -> Result<bool, Cause> {
    let text = arguments.join(" ");
    let malformed = || Cause::Syntax(format!("{change:?} needs {}, not {}", wanted(change), Quoted(&text)));
    match (change, arguments) {
        (Change::Substitute, [.., last]) if last.len() > 2 => return Err(malformed()),
        (Change::Substitute, [old, new]) => {
            let old = pieces::role(old, old, language)?;
            let role = pieces::role(new, new, language)?;
            for (square, piece) in board.pieces().filter(|(_, piece)| piece.role == old) {
                board[square] = Some(Piece { role, ..piece });
            }
        }
        (Change::Substitute, _) => return Ok(false),
        (Change::Rotate | Change::Mirror, _) => {
            let image = symmetry(change, &text).ok_or_else(malformed)?;
            carry(board, |square| Ok(image(square.file(), square.rank())))?;
        }
        _ => match (change, &piece_list::squares(&arguments.concat()).ok_or_else(malformed)?[..]) {
            (Change::Remove, squares) => squares.iter().try_for_each(|&square| lift(board, square).map(drop))?,
            (_, [_]) => return Ok(false),
            (Change::Move, &[from, to]) => board[to] = Some(lift(board, from)?),
            (Change::Exchange, &[one, other]) => {
                let piece = lift(board, one)?;
                board[one] = Some(lift(board, other)?);
                board[other] = Some(piece);
            }
            (Change::Shift, &[from, to]) => carry(board, |square| shifted(square, from, to))?,
            _ => return Err(malformed()),
        },
    }
    Ok(true)
}

/// Gives every piece the other colour.
pub fn swap_colors(board: &mut Board) {
    for (square, piece) in board.pieces() {
        board[square] = Some(Piece { color: !piece.color, ..piece });
    }
}

fn lift(board: &mut Board, square: Square) -> Result<Piece, Cause> {
    board[square].take().ok_or_else(|| Cause::Position(format!("the twin takes a piece from {square}, which is empty")))
}

/// Puts every piece on the `image` of its square.
fn carry(board: &mut Board, image: impl Fn(Square) -> Result<Square, Cause>) -> Result<(), Cause> {
    for (square, piece) in std::mem::take(board).pieces() {
        board[image(square)?] = Some(piece);
    }
    Ok(())
}

/// Where a file and a rank go. The board turns anticlockwise, so that 90 takes a1 to h1.
fn symmetry(change: Change, argument: &str) -> Option<fn(u8, u8) -> Square> {
    let argument = argument.to_ascii_lowercase().replace(['<', '-', '>'], "");
    Some(match (change, argument.as_str()) {
        (Change::Rotate, "90") => |file, rank| Square::at(7 - rank, file),
        (Change::Rotate, "180") => |file, rank| Square::at(7 - file, 7 - rank),
        (Change::Rotate, "270") => |file, rank| Square::at(rank, 7 - file),
        (Change::Mirror, "a1h1" | "h1a1") => |file, rank| Square::at(7 - file, rank),
        (Change::Mirror, "a1a8" | "a8a1") => |file, rank| Square::at(file, 7 - rank),
        (Change::Mirror, "a1h8" | "h8a1") => |file, rank| Square::at(7 - rank, 7 - file),
        (Change::Mirror, "a8h1" | "h1a8") => |file, rank| Square::at(rank, file),
        _ => return None,
    })
}

/// Where `square` goes when the board is shifted so that `from` goes to `to`.
fn shifted(square: Square, from: Square, to: Square) -> Result<Square, Cause> {
    let along = |axis: fn(Square) -> u8| (axis(square) + axis(to)).checked_sub(axis(from)).filter(|&line| line < 8);
    match (along(Square::file), along(Square::rank)) {
        (Some(file), Some(rank)) => Ok(Square::at(file, rank)),
        _ => Err(Cause::Position(format!("Shift {from} {to} takes the piece on {square} off the board"))),
    }
}
