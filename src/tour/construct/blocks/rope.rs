//! A rope: a tour's move letters as a tree of shared and repeated parts, so that 10^12 of them fit in a few pages of
//! memory.

use std::sync::Arc;

use crate::tour::model::path::{CHUNK, Steps};

/// Short parts are written out up to this length, so that walking is mostly long copies.
const FLAT: usize = 1 << 12;

/// A sequence of letters.
#[derive(Clone, Debug)]
pub(super) enum Rope {
    Letters(Arc<[u8]>),
    /// The parts in order, so many times over.
    Repeat(Arc<[Rope]>, usize),
}

impl Rope {
    pub(super) fn letters(letters: &[u8]) -> Self {
        Self::Letters(letters.into())
    }

    /// The parts in order.
    pub(super) fn join(parts: Vec<Self>) -> Self {
        let mut flat = Vec::new();
        for part in &parts {
            match part {
                Self::Letters(letters) if flat.len() + letters.len() <= FLAT => flat.extend_from_slice(letters),
                _ => return Self::Repeat(parts.into(), 1),
            }
        }
        Self::letters(&flat)
    }

    /// The same letters so many times over.
    pub(super) fn repeat(self, times: usize) -> Self {
        match &self {
            Self::Letters(letters) if letters.len().saturating_mul(times) <= FLAT => {
                Self::letters(&letters.repeat(times))
            }
            Self::Letters(letters) => {
                let batch = (FLAT / letters.len()).max(1);
                let batches = Self::Repeat([Self::letters(&letters.repeat(batch))].into(), times / batch);
                Self::join(vec![batches, Self::letters(&letters.repeat(times % batch))])
            }
            Self::Repeat(..) => Self::Repeat([self].into(), times),
        }
    }

    /// Appends the letters to `chunk`, and hands that over whenever it is full.
    fn pour(&self, chunk: &mut Vec<u8>, visit: &mut dyn FnMut(&[u8]) -> bool) -> bool {
        match self {
            Self::Letters(letters) => {
                let mut rest = &letters[..];
                while let Some((head, tail)) = rest.split_at_checked(CHUNK - chunk.len()) {
                    chunk.extend_from_slice(head);
                    if !visit(chunk) {
                        return false;
                    }
                    chunk.clear();
                    rest = tail;
                }
                chunk.extend_from_slice(rest);
                true
            }
            Self::Repeat(parts, times) => (0..*times).all(|_| parts.iter().all(|part| part.pour(chunk, visit))),
        }
    }
}

impl Steps for Rope {
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool) {
        let mut chunk = Vec::with_capacity(CHUNK);
        if self.pour(&mut chunk, visit) && !chunk.is_empty() {
            visit(&chunk);
        }
    }
}
