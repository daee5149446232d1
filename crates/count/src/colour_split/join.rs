//! The choice between the colour split's two joins.

use std::fmt;

use crate::Kernel;

/// How the colour split counts the placements of one colour. Both ways give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// Tests half of a colour's queens against the other half, 512 placements at a time. It suits small boards.
    Tree,
    /// Lists all but the last two queens once for up to 16 sets of rows. It suits large boards.
    Star,
}

impl Join {
    /// Every join.
    pub const ALL: &[Self] = &[Self::Tree, Self::Star];

    /// The one that is faster on a whole board of side `n`, as `docs/benchmarks.md` measures. Campaigns name no
    /// kernel, so that those planned alike on different machines can be merged.
    #[doc(hidden)]
    pub fn fastest(n: usize, kernel: Option<Kernel>) -> Self {
        let crossover = if kernel == Some(Kernel::Avx2) { 23 } else { 24 };
        if n < crossover { Self::Tree } else { Self::Star }
    }

    /// The other one.
    #[doc(hidden)]
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Tree { Self::Star } else { Self::Tree }
    }

    /// The version of the task numbering that is made for it.
    #[doc(hidden)]
    pub fn numbering(self) -> u32 {
        self as u32 + 1
    }

    /// The join for which a numbering is made, if this program knows it.
    #[doc(hidden)]
    pub fn of_numbering(numbering: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|join| join.numbering() == numbering)
    }

    /// The join's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Star => "star",
        }
    }
}

impl fmt::Display for Join {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
