//! Big integers as a layer stores them: little-endian runs of 64-bit limbs, all of one length.

use num_bigint::BigUint;

/// Adds `other`, which is no longer than `sum`, to it. The caller has left room for the carry.
#[inline(always)]
pub fn add_into(sum: &mut [u64], other: &[u64]) {
    let mut carry = 0;
    for (index, limb) in sum.iter_mut().enumerate() {
        carry += u128::from(*limb) + u128::from(other.get(index).copied().unwrap_or(0));
        *limb = carry as u64;
        carry >>= 64;
    }
    debug_assert_eq!(carry, 0);
}

pub fn from_limbs(limbs: &[u64]) -> BigUint {
    limbs.iter().rev().fold(BigUint::ZERO, |number, &limb| (number << 64) + limb)
}

#[test]
fn doubling_limbs_gives_the_powers_of_two() {
    let mut limbs = [1, 0, 0, 0];
    for exponent in 0..200 {
        assert_eq!(from_limbs(&limbs), BigUint::from(2_u8).pow(exponent));
        assert_eq!(crate::tour::Count(from_limbs(&limbs)).to_u128(), 1_u128.checked_shl(exponent));
        let addend = limbs;
        add_into(&mut limbs, &addend);
    }
}
