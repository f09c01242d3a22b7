//! The memory that jobs share. Whatever grows with a job reserves its bytes here first, and gives them back when dropped.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use crate::memory::{self, MIB, OutOfMemory};

/// After a reservation of this size, the allocator is asked to hand its free pages back.
const LARGE: usize = 4 * MIB;

/// A limit on the memory of jobs, and of the tables that they keep. Clones share it.
///
/// Nothing is taken until a job needs it. A job that needs more is slower, or ends without an answer.
///
/// ```
/// use destrier::mate::{Problem, Solver};
/// use destrier::{Budget, Memory};
///
/// let memory = Memory::new(64 << 20);
/// let mut solver = Solver::within(&memory)?;
/// let problem = Problem::new("1K6/7R/8/8/3k4/8/8/8 w".parse()?, "#20".parse()?);
/// solver.solve(&problem, &Budget::unlimited().with_memory(&memory))?;
/// assert!(memory.used() > 0);
/// drop(solver);
/// assert_eq!(memory.used(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Memory(Arc<Pool>);

#[derive(Debug)]
struct Pool {
    limit: AtomicUsize,
    used: AtomicUsize,
    keepers: Mutex<Vec<Weak<dyn Keeper>>>,
    sharing: RwLock<()>,
}

/// Something that keeps memory from one job for the next.
pub trait Keeper: Send + Sync {
    /// Drops whatever no job is using.
    fn release_unused(&self);
}

impl Memory {
    /// The limit of a [`Budget`](super::Budget) that is given no other.
    pub(crate) const DEFAULT_BYTES: usize = 1024 * MIB;

    /// A limit of `bytes`, none of which are in use.
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Pool {
            limit: bytes.into(),
            used: 0.into(),
            keepers: Mutex::default(),
            sharing: RwLock::new(()),
        }))
    }

    /// The most bytes that may be in use at a time.
    pub fn limit(&self) -> usize {
        self.0.limit.load(Relaxed)
    }

    /// The bytes in use now.
    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub(crate) fn free(&self) -> usize {
        self.limit().saturating_sub(self.used())
    }

    /// The most for a hash table, which would fill any size. The other half is for what cannot do with less.
    pub(crate) fn table_bytes(&self) -> usize {
        self.limit() / 2
    }

    /// Changes the limit between jobs.
    pub(crate) fn set_limit(&self, bytes: usize) {
        self.0.limit.store(bytes, Relaxed);
        self.make_room(0);
    }

    /// When memory is short, keepers are asked to release theirs in the order in which they were added.
    pub(crate) fn add_keeper(&self, keeper: Weak<dyn Keeper>) {
        let mut keepers = self.0.keepers.lock().unwrap_or_else(PoisonError::into_inner);
        keepers.retain(|keeper| keeper.strong_count() > 0);
        keepers.push(keeper);
    }

    /// Searches that run side by side hold this lock for reading. One that needs all the memory holds it for writing.
    pub(crate) fn sharing(&self) -> &RwLock<()> {
        &self.0.sharing
    }

    /// A reservation of no bytes, which can grow.
    pub(crate) fn empty(&self) -> Reservation {
        Reservation { memory: self.clone(), bytes: 0 }
    }

    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, OutOfMemory> {
        let mut reservation = self.empty();
        reservation.grow_to(bytes).map(|()| reservation)
    }

    /// As many of `bytes` as there are.
    pub(crate) fn reserve_up_to(&self, bytes: usize) -> Reservation {
        let mut reservation = self.empty();
        reservation.grow_toward(bytes);
        reservation
    }

    /// Asks the keepers for their memory, until `bytes` are free.
    fn make_room(&self, bytes: usize) {
        let is_short = || self.used().saturating_add(bytes) > self.limit();
        if is_short() {
            let keepers = self.0.keepers.lock().unwrap_or_else(PoisonError::into_inner).clone();
            for keeper in keepers.iter().filter_map(Weak::upgrade).take_while(|_| is_short()) {
                keeper.release_unused();
            }
        }
    }
}

/// Bytes of a [`Memory`], which go back when this is dropped. Declare it after the fields whose memory it stands for,
/// so that they are freed first.
#[derive(Debug)]
pub struct Reservation {
    memory: Memory,
    bytes: usize,
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Holds at least `bytes`, or stays as it is. A large step asks the system too, so grow by a factor.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let more = bytes - self.bytes;
        let limit = self.memory.limit();
        let past_limit = OutOfMemory { bytes, limit: Some(limit) };
        if bytes > limit {
            return Err(past_limit);
        }
        self.memory.make_room(more);
        memory::admit_growth(more, bytes)?;
        let add = |used: usize| used.checked_add(more).filter(|&used| used <= limit);
        self.memory.0.used.fetch_update(Relaxed, Relaxed, add).map_err(|_| past_limit)?;
        self.bytes = bytes;
        Ok(())
    }

    /// Grows as near to `bytes` as it can, and returns whether it grew at all.
    pub fn grow_toward(&mut self, bytes: usize) -> bool {
        if bytes <= self.bytes {
            return false;
        }
        let wanted = bytes - self.bytes;
        self.memory.make_room(wanted);
        let mut more = wanted.min(self.memory.free());
        // The system may have less, or another thread may be quicker.
        while more > 0 && self.grow_to(self.bytes + more).is_err() {
            more = if more > MIB { more / 4 * 3 } else { 0 };
        }
        more > 0
    }

    /// Gives back all but `bytes`. The memory must have been freed.
    pub fn shrink_to(&mut self, bytes: usize) {
        let fewer = self.bytes.saturating_sub(bytes);
        if fewer >= LARGE {
            memory::trim();
        }
        self.bytes -= fewer;
        self.memory.0.used.fetch_sub(fewer, Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Keeper for Mutex<Reservation> {
        fn release_unused(&self) {
            self.lock().unwrap().shrink_to(0);
        }
    }

    #[test]
    fn reservations_add_up_to_the_limit_and_go_back() {
        let memory = Memory::new(100);
        let mut first = memory.reserve(60).unwrap();
        assert_eq!(memory.reserve(41).unwrap_err().limit, Some(100));
        let second = memory.reserve_up_to(usize::MAX);
        assert_eq!(second.bytes(), 40);
        assert!(!first.grow_toward(70));
        drop(second);
        assert!(first.grow_toward(70));
        assert_eq!(memory.used(), 70);
    }

    #[test]
    fn a_keeper_lets_go_only_when_memory_is_short() {
        let memory = Memory::new(100);
        let kept: Arc<dyn Keeper> = Arc::new(Mutex::new(memory.reserve(60).unwrap()));
        memory.add_keeper(Arc::downgrade(&kept));
        drop(memory.reserve(40).unwrap());
        assert_eq!(memory.used(), 60);
        drop(memory.reserve(41).unwrap());
        assert_eq!(memory.used(), 0);
    }
}
