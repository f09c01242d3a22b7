//! Listing every symmetric tour.

use super::backtrack::{Backtrack, Branching, Event};
use super::quotient::Quotient;
use crate::budget::{Allowance, Stopped};
use crate::tour::{Cell, Listed, Request, Symmetry, Tour};

/// A few milliseconds of search.
const PAUSE_NODES: u64 = 1 << 14;

/// Hands `visit` each tour of a request that the theorems allow. The search first follows `guide`, so that it starts
/// among tours however large the board is.
pub fn enumerate(
    request: &Request,
    symmetry: Symmetry,
    guide: Option<&Tour>,
    allowance: &mut Allowance,
    visit: &mut impl FnMut(Listed) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let guide = guide.map(Tour::cells).unwrap_or_default();
    let graphs = Quotient::all(request, symmetry, allowance)?;
    let mut guided: Vec<_> = graphs.iter().map(|graph| (graph, ranking(graph, &guide))).collect();
    guided.sort_by_key(|(_, ranking)| ranking.is_none());
    for (graph, ranking) in guided {
        let ranking = ranking.unwrap_or_else(|| vec![1; graph.edges.len()]);
        let mut search = Backtrack::new(graph, Branching::Inward, ranking);
        let mut paused_at = allowance.spent();
        loop {
            match search.run(PAUSE_NODES, allowance)? {
                Event::Cycle => {
                    visit(Listed::Tour(&graph.lift(|edge| search.is_taken(edge))))?;
                    // Writing a long path takes as long as many steps, and `stop` should not wait for a thousand such.
                    allowance.sweep(graph.size() / 4)?;
                }
                Event::Exhausted => break,
                Event::OutOfNodes => {}
            }
            if allowance.spent() - paused_at >= PAUSE_NODES {
                paused_at = allowance.spent();
                visit(Listed::Pause)?;
            }
        }
    }
    Ok(())
}

/// The ranking that puts the edges of a tour first, if it is a cycle of this graph.
fn ranking(graph: &Quotient, tour: &[Cell]) -> Option<Vec<u32>> {
    let mut ranking = vec![1; graph.edges.len()];
    for (&from, &to) in tour.iter().zip(tour.iter().cycle().skip(1)) {
        ranking[graph.edge_of(from, to)?] = 0;
    }
    (ranking.iter().filter(|&&rank| rank == 0).count() == graph.size()).then_some(ranking)
}
