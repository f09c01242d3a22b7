//! A sort that checks the budget as it goes, so that `stop` is prompt even with many millions of items.

use crate::budget::{Budget, Stopped};

/// The items between two checks of the budget: a few milliseconds of work.
pub const BLOCK: usize = 1 << 19;

/// A stable merge sort, with a copy of half the list as its scratch.
pub fn sort_by_key<T: Copy, K: Ord>(
    list: &mut [T],
    key: impl Fn(&T) -> K + Copy,
    budget: &Budget,
) -> Result<(), Stopped> {
    budget.check()?;
    if list.len() <= BLOCK {
        list.sort_by_key(key);
        return Ok(());
    }
    let middle = list.len() / 2;
    sort_by_key(&mut list[..middle], key, budget)?;
    sort_by_key(&mut list[middle..], key, budget)?;

    // What comes before all of the second half is in place already.
    let start = list[..middle].partition_point(|item| key(item) <= key(&list[middle]));
    let mut first = Vec::with_capacity(middle - start);
    let mut second = middle;
    let mut at = start;
    for block in list[start..middle].chunks(BLOCK) {
        budget.check()?;
        first.extend_from_slice(block);
    }
    let mut first = &first[..];
    while let [item, rest @ ..] = first {
        if at.is_multiple_of(BLOCK) {
            budget.check()?;
        }
        match list.get(second) {
            Some(&other) if key(&other) < key(item) => {
                list[at] = other;
                second += 1;
            }
            _ => {
                list[at] = *item;
                first = rest;
            }
        }
        at += 1;
    }
    Ok(())
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut list: Vec<_> = (0..2 * BLOCK as u32 + 3).map(|index| (random.u8(..), index)).collect();
    let mut expected = list.clone();
    expected.sort_by_key(|item| item.0);
    sort_by_key(&mut list, |item| item.0, &Budget::unlimited()).unwrap();
    assert!(list == expected);
}
