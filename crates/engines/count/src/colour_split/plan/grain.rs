//! How finely a plan cuts the sum.

use crate::colour_split::Join;

/// The most that a task takes from each of its layer's lists. Values below 1 count as 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grain {
    /// Sets of even rows, which share one tree; or stars of them, which share their first lists.
    pub even_rows: u16,
    /// Sets of odd rows, each of which reuses the task's trees; or stars of them.
    pub odd_rows: u16,
    /// Sets of odd columns and, for the tree join, of even ones.
    pub columns: u16,
}

impl Grain {
    /// Tasks of the star join that fill a GPU as a campaign's do, and are small enough to time many.
    pub const OF_TRIALS: Self = Self { even_rows: 1, odd_rows: 1, columns: 16 };

    /// The coarsest grain that is worth having: larger tasks would be no faster, and would take more
    /// than a few minutes on the largest boards.
    pub fn coarse(n: usize, join: Join) -> Self {
        let (even_rows, odd_rows, columns) = match (join, n) {
            (Join::Tree, ..=18) => (8, 256, 256),
            (Join::Tree, 19..=24) => (16, 256, 512),
            (Join::Tree, 25..=26) => (16, 128, 256),
            (Join::Tree, 27) => (16, 64, 256),
            (Join::Tree, 28..=30) => (16, 32, 256),
            (Join::Tree, _) => (16, 32, 128),
            (Join::Star, ..=25) => (16, 4, 16),
            (Join::Star, 26) => (16, 2, 16),
            // Any finer, and the ledger of n = 30 would pass 3 GB.
            (Join::Star, 27 | 30) => (16, 1, 16),
            (Join::Star, 28..=29) => (8, 1, 16),
            (Join::Star, _) => (8, 1, 8),
        };
        Self { even_rows, odd_rows, columns }
    }

    /// For a whole count on a GPU, which does one even star's tiles at a time. Those of a small board fill it only if
    /// there are hundreds.
    pub fn of_gpu(n: usize) -> Self {
        if n <= 26 { Self { even_rows: 1, odd_rows: 16, columns: 64 } } else { Self::coarse(n, Join::Star) }
    }

    /// Where a campaign's grain starts. From n = 21, shards need some hundreds of tasks to even out.
    pub fn of_campaign(n: usize, join: Join) -> Self {
        let (even_rows, odd_rows, columns) = match (join, n) {
            // The cheapest way found to 64 tasks: more cuts of the odd rows would rebuild more trees.
            (Join::Tree, 20) => (11, 128, 256),
            (Join::Tree, 21) => (8, 32, 256),
            (Join::Tree, 22) => (16, 64, 256),
            (Join::Tree, 23..=24) => (16, 128, 256),
            _ => return Self::coarse(n, join),
        };
        Self { even_rows, odd_rows, columns }
    }

    /// The grain of a layer with this many queens on its heavy colour. Past 16, every two more make the
    /// slowest cells about four times slower, so a task takes a quarter as many.
    pub(super) fn of_layer(self, heavy_queens: usize) -> Self {
        Self { columns: self.columns >> (heavy_queens.saturating_sub(16) / 2), ..self }
    }

    /// A grain with up to twice the tasks, unless this is the finest. It gives up first what costs least.
    pub(super) fn finer(self, join: Join) -> Option<Self> {
        let Self { even_rows, odd_rows, columns } = self;
        if join == Join::Star {
            // Only even stars share any work.
            return match (even_rows, odd_rows, columns) {
                (_, 2.., _) => Some(Self { odd_rows: odd_rows / 2, ..self }),
                (_, _, 2..) => Some(Self { columns: columns / 2, ..self }),
                (2.., _, _) => Some(Self { even_rows: even_rows / 2, ..self }),
                _ => None,
            };
        }
        match (even_rows, odd_rows, columns) {
            (_, _, 257..) => Some(Self { columns: columns / 2, ..self }),
            (_, 17.., _) => Some(Self { odd_rows: odd_rows / 2, ..self }),
            (2.., _, _) if even_rows >= odd_rows => Some(Self { even_rows: even_rows / 2, ..self }),
            (_, 2.., _) => Some(Self { odd_rows: odd_rows / 2, ..self }),
            (_, _, 2..) => Some(Self { columns: columns / 2, ..self }),
            _ => None,
        }
    }
}
