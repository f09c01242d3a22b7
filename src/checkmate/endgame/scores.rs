//! The scores of a word's 64 positions.
//!
//! A score is [`MATED`] less the attacker's moves to mate, so the attacker wants it high and the defender low.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Bitboard, Square};

pub const MATED: u8 = u8::MAX;
/// The defender has no move. En passant can still give it one, so this is kept apart from [`NO_MATE`].
pub const STALEMATED: u8 = 1;
/// Also the score of an illegal position.
pub const NO_MATE: u8 = 0;

/// [`Scores`] in a table: one cache line.
pub type StoredScores = [AtomicU64; 8];

/// Eight bit planes, the least significant first.
#[derive(Clone, Copy, Debug)]
pub struct Scores([Bitboard; 8]);

impl Scores {
    #[inline(always)]
    pub fn all(score: u8) -> Self {
        Self(std::array::from_fn(|plane| Bitboard::FULL.when(score >> plane & 1 == 1)))
    }

    #[inline(always)]
    pub fn load(stored: &StoredScores) -> Self {
        Self(std::array::from_fn(|plane| Bitboard(stored[plane].load(Relaxed))))
    }

    #[inline(always)]
    pub fn store(self, stored: &StoredScores) {
        stored.iter().zip(self.0).for_each(|(stored, plane)| stored.store(plane.0, Relaxed));
    }

    #[inline(always)]
    pub fn at(self, square: Square) -> u8 {
        self.0.iter().rev().fold(0, |score, plane| score << 1 | u8::from(plane.has(square)))
    }

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(Bitboard) -> Bitboard) -> Self {
        self.0.iter_mut().for_each(|plane| *plane = change(*plane));
        self
    }

    /// These scores, but those of `other` on `squares`.
    #[inline(always)]
    pub fn with(self, squares: Bitboard, other: Self) -> Self {
        Self(std::array::from_fn(|plane| self.0[plane] & !squares | other.0[plane] & squares))
    }

    /// Where these are lower than `other`.
    #[inline(always)]
    pub fn below(self, other: Self) -> Bitboard {
        let planes = self.0.iter().zip(&other.0);
        planes.fold(Bitboard::EMPTY, |below, (&ours, &theirs)| !ours & theirs | !(ours ^ theirs) & below)
    }

    /// Where the score is not [`NO_MATE`].
    #[inline(always)]
    pub fn nonzero(self) -> Bitboard {
        self.0.iter().fold(Bitboard::EMPTY, |any, &plane| any | plane)
    }

    /// The higher of the two on `squares`.
    #[inline(always)]
    pub fn raised(self, squares: Bitboard, other: Self) -> Self {
        self.with(squares & self.below(other), other)
    }

    /// The lower of the two on `squares`.
    #[inline(always)]
    pub fn lowered(self, squares: Bitboard, other: Self) -> Self {
        self.with(squares & other.below(self), other)
    }

    /// The scores one move of the attacker's earlier. A stalemate becomes [`NO_MATE`].
    #[inline(always)]
    pub fn a_move_earlier(mut self) -> Self {
        let mut borrow = self.nonzero();
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
        }
        self
    }

    /// The highest score on `squares`, or [`NO_MATE`].
    #[inline(always)]
    pub fn highest(self, mut squares: Bitboard) -> u8 {
        self.0.iter().rev().fold(0, |score, &plane| {
            let higher = squares & plane;
            squares = if higher.any() { higher } else { squares };
            score << 1 | u8::from(higher.any())
        })
    }
}
