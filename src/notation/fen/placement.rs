//! The first field of a FEN, which is most of the work of reading one.

use crate::board::attacks::table;
use crate::board::{Bitboard, Cpu, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub by_role: [Bitboard; 6],
    pub white: Bitboard,
}

/// Reads the placement that starts `text` and ends at a space. Returns it and its length.
#[inline(always)]
pub fn read<C: Cpu>(_: C, text: &[u8]) -> Option<(Placement, usize)> {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2
        && let Some(window) = text.first_chunk()
        // SAFETY: a value of `C` proves that the CPU has the features. This takes a fifth off a `status` stream.
        && let Some(found) = unsafe { by_vectors(window) }
    {
        return Some(found);
    }
    by_bytes(text)
}

/// Whether `text` has a word that is meant as the pieces of a FEN, valid or not.
pub fn holds_placement(text: &str) -> bool {
    let is_rank = |rank: &&str| !rank.is_empty() && rank.bytes().all(|byte| b"12345678KQRBNSPkqrbnsp".contains(&byte));
    let has_ranks = |word: &str| word.split('/').filter(is_rank).count() >= 5;
    let has_encoded_ranks = |word: &str| {
        word.contains('%') && ["%2F", "%2f"].iter().any(|slash| word.split(slash).filter(is_rank).count() >= 5)
    };
    text.split([' ', '\t', '_', '"', ',', ';']).any(|word| has_ranks(word) || has_encoded_ranks(word))
}

/// Classifies 64 bytes at once, finds the square where each starts, and deposits each class onto those squares.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
#[inline]
fn by_vectors(window: &[u8; 64]) -> Option<(Placement, usize)> {
    use std::arch::x86_64::*;

    // SAFETY: the slice has 32 bytes, and the load needs no alignment.
    let vector = |bytes: &[u8], half: usize| unsafe { _mm256_loadu_si256(bytes[32 * half..][..32].as_ptr().cast()) };
    let all = |byte: u8| _mm256_set1_epi8(byte as i8);
    let bits =
        |low, high| u64::from(_mm256_movemask_epi8(low) as u32) | u64::from(_mm256_movemask_epi8(high) as u32) << 32;
    let equal = |low, high, byte| bits(_mm256_cmpeq_epi8(low, all(byte)), _mm256_cmpeq_epi8(high, all(byte)));
    let is_digit = |half| _mm256_and_si256(_mm256_cmpgt_epi8(half, all(b'0')), _mm256_cmpgt_epi8(all(b'9'), half));

    let low = vector(window, 0);
    let high = vector(window, 1);
    let length = equal(low, high, b' ').trailing_zeros();
    let inside = 1_u64.checked_shl(length)? - 1;
    let role = |letter| equal(_mm256_or_si256(low, all(32)), _mm256_or_si256(high, all(32)), letter);
    let roles = [role(b'p'), role(b'n'), role(b'b'), role(b'r'), role(b'q'), role(b'k')];
    let letters = roles.iter().fold(0, |letters, role| letters | role);
    let slashes = equal(low, high, b'/') & inside;
    let cells = (letters | bits(is_digit(low), is_digit(high))) & inside;

    // Each byte becomes as many one bits as it covers squares; PEXT then closes the gaps between the bytes.
    const PLACES: [u8; 64] = table!(64, 0, |place| place as u8);
    const RUNS: [u8; 32] = table!(32, 0, |digit| ((1_u32 << (digit % 16)) - 1) as u8);
    let mut starts = 0_u64;
    let mut squares = 0;
    for (index, half) in [low, high].into_iter().enumerate() {
        let letter = _mm256_and_si256(_mm256_cmpgt_epi8(half, all(b'9')), all(1));
        let run = _mm256_and_si256(_mm256_shuffle_epi8(vector(&RUNS, 0), half), is_digit(half));
        let within = _mm256_cmpgt_epi8(all(length as u8), vector(&PLACES, index));
        let runs = _mm256_and_si256(_mm256_or_si256(letter, run), within);
        for word in [
            _mm256_extract_epi64::<0>(runs),
            _mm256_extract_epi64::<1>(runs),
            _mm256_extract_epi64::<2>(runs),
            _mm256_extract_epi64::<3>(runs),
        ] {
            starts |= _pext_u64(0x0101_0101_0101_0101, word as u64).wrapping_shl(squares);
            squares += word.count_ones();
        }
    }

    let deposit = |class: u64| Bitboard(_pdep_u64(_pext_u64(class, cells), starts).swap_bytes());
    let valid = cells | slashes == inside
        && squares == 64
        && slashes.count_ones() == 7
        && deposit(slashes << 1) == Bitboard::file(0) & !Bitboard::rank(7);
    let lower_case = bits(_mm256_slli_epi16::<2>(low), _mm256_slli_epi16::<2>(high));
    let [pawns, knights, bishops, rooks, queens, kings] = roles;
    let by_role = [deposit(pawns), deposit(knights), deposit(bishops), deposit(rooks), deposit(queens), deposit(kings)];
    valid.then_some((Placement { by_role, white: deposit(letters & !lower_case) }, length as usize))
}

