//! Proofs that can be stored, and checked without trusting the search that made them.
//!
//! ```
//! use destrier::mate::Solver;
//! use destrier::proof::{Claim, verify};
//! use destrier::Budget;
//!
//! let position = "kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?;
//! let proof = Solver::new(1 << 20)?.make_proof(&position, 2, &Budget::unlimited())?.ok_or("stopped")?;
//! let file = proof.to_string();
//! assert!(file.ends_with("kbK5/pp6/1P6/8/8/8/8/R7 w - - a1a6 2\n"));
//! assert_eq!(verify(file.as_bytes(), &Budget::unlimited())?.claim, Claim::Mate(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The manual describes the file. `format` reads and writes it, and `check` holds all that decides whether a proof is
//! valid. They use the board, and neither a search nor a hash in place of a position.

mod check;
mod error;
mod format;

use std::io::Read;

pub use crate::checkmate::{Claim, Proof, ProofLine};
pub use error::{Flaw, VerifyError};

use crate::budget::Budget;

/// Reads a proof file, plain or compressed, and returns the proof if it is valid. It uses the threads and the memory of
/// `budget`.
///
/// # Errors
/// If the proof is invalid, naming the first line that fails. Or if it cannot be read, does not fit in the memory, or
/// the budget ends first.
pub fn verify(source: impl Read, budget: &Budget) -> Result<Proof, VerifyError> {
    let file = format::read(source, budget)?;
    match check::first_flaw(&file.proof, budget)? {
        None => Ok(file.proof),
        Some((None, flaw)) => Err(VerifyError::Invalid { line: file.claim_number, flaw }),
        Some((Some(place), flaw)) => Err(VerifyError::Invalid { line: file.line_numbers[place], flaw }),
    }
}
