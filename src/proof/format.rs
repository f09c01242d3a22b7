//! The proof file, version 1. Every later release must read it.

use std::fmt;
use std::io::Read;

use super::error::{Flaw, VerifyError};
use crate::board::{Move, Portable, Position};
use crate::budget::{Budget, Reservation};
use crate::checkmate::{Claim, Proof, ProofLine};
use crate::notation::fen;
use crate::notation::text::archive::Unpacker;
use crate::notation::text::lines::{self, LineReader};

const HEADER: &str = "destrier-proof 1";

impl fmt::Display for Proof {
    /// The alternate form, `{:#}`, writes castling as the king taking its rook.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = four_fields(&self.position);
        match self.claim {
            Claim::Mate(moves) => writeln!(f, "{HEADER}\nmate {moves} {position}")?,
            Claim::NoMate(moves) => writeln!(f, "{HEADER}\nnone {moves} {position}")?,
        }
        for ProofLine { position, mv, moves } in &self.lines {
            let mv = if f.alternate() { mv.to_uci_chess960() } else { mv.to_string() };
            writeln!(f, "{} {mv} {moves}", four_fields(position))?;
        }
        Ok(())
    }
}

fn four_fields(position: &Position) -> String {
    let mut fen = position.to_string();
    fen.truncate(fen.match_indices(' ').nth(3).map_or(fen.len(), |(end, _)| end));
    fen
}

/// A proof that has been read, and where its parts stand in the file.
pub struct File {
    pub proof: Proof,
    pub claim_number: u64,
    pub line_numbers: Vec<u64>,
    reserved: Reservation,
}

/// Reads a file whose every line has the right form and a legal move. Blank lines are skipped.
pub fn read(source: impl Read, budget: &Budget) -> Result<File, VerifyError> {
    let mut reader = LineReader::new(Unpacker::new(source));
    let mut has_header = false;
    let mut file: Option<File> = None;
    let mut number = 0;
    while let Some(block) = reader.next_block()? {
        budget.check()?;
        for line in lines::split(block) {
            number += 1;
            let invalid = |flaw| VerifyError::Invalid { line: number, flaw };
            // One word more than a line may have is enough to refuse it.
            let words: Vec<_> = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(7).collect();
            match &mut file {
                _ if words.is_empty() && !lines::is_overlong(line) => {}
                _ if lines::is_overlong(line) => return Err(invalid(Flaw::Line)),
                None if !has_header && words.join(&b' ') == HEADER.as_bytes() => has_header = true,
                None if !has_header => return Err(invalid(Flaw::Header)),
                None => {
                    let proof = read_claim(&words).map_err(invalid)?;
                    file = Some(File {
                        proof,
                        claim_number: number,
                        line_numbers: Vec::new(),
                        reserved: budget.memory().empty(),
                    });
                }
                Some(file) => {
                    file.reserved.grow_to((file.line_numbers.len() + 1).next_multiple_of(1024) * Proof::LINE_BYTES)?;
                    file.proof.lines.push(read_line(&words).map_err(invalid)?);
                    file.line_numbers.push(number);
                }
            }
        }
    }
    file.ok_or(VerifyError::Invalid { line: number + 1, flaw: if has_header { Flaw::Claim } else { Flaw::Header } })
}

fn read_claim(words: &[&[u8]]) -> Result<Proof, Flaw> {
    let [kind, moves, fields @ ..] = words else { return Err(Flaw::Claim) };
    let claim = match (*kind, read_number(moves), fields.len()) {
        (b"mate", Some(moves @ 1..), 4) => Claim::Mate(moves),
        (b"none", Some(moves @ 1..), 4) => Claim::NoMate(moves),
        _ => return Err(Flaw::Claim),
    };
    Ok(Proof { claim, position: read_position(fields)?, lines: Vec::new() })
}

fn read_line(words: &[&[u8]]) -> Result<ProofLine, Flaw> {
    let [fields @ .., name, moves] = words else { return Err(Flaw::Line) };
    let (Some(moves @ 2..), 4) = (read_number(moves), fields.len()) else { return Err(Flaw::Line) };
    let position = read_position(fields)?;
    let mv = position.legal_moves().find(|&mv| is_named(mv, name)).ok_or(Flaw::IllegalMove)?;
    Ok(ProofLine { position, mv, moves })
}

/// Whether `name` is the move in UCI, with castling written either way.
fn is_named(mv: Move, name: &[u8]) -> bool {
    [mv.uci(false), mv.uci(true)].iter().any(|letters| letters.strip_suffix(&[0]).unwrap_or(letters) == name)
}

fn read_number(word: &[u8]) -> Option<u32> {
    str::from_utf8(word).ok().filter(|_| word.iter().all(u8::is_ascii_digit))?.parse().ok()
}

fn read_position(fields: &[&[u8]]) -> Result<Position, Flaw> {
    let mut text = fields.join(&b' ');
    text.push(b'\n');
    let (setup, _) = fen::read_standard(Portable, &text).ok_or(Flaw::Position)?;
    match setup.validate(false) {
        Ok((position, dropped)) if !dropped.any() && position.en_passant() == setup.en_passant => Ok(position),
        _ => Err(Flaw::Position),
    }
}
