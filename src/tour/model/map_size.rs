//! The memory of the standard hash maps, so that it can be reserved before they take it.

/// The bytes of a map or a set with room for `entries` of type `T`. Its slots are a power of two, an eighth of them stay
/// empty, and each has a byte of its own.
pub fn map_bytes<T>(entries: usize) -> usize {
    (entries * 8).div_ceil(7).next_power_of_two() * (size_of::<T>() + 1)
}

/// The bytes of a full one while it doubles, when it holds the old slots and the new.
pub fn doubling_map_bytes<T>(entries: usize) -> usize {
    3 * map_bytes::<T>(entries)
}
