//! Finished tables, and probing them.

use std::collections::HashMap;
use std::sync::Arc;

use super::men::{ATTACKER, DEFENDER, Men};
use super::scores::{MATED, NO_MATE, STALEMATED, Scores, StoredScores};
use super::slice::{Place, Slice};
use crate::board::{Color, Portable, Position};
use crate::budget::{Memory, Reservation};
use crate::memory::{OutOfMemory, Zeroed};

/// How far the attacker is from mate, with the best play of both sides. The attacker prefers the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    /// It mates with this many more moves of its own.
    Moves(u8),
    Never,
}

/// The scores of one slice.
pub struct SliceTable {
    pub attacker_to_move: Zeroed<StoredScores>,
    pub defender_to_move: Zeroed<StoredScores>,
    reserved: Reservation,
}

impl SliceTable {
    pub const BYTES_A_WORD: usize = 2 * size_of::<StoredScores>();

    pub fn new(words: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let reserved = memory.reserve(words * Self::BYTES_A_WORD)?;
        Ok(Self { attacker_to_move: Zeroed::new(words)?, defender_to_move: Zeroed::new(words)?, reserved })
    }

    #[inline(always)]
    fn scores(&self, index: usize, side: Color) -> Scores {
        Scores::load(&side.pick(&self.attacker_to_move, &self.defender_to_move)[index])
    }
}

/// A set of tables, which holds the successors of each. A clone is cheap, and does not see later additions.
#[derive(Clone, Default)]
pub struct Tables {
    slices: Arc<HashMap<Slice, Arc<SliceTable>>>,
}

impl Tables {
    pub fn has(&self, slice: Slice) -> bool {
        self.slices.contains_key(&slice)
    }

    pub fn bytes(&self) -> usize {
        self.slices.values().map(|table| table.reserved.bytes()).sum()
    }

    pub fn insert(&mut self, slice: Slice, table: SliceTable) {
        Arc::make_mut(&mut self.slices).insert(slice, Arc::new(table));
    }

    /// Adds the table of `slice` and all that it leads to, if `other` has it.
    pub fn copy_from(&mut self, other: &Self, slice: Slice) {
        if let Some(table) = other.slices.get(&slice).filter(|_| !self.has(slice)) {
            Arc::make_mut(&mut self.slices).insert(slice, Arc::clone(table));
            slice.successors().into_iter().for_each(|successor| self.copy_from(other, successor));
        }
    }

    /// Drops the tables that no other set holds. Every set holds the successors of each, so this one still does.
    pub fn drop_unshared(&mut self) {
        if let Some(slices) = Arc::get_mut(&mut self.slices) {
            slices.retain(|_, table| Arc::strong_count(table) > 1);
        }
    }

    /// The scores of a word with `side` to move and no right to take en passant. Its table must be here.
    #[inline(always)]
    pub fn scores(&self, men: &Men, side: Color) -> Scores {
        if men.attacker_is_bare() {
            return Scores::all(NO_MATE);
        }
        let Place { slice, index, symmetry } = Place::of(men);
        self.slices[&slice].scores(index, side).map(|plane| symmetry.undo(plane))
    }

    /// How far `attacker` is from mate, the draw rules aside. `None` if no table here covers `position`.
    pub fn probe(&self, position: &Position, attacker: Color) -> Option<Distance> {
        if self.slices.is_empty() || position.castling().any() {
            return None;
        }
        let men = Men::of(position, attacker)?;
        if men.attacker_is_bare() {
            return Some(Distance::Never);
        }
        let Place { slice, index, symmetry } = Place::of(&men);
        let table = self.slices.get(&slice)?;
        if position.en_passant().is_some()
            && let Some(distance) = self.probe_moves(position, attacker)
        {
            return Some(distance);
        }
        let side = if position.side() == attacker { ATTACKER } else { DEFENDER };
        let king = symmetry.square(position.king(!attacker).seen_by(attacker));
        Some(match table.scores(index, side).at(king) {
            NO_MATE | STALEMATED => Distance::Never,
            score => Distance::Moves(MATED - score),
        })
    }

    /// The distance by way of the legal moves of a position that a table covers. `None` if it has no move.
    pub fn probe_moves(&self, position: &Position, attacker: Color) -> Option<Distance> {
        let distances = position.legal_moves().filter_map(|mv| self.probe(&position.play(Portable, mv), attacker));
        if position.side() != attacker {
            return distances.max();
        }
        Some(match distances.min()? {
            Distance::Moves(moves) => Distance::Moves(moves + 1),
            Distance::Never => Distance::Never,
        })
    }
}
