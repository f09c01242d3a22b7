//! The compressed values of one part of a file.
//!
//! A *symbol* is a value, or a pair of symbols. A block is a row of symbols in a canonical Huffman code. A sparse index
//! says in which block, and where in it, the middle of each *span* of positions lies.

use std::io::{self, ErrorKind};

use super::reader::{Reader, number_at, require};

const INDEX_ENTRY_BYTES: usize = 6;
/// Stands for the second half of a symbol that is a value.
const NO_SYMBOL: usize = 0xfff;
/// A symbol stands for at most this many values.
const MAX_SYMBOL_VALUES: usize = 256;

/// The sizes of a part's sections, and their offsets in the file.
#[derive(Default)]
pub struct Blocks {
    count: u64,
    block_bits: u64,
    span_bits: u64,
    index_entries: u64,
    spare_lengths: u64,
    /// The codes of each length, from the shortest.
    codes: Vec<Codes>,
    /// How many values each symbol stands for, less one.
    extra_values: Vec<u8>,
    symbols_offset: usize,
    index_offset: usize,
    lengths_offset: usize,
    data_offset: usize,
}

/// The Huffman codes of one length. They count up, as their symbols do.
struct Codes {
    bits: usize,
    first_code: u64,
    first_symbol: u64,
}

impl Blocks {
    /// Reads the sizes, the code and the symbols.
    pub fn read(reader: &mut Reader, positions: u64) -> io::Result<Self> {
        let block_bits = reader.number(1)?;
        let span_bits = reader.number(1)?;
        let spare_lengths = reader.number(1)?;
        let count = reader.number(4)?;
        require(block_bits < 32 && span_bits < 32)?;
        let codes = read_codes(reader)?;
        let symbols = reader.number(2)?;
        let symbols_offset = reader.skip(3 * symbols)?;
        reader.align(2)?;

        let index_entries = positions.div_ceil(1 << span_bits);
        let mut blocks = Self {
            count,
            block_bits,
            span_bits,
            index_entries,
            spare_lengths,
            codes,
            symbols_offset,
            ..Self::default()
        };
        let mut sizes = vec![None; symbols as usize];
        for symbol in 0..sizes.len() {
            let size = blocks.measure(reader.file, symbol, &mut sizes, 0);
            blocks.extra_values.push(size.ok_or(ErrorKind::InvalidData)?);
        }
        Ok(blocks)
    }

    pub fn find_index(&mut self, reader: &mut Reader) -> io::Result<()> {
        self.index_offset = reader.skip(INDEX_ENTRY_BYTES as u64 * self.index_entries)?;
        Ok(())
    }

    pub fn find_lengths(&mut self, reader: &mut Reader) -> io::Result<()> {
        self.lengths_offset = reader.skip(2 * (self.count + self.spare_lengths))?;
        Ok(())
    }

    pub fn find_data(&mut self, reader: &mut Reader) -> io::Result<()> {
        reader.align(64)?;
        self.data_offset = reader.skip(self.count << self.block_bits)?;
        Ok(())
    }

    /// The value of the position with this index.
    pub fn value(&self, file: &[u8], index: u64) -> Option<usize> {
        let (block, mut place) = self.locate(file, index)?;
        let data = file.get(self.data_offset + (block << self.block_bits)..)?;
        let mut bit = 0;
        loop {
            let window = u64::from_be_bytes(*data.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let codes = self.codes.iter().find(|codes| window >> (64 - codes.bits) >= codes.first_code)?;
            let symbol = ((window >> (64 - codes.bits)) - codes.first_code + codes.first_symbol) as usize;
            let values = self.values_in(symbol)?;
            if place < values {
                return self.expand(file, symbol, place);
            }
            place -= values;
            bit += codes.bits;
        }
    }

    /// The block that holds a position, and its place among the values of that block.
    fn locate(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let span = 1 << self.span_bits;
        let entry = self.index_offset + INDEX_ENTRY_BYTES * (index / span) as usize;
        let mut block = number_at(file, entry, 4)?;
        let mut place = number_at(file, entry + 4, 2)? as i64 + (index % span) as i64 - (span / 2) as i64;
        while place < 0 {
            block = block.checked_sub(1)?;
            place += self.block_length(file, block)?;
        }
        loop {
            let length = self.block_length(file, block)?;
            if place < length {
                return Some((block, place as usize));
            }
            place -= length;
            block += 1;
        }
    }

    fn block_length(&self, file: &[u8], block: usize) -> Option<i64> {
        Some(number_at(file, self.lengths_offset + 2 * block, 2)? as i64 + 1)
    }

    /// The value at `place` among those that `symbol` stands for.
    fn expand(&self, file: &[u8], mut symbol: usize, mut place: usize) -> Option<usize> {
        loop {
            let [first, second] = self.halves(file, symbol)?;
            if second == NO_SYMBOL {
                return Some(first);
            }
            let in_first = self.values_in(first)?;
            if place < in_first {
                symbol = first;
            } else {
                symbol = second;
                place -= in_first;
            }
        }
    }

    fn halves(&self, file: &[u8], symbol: usize) -> Option<[usize; 2]> {
        number_at(file, self.symbols_offset + 3 * symbol, 3).map(|both| [both & 0xfff, both >> 12])
    }

    fn values_in(&self, symbol: usize) -> Option<usize> {
        self.extra_values.get(symbol).map(|&extra| usize::from(extra) + 1)
    }

    /// How many values `symbol` stands for, less one. `depth` stops a symbol that is a part of itself.
    fn measure(&self, file: &[u8], symbol: usize, known: &mut [Option<u8>], depth: usize) -> Option<u8> {
        if known.get(symbol)?.is_none() && depth < MAX_SYMBOL_VALUES {
            known[symbol] = match self.halves(file, symbol)? {
                [_, NO_SYMBOL] => Some(0),
                [first, second] => {
                    let in_first = self.measure(file, first, known, depth + 1)?;
                    let in_second = self.measure(file, second, known, depth + 1)?;
                    in_first.checked_add(in_second)?.checked_add(1)
                }
            };
        }
        known[symbol]
    }
}

/// The longest codes start at 0. Each shorter length starts where the one before ends, with the last bit dropped.
fn read_codes(reader: &mut Reader) -> io::Result<Vec<Codes>> {
    let longest = reader.number(1)? as usize;
    let shortest = reader.number(1)? as usize;
    require((1..=longest).contains(&shortest) && longest <= 32)?;
    let mut codes = Vec::new();
    for bits in shortest..=longest {
        codes.push(Codes { bits, first_code: 0, first_symbol: reader.number(2)? });
    }
    for index in (1..codes.len()).rev() {
        let count = codes[index - 1].first_symbol.checked_sub(codes[index].first_symbol);
        codes[index - 1].first_code = (codes[index].first_code + count.ok_or(ErrorKind::InvalidData)?) / 2;
    }
    Ok(codes)
}
