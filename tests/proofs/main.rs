//! Proofs: the stored ones of version 1, fresh ones against the solver, and forgeries.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;

use common::{ROOT, destrier, run};
use destrier::mate::{Problem, Solver, Stipulation};
use destrier::proof::{Claim, Flaw, Proof, VerifyError, verify};
use destrier::{Budget, Memory, Position};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

fn prove(solver: &mut Solver, position: &Position, moves: u32) -> Proof {
    solver.make_proof(position, moves, &Budget::unlimited()).unwrap().unwrap()
}

fn flaw(text: &str) -> (u64, Flaw) {
    match verify(text.as_bytes(), &Budget::unlimited()) {
        Err(VerifyError::Invalid { line, flaw }) => (line, flaw),
        other => panic!("{text}: {other:?}"),
    }
}

/// Whether the claim is true, by the search for every key.
fn is_true(solver: &mut Solver, proof: &Proof) -> bool {
    let (Claim::Mate(moves) | Claim::NoMate(moves)) = proof.claim;
    let problem = Problem::new(proof.position, Stipulation::mate(moves).unwrap());
    let has_mate = !solver.solve(&problem, &Budget::unlimited()).unwrap().keys().is_empty();
    has_mate == matches!(proof.claim, Claim::Mate(_))
}

/// Positions near the end of random games from a few starts, where mates are common.
fn positions(seed: u64, count: usize) -> Vec<Position> {
    let starts =
        ["r3k2r/8/8/2pP4/8/8/1p4P1/RQ2K2R w KQkq c6", "7k/6p1/8/8/8/2n5/8/QR2K3 w - -", "8/8/8/8/8/2k5/7r/K7 b - -"];
    let mut random = fastrand::Rng::with_seed(seed);
    let mut positions = Vec::new();
    for start in starts.iter().cycle().take(count) {
        let mut position: Position = start.parse().unwrap();
        for _ in 0..2 * random.usize(..6) {
            let moves: Vec<_> = position.legal_moves().collect();
            position = random.choice(moves).map_or(position, |mv| position.try_play(mv).unwrap());
        }
        positions.push(position);
    }
    positions
}

/// Users have stored such files. Never change them.
#[test]
fn the_proofs_of_version_1_are_still_valid() {
    let mut count = 0;
    for entry in fs::read_dir(Path::new(ROOT).join("tests/proofs/version-1")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let (claim, moves) = name.split_once('.').unwrap().0.rsplit_once('_').unwrap().1.split_once('-').unwrap();
        let outcome = run(destrier(&["--no-timing", "verify", "file"]).arg(&path), "");
        assert!(
            outcome.stdout.starts_with(&format!("verify valid claim {claim} moves {moves} ")),
            "{name}: {outcome:?}"
        );
        count += 1;
    }
    assert_eq!(count, 6);
}

#[test]
fn a_fresh_proof_is_true_and_valid_and_needs_every_line() {
    let mut solver = Solver::new(1 << 20).unwrap();
    let mut claims = Vec::new();
    for position in positions(1, 90) {
        let proof = prove(&mut solver, &position, 4);
        assert!(is_true(&mut solver, &proof), "{position}");
        let read = verify(proof.to_string().as_bytes(), &Budget::unlimited().with_threads(2)).unwrap();
        assert_eq!((read.claim, read.lines.len()), (proof.claim, proof.lines.len()));
        for place in (0..proof.lines.len()).step_by(proof.lines.len() / 3 + 1) {
            let mut cut = proof.clone();
            cut.lines.remove(place);
            flaw(&cut.to_string());
        }
        claims.push(proof.claim);
    }
    assert!(
        [Claim::Mate(1), Claim::Mate(3), Claim::NoMate(4)].iter().all(|claim| claims.contains(claim)),
        "{claims:?}"
    );
}

