//! Knight's paths on boards 3 to 5 wide, of any length.
//!
//! A depth-first search over [frontier](crate::tour::model::frontier) states decides a short board exactly. A long one is first
//! shortened by multiples of four rows, between its edges and the path's ends. At each cut the search accepts only a
//! state that four more rows can bring back, and those rows are then repeated to restore the length.
//!
//! That no path exists is proved on the short board too, by letting the search repeat the rows after a cut as often as
//! it likes, in any way: this covers every length that shortens to the same board.

mod search;
mod strip;
mod walk;
mod wanted;

use crate::tour::Tour;
use search::{Mode, Search};
use strip::Strip;
pub use wanted::{Ends, Wanted};

/// The rows that are kept on each side of a cut, at first.
const MARGIN: u32 = 8;
const TURN_NODES: u32 = 2000;

/// Such a path, or `None` if it is proved that there is none.
pub fn path(wanted: &Wanted) -> Option<Tour> {
    // Whether there is a path shows sooner in the fixed order than in a shuffled one.
    if wanted.seed.is_some() {
        path(&Wanted { seed: None, ..*wanted })?;
    }
    let mut margin = MARGIN;
    'widen: loop {
        // What rules a path out, or makes it hard, lies near one edge, and shows early to a search that starts there.
        let strips = [false, true].map(|flipped| Strip::new(wanted, flipped, margin));
        let modes = if strips[0].cuts.is_empty() { &[Mode::Find][..] } else { &[Mode::Find, Mode::Refute] };
        let mut searches: Vec<_> =
            modes.iter().flat_map(|&mode| strips.iter().map(move |strip| Search::new(strip, mode))).collect();
        loop {
            for index in 0..searches.len() {
                let Some(search) = searches.get_mut(index) else { break };
                match (search.run(TURN_NODES), search.mode) {
                    (None, _) => {}
                    (Some(true), Mode::Find) => return search.tour(),
                    (Some(true), _) => searches.truncate(strips.len()),
                    (Some(false), Mode::Find) if modes.len() > 1 => {
                        // The same edge will soon tell whether only the cuts were in the way.
                        if searches
                            .get_mut(strips.len() + index)
                            .is_some_and(|search| search.run(u32::MAX) == Some(false))
                        {
                            return None;
                        }
                        margin *= 2;
                        continue 'widen;
                    }
                    (Some(false), _) => return None,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tour::Cell;

    #[test]
    fn slack_is_not_spent_early_on_a_board_four_wide() {
        let ends = Ends::Both(Cell { file: 0, rank: 22 }, Cell { file: 3, rank: 22 });
        let wanted = Wanted { files: 4, ranks: 49, ends, omitted: [0; 2], backwards: false, seed: None };
        assert_eq!(Search::new(&Strip::new(&wanted, false, MARGIN), Mode::Find).run(100_000), Some(true));
    }
}
