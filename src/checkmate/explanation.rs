//! The whole explanation of a position: the steps of the scan, and then the quick test for a dead position.

use super::help::{fixed_men, plainly_dead};
use super::status::{Step, Verdict};
use crate::board::Game;

impl Game {
    /// The reasons for [`status`](Self::status), in the order that a player would check them: the check, the king's
    /// squares, captures, blocks, the verdict, the names of a mate and the draw rules. A last step says if a quick test
    /// shows that the position is dead. [`Step`] has an example.
    pub fn explain(&self) -> Vec<Step> {
        let position = self.position();
        let status = self.status();
        let mut steps = self.scan_steps();
        let goes_on = matches!(status.verdict(), Verdict::Normal | Verdict::Check) && !status.draws().material;
        if goes_on && plainly_dead(position).is_some() {
            steps.push(Step::dead(fixed_men(position)));
        }
        steps
    }
}
