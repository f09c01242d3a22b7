//! How inputs are numbered, and what the search tells the network beside the board.

use crate::board::attacks::table;
use crate::board::{Color, Move, Position, Role, Square};
use crate::checkmate::forced::dfpn::guide::history::{KINDS, Record};
use crate::checkmate::forced::table::Probe;

/// The position's inputs come first, and then the move's.
pub const POSITION_INPUTS: u32 = 2688;
/// How many inputs a network has room for.
pub const INPUTS: usize = 5376;

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub struct Context {
    pub attacker: Color,
    /// Whether the attacker is to move.
    pub attacking: bool,
    /// The attacker's moves left after this ply.
    pub left: u8,
    /// The plies since the root.
    pub ply: u32,
    pub last_move: Move,
    /// The move before that, by the side to move.
    pub own_last_move: Move,
    /// The attacker's [`material`] at the root, and the defender's.
    pub root_material: [u32; 2],
}

/// What the search has found out about one move.
#[derive(Clone, Copy)]
pub struct SearchFeatures {
    pub records: [Record; KINDS],
    pub killers: [Move; 2],
    pub history_score: f32,
    /// What the table says of the position after it.
    pub known: Probe,
}

/// Takes the numbers of the inputs that are on.
pub trait Inputs {
    fn turn_on(&mut self, input: u32);
}

impl Inputs for Vec<u16> {
    fn turn_on(&mut self, input: u32) {
        self.push(input as u16);
    }
}

/// A value and how many it can take. A larger value counts as the largest.
pub type Term = (u32, u32);

/// A range of inputs, with one for each combination of some terms' values.
#[derive(Clone, Copy)]
pub struct Group {
    first: u32,
    size: u32,
}

/// Numbers the inputs, by handing out groups in order.
pub struct Writer<'a, I> {
    inputs: &'a mut I,
    next: u32,
}

impl<'a, I: Inputs> Writer<'a, I> {
    #[inline(always)]
    pub fn new(inputs: &'a mut I, first: u32) -> Self {
        Self { inputs, next: first }
    }

    #[inline(always)]
    pub fn group(&mut self, size: u32) -> Group {
        let first = self.next;
        self.next += size;
        Group { first, size }
    }

    /// Turns on an input of `group`, which may have others on.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, group: Group, terms: [Term; N]) {
        debug_assert_eq!(combinations(terms), group.size);
        let mut index = 0;
        for (value, values) in terms {
            index = index * values + value.min(values - 1);
        }
        self.inputs.turn_on(group.first + index);
    }

    /// Turns on one input of a new group.
    #[inline(always)]
    pub fn one_of<const N: usize>(&mut self, terms: [Term; N]) {
        let group = self.group(combinations(terms));
        self.add(group, terms);
    }

    /// Checks that the groups end before `limit`.
    #[inline(always)]
    pub fn finish(self, limit: u32) {
        debug_assert!(self.next <= limit, "{} inputs", self.next);
    }
}

#[inline(always)]
fn combinations<const N: usize>(terms: [Term; N]) -> u32 {
    let mut product = 1;
    for (_, values) in terms {
        product *= values;
    }
    product
}

#[inline(always)]
pub fn flag(holds: bool) -> Term {
    (holds.into(), 2)
}

/// One of 0, 1 and 2: how many of the two hold.
#[inline(always)]
pub fn how_many(first: bool, second: bool) -> Term {
    (u32::from(first) + u32::from(second), 3)
}

/// The files and the ranks between two squares.
#[inline(always)]
pub fn offset(a: Square, b: Square) -> Term {
    (u32::from(a.rank().abs_diff(b.rank()) * 8 + a.file().abs_diff(b.file())), 64)
}

/// A count on a scale from 0 to 14, which is exact up to 5 and then ever coarser.
#[inline(always)]
pub fn coarse(count: u32) -> u32 {
    static STEPS: [u8; 49] = table!(49, 0, |count| match count {
        0..=5 => count as u8,
        6 => 5,
        7..=8 => 6,
        9..=11 => 7,
        12..=14 => 8,
        15..=18 => 9,
        19..=23 => 10,
        24..=29 => 11,
        30..=37 => 12,
        38..=47 => 13,
        _ => 14,
    });
    STEPS[count.min(48) as usize].into()
}

/// In pawns, with 8 for a queen.
#[inline(always)]
pub fn material(position: &Position, side: Color) -> u32 {
    let men = position.by_color(side);
    let minors = position.by_role(Role::Knight) | position.diagonal();
    (men & position.by_role(Role::Pawn)).len() + 3 * (men & minors).len() + 5 * (men & position.straight()).len()
}
