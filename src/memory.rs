//! Large zeroed tables, allocated without aborting when the memory cannot be had.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use thiserror::Error;

pub const MIB: usize = 1 << 20;
pub const PAGE_BYTES: usize = 4096;
const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 * MIB;
/// What a table leaves of a capped address space, for the allocations that would abort if they failed. The buffers
/// that the longest line passes through take most of it.
const HEADROOM: usize = 80 * MIB;
/// The address space that glibc reserves for each arena, of which it makes one for each thread.
const ARENA_BYTES: usize = 64 * MIB;

/// The threads that this process can run at once.
pub static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
static ARENAS_ARE_LIMITED: AtomicBool = AtomicBool::new(false);

/// The system, or the limit of a [`Memory`](crate::Memory), refused the memory.
///
/// ```
/// let error: destrier::OutOfMemory = destrier::play::Searcher::new(usize::MAX).unwrap_err();
/// assert!(error.bytes > 1 << 30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{} MiB of memory cannot be had", .bytes.div_ceil(MIB))]
#[non_exhaustive]
pub struct OutOfMemory {
    /// How much was asked for.
    pub bytes: usize,
    /// The limit of the [`Memory`](crate::Memory), if that is what refused it.
    pub limit: Option<usize>,
}

impl OutOfMemory {
    /// The system's refusal.
    pub(crate) fn new(bytes: usize) -> Self {
        Self { bytes, limit: None }
    }
}

/// A slice that starts zeroed, on a cache line. The system supplies its pages as they are first touched.
///
/// Safe Rust has no allocation that is zeroed lazily and may fail: filling a `Vec` would touch every page of a table
/// of gigabytes before the first node is searched.
pub struct Zeroed<T: Zeroable> {
    block: NonNull<u8>,
    layout: Layout,
    items: NonNull<[T]>,
}

// SAFETY: it owns its items as a `Box<[T]>` does.
unsafe impl<T: Zeroable + Send> Send for Zeroed<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Zeroable + Sync> Sync for Zeroed<T> {}

