//! Df-pn with its network. The tests against the exhaustive search are those of `forced`.

use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Portable, Position, testing};
use crate::budget::Budget;
use crate::checkmate::forced::dfpn::guide::Guide;
use crate::checkmate::forced::dfpn::guide::network::{WEIGHTS, Weights};
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::{Aim, Rules, Table};

const MOST_NODES: u64 = 30_000;

/// The outcome, if there is one within [`MOST_NODES`], and the nodes spent.
fn search<C: Cpu>(cpu: C, weights: &'static Weights, position: Position, moves: u8) -> (Option<Outcome>, u64) {
    let table = Table::new(1 << 20).unwrap();
    let rules = Rules::composed(Aim::Mate, position.side());
    let budget = Budget::unlimited();
    let mut searcher = Searcher::new(cpu, &rules, &table, &budget, 0);
    searcher.guide = Some(Guide { weights, ..Guide::new() });
    let outcome = searcher.for_nodes(MOST_NODES, |searcher| searcher.dfpn(&Question::new(position, moves)));
    (outcome.ok(), searcher.nodes)
}

fn is_proof(outcome: Option<Outcome>) -> bool {
    matches!(outcome, Some(Outcome::Proved(..)))
}

/// Weights that do not belong to the inputs do no better than blank ones.
#[test]
fn the_trained_weights_prove_mates_in_fewer_nodes_than_blank_ones() {
    static BLANK: Weights = Weights([0; _]);
    let mut mates = 0;
    let mut doublings = 0.0;
    for position in testing::scattered(7, 150, 14) {
        let [trained, blank] = [&WEIGHTS, &BLANK].map(|weights| search(Portable, weights, position, 10));
        if (is_proof(trained.0) || is_proof(blank.0)) && trained.1.max(blank.1) > 1000 {
            mates += 1;
            doublings += (blank.1 as f64 / trained.1 as f64).log2();
        }
    }
    assert!(mates >= 10 && doublings > 0.4 * f64::from(mates), "{doublings} doublings over {mates} mates");
}

#[test]
fn every_cpu_searches_the_same_nodes() {
    for position in testing::scattered(8, 10, 14) {
        let fast = with_cpu!(|cpu| search(cpu, &WEIGHTS, position, 10));
        assert_eq!(search(Portable, &WEIGHTS, position, 10), fast, "{position}");
    }
}

#[test]
fn an_end_of_play_that_the_estimate_misses_is_found_at_the_visit() {
    // Every move stalemates.
    let stalemate = "kb6/p1p5/P1P5/8/8/8/8/7K w".parse().unwrap();
    assert_eq!(search(Portable, &WEIGHTS, stalemate, 6).0, Some(Outcome::Disproved));

    // Castling mates, and the other moves are not allowed.
    let position: Position = "4rkr1/4p1p1/8/8/8/8/8/4K2R w K".parse().unwrap();
    let castling: Vec<_> = position.legal_moves().filter(|mv| mv.is_castling()).collect();
    let table = Table::new(1 << 20).unwrap();
    let rules = Rules::composed(Aim::Mate, position.side());
    let budget = Budget::unlimited();
    let question = Question { only: Some(&castling), ..Question::new(position, 6) };
    let outcome = Searcher::new(Portable, &rules, &table, &budget, 0).dfpn(&question);
    assert_eq!(outcome, Ok(Outcome::Proved(1, castling[0])));
}
