//! Help and series problems: their rules, and their lines as a tree.

use super::request::Problem;
use super::room::{MAX_TREE_MOVES, TreeRoom};
use super::stipulation::{Goal, Play, Stipulation};
use super::tree::Tree;
use crate::board::{Color, Move};
use crate::budget::Budget;
use crate::checkmate::error::SolveError;
use crate::checkmate::forced::Table;
use crate::checkmate::help::{Finish, Job, Rules};
use crate::checkmate::keys::Keys;

/// The rules of `stipulation` when `starter` is to move, and the plies that it allows before the finish.
pub fn rules(stipulation: Stipulation, starter: Color) -> (Rules, u32) {
    let Stipulation { goal: Goal { play, ending }, moves, half, exact } = stipulation;
    let (finish, plies) = match play {
        Play::HelpSelf => (Finish::Forced, 2 * moves - 1),
        Play::Series => (Finish::Direct, moves),
        Play::SeriesSelf => (Finish::Forced, moves),
        Play::SeriesHelp => (Finish::Helped, moves),
        _ => (Finish::Direct, 2 * moves),
    };
    let winner = if half || play == Play::Series { starter } else { !starter };
    (Rules { series: play.is_series(), finish, ending, winner, exact }, plies - u32::from(half))
}

/// The lines that start with one of `first_moves`, and their tree if the problem asks for it.
pub fn solve(
    problem: &Problem,
    first_moves: &[Move],
    table: &Table,
    budget: &Budget,
) -> Result<(Keys, Option<Tree>), SolveError> {
    let Problem { position, stipulation, first, .. } = *problem;
    let (rules, plies) = rules(stipulation, position.side());
    let mut job = Job::new(&position, first_moves, rules, plies, first, table, budget);
    let mut keys = job.solve()?;
    keys.moves.sort_by_key(|mv| mv.uci(false));
    if stipulation.half && rules.finish == Finish::Forced {
        // The side that starts `hs#N.5` makes N moves before the finish, which is its last.
        keys.shortest = keys.shortest.map(|moves| moves + 1);
    }
    if !(problem.tree || problem.full) || !keys.complete || keys.solutions == 0 {
        return Ok((keys, None));
    }
    // Each line ends in a move of its own.
    let mut room = TreeRoom::new(budget);
    room.admit(usize::try_from(keys.solutions).unwrap_or(usize::MAX))?;
    let Ok(moves) = job.list(&keys.moves, MAX_TREE_MOVES) else { return Ok((Keys { complete: false, ..keys }, None)) };
    room.admit(moves.len())?;
    if moves.iter().filter(|line| line.ends_line).count() as u128 != keys.solutions {
        return Err(SolveError::BrokenProof(position));
    }
    Ok((keys, Some(Tree::of_lines(position, stipulation, &moves))))
}
