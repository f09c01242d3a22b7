//! One mapped file, and the value that it stores for a position.
//!
//! A file has a *part* for each side to move that it stores, and with pawns, for each of the files a to d. It holds
//! each part's encoding, each part's code, any maps of values, each part's index, each part's block lengths, each
//! part's blocks, and a checksum.

use std::io::{self, ErrorKind};

use arrayvec::ArrayVec;
use memmap2::Mmap;

use super::blocks::Blocks;
use super::checksum::CHECKSUM_BYTES;
use super::encoding::{Encoding, edge_distance};
use super::material::{MAX_MEN, Material, role_of};
use super::outcome::Wdl;
use super::reader::{Reader, number_at, require};
use crate::board::{Color, Position};

// The flags of a part. All but the last are for DTZ tables.
const SECOND_SIDE_MOVES: u8 = 1;
const IS_MAPPED: u8 = 2;
const WINS_ARE_PLIES: u8 = 4;
const LOSSES_ARE_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;
const IS_CONSTANT: u8 = 128;

/// The order of a part's maps.
const MAPS: [Wdl; 4] = [Wdl::Win, Wdl::Loss, Wdl::CursedWin, Wdl::BlessedLoss];

/// What a file tells of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to the next capture, pawn move or mate.
    Dtz,
}

pub struct Table {
    file: Mmap,
    material: Material,
    /// How many sides to move have parts.
    sides: usize,
    parts: Vec<Part>,
}

struct Part {
    encoding: Encoding,
    flags: u8,
    /// The value of every position, if the part has no blocks.
    constant: Option<usize>,
    blocks: Blocks,
    map_offsets: [usize; 4],
}

impl Table {
    /// Reads the header, which may be any bytes. It fails with `UnexpectedEof` or `InvalidData` unless it describes a
    /// table of `material` that is as long as `file`. The checksum cannot tell that a file has the wrong name.
    pub fn new(file: Mmap, material: Material, metric: Metric) -> io::Result<Self> {
        let reader = &mut Reader { file: &file, offset: 0 };
        let magic = if metric == Metric::Wdl { 0x5d23_e871 } else { 0xa50c_66d7 };
        require(reader.number(4)? == magic)?;
        // The flags of the file follow from its material.
        reader.skip(1)?;
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let encodings = read_encodings(reader, material, sides)?;
        let mut parts: Vec<_> =
            encodings.into_iter().map(|encoding| Part::read(reader, encoding)).collect::<Result<_, _>>()?;
        if metric == Metric::Dtz {
            parts.iter_mut().try_for_each(|part| part.find_maps(reader))?;
            reader.align(2)?;
        }
        parts.iter_mut().try_for_each(|part| part.blocks.find_index(reader))?;
        parts.iter_mut().try_for_each(|part| part.blocks.find_lengths(reader))?;
        parts.iter_mut().try_for_each(|part| part.blocks.find_data(reader))?;
        reader.align(64)?;
        reader.skip(CHECKSUM_BYTES)?;
        require(reader.offset == file.len())?;
        Ok(Self { file, material, sides, parts })
    }

