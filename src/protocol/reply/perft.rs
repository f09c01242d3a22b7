//! The replies of `perft` and `go perft`.

use schemars::JsonSchema;
use serde::Serialize;

use super::value::{BigCount, MoveName};
use crate::board::{Breakdown, Move, Position};
use crate::protocol::{Line, Printer, Reply};

/// The leaves under each first move.
pub struct FirstMoves<'a> {
    pub position: &'a Position,
    pub counts: &'a [(Move, u64)],
}

/// One first move of perft or go perft.
#[derive(Serialize, JsonSchema)]
pub struct PerftMove {
    /// The move.
    r#move: MoveName,
    /// The leaves under it.
    nodes: BigCount,
}

impl Reply for FirstMoves<'_> {
    /// The text is Stockfish's, which scripts expect.
    fn write(&self, out: &mut Printer) {
        let mut counts =
            Vec::from_iter(self.counts.iter().map(|&(mv, count)| (out.style.spell(self.position, mv), count)));
        counts.sort();
        for (name, count) in counts {
            if out.style.json {
                out.line(Line::Perft(PerftMove { r#move: MoveName(name), nodes: count.into() }));
            } else {
                out.plain_line(&format_args!("{name}: {count}"));
            }
        }
    }
}

/// Ends go perft.
#[derive(Serialize, JsonSchema)]
pub struct PerftTotal {
    #[schemars(extend("const" = "searched"))]
    result: &'static str,
    /// All the leaves.
    nodes: BigCount,
}

/// The closing line of `go perft`, in Stockfish's words.
pub struct NodesSearched(pub u64);

impl Reply for NodesSearched {
    fn write(&self, out: &mut Printer) {
        if out.style.json {
            out.line(Line::PerftTotal(PerftTotal { result: "searched", nodes: self.0.into() }));
        } else {
            out.plain_line(&format_args!("Nodes searched: {}", self.0));
        }
    }
}

/// Ends perft.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {
    "captures": ["enpassant"], "enpassant": ["castles"], "castles": ["promotions"], "promotions": ["checks"],
    "checks": ["mates"], "mates": ["captures"]
}))]
pub struct PerftDone {
    /// The plies to the leaves.
    depth: u8,
    /// All the leaves.
    nodes: BigCount,
    #[serde(flatten)]
    kinds: Option<LeafKinds>,
}

#[derive(Serialize, JsonSchema)]
struct LeafKinds {
    /// With breakdown: the leaves that a capture reaches, en passant included.
    captures: BigCount,
    /// With breakdown: those that en passant reaches.
    enpassant: BigCount,
    /// With breakdown: those that castling reaches.
    castles: BigCount,
    /// With breakdown: those that a promotion reaches.
    promotions: BigCount,
    /// With breakdown: those that are check or checkmate.
    checks: BigCount,
    /// With breakdown: those that are checkmate.
    mates: BigCount,
}

impl PerftDone {
    pub fn new(depth: u8, nodes: u64, breakdown: Option<Breakdown>) -> Self {
        let kinds = breakdown.map(|all| LeafKinds {
            captures: all.captures.into(),
            enpassant: all.en_passant.into(),
            castles: all.castles.into(),
            promotions: all.promotions.into(),
            checks: all.checks.into(),
            mates: all.mates.into(),
        });
        Self { depth, nodes: nodes.into(), kinds }
    }
}
