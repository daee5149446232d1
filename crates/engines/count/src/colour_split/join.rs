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

// These are no methods, since the library exports the type.

/// The join that is faster on a whole board of side `n`, as `docs/developing/benchmarks.md` measures. Campaigns name no
/// kernel, so that those planned alike on different machines can be merged.
pub fn fastest_join(n: usize, kernel: Option<Kernel>) -> Join {
    let crossover = if kernel == Some(Kernel::Avx2) { 23 } else { 24 };
    if n < crossover { Join::Tree } else { Join::Star }
}

/// The one that is not `join`.
pub fn other_join(join: Join) -> Join {
    match join {
        Join::Tree => Join::Star,
        Join::Star => Join::Tree,
    }
}