    /// What a WDL table stores. It may be too low if a capture is best, and knows no en passant.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let results = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];
        results.get(self.value(self.part(position), position)?).copied()
    }

    /// Whether a DTZ table has `position`. It stores only one side to move.
    pub fn has_side_to_move(&self, position: &Position) -> bool {
        let has_second_side = self.part(position).flags & SECOND_SIDE_MOVES != 0;
        let has_both_sides = self.material.is_symmetric() && self.material.pawns()[0] == 0;
        has_both_sides || has_second_side == (position.side() != self.material.first_side(position))
    }

    /// The plies that a DTZ table stores for `position`, whose result is `wdl`. They hold only if no move that resets
    /// the clock is best. A table that counts in moves may give a ply too few.
    pub fn plies(&self, position: &Position, wdl: Wdl) -> Option<u16> {
        let part = self.part(position);
        let mut value = self.value(part, position)?;
        if part.flags & IS_MAPPED != 0 {
            let map = part.map_offsets[MAPS.iter().position(|&result| result == wdl)?];
            value = number_at(&self.file, map + value * part.map_width(), part.map_width())?;
        }
        let is_in_plies = match wdl {
            Wdl::Win => part.flags & WINS_ARE_PLIES != 0,
            Wdl::Loss => part.flags & LOSSES_ARE_PLIES != 0,
            _ => false,
        };
        Some(wdl.fewest_plies() + if is_in_plies { value } else { 2 * value } as u16)
    }

    fn part(&self, position: &Position) -> &Part {
        let first_side = self.material.first_side(position);
        let side = usize::from(position.side() != first_side) % self.sides;
        if self.parts.len() == self.sides {
            return &self.parts[side];
        }
        let leading_pawns = squares_of(position, first_side, self.parts[0].encoding.men[0]);
        let file = leading_pawns.map(edge_distance).min().unwrap_or(0);
        &self.parts[usize::from(file) * self.sides + side]
    }

    fn value(&self, part: &Part, position: &Position) -> Option<usize> {
        if part.constant.is_some() {
            return part.constant;
        }
        let first_side = self.material.first_side(position);
        let mut squares = ArrayVec::<u8, MAX_MEN>::new();
        for &code in &part.encoding.men {
            squares.push(squares_of(position, first_side, code).find(|square| !squares.contains(square))?);
        }
        part.blocks.value(&self.file, part.encoding.index(&mut squares))
    }
}

impl Part {
    fn read(reader: &mut Reader, encoding: Encoding) -> io::Result<Self> {
        let flags = reader.number(1)? as u8;
        let mut part = Self { encoding, flags, constant: None, blocks: Blocks::default(), map_offsets: [0; 4] };
        if flags & IS_CONSTANT == 0 {
            part.blocks = Blocks::read(reader, part.encoding.positions)?;
        } else {
            part.constant = Some(reader.number(1)? as usize);
        }
        Ok(part)
    }

    fn map_width(&self) -> usize {
        if self.flags & HAS_WIDE_MAPS == 0 { 1 } else { 2 }
    }

    fn find_maps(&mut self, reader: &mut Reader) -> io::Result<()> {
        if self.flags & IS_MAPPED != 0 {
            let width = self.map_width();
            reader.align(width)?;
            for offset in &mut self.map_offsets {
                let values = reader.number(width as u64)?;
                *offset = reader.skip(values * width as u64)?;
            }
        }
        Ok(())
    }
}

/// The two sides to move share their bytes: the first has the low half of each.
fn read_encodings(reader: &mut Reader, material: Material, sides: usize) -> io::Result<Vec<Encoding>> {
    let [leading_pawns, other_pawns] = material.pawns();
    let order_bytes = if other_pawns > 0 { 2 } else { 1 };
    let mut encodings = Vec::new();
    for file in 0..if leading_pawns > 0 { 4 } else { 1 } {
        let bytes = reader.bytes((order_bytes + material.men()) as u64)?;
        for side in 0..sides {
            let nibbles: Vec<_> = bytes.iter().map(|byte| byte >> (4 * side) & 15).collect();
            let (order, men) = nibbles.split_at(order_bytes);
            encodings.push(Encoding::new(material, file, order, men).ok_or(ErrorKind::InvalidData)?);
        }
    }
    reader.align(2)?;
    Ok(encodings)
}

/// The squares of the men with `code`, on a board that is turned so that `first_side` plays up it.
fn squares_of(position: &Position, first_side: Color, code: u8) -> impl Iterator<Item = u8> {
    let side = if code < 8 { first_side } else { !first_side };
    position.pieces(side, role_of(code)).into_iter().map(move |square| square.seen_by(first_side).index() as u8)
}
