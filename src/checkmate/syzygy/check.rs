//! Checking a file before the prober maps it, since the prober trusts every offset that it reads.
//!
//! A file has one *part* for each side to move that it stores, and with pawns, for each of the files a to d. It holds
//! the order of each part's men, each part's code, any maps of values, each part's index, each part's block lengths,
//! each part's blocks, and a checksum. The blocks are not read here.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use super::material::Material;

const CHECKSUM_BYTES: u64 = 16;
const ALIGNMENT: u64 = 64;
/// The indexes of larger tables would take minutes to read.
const MAX_MEN_READ_IN_FULL: usize = 5;
/// Stands for the second half of a symbol that is a value, and no pair.
const NO_SYMBOL: usize = 0xfff;

const IS_MAPPED: u8 = 2;
const HAS_WIDE_MAP: u8 = 16;
const IS_CONSTANT: u8 = 128;

/// What a file tells of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to the next capture, pawn move or mate.
    Dtz,
}

/// Succeeds if `path` is a whole table of `material`. If it is not, the error is `InvalidData` or `UnexpectedEof`.
pub fn check(path: &Path, material: Material, metric: Metric) -> io::Result<()> {
    // Opening a pipe would wait for a writer.
    require(path.metadata()?.is_file())?;
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut reader = Reader { file: BufReader::new(file), offset: 0 };
    let parts = reader.header(material, metric)?;

    let index_end = reader.offset + parts.iter().map(|part| 6 * part.entries + 2 * part.lengths).sum::<u64>();
    let end = parts.iter().fold(index_end, |end, part| end.next_multiple_of(ALIGNMENT) + part.block_bytes);
    if length < end + CHECKSUM_BYTES {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    require(length % ALIGNMENT == CHECKSUM_BYTES)?;
    if material.men() <= MAX_MEN_READ_IN_FULL {
        let indexes: Vec<_> = parts.iter().map(|part| reader.bytes(6 * part.entries)).collect::<Result<_, _>>()?;
        for (part, index) in parts.iter().zip(indexes) {
            require(part.index_fits(&index, &reader.bytes(2 * part.lengths)?))?;
        }
    }
    // A download that has been given its room, but is not finished, ends in zeros.
    reader.file.seek(SeekFrom::Start(length - CHECKSUM_BYTES))?;
    let has_checksum = reader.bytes(CHECKSUM_BYTES)?.iter().any(|&byte| byte != 0);
    if has_checksum { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

fn require(holds: bool) -> io::Result<()> {
    if holds { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The sizes of a part. All are 0 if it has one value for every position.
#[derive(Default)]
struct Part {
    flags: u8,
    positions: u64,
    /// The positions from one entry of the index to the next.
    span: u64,
    entries: u64,
    /// How many block lengths there are.
    lengths: u64,
    block_bytes: u64,
}

impl Part {
    /// Whether the blocks hold every position, and each entry gives the block and offset of the middle of its span.
    fn index_fits(&self, index: &[u8], lengths: &[u8]) -> bool {
        let mut starts = vec![0];
        let mut total = 0;
        for length in lengths.chunks(2) {
            total += little_endian(length) + 1;
            starts.push(total);
        }
        let entry_fits = |(entry, number): (&[u8], u64)| {
            let middle = number * self.span + self.span / 2;
            let start = starts.get(little_endian(&entry[..4]) as usize);
            start.is_some_and(|start| start + little_endian(&entry[4..]) == middle)
        };
        total >= self.positions && index.chunks(6).zip(0..).all(entry_fits)
    }
}

struct Reader {
    file: BufReader<File>,
    offset: u64,
}

impl Reader {
    fn bytes(&mut self, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; count as usize];
        self.file.read_exact(&mut bytes)?;
        self.offset += count;
        Ok(bytes)
    }

    fn number(&mut self, bytes: u64) -> io::Result<u64> {
        Ok(little_endian(&self.bytes(bytes)?))
    }

    fn skip_to_even(&mut self) -> io::Result<()> {
        self.bytes(self.offset % 2).map(drop)
    }

    /// Reads everything before the indexes.
    fn header(&mut self, material: Material, metric: Metric) -> io::Result<Vec<Part>> {
        let magic = if metric == Metric::Wdl { 0x5d23_e871 } else { 0xa50c_66d7 };
        require(self.number(4)? == magic)?;
        let has_both_sides = metric == Metric::Wdl && !material.is_symmetric();
        let is_split = self.number(1)? & 1 == 1;
        require(metric == Metric::Dtz || is_split == has_both_sides)?;

        let [leading_pawns, other_pawns] = material.pawns();
        let order_bytes = if other_pawns > 0 { 2 } else { 1 };
        let mut sizes = Vec::new();
        for file in 0..if leading_pawns > 0 { 4 } else { 1 } {
            let both_sides = self.bytes((order_bytes + material.men()) as u64)?;
            for side in 0..=u8::from(has_both_sides) {
                let nibbles: Vec<_> = both_sides.iter().map(|byte| byte >> (4 * side) & 15).collect();
                let (order, men) = nibbles.split_at(order_bytes);
                sizes.push(positions(material, file, order, men)?);
            }
        }
        self.skip_to_even()?;
        let parts: Vec<_> =
            sizes.into_iter().map(|positions| self.part(positions, metric)).collect::<Result<_, _>>()?;
        if metric == Metric::Dtz {
            parts.iter().filter(|part| part.flags & IS_MAPPED != 0).try_for_each(|part| self.skip_maps(part))?;
            self.skip_to_even()?;
        }
        Ok(parts)
    }

    /// Reads the sizes and the code of a part.
    fn part(&mut self, positions: u64, metric: Metric) -> io::Result<Part> {
        let max_value = if metric == Metric::Wdl { 4 } else { NO_SYMBOL };
        let flags = self.number(1)? as u8;
        if flags & IS_CONSTANT != 0 {
            require(self.number(1)? as usize <= max_value)?;
            return Ok(Part { flags, ..Part::default() });
        }
        let block_bits = self.number(1)?;
        let span_bits = self.number(1)?;
        let spare_lengths = self.number(1)?;
        let blocks = self.number(4)?;
        let longest = self.number(1)?;
        let shortest = self.number(1)?;
        require((3..=16).contains(&block_bits) && (1..32).contains(&span_bits))?;
        require((1..=longest).contains(&shortest) && longest <= 32)?;
        let first_symbols = self.bytes(2 * (longest - shortest + 1))?;
        let symbols = self.number(2)?;
        // The longer a code, the lower its symbols.
        let first_symbols: Vec<_> = first_symbols.chunks(2).map(little_endian).collect();
        require(symbols <= NO_SYMBOL as u64 && first_symbols[0] <= symbols && first_symbols.iter().rev().is_sorted())?;
        require(symbols_expand(&self.bytes(3 * symbols)?, max_value))?;
        self.skip_to_even()?;
        let span = 1 << span_bits;
        let entries = positions.div_ceil(span);
        Ok(Part { flags, positions, span, entries, lengths: blocks + spare_lengths, block_bytes: blocks << block_bits })
    }

    /// Skips a part's map of values for each of the four results that are no draw.
    fn skip_maps(&mut self, part: &Part) -> io::Result<()> {
        let width = if part.flags & HAS_WIDE_MAP == 0 { 1 } else { 2 };
        self.bytes(self.offset % width)?;
        for _ in 0..4 {
            let values = self.number(width)?;
            self.bytes(values * width)?;
        }
        Ok(())
    }
}

/// Whether each symbol is a value, or a pair of symbols that in the end stand for values.
fn symbols_expand(symbols: &[u8], max_value: usize) -> bool {
    let halves = |bytes: &[u8]| (little_endian(bytes) as usize & 0xfff, little_endian(bytes) as usize >> 12);
    let symbols: Vec<_> = symbols.chunks(3).map(halves).collect();
    let mut expands: Vec<_> =
        symbols.iter().map(|&(first, second)| second == NO_SYMBOL && first <= max_value).collect();
    let mut open: Vec<_> = (0..symbols.len()).filter(|&symbol| !expands[symbol]).collect();
    loop {
        let before = open.len();
        open.retain(|&symbol| {
            let (first, second) = symbols[symbol];
            expands[symbol] = [first, second].iter().all(|&half| expands.get(half) == Some(&true));
            !expands[symbol]
        });
        if open.len() == before {
            return open.is_empty();
        }
    }
}

/// The positions of a part that lists `men` in groups, with its leading pawn on `file`. `order` has the places in
/// the index of the leading group, and of the other side's pawns.
fn positions(material: Material, file: usize, order: &[u8], men: &[u8]) -> io::Result<u64> {
    let lists_the_men = |colour_flip: u8| {
        let mut codes: Vec<_> = men.iter().map(|code| code ^ colour_flip).collect();
        codes.sort_unstable();
        codes == material.codes()
    };
    require(lists_the_men(0) || lists_the_men(8))?;

    let [leading_pawns, other_pawns] = material.pawns();
    let (leading, mut positions) = match leading_pawns {
        0 if material.unique_men() == 2 => (2, 462),
        0 => (3, 31_332),
        // The pawns that follow the leader stand nearer the centre, or on its file or the mirrored one further up.
        _ => (leading_pawns, (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, leading_pawns - 1)).sum()),
    };
    positions *= choose(48 - leading, other_pawns);
    let mut placed = leading + other_pawns;
    let mut groups = order.len();
    for group in men[placed..].chunk_by(u8::eq) {
        positions *= choose(64 - placed, group.len());
        placed += group.len();
        groups += 1;
    }
    require(order.iter().all(|&place| usize::from(place) < groups) && order.get(1) != order.first())?;
    Ok(positions)
}

/// The binomial coefficient.
fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}
