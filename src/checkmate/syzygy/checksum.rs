//! The checksum that ends a file: CityHashCrc128 of the CityHashCrc256 of each 16 MiB chunk before it.
//!
//! Both are those of CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala. Other versions give other values.

use std::io::{self, Read};
use std::num::Wrapping;

pub const CHECKSUM_BYTES: u64 = 16;
const CHUNK_BYTES: u64 = 1 << 24;
/// A round of CityHashCrc256 takes five words.
const ROUND_BYTES: usize = 40;
/// Its main loop takes six rounds.
const BLOCK_BYTES: usize = 6 * ROUND_BYTES;
const READ_BYTES: usize = 256 * BLOCK_BYTES;
/// Up to this length, CityHashCrc128 is CityHash128.
const MAX_SHORT_BYTES: usize = 900;

type Word = Wrapping<u64>;
const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);

/// The checksum of a file, worked out a chunk at a time.
pub struct Checksum {
    /// The bytes that are yet to be read.
    remaining: u64,
    chunk_hashes: Vec<u8>,
}

impl Checksum {
    pub fn new(bytes: u64) -> Self {
        Self { remaining: bytes, chunk_hashes: Vec::new() }
    }

    /// Reads the next chunk. After the last one, returns the checksum.
    pub fn add_chunk(&mut self, reader: impl Read) -> io::Result<Option<u128>> {
        let bytes = self.remaining.min(CHUNK_BYTES);
        self.chunk_hashes.extend(hash_256(reader, bytes as usize)?.map(u64::to_le_bytes).as_flattened());
        self.remaining -= bytes;
        if self.remaining > 0 { Ok(None) } else { hash_128(&self.chunk_hashes).map(Some) }
    }
}

/// CityHashCrc128, with its first word in the low half.
fn hash_128(bytes: &[u8]) -> io::Result<u128> {
    if bytes.len() <= MAX_SHORT_BYTES {
        return Ok(cityhash_rs::cityhash_103_128(bytes).rotate_left(64));
    }
    let [_, _, low, high] = hash_256(bytes, bytes.len())?;
    Ok(u128::from(high) << 64 | u128::from(low))
}

/// CityHashCrc256 of the next `length` bytes.
fn hash_256(mut reader: impl Read, length: usize) -> io::Result<[u64; 4]> {
    // A short input is padded with zeros to a block.
    let mut buffer = vec![0; length.clamp(BLOCK_BYTES, 2 * READ_BYTES)];
    let mut state = None;
    let mut remaining = length;
    loop {
        // The last round may reach back, so the last read is never a short one.
        let bytes = if remaining <= buffer.len() { remaining } else { READ_BYTES };
        reader.read_exact(&mut buffer[..bytes])?;
        remaining -= bytes;
        let piece = &buffer[..bytes.max(BLOCK_BYTES)];
        let state = state.get_or_insert_with(|| State::new(piece, length));
        state.add(piece);
        if remaining == 0 {
            return Ok(state.finish());
        }
    }
}

/// The state of CityHashCrc256.
#[derive(Clone, Copy)]
struct State {
    start: [Word; 2],
    /// Each round takes a word out at the front, and puts it in at the back.
    words: [Word; 6],
    crcs: [u32; 5],
}

impl State {
    fn new(first_block: &[u8], length: usize) -> Self {
        let seed = if length < BLOCK_BYTES { !(length as u32) } else { 0 };
        let length = Wrapping(length.max(BLOCK_BYTES) as u64);
        let a = word(first_block, 56) + K0;
        let b = word(first_block, 96) + K0;
        let c = hash_pair(b, length);
        let d = word(first_block, 120) * K0 + length;
        let e = word(first_block, 184) + Wrapping(seed.into());
        Self { start: [c, d], words: [a, b, c, d, e, c + d], crcs: [seed, 0, 0, 0, 0] }
    }

