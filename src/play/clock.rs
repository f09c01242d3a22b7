//! How long to think about a move.

use std::time::{Duration, Instant};

use crate::budget::Signal;

/// The moves that the time left is spread over, at most.
const HORIZON: u32 = 24;

/// The time that the side to move has.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeControl {
    pub remaining: Option<Duration>,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
    /// A fixed time for this move.
    pub move_time: Option<Duration>,
    /// What each move loses between the engine and the game's clock.
    pub overhead: Duration,
}

impl TimeControl {
    /// The soft and the hard limit that the game's clock allows.
    fn allot(&self) -> Option<(Duration, Duration)> {
        let usable = self.remaining?.saturating_sub(self.overhead);
        let moves = self.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON));
        let share = (usable / moves).saturating_add(self.increment / 4 * 3);
        // The increment comes only after the move, so the hard limit never counts on it.
        let hard = share.saturating_mul(3).min(usable / 4 * 3);
        // An iteration takes about as long as all before it, so the last one starts well short of the share.
        Some(((share / 3 * 2).min(hard), hard))
    }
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
        let hard = hard.into_iter().chain(control.move_time).min();
        Self {
            soft,
            hard,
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
        let (times, overhead) =
            ([0, 1, 11, 100, 60_000, u64::MAX].map(Duration::from_millis), Duration::from_millis(10));
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let control =
                        TimeControl { remaining: Some(remaining), increment, moves_to_go, move_time: None, overhead };
                    let (soft, hard) = control.allot().unwrap();
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead), "{control:?}");
                }
            }
        }
    }

    #[test]
    fn a_pondering_clock_starts_at_the_hit() {
        let trigger = Trigger::default();
        let control = TimeControl { remaining: Some(Duration::ZERO), ..TimeControl::default() };
        let mut clock = Clock::new(control, Some(trigger.signal(1)));
        assert!(!clock.expired() && clock.allows_iteration(true));
        trigger.raise_before(2);
        assert!(clock.expired() && !clock.allows_iteration(false));
    }
}
