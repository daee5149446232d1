//! The programs that run on the device, and the constants that they share with the host.

use queens_plan::GpuTuning;

use crate::counters as counter;

/// The threads of a workgroup that makes no lists: the most that WebGPU promises.
const THREADS: usize = 256;

/// The most members of a star.
pub(crate) const MAX_ROW_SETS: usize = 16;

/// The sets of even columns for one workgroup of the dot product.
pub(crate) const RUN: usize = 256;

/// In place of the number of a set of columns that leads to no wanted cell.
pub(crate) const UNWANTED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    Loops,
    Fixed,
    /// With this many threads in a workgroup.
    Level(usize),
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
            Self::Fixed => (THREADS, shaders!("seeds", "fixed")),
            Self::Level(threads) => (threads, shaders!("seeds", "gather", "level")),
            Self::Tails(_) => (tuning.tail_threads(), shaders!("seeds", "gather", "exchange", "tails")),
            Self::Dot => (THREADS, shaders!("dot")),
        };
        let (directive, together) = match (self, subgroup) {
            // Browsers insist on the directive, and naga refuses it.
            (Self::Level(_) | Self::Tails(_), Some(_)) if cfg!(target_arch = "wasm32") => {
                ("enable subgroups;\n", shaders!("subgroups"))
            }
            (Self::Level(_) | Self::Tails(_), Some(_)) => ("", shaders!("subgroups")),
            _ => ("", shaders!("no_subgroups")),
        };
        let unused = if let Self::Tails(unused) = self { unused } else { 0 };
        let constants = [
            ("THREADS", threads),
            ("UNUSED", unused),
            ("SUBGROUP", subgroup.unwrap_or(1)),
            ("READS", tuning.reads()),
            ("RUN", RUN),
            ("UNWANTED", UNWANTED as usize),
            ("SLOTS", counter::SLOTS),
            ("COUNTERS", counter::LEN),
            ("WORKGROUPS", counter::WORKGROUPS),
            ("LARGE_CELLS", counter::LARGE_CELLS),
            ("MISLAID", counter::MISLAID),
            ("CELLS", counter::CELLS),
            ("TESTED", counter::TESTED),
            ("HEADS", counter::HEADS),
            ("SUBTOTALS", counter::SUBTOTALS),
        ];
        let constants = constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat();
        [directive, &constants, shaders!("common"), &unroll(own, tuning.reads(), unused), together].concat()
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
        let kernels = (2..=16).map(Kernel::Tails).chain([Kernel::Fixed, Kernel::Level(64), Kernel::Dot]);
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
