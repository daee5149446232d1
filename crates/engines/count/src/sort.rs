//! One sort for many kinds of item. Each use of the standard library's would add 10 kB to the browsers' engine.

/// The items in order of a whole-number key. Those with equal keys keep their order.
pub(crate) fn sorted_by_key<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> u32) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    let keyed = items
        .iter()
        .flatten()
        .zip(0..)
        .map(|(item, place): (_, u32)| u64::from(key(item)) << 32 | u64::from(place));
    let mut order: Vec<u64> = keyed.collect();
    order.sort_unstable();
    order.into_iter().filter_map(|keyed| items[keyed as u32 as usize].take()).collect()
}
