//! How long to think about a move.

use std::time::{Duration, Instant};

use crate::budget::Signal;

/// The moves that the time left is spread over, at most.
const HORIZON: u64 = 24;

/// The time that the side to move has, in milliseconds. Clients do send clocks that have run below zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeControl {
    pub remaining: Option<i64>,
    pub increment: i64,
    pub moves_to_go: Option<u64>,
    /// A fixed time for this move.
    pub move_time: Option<i64>,
    /// What each move loses between the engine and the clock.
    pub overhead: u64,
}

impl TimeControl {
    /// The soft and the hard limit that the game's clock allows.
    fn allot(&self) -> Option<(u64, u64)> {
        let usable = at_least_zero(self.remaining?).saturating_sub(self.overhead);
        let moves = self.moves_to_go.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON));
        let share = (usable / moves).saturating_add(at_least_zero(self.increment) / 4 * 3);
        // The increment comes only after the move, so the hard limit never counts on it.
        let hard = share.saturating_mul(3).min(usable / 4 * 3);
        // An iteration takes about as long as all before it, so the last one starts well short of the share.
        Some(((share / 3 * 2).min(hard), hard))
    }
}

fn at_least_zero(milliseconds: i64) -> u64 {
    milliseconds.try_into().unwrap_or(0)
}

/// The time limits of one search. The default one has none.
#[derive(Clone, Default)]
pub struct Clock {
    /// After this, no iteration starts.
    soft: Option<Duration>,
    /// After this, the search breaks off.
    hard: Option<Duration>,
    /// Unset while pondering.
    started: Option<Instant>,
    ponder_hit: Signal,
}

impl Clock {
    /// A clock that starts now or, for a search that ponders, when `ponder_hit` is raised.
    pub fn new(control: TimeControl, ponder_hit: Option<Signal>) -> Self {
        let (soft, hard) = control.allot().unzip();
        let hard = hard.into_iter().chain(control.move_time.map(at_least_zero)).min();
        Self {
            soft: soft.map(Duration::from_millis),
            hard: hard.map(Duration::from_millis),
            started: ponder_hit.is_none().then(Instant::now),
            ponder_hit: ponder_hit.unwrap_or_default(),
        }
    }

    fn elapsed(&mut self) -> Option<Duration> {
        if self.started.is_none() && self.ponder_hit.raised() {
            self.started = Some(Instant::now());
        }
        self.started.map(|started| started.elapsed())
    }

    /// Whether the search must break off.
    pub(super) fn expired(&mut self) -> bool {
        self.hard.is_some_and(|hard| self.elapsed().is_some_and(|elapsed| elapsed >= hard))
    }

    /// Whether another iteration is worth its time. In a game it is not once the move is `settled`.
    pub(super) fn allows_iteration(&mut self, settled: bool) -> bool {
        let spent = self.soft.is_some_and(|soft| self.elapsed().is_some_and(|elapsed| settled || elapsed >= soft));
        !spent && !self.expired()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Trigger;

    #[test]
    fn no_allotment_outruns_the_clock() {
        for remaining in [i64::MIN, -50, 0, 1, 11, 100, 60_000, i64::MAX] {
            for increment in [i64::MIN, 0, 10, 100_000, i64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u64::MAX)] {
                    let control = TimeControl {
                        remaining: Some(remaining),
                        increment,
                        moves_to_go,
                        move_time: None,
                        overhead: 10,
                    };
                    let (soft, hard) = control.allot().unwrap();
                    assert!(soft <= hard && hard <= at_least_zero(remaining).saturating_sub(10), "{control:?}");
                }
            }
        }
    }

    #[test]
    fn a_pondering_clock_starts_at_the_hit() {
        let trigger = Trigger::default();
        let control = TimeControl { remaining: Some(0), ..TimeControl::default() };
        let mut clock = Clock::new(control, Some(trigger.signal(1)));
        assert!(!clock.expired() && clock.allows_iteration(true));
        trigger.raise_before(2);
        assert!(clock.expired() && !clock.allows_iteration(false));
    }
}