    /// Takes in `bytes`, which must be whole blocks unless they are the last.
    fn add(&mut self, bytes: &[u8]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("sse4.2") {
            // SAFETY: the processor has SSE 4.2.
            return unsafe { self.add_by_sse(bytes) };
        }
        self.add_with(bytes, crc32c);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "sse4.2")]
    fn add_by_sse(&mut self, bytes: &[u8]) {
        self.add_with(bytes, |crc, word| std::arch::x86_64::_mm_crc32_u64(crc.into(), word) as u32);
    }

    #[inline(always)]
    fn add_with(&mut self, bytes: &[u8], crc: impl Fn(u32, u64) -> u32 + Copy) {
        let (in_blocks, rest) = bytes.split_at(bytes.len() / BLOCK_BYTES * BLOCK_BYTES);
        for two_rounds in in_blocks.as_chunks::<{ 2 * ROUND_BYTES }>().0 {
            self.round(&two_rounds[..ROUND_BYTES], Wrapping(1), 1, crc);
            self.round(&two_rounds[ROUND_BYTES..], K0, 0, crc);
        }
        for round in rest.chunks(ROUND_BYTES) {
            let whole = if round.len() == ROUND_BYTES { round } else { &bytes[bytes.len() - ROUND_BYTES..] };
            self.round(whole, K0, 0, crc);
        }
    }

    #[inline(always)]
    fn round(&mut self, bytes: &[u8], multiplier: Word, twist: u32, crc: impl Fn(u32, u64) -> u32) {
        let front = self.words[0];
        for (lane, rotation) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let rotated = Wrapping(self.words[lane + 1].0.rotate_right(rotation ^ twist));
            self.words[lane] = rotated * multiplier + word(bytes, 8 * lane);
            self.crcs[lane] = crc(self.crcs[lane], self.words[lane].0);
        }
        self.words[5] = front;
    }

    /// The letters are those of the published algorithm.
    fn finish(self) -> [u64; 4] {
        let [mut a, mut b, mut c, mut d, mut e, t] = self.words;
        let [mut f, mut g, mut h, mut i, mut j] = self.crcs.map(|crc| Wrapping(u64::from(crc)));
        j += i << 32;
        a = hash_pair(a, j);
        h += g << 32;
        b += h;
        c = hash_pair(c, f) + i;
        d = hash_pair(d, e + self.start[0]);
        j += e;
        i += hash_pair(h, t);
        e = hash_pair(a, d) + j;
        f = hash_pair(b, c) + a;
        g = hash_pair(j, i) + c;
        let first = e + f + g + h;
        a = shift_mix((a + g) * K0) * K0 + b;
        let second = self.start[1] + a + first;
        a = shift_mix(a * K0) * K0 + c;
        let third = a + second;
        let fourth = shift_mix((a + e) * K0) * K0 + third;
        [first.0, second.0, third.0, fourth.0]
    }
}

#[inline(always)]
fn word(bytes: &[u8], offset: usize) -> Word {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[offset..offset + 8]);
    Wrapping(u64::from_le_bytes(word))
}

fn shift_mix(word: Word) -> Word {
    word ^ word >> 47
}

fn hash_pair(low: Word, high: Word) -> Word {
    const MULTIPLIER: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    shift_mix((high ^ shift_mix((low ^ high) * MULTIPLIER)) * MULTIPLIER) * MULTIPLIER
}

/// What the CRC32 instruction of SSE 4.2 does, with a table for each byte of `word`.
fn crc32c(crc: u32, word: u64) -> u32 {
    let bytes = (word ^ u64::from(crc)).to_le_bytes();
    bytes.iter().zip(&CRC_TABLES).fold(0, |crc, (&byte, table)| crc ^ table[usize::from(byte)])
}

static CRC_TABLES: [[u32; 256]; 8] = {
    const CASTAGNOLI: u32 = 0x82f6_3b78;
    let mut tables = [[0; 256]; 8];
    let mut byte = 0;
    while byte < 256 {
        let mut crc = byte as u32;
        let mut bit = 0;
        while bit < 64 {
            crc = (crc >> 1) ^ ((crc & 1) * CASTAGNOLI);
            tables[7 - bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

#[cfg(test)]
mod tests {
    use super::*;

    fn input(length: usize) -> Vec<u8> {
        (0..length).map(|index| (index % 251) as u8).collect()
    }

    /// The values come from the C code of the tables' generator.
    #[test]
    fn hashes_are_those_of_the_generator() {
        for (length, expected) in [
            (32, 0x498f5b464f875a30fe71590c670b561d),
            (96, 0x55c59c4727f1d3380e55b6086e7cf6fa),
            (160, 0x65c8c4d1f6e04bfe8e3a649b36e88f03),
            (896, 0x6d76310e2c4a1d122110cbf4f82b6cda),
            (928, 0xe03882589c703acd2e5aad180816eba8),
        ] {
            assert_eq!(hash_128(&input(length)).unwrap(), expected, "{length}");
        }
        for (length, expected) in [
            (64, 0x0c71f1e242836420977902bb6ebd6c26),
            (256, 0x2e59e86a553b24ed74a673309fceb0f7),
            (960, 0xbec5ce32b906b70fcf30191e14893484),
            (122944, 0x44ec0358658b678571283f4d972c9029),
            (16777280, 0xbcdc6e94d28e2820f5ee208443e5d7ba),
        ] {
            let bytes = input(length);
            let mut reader = &bytes[..];
            let mut checksum = Checksum::new(length as u64);
            let found = (0..3).find_map(|_| checksum.add_chunk(&mut reader).unwrap());
            assert_eq!(found, Some(expected), "{length}");
        }
    }

    #[test]
    fn the_crc_is_the_same_on_any_processor() {
        // RFC 3720 gives the CRC32C of 32 bytes that count up from 0.
        let bytes = input(1000);
        assert_eq!(!(0..4).fold(!0, |crc, index| crc32c(crc, word(&bytes, 8 * index).0)), 0x46dd_794e);
        let mut native = State::new(&bytes, bytes.len());
        let mut portable = native;
        native.add(&bytes);
        portable.add_with(&bytes, crc32c);
        assert_eq!(native.finish(), portable.finish());
    }
}
