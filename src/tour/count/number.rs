//! Whole numbers of any size, as little-endian runs of 64-bit limbs.

use std::fmt;
use std::ops::Add;

/// Adds `other`, which is no longer than `sum`, to it. The caller has left room for the carry.
#[inline(always)]
pub fn add_into(sum: &mut [u64], other: &[u64]) {
    let mut carry = 0;
    for (index, limb) in sum.iter_mut().enumerate() {
        carry += u128::from(*limb) + u128::from(other.get(index).copied().unwrap_or(0));
        (*limb, carry) = (carry as u64, carry >> 64);
    }
    debug_assert_eq!(carry, 0);
}

/// A number of tours.
#[derive(Clone, Debug)]
pub struct Count(pub(super) Vec<u64>);

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(vec![number])
    }
}

impl Add<&Self> for Count {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()) + 1, 0);
        add_into(&mut self.0, &other.0);
        self
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DIGITS: usize = 19;
        const BASE: u128 = 10_u128.pow(DIGITS as u32);
        let (mut limbs, mut groups) = (self.0.clone(), Vec::new());
        while limbs.iter().any(|&limb| limb != 0) {
            groups.push(limbs.iter_mut().rev().fold(0, |rest, limb| {
                let number = rest << 64 | u128::from(*limb);
                *limb = (number / BASE) as u64;
                number % BASE
            }));
        }
        write!(f, "{}", groups.pop().unwrap_or(0))?;
        groups.iter().rev().try_for_each(|group| write!(f, "{group:0DIGITS$}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_gives_the_powers_of_two() {
        let power = (0..200).fold(Count::from(1), |power, _| power.clone() + &power);
        assert_eq!(power.to_string(), "1606938044258990275541962092341162602522202993782792835301376");
        assert_eq!(Count::from(10_u64.pow(19)).to_string(), "10000000000000000000");
        assert_eq!(Count::from(0).to_string(), "0");
    }
}
