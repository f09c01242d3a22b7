//! Textbook mates and near misses, in each reflection that keeps the rules.

use super::Pattern::{self, *};
use crate::board::{Portable, Position};

/// A placement with Black to move, its mirror image, and both with the colours changed.
fn reflections(placement: &str) -> [Position; 4] {
    let mirror =
        |text: &str| text.split('/').map(|rank| rank.chars().rev().collect()).collect::<Vec<String>>().join("/");
    let other_colour = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let turned: String = placement.chars().rev().map(other_colour).collect();
    [(placement, 'b'), (&mirror(placement), 'b'), (&turned, 'w'), (&mirror(&turned), 'w')]
        .map(|(placement, side)| format!("{placement} {side} - -").parse().unwrap())
}

#[track_caller]
fn check(pattern: Pattern, examples: &[&str], near_misses: &[&str]) {
    for (placements, expected) in [(examples, true), (near_misses, false)] {
        for position in placements.iter().flat_map(|placement| reflections(placement)) {
            assert!(position.is_checkmate(Portable), "{position} is no mate");
            assert_eq!(position.mate_patterns().any(|found| found == pattern), expected, "{pattern} in {position}");
        }
    }
}

#[test]
fn back_rank() {
    let examples = ["3R2k1/5ppp/8/8/8/8/8/6K1", "Q6k/6pp/8/8/8/8/8/6K1"];
    check(BackRank, &examples, &["R5k1/8/6K1/8/8/8/8/8", "6k1/5pQp/7B/8/8/8/8/6K1"]);
}

#[test]
fn smothered() {
    let examples = ["6rk/5Npp/8/8/8/8/8/6K1", "3qkb2/3npp2/3N4/8/8/8/8/4R1K1"];
    check(Smothered, &examples, &["6rk/5Np1/8/8/8/3B4/8/6K1"]);
}

#[test]
fn arabian() {
    let examples = ["7k/7R/5N2/8/8/8/8/6K1", "6Rk/8/5N2/8/8/8/8/6K1", "6K1/8/8/8/8/5N2/7R/7k"];
    check(Arabian, &examples, &["7k/7Q/5N2/8/8/8/8/6K1", "6rk/7R/8/6N1/8/8/8/6K1"]);
}

#[test]
fn anastasia() {
    let examples = ["8/4N1pk/8/7R/8/8/8/6K1", "8/4N1pk/8/8/8/8/8/6KQ", "R3k3/4p3/8/4N3/8/8/8/6K1"];
    check(Anastasia, &examples, &["8/4N2k/8/7R/8/8/1B6/6K1", "R3k3/3ppp2/8/4N3/8/8/8/6K1"]);
}

#[test]
fn hook() {
    check(Hook, &["4R3/4kp2/5N2/4P3/8/8/8/3R2K1"], &["4R3/4kp2/5N2/8/8/8/8/3R1RK1"]);
}

#[test]
fn two_bishops() {
    let crossing = ["2kr4/3p4/B7/8/5B2/8/8/6K1"];
    let parallel = ["7k/7p/8/3BB3/8/8/8/6K1"];
    check(Boden, &crossing, &[parallel[0], "2kr4/3p4/B7/8/5Q2/8/8/2B3K1"]);
    check(DoubleBishop, &parallel, &[crossing[0], "7k/7p/8/4B3/8/8/8/1B3KR1"]);
}

#[test]
fn dovetail() {
    let examples = ["8/6p1/5qk1/7Q/6P1/8/8/6K1", "8/8/2K5/3Q4/4kr2/4r3/8/8"];
    check(Dovetail, &examples, &["3r1r2/4k3/4Q3/3P4/8/8/8/6K1", "7k/6Q1/6K1/8/8/8/8/8"]);
}

#[test]
fn model() {
    let examples = [
        "3R2k1/5ppp/8/8/8/8/8/6K1",
        // The rook on g7 would block but for the pin.
        "R6k/6rp/8/8/8/8/1B6/7K",
        // Either check alone could be blocked.
        "2rkr3/2p5/8/6B1/r7/8/8/3R2K1",
    ];
    let near_misses = [
        // A rook is idle.
        "3R2k1/5ppp/8/8/8/8/8/R5K1",
        // Both king and queen guard h7.
        "7k/6Q1/6K1/8/8/8/8/8",
        // The pawn on h6 attacks a square that is blocked already.
        "3R2k1/5ppp/7P/8/8/8/8/6K1",
        // The pin is not needed.
        "6rk/5Npp/8/8/8/8/8/6KR",
        // Nor is the second check.
        "2rkr3/2p5/8/6B1/8/8/8/3R2K1",
    ];
    check(Model, &examples, &near_misses);
}

#[test]
fn ideal() {
    let examples = ["R3k3/8/4K3/8/8/8/8/8", "R6k/7p/5K2/8/8/8/8/8"];
    // The winner's king, a pawn of either side, and a second guard of g8 are each too much.
    let near_misses =
        ["3R2k1/5ppp/8/8/8/8/8/6K1", "R3k3/8/4K3/8/8/8/P7/8", "R3k3/8/4K3/7p/8/8/8/8", "R6k/5K1p/8/8/8/8/8/8"];
    check(Ideal, &examples, &near_misses);
}

#[test]
fn a_check_is_no_mate() {
    for position in reflections("3R2k1/5ppp/8/2b5/8/8/8/7K") {
        assert_eq!(position.mate_patterns().count(), 0, "{position}");
    }
}

#[test]
fn names_read_back() {
    for &pattern in Pattern::ALL {
        assert_eq!(pattern.to_string().to_uppercase().parse(), Ok(pattern));
    }
    assert!("".parse::<Pattern>().is_err());
}
