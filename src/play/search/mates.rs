//! Running the mate solver beside alpha-beta: it gets time slices between the main thread's iterations.

use std::cmp::Reverse;

use super::root::{Root, RootMove};
use crate::board::{Cpu, Game};
use crate::budget::Stopped;
use crate::checkmate::{MatingLines, OpenSearch, Solver};
use crate::play::options::Options;
use crate::play::score::{Value, mate_at, mated_at};

/// From this value on, for either side, a position invites the solver.
const DECISIVE: Value = 500;
/// The solver waits until it is owed this many nodes, since a shorter turn is mostly its own start.
const SHORTEST_TURN: u64 = 1000;
/// Its turns grow with its work up to this, so that it looks at several horizons and reports progress.
const LONGEST_TURN: u64 = 2_000_000;
/// A turn gets a thread for this many of its nodes, which repay the start of one.
const NODES_A_THREAD: u64 = 8000;
const NODES_BEFORE_TABLES: u64 = 50_000;

/// The solver's nodes for each hundred of the alpha-beta search's: as a rule, and where the position invites it.
#[derive(Clone, Copy)]
struct Share {
    usual: u64,
    invited: u64,
}

impl Share {
    fn of(game: &Game, options: &Options) -> Self {
        if options.clock.is_for_game() && !options.analysis {
            Self { usual: 2, invited: 60 }
        } else if options.depth.is_some() && !options.analysis {
            // The wait for that depth should not grow much.
            Self { usual: 50, invited: 200 }
        } else if options.analysis || game.plies().len() == 0 {
            // A position with no moves before it was set up to be solved, and its value tells nothing.
            Self { usual: 1200, invited: 1200 }
        } else {
            // This may be a game at a fixed time for each move.
            Self { usual: 20, invited: 400 }
        }
    }
}

pub struct MateShare<'a> {
    solver: &'a mut Solver,
    search: OpenSearch,
    share: Share,
    /// The nodes that it has earned, in hundredths, and that it has spent.
    earned: u64,
    spent: u64,
    /// The main thread's nodes when it last earned.
    searched: u64,
}

impl<'a> MateShare<'a> {
    pub fn new(solver: &'a mut Solver, game: &Game, options: &Options, moves: &[RootMove]) -> Self {
        let search = solver.open_search(game, moves.iter().map(|root| root.mv).collect());
        // The first turn is free. It finds at once what is left of a mate that the last search proved.
        Self { solver, search, share: Share::of(game, options), earned: 100 * SHORTEST_TURN, spent: 0, searched: 0 }
    }

    pub fn proof(&self) -> Option<&MatingLines> {
        self.search.proof()
    }

    /// Gives it all the nodes that it can use.
    pub fn take_the_rest(&mut self) {
        self.earned = u64::MAX;
    }

    /// Takes the turns that are due, and returns early with `true` when it has a new proof, or has shown it shortest.
    pub fn catch_up<C: Cpu>(&mut self, root: &mut Root<C>) -> Result<bool, Stopped> {
        let value = root.moves[0].value;
        let share =
            if value.abs() >= DECISIVE || self.proof().is_some() { self.share.invited } else { self.share.usual };
        let budget = root.worker.meter.budget();
        let new_nodes = root.worker.nodes - std::mem::replace(&mut self.searched, root.worker.nodes);
        self.earned = self.earned.saturating_add(new_nodes * share * budget.threads() as u64);
        let mated_percent = if value <= -DECISIVE { 35 } else { 8 };
        let known = |search: &OpenSearch| search.proof().map(|proof| (proof.lines[0].len(), proof.is_shortest));
        let before = known(&self.search);
        while !self.search.is_finished() && self.earned / 100 >= self.spent + SHORTEST_TURN {
            root.worker.meter.flush();
            budget.check()?;
            let clock = &root.worker.clock;
            let nodes = (self.earned / 100 - self.spent).min((self.spent / 3).clamp(8 * SHORTEST_TURN, LONGEST_TURN));
            let threads = (nodes / NODES_A_THREAD).clamp(1, budget.threads() as u64);
            let turn = budget.turn(clock.deadline(100)).with_threads(threads as usize);
            let cores = root.worker.cores;
            let _helpers_wait = (threads > 1).then(|| cores.write());
            let result = self.solver.take_turn(&mut self.search, nodes / threads, mated_percent, &turn);
            self.spent += turn.nodes().max(SHORTEST_TURN);
            // Building a table may take all the time that is left, so there has to be a sound move first.
            let has_move = root.worker.nodes >= NODES_BEFORE_TABLES || self.earned == u64::MAX;
            let result = result.and_then(|()| {
                let may_build = has_move && !(clock.is_for_game() && clock.allows_iteration(50));
                if may_build { self.solver.build_wanted_table(&turn) } else { Ok(()) }
            });
            root.worker.meter.end_batch();
            if known(&self.search) != before {
                return Ok(true);
            }
            // The alpha-beta search may have longer than the usual time, and sees any other end for itself.
            if result.is_err() {
                break;
            }
        }
        Ok(false)
    }
}

/// The best `count` of `moves`, with each proved line in place of a value that it overrules.
pub fn ranked(moves: &[RootMove], count: usize, proof: Option<&MatingLines>) -> Vec<RootMove> {
    let searched = &moves[..count.min(moves.len())];
    let Some(proof) = proof else { return searched.to_vec() };
    // The values beyond `count` are out of date, so those moves count only by their proved lines.
    let mut ranked: Vec<_> =
        searched.iter().filter(|root| proof.lines.iter().all(|line| line[0] != root.mv)).cloned().collect();
    for line in proof.lines.iter().rev() {
        let mates = line.len() % 2 == 1;
        let value = if mates { mate_at(line.len()) } else { mated_at(line.len()) };
        // Both searches give a bound on a mate's length, and the shorter one stands.
        let is_shorter = |root: &&RootMove| if mates { root.value > value } else { root.value < value };
        let shorter = searched.iter().find(|root| root.mv == line[0]).filter(is_shorter).filter(|_| !proof.is_shortest);
        let proved = || RootMove { mv: line[0], line: line.clone(), value, depth: moves[0].depth, nodes: 0 };
        ranked.insert(0, shorter.cloned().unwrap_or_else(proved));
    }
    ranked.sort_by_key(|root| Reverse(root.value));
    ranked.truncate(count);
    ranked
}
