//! The ways to count and to solve.

use std::fmt;
use std::str::FromStr;

use queens_count::Size;
use queens_count::ladder::Rung;
use queens_plan::Means;

use crate::Error;

/// A rung is refused where it would take longer than this many seconds: a week.
pub(crate) const HOPELESS: f64 = 7.0 * 24.0 * 3600.0;

/// A way to count or to solve. Those up to [`Symmetry`](Self::Symmetry) are for learning: each is a step up from the one
/// before, and runs on one thread. The four after [`ColourSplit`](Self::ColourSplit) cannot be asked for: they
/// tell how a board with constraints or other rules was counted. The rest, [`COURSE`](Self::COURSE), only solve.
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
    /// For semiqueens: takes the diagonals in order, and remembers only the rows and columns used.
    Sweep,
    /// Backtracking that crosses out what each queen attacks, and turns back as soon as any row has no square.
    ForwardChecking,
    /// Forward checking that fills the row with the fewest squares left: minimum remaining values.
    Mrv,
    /// Forward checking, with AC-3 before each queen.
    ArcConsistency,
    /// Steepest ascent from a random queen in each row.
    HillClimbing,
    /// Moves an attacked queen to the least attacked square of her row, from a greedy start.
    MinConflicts,
    /// Simulated annealing.
    Annealing,
    /// A genetic algorithm.
    Genetic,
}

impl Method {
    /// Every method that a count can be asked to use, from the slowest to the fastest.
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

    /// The methods of a first course on search: three systematic ones, and then four [local](Self::is_local) ones.
    pub const COURSE: &[Self] = Self::SOLVING.split_at(Rung::ALL.len()).1;

    /// Every method that finds a solution: the rungs of the ladder, and then [`COURSE`](Self::COURSE).
    pub const SOLVING: &[Self] = &[
        Self::BruteForce,
        Self::QuickCheck,
        Self::Pruned,
        Self::Array,
        Self::Mask,
        Self::Bitmask,
        Self::Symmetry,
        Self::ForwardChecking,
        Self::Mrv,
        Self::ArcConsistency,
        Self::HillClimbing,
        Self::MinConflicts,
        Self::Annealing,
        Self::Genetic,
    ];

    /// Whether it moves queens about on a full board. Such a method takes a seed, and may give up.
    pub fn is_local(self) -> bool {
        matches!(self, Self::HillClimbing | Self::MinConflicts | Self::Annealing | Self::Genetic)
    }

    /// The options of a [`Solver`](crate::Solver) that tune this method, by the names of their functions.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            Self::HillClimbing => &["sideways", "restarts", "max_steps"],
            Self::MinConflicts => &["restarts", "max_steps"],
            Self::Annealing => &["temperature", "cooling", "restarts", "max_steps"],
            Self::Genetic => &["population", "mutation", "restarts", "max_steps"],
            _ if Self::SOLVING.contains(&self) => &["max_steps"],
            _ => &[],
        }
    }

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
            Self::Sweep => "sweep",
            Self::ForwardChecking => "forward-checking",
            Self::Mrv => "mrv",
            Self::ArcConsistency => "arc-consistency",
            Self::HillClimbing => "hill-climbing",
            Self::MinConflicts => "min-conflicts",
            Self::Annealing => "annealing",
            Self::Genetic => "genetic",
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

impl Method {
    pub(crate) fn of(means: Means) -> Self {
        match means {
            Means::Ladder(rung) => {
                *Self::ALL.iter().find(|it| it.rung() == Some(rung)).expect("each rung is a method")
            }
            Means::Split(_) | Means::HalfTurn => Self::ColourSplit,
            Means::Sweep => Self::Sweep,
            Means::Search => Self::Search,
            Means::Permanent => Self::Permanent,
            Means::Formula => Self::Formula,
        }
    }
}

/// Reads the [name](Method::name) of one of [`Method::ALL`] or [`Method::COURSE`]. `color-split` will do too.
impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = if name == "color-split" { Self::ColourSplit.name() } else { name };
        let all = Self::ALL.iter().chain(Self::COURSE).copied();
        all.clone().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<_> = all.map(|method| method.name()).collect();
            Error::Invalid(format!("the method must be one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