/// The portable reader. It has no branch but the loop's own: each byte is stored in a 9x8 grid and advances the cursor
/// by its width. The ranks are checked once, at the end.
fn by_bytes(text: &[u8]) -> Option<(Placement, usize)> {
    const SLASH: u8 = 1 << 7;
    /// A bit for the role, and bit 6 for White.
    static CODE: [u8; 256] = table!(256, 0, |byte| match Piece::from_letter(byte as u8) {
        Some(piece) => 1 << piece.role as u8 | piece.color.pick(1 << 6, 0),
        None => SLASH * (byte as u8 == b'/') as u8,
    });
    /// Cells in the low bits; higher up, a count of slashes and one of invalid bytes.
    static WIDTH: [u32; 256] = table!(256, 0, |byte| match byte as u8 {
        b'1'..=b'8' => byte as u32 - b'0' as u32,
        b'/' => 1 | 1 << 10,
        _ if CODE[byte] != 0 => 1,
        _ => 1 << 20,
    });

    let length = memchr::memchr(b' ', &text[..text.len().min(72)])?;
    let mut cells = [0_u8; 256];
    let mut cursor = 0;
    for &byte in &text[..length] {
        cells[usize::from(cursor as u8)] = CODE[usize::from(byte)];
        cursor += WIDTH[usize::from(byte)];
    }
    if cursor != 71 | 7 << 10 || (1..8).fold(SLASH, |all, row| all & cells[row * 9 - 1]) == 0 {
        return None;
    }
    let ranks = std::array::from_fn(|rank| u64::from_le_bytes(std::array::from_fn(|file| cells[63 - rank * 9 + file])));
    let [pawns, knights, bishops, rooks, queens, kings, white, _] = bit_planes(ranks).map(Bitboard);
    Some((Placement { by_role: [pawns, knights, bishops, rooks, queens, kings], white }, length))
}

/// Turns a byte for each square, eight to a word, into a bitboard for each bit of those bytes.
#[inline(always)]
fn bit_planes(mut words: [u64; 8]) -> [u64; 8] {
    #[inline(always)]
    fn swap_within(word: u64, mask: u64, shift: u32) -> u64 {
        let moved = (word ^ word >> shift) & mask;
        word ^ moved ^ moved << shift
    }
    // Transpose each word as 8x8 bits, then the eight words as 8x8 bytes.
    for word in &mut words {
        *word = swap_within(*word, 0x00aa_00aa_00aa_00aa, 7);
        *word = swap_within(*word, 0x0000_cccc_0000_cccc, 14);
        *word = swap_within(*word, 0x0000_0000_f0f0_f0f0, 28);
    }
    for (span, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)] {
        for low in (0..8).filter(|low| low & span == 0) {
            let moved = (words[low] >> (8 * span) ^ words[low + span]) & mask;
            words[low + span] ^= moved;
            words[low] ^= moved << (8 * span);
        }
    }
    words
}
