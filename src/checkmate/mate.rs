//! An exact search for short mates, by the rules of a game.

use crate::board::{Game, Move, Portable, Position};
use crate::budget::{Budget, Meter, Stage, Stopped};

/// The longest mate that can be asked for, in moves.
pub const MAX_MOVES: u32 = 150;

/// What was proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// A line that runs to the mate: of odd length if the side to move mates, even if it is mated.
    Line(Vec<Move>),
    None,
}

/// Proves or refutes that either side mates within `moves`.
pub fn prove(game: &Game, moves: u32, budget: &Budget) -> Result<Mate, Stopped> {
    let mut search = Search { path: game.earlier().to_vec(), meter: budget.meter() };
    for plies in 1..=2 * moves {
        budget.reach(Stage::Depth(plies));
        if let Some(mut line) = search.forced(game.position(), plies, true)? {
            line.reverse();
            return Ok(Mate::Line(line));
        }
    }
    Ok(Mate::None)
}

struct Search<'a> {
    path: Vec<Position>,
    meter: Meter<'a>,
}

impl Search<'_> {
    /// The longest line, backwards, of a mate within `plies`: by the side to move if `plies` is odd.
    fn forced(&mut self, position: &Position, plies: u32, root: bool) -> Result<Option<Vec<Move>>, Stopped> {
        self.meter.tick()?;
        let (moves, attacking) = (position.move_list(), plies % 2 == 1);
        if moves.is_empty() {
            return Ok((!attacking && position.checkers(Portable).any()).then(Vec::new));
        }
        let repeated = self.path.iter().filter(|earlier| earlier.identity() == position.identity()).count() >= 2;
        if plies == 0 || !root && (repeated || position.halfmoves() >= 100) {
            return Ok(None);
        }
        self.path.push(*position);
        let mut best: Option<Vec<Move>> = None;
        for mv in moves {
            let line = self.forced(&position.play(Portable, mv), plies - 1, false)?;
            let decided = line.is_some() == attacking;
            let line = line.map(|line| [line, vec![mv]].concat());
            if decided || line.as_ref().map(Vec::len) > best.as_ref().map(Vec::len) {
                best = line;
            }
            if decided {
                break;
            }
        }
        self.path.pop();
        Ok(best)
    }
}