impl<T: Zeroable> Zeroed<T> {
    pub fn new(length: usize) -> Result<Self, OutOfMemory> {
        const { assert!(align_of::<T>() <= CACHE_LINE && !std::mem::needs_drop::<T>()) };
        let bytes = length.saturating_mul(size_of::<T>());
        let refused = OutOfMemory::new(bytes);
        admit_table(bytes)?;
        // Asking the allocator for the alignment would make it write the zeros, so the start is aligned by hand.
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        let layout = Layout::array::<u8>(bytes.saturating_add(alignment)).map_err(|_| refused)?;
        // SAFETY: the layout is not empty.
        let block = NonNull::new(unsafe { alloc_zeroed(layout) }).ok_or(refused)?;
        // SAFETY: the offset is below `alignment`, which the block has to spare.
        let start = unsafe { block.add(block.addr().get().wrapping_neg() % alignment) };
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            // SAFETY: the range lies in the block, and the advice changes no content. Huge pages spare a table that is
            // probed at random most of its TLB misses and page faults.
            unsafe { libc::madvise(start.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
        Ok(Self { block, layout, items: NonNull::slice_from_raw_parts(start.cast(), length) })
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are aligned, lie in the block that `self` owns, and began as valid zeros.
        unsafe { self.items.as_ref() }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed uniquely.
        unsafe { self.items.as_mut() }
    }
}

impl<T: Zeroable> Drop for Zeroed<T> {
    fn drop(&mut self) {
        // SAFETY: the block was allocated with this layout.
        unsafe { dealloc(self.block.as_ptr(), self.layout) };
    }
}

/// Asks the CPU to start loading `item`, which a search will want once it has done some other work.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect but on time.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// What is left of the address space, if it is capped as by `ulimit -v` or `ulimit -d`.
pub fn address_space() -> Option<usize> {
    #[cfg(target_os = "linux")]
    {
        let left = |(resource, label)| {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the pointer is to a live `rlimit`, which is all that the call writes.
            if unsafe { libc::getrlimit(resource, &mut limit) } != 0 || limit.rlim_cur == libc::RLIM_INFINITY {
                return None;
            }
            let used = own_bytes(label)?;
            Some(usize::try_from(limit.rlim_cur).ok()?.saturating_sub(used))
        };
        [(libc::RLIMIT_AS, "VmSize:"), (libc::RLIMIT_DATA, "VmData:")].into_iter().filter_map(left).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// Refuses work whose ordinary allocations, of about `bytes` in all, would fail and so abort the process.
pub fn admit(bytes: usize) -> Result<(), OutOfMemory> {
    if address_space().is_some_and(|left| bytes > left) { Err(OutOfMemory::new(bytes)) } else { Ok(()) }
}

/// Refuses tables of `bytes` in all that could not be filled, or would leave no room for other work.
pub fn admit_table(bytes: usize) -> Result<(), OutOfMemory> {
    admit_growth(bytes, bytes)
}

/// As [`admit_table`], for `more` bytes that bring a structure to `bytes`. A vector that doubles takes that much
/// address space again.
pub fn admit_growth(more: usize, bytes: usize) -> Result<(), OutOfMemory> {
    let overfills = more >= 16 * MIB && available().is_some_and(|available| more > available);
    let crowds = bytes >= HUGE_PAGE && admit(bytes.saturating_add(HEADROOM)).is_err();
    if overfills || crowds { Err(OutOfMemory::new(bytes)) } else { Ok(()) }
}

/// Keeps the allocator from holding memory that no job has reserved. It holds for the whole process, so only the program
/// calls it, before it starts a thread.
pub fn tune_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: the call takes no pointer, and only sets a parameter of the allocator.
        let set = |parameter, value: usize| unsafe { libc::mallopt(parameter, value as i32) } == 1;
        // Left alone, glibc comes to keep blocks of up to 32 MiB in its heaps, where a growing vector leaves holes.
        set(libc::M_MMAP_THRESHOLD, 2 * MIB + PAGE_BYTES);
        set(libc::M_TRIM_THRESHOLD, 4 * MIB);
        // Each arena keeps leftovers of its own. Under a cap, they would also reserve much of the address space.
        let arenas = address_space().map_or(usize::MAX, |room| room / 32 / ARENA_BYTES);
        ARENAS_ARE_LIMITED.store(set(libc::M_ARENA_MAX, arenas.clamp(1, 1 + *CORES)), Relaxed);
    }
}

/// Hands freed pages back to the system. Each thread's arena keeps what was freed in it, and those leftovers add up.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0)
    };
}

/// Does that if the process holds more than `bytes`: a count in 1 GiB on two threads was measured at 1.3 GiB without it.
pub fn trim_above(bytes: usize) {
    if own_bytes("VmRSS:").is_some_and(|held| held > bytes) {
        trim();
    }
}

/// The address space that the allocator may reserve for one more thread.
pub fn arena_bytes() -> usize {
    if ARENAS_ARE_LIMITED.load(Relaxed) { 0 } else { ARENA_BYTES }
}

/// The bytes that can still be filled, where the system says. Linux grants more than it has, and then kills the
/// process that uses it.
pub fn available() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let pid = sysinfo::get_current_pid().ok()?;
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, details);
    // A cgroup's `free_memory` leaves out cached files, which the system gives back when they are in the way.
    let cgroup = system.process(pid).and_then(sysinfo::Process::cgroup_limits);
    let in_cgroup = cgroup.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let bytes = system.available_memory().min(in_cgroup);
    usize::try_from(bytes).ok().filter(|_| system.total_memory() > 0)
}

/// One of the sizes that Linux gives for this process. `sysinfo` lacks `VmData`.
fn own_bytes(label: &str) -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?;
    Some(kib.parse::<usize>().ok()?.saturating_mul(1024))
}
