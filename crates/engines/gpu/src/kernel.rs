//! The programs that run on the device, and the constants that they share with the host.

use crate::Tuning;

/// The threads of most workgroups: the most that WebGPU promises.
pub(crate) const THREADS: usize = 256;

/// The threads of a workgroup that makes lists: one for each bit of a word.
pub(crate) const LIST_THREADS: usize = 32;

/// The most even row sets in a tile of either join, and so the most members of a star.
pub(crate) const MAX_ROW_SETS: usize = 16;

/// The sets of even columns for one workgroup of the star join's dot product.
pub(crate) const RUN: usize = 256;

/// In place of the number of a set of columns that leads to no wanted cell.
pub(crate) const UNWANTED: u32 = u32::MAX;

/// The numbers of the counters that kernels add to.
pub(crate) mod counter {
    /// Workgroups that came to their end. It comes first, and alone is never cleared.
    pub const WORKGROUPS: usize = 0;
    /// Threads that saw a cell too large to multiply.
    pub const LARGE_CELLS: usize = 1;
    /// Threads whose neighbours in a subgroup were not those in the workgroup.
    pub const MISLAID: usize = 2;
    /// The matches that one colour's join found, then the other's.
    pub const MATCHES: usize = 3;
    /// The sum of the one colour's table, then of the other's.
    pub const CELLS: usize = 5;
    /// The masks that the star join tested for its stored levels, then for its heads.
    pub const TESTED: usize = 7;
    /// Its heads, their steps of 32, and the lists that had any.
    pub const HEADS: usize = 9;
    /// One for each even row set.
    pub const SUBTOTALS: usize = 12;
    pub const LEN: usize = SUBTOTALS + super::MAX_ROW_SETS;
    /// Each is kept in this many parts of three words.
    pub const SLOTS: usize = 32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Loops,
    Census,
    Store,
    List,
    /// For probes of this many queens.
    Sparse(usize),
    /// The same.
    Dense(usize),
    TreeDot,
    Fixed,
    Level,
    /// For lists that lack this many columns.
    Tails(usize),
    StarDot,
}

/// What kernels are fitted to an adapter with.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// The vectors of 128 lanes in a block of the tree join.
    pub vectors: usize,
    /// The fewest threads that a subgroup may have, if subgroup operations are used.
    pub subgroup: Option<usize>,
    pub tuning: Tuning,
}

macro_rules! shaders {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),*)
    };
}

impl Kernel {
    pub fn source(self, fit: Fit) -> String {
        let (size, own) = match self {
            Self::Loops => (0, shaders!("loops")),
            Self::Census => (0, shaders!("tree/generate", "tree/census")),
            Self::Store => (0, shaders!("tree/block", "tree/generate", "tree/store")),
            Self::List => (0, shaders!("tree/generate", "tree/list")),
            Self::Sparse(queens) => (queens, shaders!("tree/block", "tree/join", "tree/sparse")),
            Self::Dense(queens) => (queens, shaders!("tree/block", "tree/join", "tree/dense")),
            Self::TreeDot => (0, shaders!("tree/dot")),
            Self::Fixed => (0, shaders!("star/seeds", "star/fixed")),
            Self::Level => (0, shaders!("star/seeds", "star/gather", "star/level")),
            Self::Tails(unused) => {
                (unused, shaders!("star/seeds", "star/gather", "star/exchange", "star/tails"))
            }
            Self::StarDot => (0, shaders!("star/dot")),
        };
        let (threads, together) = match (self, fit.subgroup) {
            (Self::Level | Self::Tails(_), Some(_)) => (LIST_THREADS, shaders!("star/subgroups")),
            (Self::Level | Self::Tails(_), None) => (LIST_THREADS, shaders!("star/no_subgroups")),
            _ => (THREADS, ""),
        };
        let constants = [
            ("THREADS", threads),
            ("VECTORS", fit.vectors),
            ("QUEENS", size),
            ("UNUSED", size),
            ("SUBGROUP", fit.subgroup.map_or(1, |least| least.min(LIST_THREADS))),
            ("READS", fit.tuning.reads),
            ("LISTS", fit.tuning.lists),
            ("RUN", RUN),
            ("UNWANTED", UNWANTED as usize),
            ("SLOTS", counter::SLOTS),
            ("WORKGROUPS", counter::WORKGROUPS),
            ("LARGE_CELLS", counter::LARGE_CELLS),
            ("MISLAID", counter::MISLAID),
            ("CELLS", counter::CELLS),
            ("TESTED", counter::TESTED),
            ("HEADS", counter::HEADS),
            ("SUBTOTALS", counter::SUBTOTALS),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
        [&constants, shaders!("common"), &unroll(own, fit.tuning.reads, size), together].concat()
    }
}

/// Repeats each line that has a `$`: for every read `$r` of a round, every unused column `$c`, or every pair `$c`,
/// `$d` that `tails.wgsl` gives one thread. Its values then stay in registers, whatever a driver makes of loops.
fn unroll(source: &str, reads: usize, unused: usize) -> String {
    let repeat = |line: &str| -> Vec<String> {
        let each = |line: &str, name, values: std::ops::Range<usize>| -> Vec<String> {
            values.map(|value| line.replace(name, &value.to_string())).collect()
        };
        match ["$r", "$c", "$d"].map(|name| line.contains(name)) {
            [true, ..] => each(line, "$r", 0..reads),
            [_, true, false] => each(line, "$c", 0..unused),
            [_, true, true] => {
                let lefts = each(line, "$c", 0..unused).into_iter().enumerate();
                lefts.flat_map(|(left, line)| each(&line, "$d", left + 1..unused - left)).collect()
            }
            _ => vec![line.into()],
        }
    };
    source.split_inclusive('\n').flat_map(repeat).collect()
}

#[cfg(test)]
mod tests {
    use wgpu::naga::front::wgsl::parse_str;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    /// A device says only that a kernel is faulty, and this says where.
    #[test]
    fn the_kernels_of_lists_are_valid_for_any_subgroup() {
        let kernels = (2..=16).map(Kernel::Tails).chain([Kernel::Fixed, Kernel::Level, Kernel::StarDot]);
        for (kernel, subgroup) in kernels.zip([None, Some(4), Some(32), Some(64)].into_iter().cycle()) {
            let source = kernel.source(Fit { vectors: 8, subgroup, tuning: Tuning::default() });
            let module =
                parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            let features = subgroup.map_or(Capabilities::empty(), |_| Capabilities::SUBGROUP);
            let outcome = Validator::new(ValidationFlags::all(), features).validate(&module);
            outcome.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        }
    }
}
