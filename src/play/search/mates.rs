//! Running the mate solver beside alpha-beta: it gets time slices between the main thread's iterations.
//!
//! Its share of the nodes doubles with each sign of a mate: a value far from level, lopsided material, and a king in danger.
//! So a quiet position is analysed nearly as deep as in a game, and a composed problem is left almost wholly to the solver.

use std::cmp::Reverse;

use super::root::{Root, RootMove};
use crate::board::{Color, Cpu, Game, Portable, Position, Square, attacks};
use crate::budget::Stopped;
use crate::checkmate::{MatingLines, OpenSearch, Solver};
use crate::play::evaluation::material_balance;
use crate::play::options::Options;
use crate::play::score::{Value, mate_at, mated_at};

/// Each time that the value or the material is so far from level counts as a sign of a mate.
const SIGN_VALUE: u32 = 150;
/// So many signs give the solver all that it can have.
const MOST_SIGNS: u32 = 6;
/// The signs that a king gives by standing beyond its second rank, unless the board has only [`ENDING_MEN`].
const EXPOSED_SIGNS: u32 = 2;
const ENDING_MEN: u32 = 12;
/// From this value down, more of the solver's nodes go to showing that the side to move is mated.
const DECISIVE: Value = 500;
/// The solver waits until it is owed this many nodes, since a shorter turn is mostly its own start.
const SHORTEST_TURN: u64 = 1000;
/// Its turns grow with its work up to this, so that it looks at several horizons and reports progress.
const LONGEST_TURN: u64 = 2_000_000;
/// A turn gets a thread for this many of its nodes, which repay the start of one.
const NODES_A_THREAD: u64 = 8000;
const NODES_BEFORE_TABLES: u64 = 50_000;

/// The solver's nodes for each hundred of the alpha-beta search's.
#[derive(Clone, Copy)]
struct Share {
    /// With no sign of a mate. Each sign doubles it.
    least: u64,
    most: u64,
}

impl Share {
    fn of(options: &Options) -> Self {
        match options {
            Options { analysis: false, clock, .. } if clock.is_for_game() => Self { least: 1, most: 60 },
            // The wait for that depth should not grow much.
            Options { analysis: false, depth: Some(_), .. } => Self { least: 12, most: 200 },
            _ => Self { least: 30, most: 1200 },
        }
    }
}

/// The signs of a mate that stand on the board: a king that is hemmed in by attacks, and a lopsided material, which
/// is won or has been given for something.
fn signs_on_board(position: &Position) -> u32 {
    let danger = |side: Color| {
        let king = position.king(side);
        let field = attacks::king(king);
        let is_attacked = |&square: &Square| position.attackers(Portable, !side, square, position.occupied()).any();
        let attacked = field.into_iter().filter(is_attacked).count() as u32;
        // A few attacked squares beside a king are common, so the first sign does not count.
        let hemmed_in = (MOST_SIGNS * attacked / field.len()).saturating_sub(1);
        let is_exposed = king.seen_by(side).rank() >= 2 && position.occupied().len() > ENDING_MEN;
        hemmed_in + EXPOSED_SIGNS * u32::from(is_exposed)
    };
    let imbalance = material_balance(position).unsigned_abs() / SIGN_VALUE;
    danger(Color::White).max(danger(Color::Black)) + imbalance
}

pub struct MateShare<'a> {
    solver: &'a mut Solver,
    search: OpenSearch,
    share: Share,
    signs_on_board: u32,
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
        Self {
            solver,
            search,
            share: Share::of(options),
            signs_on_board: signs_on_board(game.position()),
            earned: 100 * SHORTEST_TURN,
            spent: 0,
            searched: 0,
        }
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
        let signs = self.signs_on_board + value.unsigned_abs() / SIGN_VALUE;
        let signs = if self.proof().is_some() { MOST_SIGNS } else { signs.min(MOST_SIGNS) };
        let share = (self.share.least << signs).min(self.share.most);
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
