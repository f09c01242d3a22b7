//! A fixed workload. Its node count identifies a version of the search, and its speed a machine.

use super::options::Options;
use super::searcher::Searcher;
use crate::board::Game;
use crate::budget::{Budget, Stopped};
use crate::memory::MIB;

/// The size of the workload's table, which the node count depends on.
pub const TABLE_BYTES: usize = 16 * MIB;
/// The depth that takes about a second.
pub const DEPTH: u32 = 13;

/// Openings, middlegames open and closed, and endings of each kind.
const POSITIONS: [&str; 20] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq - 1 7",
    "rn1qkb1r/1p3ppp/p2pbn2/4p3/4P3/1NN1BP2/PPP3PP/R2QKB1R b KQkq - 0 8",
    "r1b1kbnr/pp3ppp/1qn1p3/3pP3/2pP4/P1P2N2/1P3PPP/RNBQKB1R w KQkq - 0 7",
    "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2N1BP2/PP2B1PP/R2QNRK1 b - - 1 11",
    "r2q1rk1/pp1nbppp/2p1bn2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 6 11",
    "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - - 0 13",
    "r1b2rk1/pp2bppp/2n1pn2/q7/3P4/P1NB1N2/1P3PPP/R1BQR1K1 b - - 0 12",
    "2r2rk1/1bqnbppp/pp1ppn2/8/2PNP3/1PN1BP2/P2QB1PP/2RR2K1 w - - 2 15",
    "r4rk1/1pq2pp1/p1n1b2p/4P2Q/2p5/2P1B1R1/P1B2PPP/R5K1 w - - 0 22",
    "3r2k1/p4ppp/1p2q3/2bp4/8/1P2P1P1/PB1Q1P1P/3R2K1 b - - 3 25",
    "2r3k1/1p2bpp1/p3p2p/3n4/8/1P1B1N1P/P4PP1/3R2K1 w - - 0 27",
    "6k1/5pp1/1Q5p/8/P2p4/6P1/4qP1P/6K1 b - - 1 36",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w - - 4 42",
    "8/1p3k2/p1n1p1p1/3pP2p/3P1P1P/P2BK3/1P6/8 w - - 2 38",
    "8/p4pk1/1p2b1p1/7p/2P2B1P/1P3KP1/P7/8 b - - 0 40",
    "8/pp3k2/2p3p1/3p1p1p/3P1P1P/1PP1K1P1/P7/8 w - - 0 35",
    "8/8/3k4/1r6/4PK2/8/8/6R1 b - - 7 61",
    "8/2k5/8/3n1p2/6p1/1R4K1/8/8 w - - 0 55",
    "8/8/2k5/8/5K2/8/1Q6/6r1 w - - 10 70",
];

/// Searches each of `games` to `depth` and leaves the node count in `budget`. It repeats only on one thread.
pub fn run(games: &[Game], depth: u32, searcher: &mut Searcher, budget: &Budget) -> Result<(), Stopped> {
    let options = Options::new().with_depth(depth);
    for game in games {
        searcher.run(game, &options, budget, &mut |_| ());
        budget.check()?;
    }
    Ok(())
}

/// The [`POSITIONS`], read.
pub fn games() -> Vec<Game> {
    POSITIONS.iter().filter_map(|fen| fen.parse().ok()).map(Game::new).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_position_can_be_read() {
        assert_eq!(super::games().len(), super::POSITIONS.len());
    }
}
