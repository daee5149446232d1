//! What is said of GPUs, in builds with them and without.

mod tuning;

use std::fmt;

pub use tuning::GpuTuning;

/// The kinds of adapter, the most promising first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AdapterKind {
    /// A card with memory of its own.
    Discrete,
    /// A part of the processor's chip.
    Integrated,
    /// One in a virtual machine, or of no known kind.
    Other,
    /// The processor, posing as a GPU. It is far slower than the processor's own kernels.
    Software,
}

/// In lower case.
impl fmt::Display for AdapterKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Discrete => "discrete",
            Self::Integrated => "integrated",
            Self::Other => "other",
            Self::Software => "software",
        })
    }
}
