//! Which squares to prefer, and which boards to keep. This decides the error, and never the mean.
//!
//! In a typical solution, queens are commonest near the middles of the edges. A good model of that
//! gives every line a *price*, makes a square's chance the product of its lines' prices, and lets a
//! diagonal's price be the chance that it stays empty.

use std::ops::Range;

use super::endgame;
use super::lines::{KINDS, Lines, through};

/// A number for every line, by kind.
type ByLine = [Vec<f64>; KINDS];

pub(super) struct Guide {
    pub steps: Vec<Step>,
    pub stages: Vec<Stage>,
    /// The rows that no step fills.
    pub last_rows: Vec<usize>,
}

/// Filling one row.
pub(super) struct Step {
    pub row: usize,
    /// By column. Those of the free squares add up to about 1.
    pub odds: Vec<f64>,
    pub log_odds: Vec<f64>,
}

/// The steps between one resampling and the next.
pub(super) struct Stage {
    pub steps: Range<usize>,
    /// The first rows cost most and vary least, so they are filled on fewer boards.
    pub share_of_boards: f64,
    /// What each line is worth to a board on which it is still free, as a logarithm.
    worth: ByLine,
    /// Each row that is still empty, with the odds of its squares at this stage's prices.
    empty_rows: Vec<(usize, Vec<f64>)>,
}

/// Each stage fills this share of the rows that are left. This and the next two are tuned on n = 27 and 100.
const STAGE_SHARE: f64 = 0.45;
/// With k rows left, a stage has this over k of the boards.
const FULL_AT: f64 = 12.0;
const LEAST_SHARE_OF_BOARDS: f64 = 0.03;

impl Guide {
    pub fn new(n: usize) -> Self {
        // The middle rows first. The last ones then have the most room, on the short diagonals.
        let mut order: Vec<usize> = (0..n).collect();
        order.sort_by_key(|&row| (2 * row + 1).abs_diff(n));
        let (row_prices, prices) = balanced_prices(n);
        let chance = |row: usize, column| row_prices[row] * product(&prices, through(n, row, column));
        // The chance that each line is still free.
        let mut free: ByLine = std::array::from_fn(|_| vec![1.0; 2 * n]);
        let (mut steps, mut stages) = (Vec::new(), Vec::<Stage>::new());
        let sampled = n.saturating_sub(endgame::ROWS);
        for (filled, &row) in order[..sampled].iter().enumerate() {
            let prices_now: ByLine = std::array::from_fn(|kind| {
                prices[kind].iter().zip(&free[kind]).map(|(price, free)| price / free).collect()
            });
            let odds = |row: usize| {
                (0..n)
                    .map(|column| row_prices[row] * product(&prices_now, through(n, row, column)))
                    .collect::<Vec<_>>()
            };
            if stages.last().is_none_or(|stage| stage.steps.end == filled) {
                let left = n - filled;
                stages.push(Stage {
                    steps: filled..sampled.min(filled + (left as f64 * STAGE_SHARE).ceil() as usize),
                    share_of_boards: (FULL_AT / left as f64).clamp(LEAST_SHARE_OF_BOARDS, 1.0),
                    worth: std::array::from_fn(|kind| {
                        // A column must be used, but a diagonal may stay empty.
                        prices_now[kind]
                            .iter()
                            .map(|&price| if kind == 0 { -price.ln() } else { price - price.ln() - 1.0 })
                            .collect()
                    }),
                    empty_rows: order[filled..].iter().map(|&row| (row, odds(row))).collect(),
                });
            }
            let odds = odds(row);
            steps.push(Step { row, log_odds: odds.iter().map(|odds| odds.ln()).collect(), odds });
            for column in 0..n {
                for (free, line) in free.iter_mut().zip(through(n, row, column)) {
                    free[line] = (free[line] - chance(row, column)).max(0.01 / n as f64);
                }
            }
        }
        Self { steps, stages, last_rows: order.split_off(sampled) }
    }
}

impl Stage {
    /// The logarithm of a guess at how many completions a board has, up to a constant. It is minus
    /// infinity only where a row has no free square.
    pub fn log_promise(&self, lines: &Lines<'_>) -> f64 {
        let mut rows = 1.0;
        for (row, odds) in &self.empty_rows {
            let mut total = 0.0;
            lines.for_each_free_square(*row, |column| total += odds[column]);
            if total == 0.0 {
                return f64::NEG_INFINITY;
            }
            rows *= total;
        }
        f64::ln(rows)
            + (0..KINDS)
                .map(|kind| lines.free(kind).map(|line| self.worth[kind][line]).sum::<f64>())
                .sum::<f64>()
    }
}

fn product(prices: &ByLine, lines: [usize; KINDS]) -> f64 {
    prices.iter().zip(lines).map(|(prices, line)| prices[line]).product()
}

/// The prices of the rows and of the other lines, adjusted in turn until each row and column expects
/// one queen, and each diagonal one less its price.
fn balanced_prices(n: usize) -> (Vec<f64>, ByLine) {
    const ROUNDS: usize = 30;
    let (mut rows, mut prices): (_, ByLine) = (vec![1.0; n], std::array::from_fn(|_| vec![1.0; 2 * n]));
    for kind in (0..ROUNDS * KINDS).map(|turn| turn % KINDS) {
        let mut expected = vec![0.0; 2 * n];
        for (row, row_price) in rows.iter_mut().enumerate() {
            let squares = || (0..n).map(|column| through(n, row, column));
            *row_price = 1.0 / squares().map(|lines| product(&prices, lines)).sum::<f64>();
            squares().for_each(|lines| expected[lines[kind]] += *row_price * product(&prices, lines));
        }
        for (price, expected) in prices[kind].iter_mut().zip(expected).filter(|&(_, expected)| expected > 0.0)
        {
            *price /= if kind == 0 { expected } else { expected + *price };
        }
    }
    (rows, prices)
}
