//! Bounds from the sums of the diagonals' numbers, and of their squares.
//!
//! The open rows and columns fix the sum of r + c over the queens to come, and that of c - r. Since
//! (r + c)² + (c - r)² = 2r² + 2c², they also fix the sum of the squares of both together. So prices can be put on
//! the diagonals such that those of the queens have a known sum. The *slack* is the sum of all positive prices less
//! that, and every solution spends exactly the slack: it pays the price of each diagonal above 0 that it leaves
//! empty, and minus the price of each one below 0 that it uses.
//!
//! The first solution's top queens take the middle falling diagonals, which makes two such budgets tight:
//!
//! - The other queens are driven to outer falling diagonals, so they must huddle on the rising ones. Diagonal d of
//!   either family has the price d(tilt - d) - level.
//! - Few falling diagonals are left on the upper side, to balance those on the lower. Each has the price d - low.
//!
//! Where the number of queens on each [side](super::sides) is known, each has a `level` and a `low` of its own.

use super::board::{Family, Line, Survey};
use super::sides::{Side, sides};

/// The linear budget has the least slack if as many diagonals reach `low` as there are queens. It is given this many
/// more, which suits the boards below, where some will have been closed.
const SPARE: usize = 4;

/// The least size of a price on a side where all diagonals must be used, or none.
const NO_CHOICE: i32 = 1 << 14;

/// Every solution's costs add up to the slack.
#[derive(Default)]
pub(super) struct Budget {
    pub slack: i32,
    /// What a queen on each line costs. A square's four never add up to less than 0.
    pub if_used: Vec<i32>,
    /// What it costs to leave each diagonal without a queen.
    pub if_empty: Vec<i32>,
}

impl Budget {
    #[inline(always)]
    pub fn start(&mut self, survey: &Survey, slack: i32) {
        self.slack = slack;
        for costs in [&mut self.if_used, &mut self.if_empty] {
            costs.clear();
            costs.resize(survey.layout.lines(Family::Falling).end, 0);
        }
    }

    #[inline(always)]
    fn set_prices(&mut self, diagonals: &[Line], price: impl Fn(Line) -> i32) {
        for &line in diagonals {
            (self.if_used[line], self.if_empty[line]) = ((-price(line)).max(0), price(line).max(0));
            self.slack += self.if_empty[line];
        }
    }
}

/// Their costs are below 2^18, and no sum reaches 2^29.
#[derive(Default)]
pub(super) struct Budgets {
    pub quadratic: Budget,
    linear: Budget,
}

impl Budgets {
    #[inline(always)]
    pub fn both(&self) -> [&Budget; 2] {
        [&self.quadratic, &self.linear]
    }

    /// False if drawing them up proves the board to have no solution.
    #[inline(always)]
    pub fn draw_up(&mut self, survey: &Survey) -> bool {
        let (layout, queens) = (survey.layout, survey.open(Family::Rows).len());
        let moments = |family| {
            let numbers = survey.open(family).iter().map(|&line| (line - layout.lines(family).start) as i32);
            numbers.fold((0, 0), |(sum, squares), number| (sum + number, squares + number * number))
        };
        let ((rows, row_squares), (columns, column_squares)) =
            (moments(Family::Rows), moments(Family::Columns));
        let (n, k) = (layout.n as i32, queens as i32);
        let falling_sum = k * n + columns - rows;
        let Self { quadratic, linear } = self;
        let (Some(rising), Some(falling)) = (sides(survey, Family::Rising), sides(survey, Family::Falling))
        else {
            return false;
        };

        quadratic.start(survey, 2 * (row_squares + column_squares) + 2 * n * (columns - rows) + k * n * n);
        for (family, sides, sum) in
            [(Family::Rising, rising, rows + columns), (Family::Falling, falling, falling_sum)]
        {
            let start = layout.lines(family).start as i32;
            let Some((tilt, firsts)) = windows(sides, sum + k * start) else { return false };
            let tilt = tilt - 2 * start;
            let height = |line: Line| (line as i32 - start) * (tilt - (line as i32 - start));
            quadratic.slack -= tilt * sum;
            for (side, first) in sides.into_iter().zip(firsts) {
                let level = level(side, first, height);
                quadratic.set_prices(side.open, |line| height(line) - level);
                quadratic.slack += side.queens as i32 * level;
            }
        }

        linear.start(survey, -falling_sum - k * layout.lines(Family::Falling).start as i32);
        for Side { open, queens } in falling.into_iter().filter(|side| !side.open.is_empty()) {
            let low = open[(open.len() - queens).saturating_sub(SPARE)] as i32;
            linear.set_prices(open, |line| line as i32 - low);
            linear.slack += queens as i32 * low;
        }
        quadratic.slack >= 0 && linear.slack >= 0
    }

    /// Whether every solution has a queen on this open line.
    #[inline(always)]
    pub fn need_queen(&self, family: Family, line: Line) -> bool {
        !Family::DIAGONALS.contains(&family)
            || self.both().iter().any(|budget| budget.if_empty[line] > budget.slack)
    }

    /// Whether no solution has a queen on this open diagonal.
    #[inline(always)]
    pub fn forbid(&self, diagonal: Line) -> bool {
        self.both().iter().any(|budget| budget.if_used[diagonal] > budget.slack)
    }
}

/// The tilt that leaves the least slack, and where on each side the run of diagonals starts that it favours. The runs slide
/// up until they reach this sum. `None` if no choice of diagonals has so small a sum, or so large a one.
#[inline(always)]
fn windows(sides: [Side<'_>; 2], sum: i32) -> Option<(i32, [usize; 2])> {
    let mut reached = sides.iter().flat_map(|side| &side.open[..side.queens]).sum::<usize>() as i32;
    let mut firsts = [0; 2];
    while reached <= sum {
        let step = |side: usize| {
            let Side { open, queens } = sides[side];
            let &high = open.get(firsts[side] + queens).filter(|_| queens > 0)?;
            let low = open[firsts[side]];
            Some(((low + high) as i32, (high - low) as i32, side))
        };
        let Some((tilt, gain, side)) = [0, 1].into_iter().filter_map(step).min() else {
            // There is no choice, so any tilt near the diagonals will do.
            let any = sides.iter().find_map(|side| side.open.first())?;
            return (reached == sum).then_some((2 * *any as i32, firsts));
        };
        reached += gain;
        if reached >= sum {
            return Some((tilt, firsts));
        }
        firsts[side] += 1;
    }
    None
}

/// A height halfway between the lowest in a side's run and the highest outside it. Any would be sound.
#[inline(always)]
fn level(Side { open, queens }: Side<'_>, first: usize, height: impl Fn(Line) -> i32) -> i32 {
    let at = |place: usize| open.get(place).map(|&line| height(line));
    if queens == 0 {
        return open.iter().map(|&line| height(line)).max().unwrap_or(0) + NO_CHOICE;
    }
    let inside = height(open[first]).min(height(open[first + queens - 1]));
    at(first.wrapping_sub(1))
        .max(at(first + queens))
        .map_or(inside - NO_CHOICE, |outside| (inside + outside) / 2)
}
