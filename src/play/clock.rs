//! How long to think about a move.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::score::Value;
use crate::board::Move;
use crate::budget::Signal;

/// The moves that the time left is spread over, where the client does not say.
const DEFAULT_MOVES_TO_GO: u32 = 20;
/// The most that it is spread over where the client does: early moves decide more games.
const MAX_MOVES_TO_GO: u32 = 28;

/// The time that the side to move has, as UCI's `go` gives it. The default sets no limit. [`Clock`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimeControl {
    /// The time left on its clock, of which the search takes a share.
    pub remaining: Option<Duration>,
    /// What its clock gains after each move.
    pub increment: Duration,
    /// The moves until the next time control. `None` if the time has to last the game.
    pub moves_to_go: Option<u32>,
    /// The most time for this move.
    pub move_time: Option<Duration>,
    /// What each move loses between the engine and the game's clock.
    pub overhead: Duration,
}

impl TimeControl {
    /// The soft and the hard limit that the game's clock allows.
    fn limits(&self) -> Option<(Duration, Duration)> {
        let moves = self.moves_to_go.map_or(DEFAULT_MOVES_TO_GO, |moves| moves.clamp(1, MAX_MOVES_TO_GO));
        // Later moves have their overhead too, so more is held back while many are to come.
        let usable = self.remaining?.saturating_sub(self.overhead.saturating_mul(1 + moves / 12));
        let share = (usable / moves).saturating_add(self.increment / 4 * 3);
        // The increment comes only after the move, so the hard limit never counts on it.
        let hard = share.saturating_mul(3).min(if moves == 1 { usable / 4 * 3 } else { usable / 2 });
        // An iteration runs on past the soft limit, so the last one starts well short of the share.
        Some(((share / 3 * 2).min(hard), hard))
    }
}

/// How stable the best move and its value are from one iteration to the next.
#[derive(Default)]
pub(super) struct Stability {
    last: Option<(Move, Value)>,
    /// The iterations since the best move changed.
    unchanged: u32,
}

impl Stability {
    /// Notes an iteration whose best move has had `share` percent of the nodes, and says what percentage of the usual
    /// time the position deserves: more if the move is new, if its value fell, or if its rivals were hard to refute.
    pub fn update(&mut self, best: Move, value: Value, share: u64) -> u32 {
        let (last_best, last_value) = self.last.replace((best, value)).unwrap_or((best, value));
        self.unchanged = if best == last_best { self.unchanged + 1 } else { 0 };
        let move_factor = 140 - 10 * self.unchanged.min(6);
        let score_factor = (100 + (last_value - value).clamp(-10, 50)) as u32;
        let node_factor = 190 - share.min(100) as u32 * 6 / 5;
        move_factor * score_factor * node_factor / 10_000
    }
}

/// The time limits of one search, so make a new one for each move. The default one has none.
///
/// ```
/// use std::time::Duration;
///
/// use destrier::play::{Clock, Options, Searcher, TimeControl};
/// use destrier::{Budget, Game};
///
/// let control = TimeControl {
///     remaining: Some(Duration::from_secs(1)),
///     increment: Duration::from_millis(10),
///     ..TimeControl::default()
/// };
/// let options = Options::new().with_clock(Clock::start(control));
/// let report = Searcher::new(1 << 20)?.search(&Game::default(), &options, &Budget::unlimited())?;
/// assert!(report.best_move().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Clock {
    /// After this, scaled by the [`Stability`], no iteration starts.
    soft: Option<Duration>,
    /// After this, the search breaks off.
    hard: Option<Duration>,
    /// Unset while pondering. The copies of a clock share it.
    started: Arc<OnceLock<Instant>>,
    ponder_hit: Signal,
}

impl Clock {
    /// A clock that starts now.
    pub fn start(control: TimeControl) -> Self {
        Self::new(control, None)
    }

