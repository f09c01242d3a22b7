//! The index of a position among those of its material.
//!
//! The men form groups. The *leading* group is the pawns of one side, or without pawns two or three unlike men, and
//! the board is mirrored to bring it into a standard place. Like men form each other group. The index has a digit for
//! each group.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::material::{MAX_MEN, Material};
use crate::board::Square;

/// The places of two kings, and of any three men, that are no mirror images of each other.
const KING_PAIRS: u64 = 462;
const TRIPLES: u64 = 31_332;
/// b1, c1, d1, c2, d2 and d3, and then a1, b2, c3 and d4.
const TRIANGLE: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

/// How a part of a file numbers its positions.
pub struct Encoding {
    /// The code of each man, group by group.
    pub men: ArrayVec<u8, MAX_MEN>,
    groups: ArrayVec<Group, MAX_MEN>,
    /// How many groups are pawns.
    pawn_groups: usize,
    pub positions: u64,
}

struct Group {
    men: usize,
    /// The ways to place the group.
    placements: u64,
    /// What its digit counts for in the index.
    weight: u64,
}

impl Encoding {
    /// The encoding with the leading pawn on `file`, unless `men` are not those of `material`. `order` says which
    /// digit the leading group has, and which the other side's pawns. The other groups take the rest in turn.
    pub fn new(material: Material, file: u8, order: &[u8], men: &[u8]) -> Option<Self> {
        let mut codes = men.to_vec();
        codes.sort_unstable();
        if codes != material.codes() {
            return None;
        }
        let [leading_pawns, other_pawns] = material.pawns();
        let mut groups = ArrayVec::<_, MAX_MEN>::new();
        groups.push(match leading_pawns {
            0 if material.unique_men() == 2 => Group::new(2, KING_PAIRS),
            0 => Group::new(3, TRIPLES),
            _ => Group::new(leading_pawns, pawn_placements_below(file, 7, leading_pawns)),
        });
        if other_pawns > 0 {
            groups.push(Group::new(other_pawns, choose(48 - leading_pawns, other_pawns)));
        }
        let mut placed = groups[0].men + other_pawns;
        for like_men in men[placed..].chunk_by(u8::eq) {
            groups.push(Group::new(like_men.len(), choose(64 - placed, like_men.len())));
            placed += like_men.len();
        }

        let mut positions = 1;
        let mut unordered = order.len()..;
        for digit in 0..groups.len() as u8 {
            let index = order.iter().position(|&place| place == digit).or_else(|| unordered.next())?;
            let group = groups.get_mut(index)?;
            group.weight = positions;
            positions *= group.placements;
        }
        let pawn_groups = usize::from(leading_pawns > 0) + usize::from(other_pawns > 0);
        Some(Self { men: men.iter().copied().collect(), groups, pawn_groups, positions })
    }

    /// The index of the position that has `self.men` on `squares`.
    pub fn index(&self, squares: &mut [u8]) -> u64 {
        let mut placed = self.groups[0].men;
        let leading_digit =
            if self.pawn_groups > 0 { place_pawns(squares, placed) } else { place_pieces(squares, placed) };
        let mut index = leading_digit * self.groups[0].weight;
        for (number, group) in self.groups.iter().enumerate().skip(1) {
            let (earlier, later) = squares.split_at_mut(placed);
            let like_men = &mut later[..group.men];
            like_men.sort_unstable();
            let first_square = if number < self.pawn_groups { 8 } else { 0 };
            let free_squares = like_men.iter().map(|&square| square - count_below(earlier, square) - first_square);
            index += combination(free_squares) * group.weight;
            placed += group.men;
        }
        index
    }
}

impl Group {
    fn new(men: usize, placements: u64) -> Self {
        Self { men, placements, weight: 0 }
    }
}

/// The file of `square`, or of its mirror image if that is one of a to d.
pub fn edge_distance(square: u8) -> u8 {
    (square % 8).min(7 - square % 8)
}

/// Numbers the squares of pawns down from 47: a2, h2, a3, h3 and so on to e7. The pawn with the highest number leads.
fn pawn_number(square: u8) -> u8 {
    47 - 12 * edge_distance(square) - 2 * (square / 8 - 1) - u8::from(square % 8 > 3)
}

/// The ways to place `pawns` with their leader on `file`, and below `rank`.
fn pawn_placements_below(file: u8, rank: u8, pawns: usize) -> u64 {
    (1..rank).map(|lower| choose(pawn_number(8 * lower + file).into(), pawns - 1)).sum()
}

