//! The men that a table covers.

use crate::board::{Color, Position, Role};

/// The most men that a table has.
pub const MAX_MEN: usize = 7;
/// In the order of a file's name.
const ROLES: [Role; 6] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const LETTERS: &[u8; 6] = b"KQRBNP";
const PAWNS: usize = 5;

/// How many men of each role both sides have. As in a file's name, the side with more or better men comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    fn new(mut sides: [[u8; 6]; 2]) -> Self {
        let strength = |side: [u8; 6]| (side.iter().sum::<u8>(), side);
        if strength(sides[0]) < strength(sides[1]) {
            sides.swap(0, 1);
        }
        Self(sides)
    }

    pub fn of(position: &Position) -> Self {
        Self::new([Color::White, Color::Black].map(|side| count_men(position, side)))
    }

    /// The side of `position` that comes first in the name. Where both have the same men, it is the side to move.
    pub fn first_side(self, position: &Position) -> Color {
        if count_men(position, position.side()) == self.0[0] { position.side() } else { !position.side() }
    }

    /// The material of the table with this name, such as `KQvKR`.
    pub fn named(name: &str) -> Option<Self> {
        let (first, second) = name.split_once('v').filter(|_| name.len() <= MAX_MEN + 1)?;
        let count = |side: &str| LETTERS.map(|letter| side.bytes().filter(|&byte| byte == letter).count() as u8);
        let material = Self::new([count(first), count(second)]);
        let has_two_kings = material.0.iter().all(|side| side[0] == 1);
        (has_two_kings && material.men() > 2 && material.name() == name).then_some(material)
    }

    fn name(self) -> String {
        let letters = |side: [u8; 6]| -> String {
            LETTERS.iter().zip(side).flat_map(|(&letter, count)| vec![char::from(letter); count.into()]).collect()
        };
        self.0.map(letters).join("v")
    }

    pub fn men(self) -> usize {
        self.0.as_flattened().iter().sum::<u8>().into()
    }

    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// How many men are the only one of their role and side.
    pub fn unique_men(self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }

    /// The pawns that lead a table's index, which are the fewer if both sides have some, and the other side's.
    pub fn pawns(self) -> [usize; 2] {
        let [first, second] = self.0.map(|side| usize::from(side[PAWNS]));
        if first == 0 || second > 0 && second < first { [second, first] } else { [first, second] }
    }

    /// The codes that a file has for these men, in rising order: from 1 for a pawn, and 8 more for the second side.
    pub fn codes(self) -> Vec<u8> {
        let of_side = |side: usize| {
            (1..=6).flat_map(move |role: u8| vec![8 * side as u8 + role; self.0[side][usize::from(6 - role)].into()])
        };
        of_side(0).chain(of_side(1)).collect()
    }
}

/// The role of the man with this code in a file.
pub fn role_of(code: u8) -> Role {
    ROLES[usize::from(6 - code % 8)]
}

fn count_men(position: &Position, side: Color) -> [u8; 6] {
    ROLES.map(|role| position.pieces(side, role).len() as u8)
}