#[test]
fn no_forgery_of_a_false_claim_is_valid() {
    let mut solver = Solver::new(1 << 20).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let mut false_claims = 0;
    for position in positions(2, 90) {
        for moves in 2..=4 {
            let mut forged = prove(&mut solver, &position, moves);
            // The numbers move with the claim, so that only the moves on the board can show the forgery.
            let (claim, change) = match forged.claim {
                Claim::Mate(moves) => (Claim::Mate(moves.max(2) - 1), -1),
                Claim::NoMate(moves) => (Claim::NoMate(moves + 1), 1),
            };
            forged.claim = claim;
            forged.lines.iter_mut().for_each(|line| line.moves = line.moves.saturating_add_signed(change).max(2));
            random.shuffle(&mut forged.lines);
            if !is_true(&mut solver, &forged) {
                flaw(&forged.to_string());
                false_claims += 1;
            }
        }
    }
    assert!(false_claims >= 30, "only {false_claims}");
}

#[test]
fn each_flaw_is_named_with_its_line() {
    let mate = format!("destrier-proof 1\nmate 2 {MORPHY}\n");
    assert_eq!(flaw(""), (1, Flaw::Header));
    assert_eq!(flaw("destrier-proof 2\n"), (1, Flaw::Header));
    assert_eq!(flaw("destrier-proof 1\n"), (2, Flaw::Claim));
    assert_eq!(flaw("destrier-proof 1\nmate 0 k7/8/1K6/8/8/8/8/7R w - -\n"), (2, Flaw::Claim));
    assert_eq!(flaw("destrier-proof 1\nmate 1 k7/8/1K6/8/8/8/8/7R w K -\n"), (2, Flaw::Position));
    assert_eq!(flaw(&mate), (2, Flaw::NoLine(2)));
    assert_eq!(flaw(&format!("{mate}{MORPHY} a1a6")), (3, Flaw::Line));
    assert_eq!(flaw(&format!("{mate}{MORPHY} a1a6 1")), (3, Flaw::Line));
    assert_eq!(flaw(&format!("{mate}{MORPHY} a1a6 99999999999")), (3, Flaw::Line));
    assert_eq!(flaw(&format!("{mate}\n{MORPHY} a1b2 2")), (4, Flaw::IllegalMove));
    assert_eq!(flaw(&format!("{mate}{MORPHY} a1a6 2\n{MORPHY} a1a6 3")), (4, Flaw::Repeated));
    assert!(matches!(flaw(&format!("{mate}{MORPHY} a1a5 2")), (3, Flaw::Defence(_, 1))));
    assert!(matches!(flaw(&format!("destrier-proof 1\nnone 2 {MORPHY}")), (2, Flaw::MateInTwo(_))));
    let stalemate = "8/k1P5/2K5/8/8/8/8/8 w - -";
    assert_eq!(flaw(&format!("destrier-proof 1\nmate 2 {stalemate}\n{stalemate} c7c8q 2")), (3, Flaw::Stalemate));
}

#[test]
fn a_circle_proves_no_mate() {
    // Every reply is forced, and after two moves the position is back.
    let first = "6k1/6p1/8/7Q/8/8/rr6/7K w - -";
    let second = "4Q3/6pk/8/8/8/8/rr6/7K w - -";
    let circle = format!("destrier-proof 1\nmate 9 {first}\n{first} h5e8 9\n{second} e8h5 8\n");
    assert!(matches!(flaw(&circle), (4, Flaw::Defence(_, 7))));
}

#[test]
fn a_proof_that_does_not_fit_is_refused() {
    let text = prove(&mut Solver::new(1 << 20).unwrap(), &Position::START, 5).to_string();
    let small = Budget::unlimited().with_memory(&Memory::new(300 << 10));
    assert!(matches!(verify(text.as_bytes(), &small), Err(VerifyError::OutOfMemory(_))));
    assert!(Solver::new(1 << 20).unwrap().make_proof(&Position::START, 5, &small).is_err());
}
