//! Refuting a board by its linear relaxation: what if queens could be cut into shares?
//!
//! The first solution packs its top queens into one corner, and what stops them is crowding: the rows and
//! columns that are left need more of some diagonals than there are. A search sees that only at its leaves.
//!
//! Give every line a price, which is at least 0 for a diagonal, and let a square cost the sum of its four lines.
//! A solution uses each open row and column once and each diagonal at most once, so it costs at most the sum
//! of all prices. If the cheapest squares of the rows already cost more, there is none. That test is a proof
//! wherever the prices came from; here they come from the primal-dual iteration of Chambolle and Pock.

use super::MAX_SIZE;
use super::board::Board;
use crate::bits::ones;

/// Columns, rising diagonals and falling diagonals are numbered in one range, from these offsets.
const RISING: usize = MAX_SIZE;
const FALLING: usize = 3 * MAX_SIZE;
const LINES: usize = 5 * MAX_SIZE;

const MAX_ROUNDS: usize = 100;
/// The iteration stops once no line's shares are further than this from what it may hold.
const TOLERANCE: f64 = 0.02;
/// Prices stay below 10^4 and fewer than 400 are added up, so their rounding error is far below this.
const MARGIN: f64 = 1e-6;

/// A share of a queen for each square.
pub(super) struct Shares(Vec<f32>);

impl Shares {
    pub fn of(&self, (row, column): (usize, usize)) -> f32 {
        self.0[row * MAX_SIZE + column]
    }
}

/// Working memory, kept between boards.
#[derive(Default)]
pub(super) struct Relaxation {
    /// The open squares, row by row.
    cells: Vec<Cell>,
    rows: Vec<Row>,
    /// The lines that have an open square, each with the step of its price.
    lines: Vec<(usize, f64)>,
}

struct Cell {
    /// Its column and its two diagonals.
    lines: [u16; 3],
    share: f64,
}

struct Row {
    number: usize,
    cells: std::ops::Range<usize>,
    price: f64,
}

impl Relaxation {
    /// Shares that roughly fit the board, or `None` if it is proved to have no solution. Every open row and
    /// column must have an open square.
    pub fn solve(&mut self, board: &Board, start: Option<&Shares>) -> Option<Shares> {
        self.load(board, start);
        let mut prices = [0.0; LINES];
        for _ in 0..MAX_ROUNDS {
            let mut loads = [0.0; LINES];
            let (least_cost, mut misfit) = self.move_shares(&prices, &mut loads);
            let mut budget = 0.0;
            for &(line, step) in &self.lines {
                budget += prices[line];
                let moved = prices[line] + step * (loads[line] - 1.0);
                let price = if line >= RISING && moved < 0.0 { 0.0 } else { moved };
                misfit |= (price - prices[line]).abs() > TOLERANCE * step;
                prices[line] = price;
            }
            if least_cost > budget + MARGIN {
                return None;
            }
            if !misfit {
                break;
            }
        }
        let mut shares = vec![0.0; MAX_SIZE * MAX_SIZE];
        for row in &self.rows {
            for cell in &self.cells[row.cells.clone()] {
                shares[row.number * MAX_SIZE + usize::from(cell.lines[0])] = cell.share as f32;
            }
        }
        Some(Shares(shares))
    }

    fn load(&mut self, board: &Board, start: Option<&Shares>) {
        self.cells.clear();
        self.rows.clear();
        let mut squares = [0u8; LINES];
        for row in ones(board.rows) {
            let (begin, even_share) =
                (self.cells.len(), 1.0 / f64::from(board.open_columns(row).count_ones()));
            for column in ones(board.open_columns(row)) {
                let lines = [column, RISING + row + column, FALLING + MAX_SIZE + row - column];
                lines.iter().for_each(|&line| squares[line] += 1);
                let share = start.map_or(even_share, |shares| shares.of((row, column)).into());
                self.cells.push(Cell { lines: lines.map(|line| line as u16), share });
            }
            self.rows.push(Row { number: row, cells: begin..self.cells.len(), price: 0.0 });
        }
        self.lines.clear();
        let used = (0..LINES).filter(|&line| squares[line] > 0);
        self.lines.extend(used.map(|line| (line, 1.0 / f64::from(squares[line]))));
    }

    /// Moves shares from dear squares to cheap ones, and adds up where they are heading in `loads`. Returns the
    /// cost of each row's cheapest square in all, and whether some row is still far from holding one queen.
    /// The rows' own prices are left out of that cost, since they would cancel.
    fn move_shares(&mut self, prices: &[f64; LINES], loads: &mut [f64; LINES]) -> (f64, bool) {
        let (mut least_cost, mut misfit) = (0.0, false);
        for row in &mut self.rows {
            let (mut cheapest, mut load) = (f64::INFINITY, 0.0);
            for cell in &mut self.cells[row.cells.clone()] {
                let lines = cell.lines.map(usize::from);
                let cost = prices[lines[0]] + prices[lines[1]] + prices[lines[2]];
                cheapest = if cost < cheapest { cost } else { cheapest };
                let moved = cell.share - 0.25 * (cost + row.price);
                let share = if moved > 0.0 { moved } else { 0.0 };
                let heading = 2.0 * share - cell.share;
                cell.share = share;
                load += heading;
                lines.iter().for_each(|&line| loads[line] += heading);
            }
            row.price += (load - 1.0) / row.cells.len() as f64;
            least_cost += cheapest;
            misfit |= (load - 1.0).abs() > TOLERANCE;
        }
        (least_cost, misfit)
    }
}