    /// A clock for a search on the opponent's time. It stands still until [`ponder_hit`](Self::ponder_hit). If the
    /// opponent plays another move than was expected, end the search with a [`Stop`](crate::Stop).
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use destrier::play::{Clock, Options, Searcher, TimeControl};
    /// use destrier::{Budget, Game};
    ///
    /// let clock = Clock::pondering(TimeControl { remaining: Some(Duration::from_secs(1)), ..TimeControl::default() });
    /// let options = Options::new().with_clock(clock.clone());
    /// let mut searcher = Searcher::new(1 << 20)?;
    /// let search = std::thread::spawn(move || searcher.search(&Game::default(), &options, &Budget::unlimited()));
    /// clock.ponder_hit();
    /// assert!(search.join().unwrap()?.best_move().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pondering(control: TimeControl) -> Self {
        Self::new(control, Some(Signal::default()))
    }

    /// Starts a pondering clock and all its clones, from any thread. A clock that is running is left as it is.
    pub fn ponder_hit(&self) {
        self.started.get_or_init(Instant::now);
    }

    /// A clock that starts now or, for a search that ponders, when `ponder_hit` is raised.
    pub(crate) fn new(control: TimeControl, ponder_hit: Option<Signal>) -> Self {
        let (soft, hard) = control.limits().unzip();
        let hard = hard.into_iter().chain(control.move_time).min();
        let started = if ponder_hit.is_none() { OnceLock::from(Instant::now()) } else { OnceLock::new() };
        Self { soft, hard, started: Arc::new(started), ponder_hit: ponder_hit.unwrap_or_default() }
    }

    fn elapsed(&self) -> Option<Duration> {
        let started =
            if self.ponder_hit.raised() { Some(self.started.get_or_init(Instant::now)) } else { self.started.get() };
        started.map(Instant::elapsed)
    }

    /// Whether its time comes off a game's clock.
    pub(super) fn is_for_game(&self) -> bool {
        self.soft.is_some()
    }

    /// The signal that is raised when `percent` of the usual time has passed, or the search must break off.
    pub(super) fn deadline(&self, percent: u32) -> Signal {
        let clock = self.clone();
        Signal::when(move || !clock.allows_iteration(percent))
    }

    /// Whether the search must break off.
    pub(super) fn expired(&self) -> bool {
        self.hard.is_some_and(|hard| self.elapsed().is_some_and(|elapsed| elapsed >= hard))
    }

    /// Whether another iteration is worth its time, in a position that deserves `percent` of the usual.
    pub(super) fn allows_iteration(&self, percent: u32) -> bool {
        let soft = self.soft.map(|soft| (soft / 100).saturating_mul(percent));
        let spent = soft.is_some_and(|soft| self.elapsed().is_some_and(|elapsed| elapsed >= soft));
        !spent && !self.expired()
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clock").field("soft", &self.soft).field("hard", &self.hard).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Trigger;

    #[test]
    fn no_allotment_outruns_the_clock() {
        let times = [0, 1, 11, 100, 60_000, u64::MAX].map(Duration::from_millis);
        let overhead = Duration::from_millis(10);
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let control =
                        TimeControl { remaining: Some(remaining), increment, moves_to_go, move_time: None, overhead };
                    let (soft, hard) = control.limits().unwrap();
                    assert!(soft <= hard && hard <= remaining.saturating_sub(overhead), "{control:?}");
                }
            }
        }
    }

    #[test]
    fn a_hit_starts_every_clone() {
        let control = TimeControl { move_time: Some(Duration::ZERO), ..TimeControl::default() };
        assert!(Clock::start(control).expired());
        let clock = Clock::pondering(control);
        let clone = clock.clone();
        assert!(!clone.expired());
        clock.ponder_hit();
        assert!(clone.expired());
    }

    #[test]
    fn a_pondering_clock_starts_at_the_hit() {
        let trigger = Trigger::default();
        let control = TimeControl { remaining: Some(Duration::ZERO), ..TimeControl::default() };
        let clock = Clock::new(control, Some(trigger.signal(1)));
        assert!(!clock.expired() && clock.allows_iteration(0));
        trigger.raise_before(2);
        assert!(clock.expired() && !clock.allows_iteration(100));
    }
}
