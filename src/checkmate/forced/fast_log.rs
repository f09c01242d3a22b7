//! A rough logarithm and its inverse, each a few instructions, for the numbers that order a search.

/// Close to the logarithm to base 2: a float's bits are its exponent, and then a straight line to the next.
#[inline(always)]
pub fn log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`], within the range of the table's numbers.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-19.0, 24.0) + 127.0) * (1 << 23) as f32) as i32 as u32)
}
