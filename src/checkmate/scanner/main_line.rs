//! The main line of a forced mate: the quickest attack against the longest defence.

use crate::board::{Move, Portable, Position};
use crate::budget::Stopped;
use crate::checkmate::problem::Solution;

/// Gives the whole solution of a mate in so many moves or fewer.
pub type Solve<'a> = &'a mut dyn FnMut(&Position, u32) -> Result<Solution, Stopped>;

pub struct LineFinder<'a> {
    pub solve: Solve<'a>,
    /// Whether each attack but the mate must be the only one that mates so soon.
    pub must_be_sound: bool,
}

impl LineFinder<'_> {
    /// A line from `position`, where `keys` mate in `moves` and nothing mates sooner. Among equal moves it prefers those
    /// that were `played` in the game. `None` if no line is sound.
    pub fn find(
        &mut self,
        position: &Position,
        moves: u32,
        keys: &[Move],
        played: &[Move],
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let Some(&key) = played.first().filter(|mv| keys.contains(mv)).or(keys.first()) else { return Ok(None) };
        if moves == 1 {
            return Ok(Some(vec![key]));
        }
        if self.must_be_sound && keys.len() > 1 {
            return Ok(None);
        }
        let attacked = position.play(Portable, key);
        let played = played.strip_prefix(&[key]).unwrap_or_default();
        let mut defences = attacked.move_list();
        defences.sort_by_key(|defence| played.first() != Some(defence));
        for defence in defences {
            let next = attacked.play(Portable, defence);
            let solution = (self.solve)(&next, moves - 1)?;
            let played = played.strip_prefix(&[defence]).unwrap_or_default();
            if solution.shortest() == Some(moves - 1)
                && let Some(rest) = self.find(&next, moves - 1, solution.keys(), played)?
            {
                return Ok(Some([&[key, defence], &rest[..]].concat()));
            }
        }
        Ok(None)
    }
}
