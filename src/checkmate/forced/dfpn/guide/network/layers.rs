//! The weights, and the arithmetic on them.

use super::inputs::{INPUTS, Inputs};
use crate::board::Cpu;

/// The size of the hidden layer. A larger one predicts no better, since there are few problems to learn from.
pub const HIDDEN: usize = 32;
/// What 1.0 is stored as in an input's weights.
pub const INPUT_SCALE: f32 = 64.0;
/// The same in the output's.
pub const OUTPUT_SCALE: f32 = 32.0;

/// Signed weights, one for each hidden unit.
type Row = [u8; HIDDEN];
/// A network has a row for each input, and then one for the output.
const ROWS: usize = INPUTS + 1;

/// The network for defences, and then the one for attacks.
#[repr(align(64))]
pub struct Weights(pub [u8; 2 * ROWS * HIDDEN]);

pub static WEIGHTS: Weights = Weights(*include_bytes!("weights.bin"));

/// The hidden layer, before its negative values are set to zero.
#[derive(Clone, Copy)]
pub struct Hidden {
    rows: &'static [Row; ROWS],
    sums: [i16; HIDDEN],
}

impl Hidden {
    #[inline(always)]
    pub fn new(weights: &'static Weights, attacking: bool) -> Self {
        let (rows, _) = weights.0.as_chunks();
        let (networks, _) = rows.as_chunks();
        Self { rows: &networks[usize::from(attacking)], sums: [0; HIDDEN] }
    }

    #[inline(always)]
    pub fn adder<C: Cpu>(&mut self, cpu: C) -> Adder<'_, C> {
        Adder { cpu, hidden: self }
    }

    /// The natural logarithm of the odds against a proof.
    #[inline(always)]
    pub fn log_odds<C: Cpu>(&self, cpu: C) -> f32 {
        self.output(cpu) as f32 / (INPUT_SCALE * OUTPUT_SCALE)
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn output<C: Cpu>(&self, cpu: C) -> i32 {
        let row = &self.rows[INPUTS];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            return output_by_vectors(cpu, &self.sums, row);
        }
        self.sums.iter().zip(row).map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight as i8)).sum()
    }
}

/// Adds each input's row to the hidden layer. There are too few inputs for a sum to overflow.
pub struct Adder<'a, C> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    cpu: C,
    hidden: &'a mut Hidden,
}

impl<C: Cpu> Inputs for Adder<'_, C> {
    #[inline(always)]
    fn turn_on(&mut self, input: u32) {
        let row = &self.hidden.rows[input as usize];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            return add_by_vectors(self.cpu, &mut self.hidden.sums, row);
        }
        for (sum, &weight) in self.hidden.sums.iter_mut().zip(row) {
            *sum += i16::from(weight as i8);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn add_by_vectors<C: Cpu>(_: C, sums: &mut [i16; HIDDEN], row: &Row) {
    use std::arch::x86_64::*;

    assert!(C::AVX2);
    for (sums, weights) in sums.as_chunks_mut::<16>().0.iter_mut().zip(row.as_chunks::<16>().0) {
        // SAFETY: a value of `C` proves that the CPU has AVX2, and each array is as long as its vector.
        // The compiler does not keep the plain loop in vectors, and df-pn is 1.3 times as fast this way, or more.
        unsafe {
            let weights = _mm256_cvtepi8_epi16(_mm_loadu_si128(weights.as_ptr().cast()));
            let total = _mm256_add_epi16(_mm256_loadu_si256(sums.as_ptr().cast()), weights);
            _mm256_storeu_si256(sums.as_mut_ptr().cast(), total);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn output_by_vectors<C: Cpu>(_: C, sums: &[i16; HIDDEN], row: &Row) -> i32 {
    use std::arch::x86_64::*;

    assert!(C::AVX2);
    // SAFETY: a value of `C` proves that the CPU has AVX2, and each array is as long as its vector.
    // The compiler does not put the plain loop in vectors, and a long mate is searched 1.05 times as fast this way.
    unsafe {
        let zero = _mm256_setzero_si256();
        let mut eight = zero;
        for (sums, weights) in sums.as_chunks::<16>().0.iter().zip(row.as_chunks::<16>().0) {
            let units = _mm256_max_epi16(_mm256_loadu_si256(sums.as_ptr().cast()), zero);
            let weights = _mm256_cvtepi8_epi16(_mm_loadu_si128(weights.as_ptr().cast()));
            eight = _mm256_add_epi32(eight, _mm256_madd_epi16(units, weights));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(two) + _mm_extract_epi32::<1>(two)
    }
}
