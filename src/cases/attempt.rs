//! Moves that need not be legal, and the squares that a careless program gives a man.

use std::fmt;

use crate::board::{Bitboard, Color, Cpu, Move, Piece, Portable, Position, Role, Square, attacks};

/// Steps as files and ranks. Those of a king are the directions of every line: straight ones first.
pub const KING_STEPS: [(i8, i8); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
const KNIGHT_STEPS: [(i8, i8); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// A move that a program has listed, legal or not. It displays in UCI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attempt {
    /// The square of the man.
    pub from: Square,
    /// Where it goes. In castling, that is the king's new square or its rook's.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
}

impl Attempt {
    /// The legal move that it names, if there is one.
    pub(super) fn among(self, legal: &[Move]) -> Option<Move> {
        legal.iter().copied().find(|&mv| self == mv.into() || self == Self { to: mv.to(), ..mv.into() })
    }
}

impl From<Move> for Attempt {
    fn from(mv: Move) -> Self {
        let is_classical_castling = mv.is_castling() && mv.from().file() == 4;
        let to = if is_classical_castling { mv.castling_squares().0 } else { mv.to() };
        Self { from: mv.from(), to, promotion: mv.promotion() }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| write!(f, "{}", char::from(role.letter().to_ascii_lowercase())))
    }
}

/// The steps by which a man attacks.
pub fn steps(piece: Piece) -> &'static [(i8, i8)] {
    match piece.role {
        Role::Pawn => piece.color.pick(&[(1, 1), (-1, 1)], &[(1, -1), (-1, -1)]),
        Role::Knight => &KNIGHT_STEPS,
        Role::Bishop => &KING_STEPS[4..],
        Role::Rook => &KING_STEPS[..4],
        Role::Queen | Role::King => &KING_STEPS,
    }
}

pub fn is_slider(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

/// The files and ranks from one square to another.
pub fn offset(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

/// The number of the step of `piece` that leads from one square toward another that it attacks.
pub fn direction(piece: Piece, from: Square, to: Square) -> u8 {
    let (files, ranks) = offset(from, to);
    let step = if piece.role == Role::Knight { (files, ranks) } else { (files.signum(), ranks.signum()) };
    steps(piece).iter().position(|&known| known == step).unwrap_or(0) as u8
}

/// The squares that `piece` attacks on an empty board.
pub fn rays(piece: Piece, from: Square) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn(piece.color, from),
        role => Portable.attacks(role, from, Bitboard::EMPTY),
    }
}

/// Where `piece` comes back if its steps go off the board: in a program that adds to the number of a square, and in one
/// whose files and ranks run round, as negative indexes do in Python.
pub fn across_edges(piece: Piece, from: Square, occupied: Bitboard) -> [Bitboard; 2] {
    let mut found = [Bitboard::EMPTY; 2];
    'steps: for &(files, ranks) in steps(piece) {
        let mut file = from.file() as i8 + files;
        let mut rank = from.rank() as i8 + ranks;
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            if !is_slider(piece.role) || occupied.has(Square::at(file as u8, rank as u8)) {
                continue 'steps;
            }
            file += files;
            rank += ranks;
        }
        if let number @ 0..64 = 8 * rank + file {
            found[0] |= Square::new(number as u32).bit();
        }
        found[1] |= Square::at(file.rem_euclid(8) as u8, rank.rem_euclid(8) as u8).bit();
    }
    found.map(|squares| squares & !rays(piece, from) & !from.bit())
}

/// Every move that is legal, or that some slip would allow.
pub fn plausible(position: &Position) -> impl Iterator<Item = Attempt> {
    let side = position.side();
    position.us().into_iter().flat_map(move |from| {
        let role = position.role_at(from).unwrap_or(Role::King);
        let piece = Piece { color: side, role };
        let [by_number, round] = across_edges(piece, from, position.occupied());
        let targets = rays(piece, from) | by_number | round | special_targets(side, role, from);
        targets.into_iter().map(move |to| {
            let promotes = role == Role::Pawn && to.seen_by(side).rank() == 7;
            Attempt { from, to, promotion: promotes.then_some(Role::Queen) }
        })
    })
}

/// A pawn's steps forward and back, and castling.
fn special_targets(side: Color, role: Role, from: Square) -> Bitboard {
    let ahead = from.bit().forward(side);
    match role {
        Role::Pawn => ahead | ahead.forward(side) | from.bit().forward(!side) | attacks::pawn(!side, from),
        Role::King if from == Square::E1.seen_by(side) => from.offset(2).bit() | from.offset(-2).bit(),
        _ => Bitboard::EMPTY,
    }
}
