//! A *slice*: the positions that one table covers, and the index of each word in it.

use super::men::{ATTACKER, DEFENDER, Man, Men, Others};
use super::symmetry::Symmetry;
use crate::board::{Bitboard, Role, Square, attacks};

/// The squares of the attacker's king in a table without pawns.
const TRIANGLE: [Square; 10] = {
    use Square::{A1, B1, B2, C1, C2, C3, D1, D2, D3, D4};
    [A1, B1, C1, D1, B2, C2, D2, C3, D3, D4]
};
const MIRROR: Symmetry = Symmetry { mirror_files: true, mirror_ranks: false, transpose: false };
/// The bits of a man's code: its role, its colour, and a pawn's square. No code is zero.
const CODE_BITS: usize = 10;

/// The positions with the same pieces, and the same pawns on the same squares. No move leads back into a slice, so
/// each is a table of its own. It is the codes of its men, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slice(u32);

/// Where a word is stored.
pub struct Place {
    pub slice: Slice,
    pub index: usize,
    /// What turns the word into the stored one.
    pub symmetry: Symmetry,
}

#[inline(always)]
fn code(man: Man) -> u32 {
    let square = if man.is_pawn() { man.square.index() as u32 } else { 0 };
    (man.role as u32) << 7 | u32::from(man.color == DEFENDER) << 6 | square
}

impl Place {
    pub fn of(men: &Men) -> Self {
        if !men.others.iter().any(|man| man.is_pawn()) {
            return Self::under(men, Symmetry::into_triangle(men.king));
        }
        std::cmp::min_by_key(Self::under(men, Symmetry::default()), Self::under(men, MIRROR), |place| place.slice)
    }

    #[inline(always)]
    fn under(men: &Men, symmetry: Symmetry) -> Self {
        let mut others = men.others.clone();
        others.iter_mut().for_each(|man| man.square = symmetry.square(man.square));
        others.sort_unstable_by_key(|&man| code(man));
        let slice = Slice(others.iter().fold(0, |codes, &man| codes << CODE_BITS | code(man)));
        let king = king_index(symmetry.square(men.king), others.iter().any(|man| man.is_pawn()));
        let index = others.iter().filter(|man| !man.is_pawn()).fold(king, |index, man| index << 6 | man.square.index());
        Self { slice, index, symmetry }
    }
}

#[inline(always)]
fn king_index(king: Square, has_pawns: bool) -> usize {
    if has_pawns { king.index() } else { [0, 3, 5, 6][usize::from(king.rank())] + usize::from(king.file()) }
}

impl Slice {
    /// The slice of `men`, unless it needs no table.
    pub fn of(men: &Men) -> Option<Self> {
        (!men.attacker_is_bare()).then(|| Place::of(men).slice)
    }

    /// Its pieces, whose squares mean nothing, and then its pawns.
    fn others(self) -> Others {
        let codes = (0..3).map(|slot| self.0 >> (CODE_BITS * slot) & ((1 << CODE_BITS) - 1));
        let man = |code: u32| Man {
            color: if code & 64 == 0 { ATTACKER } else { DEFENDER },
            role: Role::ALL[code as usize >> 7],
            square: Square::new(code & 63),
        };
        codes.filter(|&code| code != 0).map(man).collect()
    }

    /// How many men it has, with the kings.
    pub fn men(self) -> usize {
        self.others().len() + 2
    }

    pub fn layout(self) -> Layout {
        let others = self.others();
        Layout { pieces: others.iter().filter(|man| !man.is_pawn()).count(), others }
    }

    /// The slices that one capture or one step of a pawn can lead to. Some may be named twice.
    pub fn successors(self) -> Vec<Self> {
        let others = self.others();
        let mut successors = Vec::new();
        let mut add = |mut others: Others, taken: Option<usize>| {
            if let Some(taken) = taken {
                others.remove(taken);
            }
            successors.extend(Self::of(&Men { king: Square::A1, others }));
        };
        (0..others.len()).for_each(|taken| add(others.clone(), Some(taken)));

        let pawns = others.iter().filter(|man| man.is_pawn()).fold(Bitboard::EMPTY, |all, man| all | man.square.bit());
        for (slot, pawn) in others.iter().enumerate().filter(|(_, man)| man.is_pawn()) {
            let mut add_moves = |targets: Bitboard, taken| {
                for arrival in targets.into_iter().flat_map(|to| pawn.arrivals(to)) {
                    let mut after = others.clone();
                    after[slot] = arrival;
                    add(after, taken);
                }
            };
            add_moves(pawn.square.bit().forward(pawn.color) & !pawns, None);
            let on_fifth_rank = pawn.square.seen_by(pawn.color).rank() == 4;
            for (taken, victim) in others.iter().enumerate().filter(|(_, man)| man.color != pawn.color) {
                let en_passant = victim.square.bit().forward(pawn.color).when(on_fifth_rank) & !pawns;
                let targets = if victim.is_pawn() { victim.square.bit() | en_passant } else { !pawns };
                add_moves(attacks::pawn(pawn.color, pawn.square) & targets, Some(taken));
            }
        }
        successors
    }
}

/// The index of a slice: six bits for the square of each piece, and above them the attacker's king.
///
/// Without pawns that king is kept in [`TRIANGLE`]. When it is on the long diagonal, a word and its transpose are both
/// stored. So are both orders of two like pieces.
pub struct Layout {
    others: Others,
    pieces: usize,
}

impl Layout {
    #[inline(always)]
    fn has_pawns(&self) -> bool {
        self.pieces < self.others.len()
    }

    pub fn words(&self) -> usize {
        (if self.has_pawns() { 64 } else { TRIANGLE.len() }) << (6 * self.pieces)
    }

    /// The men of a word. Two may be on one square, and then it holds no position.
    #[inline(always)]
    pub fn men(&self, mut index: usize) -> Men {
        let mut others = self.others.clone();
        for piece in &mut others[..self.pieces] {
            piece.square = Square::new(index as u32 & 63);
            index >>= 6;
        }
        Men { king: if self.has_pawns() { Square::new(index as u32) } else { TRIANGLE[index] }, others }
    }

    /// The pieces among a word's `men`, each with its slot in the index.
    #[inline(always)]
    pub fn pieces(&self, men: &Men) -> impl Iterator<Item = (usize, Man)> {
        men.others[..self.pieces].iter().copied().enumerate()
    }

    /// The index of word `index` with the piece in `slot` on `square`.
    #[inline(always)]
    pub fn with_piece(index: usize, slot: usize, square: Square) -> usize {
        index & !(63 << (6 * slot)) | square.index() << (6 * slot)
    }

    /// Calls `visit` for each stored image of word `index` with the attacker's king on `king`: with its index, and
    /// with what has become of `squares` there.
    #[inline(always)]
    pub fn with_king(&self, index: usize, king: Square, squares: Bitboard, visit: impl Fn(usize, Bitboard)) {
        let shift = 6 * self.pieces;
        if self.has_pawns() {
            return visit(index & ((1 << shift) - 1) | king.index() << shift, squares);
        }
        let symmetry = Symmetry::into_triangle(king);
        let image = symmetry.square(king);
        let twin = (image.file() == image.rank()).then_some(Symmetry { transpose: true, ..symmetry });
        for symmetry in [Some(symmetry), twin].into_iter().flatten() {
            let mut moved = king_index(image, false) << shift;
            for slot in 0..self.pieces {
                moved |= symmetry.square(Square::new((index >> (6 * slot)) as u32 & 63)).index() << (6 * slot);
            }
            visit(moved, symmetry.apply(squares));
        }
    }
}
