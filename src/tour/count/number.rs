//! Counts of any size. A layer keeps them as little-endian runs of 64-bit limbs, all of one length.

use std::fmt;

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

/// A number of tours, of any size. It displays in decimal.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request};
///
/// let count = tour::count(&Request::new(Grid::new(3, 4)?), &Budget::unlimited())?;
/// assert_eq!(count.to_string(), "16");
/// assert_eq!(count.to_u128(), Some(16));
/// # Ok::<(), tour::TourError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(in crate::tour) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

#[test]
fn doubling_limbs_gives_the_powers_of_two() {
    let mut limbs = [1, 0, 0, 0];
    for exponent in 0..200 {
        assert_eq!(from_limbs(&limbs), BigUint::from(2_u8).pow(exponent));
        assert_eq!(Count(from_limbs(&limbs)).to_u128(), 1_u128.checked_shl(exponent));
        let addend = limbs;
        add_into(&mut limbs, &addend);
    }
}
