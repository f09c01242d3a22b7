//! The squares that a search has reached, in memory that follows their number and not the board's size.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::budget::{Memory, Reservation};
use crate::memory::OutOfMemory;
use crate::tour::Cell;
use crate::tour::model::map_size::{doubling_map_bytes, map_bytes};

/// Squares are kept in tiles of this side, so that neighbours share a key and a cache line.
const SIDE: u32 = 4;
const UNREACHED: u32 = u32::MAX;

type Tile = [u32; (SIDE * SIDE) as usize];

/// The fewest moves known to each square.
pub struct Visited {
    tiles: HashMap<u64, Tile, BuildHasherDefault<TileHasher>>,
    reserved: Reservation,
}

impl Visited {
    pub fn new(memory: &Memory) -> Self {
        Self { tiles: HashMap::default(), reserved: memory.empty() }
    }

    pub fn moves(&self, cell: Cell) -> Option<u32> {
        let (key, index) = locate(cell);
        self.tiles.get(&key).map(|tile| tile[index]).filter(|&moves| moves != UNREACHED)
    }

    /// Records that `cell` can be reached in `moves`, and returns whether that is fewer than before.
    pub fn improve(&mut self, cell: Cell, moves: u32) -> Result<bool, OutOfMemory> {
        if self.tiles.len() == self.tiles.capacity() {
            self.grow()?;
        }
        let (key, index) = locate(cell);
        let known = &mut self.tiles.entry(key).or_insert([UNREACHED; _])[index];
        let is_fewer = moves < *known;
        *known = moves.min(*known);
        Ok(is_fewer)
    }

    fn grow(&mut self) -> Result<(), OutOfMemory> {
        self.reserved.grow_to(doubling_map_bytes::<(u64, Tile)>(self.tiles.len()))?;
        self.tiles.reserve(1);
        self.reserved.shrink_to(map_bytes::<(u64, Tile)>(self.tiles.capacity()));
        Ok(())
    }
}

/// The key of a square's tile, and its place there.
fn locate(cell: Cell) -> (u64, usize) {
    let key = u64::from(cell.file / SIDE) << 32 | u64::from(cell.rank / SIDE);
    (key, (cell.file % SIDE * SIDE + cell.rank % SIDE) as usize)
}

/// One folded multiplication, since a search does little else than look tiles up.
#[derive(Default)]
struct TileHasher(u64);

impl Hasher for TileHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
