//! The men that a table covers.

use crate::board::{Color, Position, Role};

/// The most men that a table has.
const MAX_MEN: usize = 7;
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
        Self::new([Color::White, Color::Black].map(|side| ROLES.map(|role| position.pieces(side, role).len() as u8)))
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

    /// What one capture can leave, with or without a promotion.
    pub fn after_captures(self) -> Vec<Self> {
        let mut results = Vec::new();
        for [us, them] in [self.0, [self.0[1], self.0[0]]] {
            for victim in (1..=PAWNS).filter(|&victim| them[victim] > 0) {
                let mut left = them;
                left[victim] -= 1;
                results.push(Self::new([us, left]));
                for promotion in (1..PAWNS).filter(|_| us[PAWNS] > 0 && victim != PAWNS) {
                    let mut promoted = us;
                    promoted[PAWNS] -= 1;
                    promoted[promotion] += 1;
                    results.push(Self::new([promoted, left]));
                }
            }
        }
        results
    }
}
