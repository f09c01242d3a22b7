//! Following the moves that a search chose, over the full length of the board.

use super::strip::{FORWARD, Layout, PERIOD, Strip};
use super::wanted::{Ends, Wanted};
use crate::tour::model::path::{CHUNK, Steps};
use crate::tour::{Leaper, Tour};

/// A row and a column.
type Place = (u32, u32);

/// Rows that follow one list of moves, over and over if it is shorter than they are.
#[derive(Debug)]
struct Stretch {
    first_row: u32,
    repeats: bool,
    /// For each square, a bit for each of [`FORWARD`] that it makes.
    moves: Vec<u8>,
}

#[derive(Debug)]
pub struct Pattern {
    layout: Layout,
    stretches: Vec<Stretch>,
}

impl Pattern {
    /// Puts `repeats` into the cuts of the short board's `moves`.
    pub fn new(strip: &Strip, mut moves: Vec<u8>, repeats: &[Vec<u8>]) -> Self {
        let mut stretches = Vec::new();
        let mut removed = strip.cuts.iter().map(|cut| cut.removed).sum::<u32>();
        for (cut, repeat) in strip.cuts.iter().zip(repeats).rev() {
            let after = moves.split_off((cut.row * strip.layout.width) as usize);
            stretches.push(Stretch { first_row: cut.row + removed, repeats: false, moves: after });
            removed -= cut.removed;
            stretches.push(Stretch { first_row: cut.row + removed, repeats: true, moves: repeat.clone() });
        }
        stretches.push(Stretch { first_row: 0, repeats: false, moves });
        Self { layout: strip.layout, stretches }
    }

    fn forward_moves(&self, (row, column): Place) -> u8 {
        let stretch = self.stretches.iter().find(|stretch| stretch.first_row <= row);
        stretch.filter(|_| row < self.layout.length && column < self.layout.width).map_or(0, |stretch| {
            let row = row - stretch.first_row;
            stretch.moves[(if stretch.repeats { row % PERIOD } else { row } * self.layout.width + column) as usize]
        })
    }

    /// The squares that the path joins to `place`.
    fn neighbours(&self, place: Place) -> impl Iterator<Item = Place> {
        let moved = move |direction: usize, sign: i32| {
            let (down, across) = FORWARD[direction];
            (place.0.wrapping_add_signed(sign * down), place.1.wrapping_add_signed(sign * across))
        };
        let forward = self.forward_moves(place);
        let ahead =
            (0..4).filter(move |direction| forward >> direction & 1 == 1).map(move |direction| moved(direction, 1));
        let behind = (0..4).filter(move |&direction| self.forward_moves(moved(direction, -1)) >> direction & 1 == 1);
        ahead.chain(behind.map(move |direction| moved(direction, -1)))
    }

    pub fn into_tour(self, wanted: &Wanted) -> Option<Tour> {
        // Ends and omitted squares lie only in the rows that do not repeat.
        let layout = self.layout;
        let kept = self.stretches.iter().filter(|stretch| !stretch.repeats).flat_map(|stretch| {
            (0..stretch.moves.len() as u32).map(|at| (stretch.first_row + at / layout.width, at % layout.width))
        });
        let with_degree =
            |degree| kept.clone().filter(|&place| self.neighbours(place).count() == degree).collect::<Vec<_>>();
        let length = u64::from(layout.width) * u64::from(layout.length) - with_degree(0).len() as u64;
        let named = match wanted.ends {
            Ends::Cycle(None) => with_degree(2).into_iter().min_by_key(|&place| {
                let cell = layout.cell(place);
                (!cell.rank, cell.file)
            })?,
            Ends::Cycle(Some(cell)) | Ends::Both(cell, _) | Ends::One(cell, _) => layout.place(cell),
        };
        let other = match wanted.ends {
            Ends::Cycle(_) => self.neighbours(named).next(),
            _ => with_degree(1).into_iter().find(|&place| place != named),
        }?;
        let [start, end] = if wanted.backwards { [other, named] } else { [named, other] };
        let before = matches!(wanted.ends, Ends::Cycle(_)).then_some(end);
        Some(Tour::new(
            Leaper::KNIGHT,
            [start, end].map(|place| layout.cell(place)),
            length,
            Walk { pattern: self, before, start, end },
        ))
    }
}

#[derive(Debug)]
struct Walk {
    pattern: Pattern,
    /// On a cycle, the neighbour of the start that comes last.
    before: Option<Place>,
    start: Place,
    end: Place,
}

impl Steps for Walk {
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool) {
        let layout = self.pattern.layout;
        let mut letters = Vec::with_capacity(CHUNK);
        let mut before = self.before;
        let mut here = self.start;
        while here != self.end
            && let Some(next) = self.pattern.neighbours(here).find(|&next| Some(next) != before)
        {
            letters.extend(Leaper::KNIGHT.letter(layout.cell(here), layout.cell(next)));
            before = Some(here);
            here = next;
            if letters.len() == CHUNK || here == self.end {
                if !visit(&letters) {
                    return;
                }
                letters.clear();
            }
        }
    }
}
