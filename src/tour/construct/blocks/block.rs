//! A block of 6 to 11 squares a side, and the moves that cross its borders.

use crate::tour::Leaper;

/// A file and a rank within a block, or a block's width and height.
pub(super) type Point = [i8; 2];

/// A border of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    /// 0 for left and right, 1 for bottom and top.
    pub(super) axis: usize,
    /// Right or top.
    pub(super) forward: bool,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [
        Self { axis: 0, forward: false },
        Self { axis: 0, forward: true },
        Self { axis: 1, forward: false },
        Self { axis: 1, forward: true },
    ];

    pub(super) fn index(self) -> usize {
        2 * self.axis + usize::from(self.forward)
    }
}

/// A move into the next block.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The letter of the move.
    pub(super) out: u8,
    /// Where it lands. A negative coordinate counts from the far side, since that block's size is not known here.
    pub(super) landing: Point,
}

impl Crossing {
    /// The letter of the opposite move.
    pub(super) fn back(self) -> u8 {
        b'A' + (self.out - b'A' + 4) % 8
    }
}

/// A block, and the ends of the path that is wanted in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) size: Point,
    pub(super) ends: [Point; 2],
}

impl Block {
    /// The ends may count from the far side, as the square that a crossing lands on does.
    pub(super) fn new(size: Point, ends: [Point; 2]) -> Self {
        Self { size, ends: ends.map(|end| within(size, end)) }
    }
}

/// The square on which a crossing lands.
pub(super) fn within(size: Point, landing: Point) -> Point {
    [0, 1].map(|axis| landing[axis].rem_euclid(size[axis]))
}

/// 0 for the colour of the block's first corner, 1 for the other.
pub(super) fn color([file, rank]: Point) -> usize {
    ((file ^ rank) & 1) as usize
}

/// How many squares a path between ends of these colours must leave out, and their colour.
pub(super) fn omitted(odd_area: bool, [from, to]: [usize; 2]) -> (usize, usize) {
    if odd_area { (from + to, 0) } else { (usize::from(from == to), 1 - from) }
}

pub(super) fn squares(size: Point) -> impl Iterator<Item = Point> {
    (0..size[1]).flat_map(move |rank| (0..size[0]).map(move |file| [file, rank]))
}

/// The letters of the eight moves from a square, and where they lead.
pub(super) fn moves([file, rank]: Point) -> impl Iterator<Item = (u8, Point)> {
    (b'A'..).zip(Leaper::KNIGHT.leaps().map(|leap| [file + leap.files as i8, rank + leap.ranks as i8]))
}

/// The moves from a square into the block on that side.
pub(super) fn crossings(size: Point, from: Point, side: Side) -> impl Iterator<Item = Crossing> {
    let along = side.axis;
    let across = 1 - side.axis;
    moves(from).filter_map(move |(out, mut landing)| {
        let crosses = if side.forward { landing[along] >= size[along] } else { landing[along] < 0 };
        if side.forward {
            landing[along] -= size[along];
        }
        (crosses && (0..size[across]).contains(&landing[across])).then_some(Crossing { out, landing })
    })
}

/// A step of a path that can become a detour through the next block.
#[derive(Clone, Copy)]
pub(super) struct Hook {
    pub(super) step: usize,
    /// From each of the step's squares. They land on opposite colours, as a tour of an even block needs.
    pub(super) crossings: [Crossing; 2],
}

impl Hook {
    /// Both squares of such a step lie in the two lines along the side, so no step serves two sides.
    pub(super) fn find(size: Point, path: &[Point], side: Side) -> Option<Self> {
        path.windows(2).enumerate().find_map(|(step, pair)| {
            let cross = |square| crossings(size, square, side).next();
            Some(Self { step, crossings: [cross(pair[0])?, cross(pair[1])?] })
        })
    }

    /// The ends of the detour.
    pub(super) fn landings(self) -> [Point; 2] {
        self.crossings.map(|crossing| crossing.landing)
    }
}
