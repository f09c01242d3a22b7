//! Reading the proof of forced play out of the table.

use super::request::Problem;
use super::room::TreeRoom;
use super::stipulation::Play;
use super::tree::{ROOT, Relation, Tree};
use crate::board::{Move, Portable, Position};
use crate::budget::{Budget, Meter};
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{self, Table};
use crate::checkmate::keys::{Keys, root_moves};

/// The proof of `keys`, which have just been found with `table`.
pub fn build(problem: &Problem, keys: &Keys, table: &Table, budget: &Budget) -> Result<Tree, Unfinished> {
    let tree = Tree::new(problem.position, problem.stipulation);
    let mut builder = Builder { problem, table, meter: budget.meter(), tree, room: TreeRoom::new(budget) };
    let most = 2 * problem.stipulation.moves;
    let (first_moves, plies) = match problem.stipulation.goal.play {
        // The proof is that every move loses, and not just the keys.
        Play::Mated => (root_moves(&problem.position, problem.root_moves.as_deref())?, most + 1),
        _ => (keys.moves.clone(), most),
    };
    builder.add_replies(ROOT, &problem.position, first_moves, plies)?;
    Ok(builder.tree)
}

struct Builder<'a> {
    problem: &'a Problem,
    table: &'a Table,
    meter: Meter<'a>,
    tree: Tree,
    room: TreeRoom,
}

impl Builder<'_> {
    /// Adds `moves` and all that follows them, within `plies`. As in PGN, the main line is followed last.
    fn add_replies(
        &mut self,
        parent: u32,
        position: &Position,
        mut moves: Vec<Move>,
        plies: u32,
    ) -> Result<(), Unfinished> {
        if moves.is_empty() || plies == 0 {
            return Err(SolveError::BrokenProof(*position).into());
        }
        moves.sort_by_key(|mv| mv.uci(false));
        let nodes = self.tree.add(parent, Relation::Reply, &moves);
        self.count_move()?;
        for (node, &mv) in nodes.clone().zip(&moves).skip(1) {
            self.count_move()?;
            self.expand(node, &position.play(Portable, mv), plies - 1)?;
        }
        self.expand(nodes.start, &position.play(Portable, moves[0]), plies - 1)
    }

    /// Adds all that follows `node`, whose move has led to `position`.
    fn expand(&mut self, node: u32, position: &Position, plies: u32) -> Result<(), Unfinished> {
        let legal = position.move_list().to_vec();
        let rules = self.problem.forced_rules();
        if legal.is_empty() && rules.won_at_end(position, position.checkers(Portable).any()) {
            Ok(())
        } else if position.side() != rules.attacker {
            self.add_replies(node, position, rules.defences(position), plies)
        } else {
            match forced::winning_move(position, &rules, (plies / 2) as u8, self.table, self.meter.budget())? {
                Some((mv, moves)) if legal.contains(&mv) => self.add_replies(node, position, vec![mv], 2 * moves),
                _ => Err(SolveError::BrokenProof(*position).into()),
            }
        }
    }

    fn count_move(&mut self) -> Result<(), Unfinished> {
        self.meter.tick()?;
        Ok(self.room.admit(self.tree.size())?)
    }
}
