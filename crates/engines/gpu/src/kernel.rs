//! The programs that run on the device, and the constants that they share with the host.

use queens_plan::GpuTuning;

use crate::counters as counter;
use crate::star::{SHELF_NOTES, SHELVES};

/// The threads of a workgroup that makes no lists: the most that WebGPU promises.
pub(crate) const THREADS: usize = 256;

/// The threads that turn masks sideways together. A narrower subgroup is of no use.
pub(crate) const TEAM: usize = 32;

/// The most members of a star.
pub(crate) const MAX_ROW_SETS: usize = 16;

/// The sets of even columns for one workgroup of the dot product.
pub(crate) const RUN: usize = 256;

/// A list is stored in blocks of this many masks.
pub(crate) const BLOCK_MASKS: usize = 32;

/// Two for each mask, and one for each column.
pub(crate) const BLOCK_WORDS: usize = 2 * BLOCK_MASKS + 16;

/// In place of the number of a set of columns that leads to no wanted cell.
pub(crate) const UNWANTED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Loops,
    Fixed,
    Level,
    /// For lists that lack this many columns.
    Tails(usize),
    Dot,
}

/// What kernels are fitted to an adapter with.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// The fewest threads that a subgroup may have, if subgroup operations are used.
    pub subgroup: Option<usize>,
    pub tuning: GpuTuning,
}

macro_rules! shaders {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),*)
    };
}

impl Kernel {
    pub fn source(self, Fit { subgroup, tuning }: Fit) -> String {
        let (threads, own) = match self {
            Self::Loops => (THREADS, shaders!("loops")),
            Self::Fixed => (THREADS, shaders!("lists", "fixed")),
            Self::Level => (tuning.threads(), shaders!("lists", "gather", "exchange", "sideways", "level")),
            Self::Tails(_) => {
                (tuning.threads(), shaders!("lists", "gather", "exchange", "sideways", "tails"))
            }
            Self::Dot => (THREADS, shaders!("dot")),
        };
        let (directive, together) = match (self, subgroup) {
            // Browsers insist on the directive, and naga refuses it.
            (Self::Level | Self::Tails(_), Some(_)) if cfg!(target_arch = "wasm32") => {
                ("enable subgroups;\n", shaders!("subgroups"))
            }
            (Self::Level | Self::Tails(_), Some(_)) => ("", shaders!("subgroups")),
            _ => ("", shaders!("no_subgroups")),
        };
        // A step of the tails is long enough for other workgroups' reads to go on meanwhile.
        let (unused, reads) = if let Self::Tails(unused) = self { (unused, 1) } else { (0, tuning.reads()) };
        let constants = [
            ("THREADS", threads),
            ("TEAM", TEAM),
            ("UNUSED", unused),
            ("SUBGROUP", subgroup.unwrap_or(1)),
            ("READS", reads),
            ("SHELVES", SHELVES),
            ("SHELF_NOTES", SHELF_NOTES),
            ("RUN", RUN),
            ("UNWANTED", UNWANTED as usize),
            ("SLOTS", counter::SLOTS),
            ("COUNTERS", counter::LEN),
            ("WORKGROUPS", counter::WORKGROUPS),
            ("LARGE_CELLS", counter::LARGE_CELLS),
            ("MISLAID", counter::MISLAID),
            ("CELLS", counter::CELLS),
            ("HEADS", counter::HEADS),
            ("SUBTOTALS", counter::SUBTOTALS),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
        [directive, &constants, shaders!("common"), &unroll(own, reads, unused), together].concat()
    }
}

/// Repeats each line that has a `$`: for every mask `$r` that is read at once, every unused column `$c`, or every pair
/// `$c`, `$d` that `tails.wgsl` gives one thread. Its values then stay in registers, whatever a driver makes of loops.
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
        let kernels =
            (2..=16).map(Kernel::Tails).chain([Kernel::Level; 4]).chain([Kernel::Fixed, Kernel::Dot]);
        for (kernel, subgroup) in kernels.zip([None, Some(4), Some(32), Some(64)].into_iter().cycle()) {
            let source = kernel.source(Fit { subgroup, tuning: GpuTuning::default() });
            let module =
                parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            let features = subgroup.map_or(Capabilities::empty(), |_| Capabilities::SUBGROUP);
            let outcome = Validator::new(ValidationFlags::all(), features).validate(&module);
            outcome.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        }
    }
}