/// Mirrors `squares` until the leading pawn is on the queenside, and returns the digit of the first `pawns`.
fn place_pawns(squares: &mut [u8], pawns: usize) -> u64 {
    let leader = (0..pawns).max_by_key(|&pawn| pawn_number(squares[pawn])).unwrap_or(0);
    squares.swap(0, leader);
    mirror_to_queenside(squares);
    squares[1..pawns].sort_unstable_by_key(|&square| pawn_number(square));
    let followers = squares[1..pawns].iter().map(|&square| pawn_number(square));
    pawn_placements_below(squares[0] % 8, squares[0] / 8, pawns) + combination(followers)
}

/// Mirrors `squares` until the first is in the triangle a1-d1-d4, and the first of the `leading` ones that is off the
/// diagonal a1-h8 is below it. Returns their digit.
fn place_pieces(squares: &mut [u8], leading: usize) -> u64 {
    mirror_to_queenside(squares);
    if squares[0] / 8 > 3 {
        squares.iter_mut().for_each(|square| *square ^= 56);
    }
    let first_off_diagonal = squares[..leading].iter().find(|&&square| !is_on_diagonal(square));
    if first_off_diagonal.is_some_and(|&square| is_above_diagonal(square)) {
        squares.iter_mut().for_each(|square| *square = *square % 8 * 8 + *square / 8);
    }
    if leading == 2 {
        KING_PAIR_DIGITS[triangle_number(squares[0]) as usize][usize::from(squares[1])].into()
    } else {
        triple_digit([squares[0], squares[1], squares[2]])
    }
}

fn mirror_to_queenside(squares: &mut [u8]) {
    if squares[0] % 8 > 3 {
        squares.iter_mut().for_each(|square| *square ^= 7);
    }
}

/// Triples are numbered in four runs, by how many of the men stand on the diagonal before one stands below it.
fn triple_digit(squares: [u8; 3]) -> u64 {
    const ONE_ON_DIAGONAL: u64 = 6 * 63 * 62;
    const TWO_ON_DIAGONAL: u64 = ONE_ON_DIAGONAL + 4 * 28 * 62;
    const THREE_ON_DIAGONAL: u64 = TWO_ON_DIAGONAL + 4 * 7 * 28;
    let taken = [0, 1, 2].map(|man| count_below(&squares[..man], squares[man]));
    let free_square = [0, 1, 2].map(|man| u64::from(squares[man] - taken[man]));
    let free_rank = [0, 1, 2].map(|man| u64::from((squares[man] / 8).saturating_sub(taken[man])));
    match squares.iter().position(|&square| !is_on_diagonal(square)) {
        Some(0) => (triangle_number(squares[0]) * 63 + free_square[1]) * 62 + free_square[2],
        Some(1) => ONE_ON_DIAGONAL + (free_rank[0] * 28 + below_diagonal_number(squares[1])) * 62 + free_square[2],
        Some(_) => TWO_ON_DIAGONAL + (free_rank[0] * 7 + free_rank[1]) * 28 + below_diagonal_number(squares[2]),
        None => THREE_ON_DIAGONAL + (free_rank[0] * 7 + free_rank[1]) * 6 + free_rank[2],
    }
}

/// By the first king's place in the triangle, and the second's square. Pairs with both on the diagonal come last.
static KING_PAIR_DIGITS: LazyLock<[[u16; 64]; 10]> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    for first in TRIANGLE {
        for second in 0..64 {
            let is_legal = Square::new(first.into()).distance(Square::new(second.into())) > 1;
            let is_mirrored = is_on_diagonal(first) && is_above_diagonal(second);
            if is_legal && !is_mirrored {
                pairs.push([first, second]);
            }
        }
    }
    pairs.sort_by_key(|pair| pair.iter().all(|&square| is_on_diagonal(square)));
    let mut digits = [[0; 64]; 10];
    for ([first, second], digit) in pairs.into_iter().zip(0..) {
        digits[triangle_number(first) as usize][usize::from(second)] = digit;
    }
    digits
});

fn is_on_diagonal(square: u8) -> bool {
    square / 8 == square % 8
}

fn is_above_diagonal(square: u8) -> bool {
    square / 8 > square % 8
}

fn triangle_number(square: u8) -> u64 {
    TRIANGLE.iter().take_while(|&&other| other != square).count() as u64
}

/// Numbers the 28 squares below the diagonal, from b1 to h7.
fn below_diagonal_number(square: u8) -> u64 {
    let rank = square / 8;
    (square - (rank + 1) * (rank + 2) / 2).into()
}

fn count_below(squares: &[u8], limit: u8) -> u8 {
    squares.iter().filter(|&&square| square < limit).count() as u8
}

/// The place of rising `numbers` in the combinatorial number system.
fn combination(numbers: impl Iterator<Item = u8>) -> u64 {
    numbers.zip(1..).map(|(number, count)| choose(number.into(), count)).sum()
}

/// The binomial coefficient.
fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}
