//! Sets of lines, and the words that `docs/long-counts/tasks.md` has for them.

/// Rows or columns: bit l stands for line l of the board.
pub type Set = u32;

pub const EVEN: Set = 0x5555_5555;
pub const ODD: Set = !EVEN;

pub fn every_line(n: usize) -> Set {
    ((1u64 << n) - 1) as Set
}

/// The members of a set of rows, columns or diagonals.
pub fn lines(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let line = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(line)
    })
}

/// Twice the distance from a line to the middle of the board.
pub fn distance(n: usize, line: usize) -> usize {
    (2 * line + 1).abs_diff(n)
}

pub fn lines_from_the_middle(n: usize, set: Set) -> Vec<usize> {
    let mut lines: Vec<_> = lines(set).collect();
    lines.sort_by_key(|&line| (distance(n, line), line));
    lines
}

pub fn spread(n: usize, set: Set) -> usize {
    lines(set).map(|line| distance(n, line).pow(2)).sum()
}

pub fn key(n: usize, set: Set) -> (usize, Set) {
    (spread(n, set), set)
}

pub fn mirror(n: usize, set: Set) -> Set {
    lines(set).map(|line| 1 << (n - 1 - line)).sum()
}

/// The parity is named because an empty set does not show it.
pub fn complement(n: usize, parity: Set, set: Set) -> Set {
    parity & every_line(n) & !set
}

/// Every set of `k` lines of one parity, in order of key.
pub fn sets_by_key(n: usize, parity: Set, k: usize) -> Vec<Set> {
    let mut sets: Vec<Set> = vec![0];
    for line in lines(parity & every_line(n)) {
        sets = sets.iter().flat_map(|&set| [set, set | 1 << line]).collect();
    }
    sets.retain(|set| set.count_ones() as usize == k);
    sets.sort_by_cached_key(|&set| key(n, set));
    sets
}

/// A set of one parity with line l at bit l / 2, so that it can index a table.
pub fn packed(set: Set) -> usize {
    let mut bits = (set | set >> 1) & EVEN;
    for (shift, kept) in [(1, 0x3333_3333), (2, 0x0f0f_0f0f), (4, 0x00ff_00ff), (8, 0x0000_ffff)] {
        bits = (bits | bits >> shift) & kept;
    }
    bits as usize
}

/// The length of a table that [`packed`] sets index.
pub fn table_length(n: usize) -> usize {
    1 << n.div_ceil(2)
}
