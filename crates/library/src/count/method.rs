//! The ways to count.

use std::fmt;
use std::str::FromStr;

use queens_count::Size;
use queens_count::ladder::Rung;

use crate::Error;

/// A rung is refused where it would take longer than this many seconds: a week.
pub(crate) const HOPELESS: f64 = 7.0 * 24.0 * 3600.0;

/// A way to count. Those up to [`Symmetry`](Self::Symmetry) are for learning: each is a step up from the one
/// before, and runs on one thread. Those after [`ColourSplit`](Self::ColourSplit) cannot be asked for: they
/// tell how a board with constraints or other rules was counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Builds every board with one queen a row, then tests each.
    BruteForce,
    /// The same, with a cheaper test.
    QuickCheck,
    /// Backtracking on a two-dimensional board.
    Pruned,
    /// Backtracking on an array of columns.
    Array,
    /// That array, and a table of the squares still free.
    Mask,
    /// Backtracking on three bit masks.
    Bitmask,
    /// Bit masks on half the board, mirrored.
    Symmetry,
    /// Counts the dark and the light squares' queens apart, and never builds a solution.
    #[default]
    ColourSplit,
    /// Backtracking that always fills the row or column with the fewest free squares.
    Search,
    /// A closed form for rooks, or a proof that there is no solution.
    Formula,
    /// Ryser's formula, for rooks among many forbidden squares.
    Permanent,
}

impl Method {
    /// Every method that can be asked for, from the slowest to the fastest.
    pub const ALL: &[Self] = &[
        Self::BruteForce,
        Self::QuickCheck,
        Self::Pruned,
        Self::Array,
        Self::Mask,
        Self::Bitmask,
        Self::Symmetry,
        Self::ColourSplit,
    ];

    /// The method's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::BruteForce => "brute-force",
            Self::QuickCheck => "quick-check",
            Self::Pruned => "pruned",
            Self::Array => "array",
            Self::Mask => "mask",
            Self::Bitmask => "bitmask",
            Self::Symmetry => "symmetry",
            Self::ColourSplit => "colour-split",
            Self::Search => "search",
            Self::Formula => "formula",
            Self::Permanent => "permanent",
        }
    }

    /// The variants are declared in the order of the ladder.
    pub(crate) fn rung(self) -> Option<Rung> {
        Rung::ALL.get(self as usize).copied()
    }

    pub(crate) fn check_feasible(self, size: Size) -> Result<(), Error> {
        let within = |method: Self, seconds| method.rung().is_none_or(|rung| rung.cost(size) <= seconds);
        if within(self, HOPELESS) {
            return Ok(());
        }
        let faster = Self::ALL.iter().copied().find(|&method| within(method, 60.0)).unwrap_or_default();
        let n = size.get();
        Err(Error::Invalid(format!("the {self} method would take weeks or longer at n = {n}; use {faster}")))
    }
}

/// Reads the [name](Method::name) of one of [`Method::ALL`]. `color-split` will do too.
impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = if name == "color-split" { Self::ColourSplit.name() } else { name };
        Self::ALL.iter().copied().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|method| method.name()).collect();
            Error::Invalid(format!("the method must be one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
