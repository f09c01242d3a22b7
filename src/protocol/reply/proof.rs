//! The closing lines of `prove` and `verify`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::checkmate::{Claim, Proof};

/// Ends prove.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum ProveDone {
    /// The side to move mates.
    Mate(ProofSize),
    /// It has no mate.
    None(ProofSize),
    /// A limit or stop ended the job.
    Unknown,
}

/// Ends verify.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum VerifyDone {
    /// The proof holds.
    Valid {
        /// What it proves.
        #[schemars(extend("enum" = ["mate", "none"]))]
        claim: &'static str,
        #[serde(flatten)]
        size: ProofSize,
    },
    /// It does not.
    Invalid {
        /// The first line of the file that fails, from 1.
        line: u64,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct ProofSize {
    /// The number of the claim: the mate takes at most so many moves, or there is none in so many.
    moves: u32,
    /// The lines of the proof after its claim.
    positions: usize,
}

impl ProofSize {
    fn of(proof: &Proof) -> Self {
        let (Claim::Mate(moves) | Claim::NoMate(moves)) = proof.claim;
        Self { moves, positions: proof.lines.len() }
    }
}

impl ProveDone {
    pub fn of(proof: &Proof) -> Self {
        match proof.claim {
            Claim::Mate(_) => Self::Mate(ProofSize::of(proof)),
            Claim::NoMate(_) => Self::None(ProofSize::of(proof)),
        }
    }
}

impl VerifyDone {
    pub fn of(proof: &Proof) -> Self {
        Self::Valid {
            claim: if let Claim::Mate(_) = proof.claim { "mate" } else { "none" },
            size: ProofSize::of(proof),
        }
    }
}
