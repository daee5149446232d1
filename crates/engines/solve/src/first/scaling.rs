//! Refuting a board quickly by its linear relaxation: what if queens could be cut into shares?
//!
//! Give every open line a scale above 0, which is at most 1 for a diagonal that may stay empty, and let a square
//! weigh the product of the scales of its column and diagonals. A solution uses each open column once and each
//! diagonal at most once, so the product of its squares' weights is at least that of all these scales. If the
//! heaviest squares of the rows fall short of that, there is none.
//!
//! If the number of queens on each [side](super::sides) is known, each has a ceiling of its own in place of that 1.
//!
//! That test is a proof wherever the scales came from. Here they come from Sinkhorn's iteration, which makes the
//! product of a square's four scales its share of a queen.

use super::board::{Board, Family, Line, Numbers, Survey};
use super::budget::Budgets;
use super::sides::{Side, sound_sides};

/// Scales stay between this and its inverse, so no product of three overflows or loses precision.
const LARGEST: f32 = (1 << 30) as f32;
/// In bits. A row's weight is rounded twice, by 2^-24 each time, so 128 rows are out by less than 2^-15 bits.
const MARGIN: f64 = 1e-3;
const MOST_SWEEPS: usize = 200;
/// The iteration stops unless so many more gains like the last would refute the board.
const HORIZON: f64 = 30.0;

/// Working memory, kept between boards.
#[derive(Default)]
pub(super) struct Scaling {
    /// The most that each scale may be.
    caps: Numbers,
    /// On each side, the falling diagonals that may stay empty. Their cap is its ceiling.
    spare: [Vec<Line>; 2],
    sums: Numbers,
    /// The scales after the last sweep.
    previous: Numbers,
}

impl Scaling {
    /// Improves the board's scales, by `least` sweeps or more unless it is refuted sooner. Returns its [`room`], or
    /// `None` if it is refuted, and the sweeps made.
    #[inline(always)]
    pub fn fit(
        &mut self,
        board: &mut Board,
        survey: &mut Survey,
        budgets: &Budgets,
        least: usize,
    ) -> (Option<f64>, usize) {
        let (Board { scales, ceilings, .. }, mut sweeps, mut before) = (board, 0, f64::INFINITY);
        self.sums.resize(scales.len(), 0.0);
        self.caps.clear();
        self.caps.resize(scales.len(), 0.0);
        for family in Family::ALL {
            for &line in survey.open(family) {
                self.caps[line] = if budgets.need_queen(family, line) { LARGEST } else { 1.0 };
            }
        }
        for (spare, side) in self.spare.iter_mut().zip(sound_sides(survey, Family::Falling)) {
            spare.clear();
            spare.extend(
                side.open.iter().filter(|&&line| survey.above.is_some() && self.caps[line] < LARGEST),
            );
        }
        loop {
            for _ in 0..2 {
                if sweeps >= 2 {
                    self.run_ahead(scales);
                } else {
                    self.previous.clone_from(scales);
                }
                self.rescale(Family::Rows, scales, ceilings, survey);
                self.rescale(Family::Columns, scales, ceilings, survey);
                self.rescale(Family::Rising, scales, ceilings, survey);
                self.rescale(Family::Falling, scales, ceilings, survey);
                sweeps += 1;
            }
            let room = room(scales, *ceilings, survey, &mut self.sums);
            if room < -MARGIN || sweeps >= MOST_SWEEPS || sweeps >= least && (before - room) * HORIZON < room
            {
                return ((room >= -MARGIN).then_some(room), sweeps);
            }
            before = room;
        }
    }

    /// Gives each line of the family one queen in all, or less if it may stay empty.
    #[inline(always)]
    fn rescale(&mut self, family: Family, scales: &mut [f32], ceilings: &mut [f32; 2], survey: &mut Survey) {
        survey.sum(family, scales, &mut self.sums);
        if family == Family::Falling && survey.above.is_some() {
            self.move_ceilings(ceilings, survey);
        }
        let lines = survey.layout.lines(family);
        let (sums, caps) = (&self.sums[lines.clone()], &self.caps[lines.clone()]);
        for ((scale, sum), &cap) in scales[lines].iter_mut().zip(sums).zip(caps) {
            *scale = within(1.0 / sum, cap);
        }
    }

    /// One step of Newton's method towards the ceilings with which each side holds its queens.
    #[inline(always)]
    fn move_ceilings(&mut self, ceilings: &mut [f32; 2], survey: &Survey) {
        for ((Side { open, queens }, spare), ceiling) in
            sound_sides(survey, Family::Falling).into_iter().zip(&self.spare).zip(ceilings)
        {
            let (mut wanted, mut held) = (queens as f32 - open.len() as f32, 0.0);
            for share in spare.iter().map(|&line| *ceiling * self.sums[line]) {
                (wanted, held) = if share < 1.0 { (wanted + 1.0, held + share) } else { (wanted, held) };
            }
            if wanted != held {
                *ceiling = within(*ceiling * (wanted / held).clamp(0.5, 2.0), LARGEST);
            }
            spare.iter().for_each(|&line| self.caps[line] = *ceiling);
        }
    }

    /// Repeats 7/8 of the last change. The scales of a board that cannot be filled drift towards a proof, but slowly.
    #[inline(always)]
    fn run_ahead(&mut self, scales: &mut [f32]) {
        for ((scale, previous), &cap) in scales.iter_mut().zip(&mut self.previous).zip(&self.caps) {
            let change = *scale / std::mem::replace(previous, *scale);
            let part = change / change.sqrt().sqrt().sqrt();
            *scale = within(*scale * part, cap);
        }
    }
}

/// Whatever `scale` is, even not a number, the result is in range, and is 0 only if `cap` is.
#[inline(always)]
fn within(scale: f32, cap: f32) -> f32 {
    let scale = if scale > 1.0 / LARGEST { scale } else { 1.0 / LARGEST };
    if scale < cap { scale } else { cap }
}

/// By how many bits the heaviest squares outweigh the scales.
#[inline(always)]
fn room(scales: &[f32], ceilings: [f32; 2], survey: &mut Survey, heaviest: &mut [f32]) -> f64 {
    survey.largest(Family::Rows, scales, heaviest);
    let of_scales = |family| log_of_product(survey.open(family), scales);
    let of_empty_ones =
        |(side, ceiling): (Side<'_>, f32)| (side.open.len() - side.queens) as f64 * f64::from(ceiling).log2();
    log_of_product(survey.open(Family::Rows), heaviest)
        + sound_sides(survey, Family::Falling).into_iter().zip(ceilings).map(of_empty_ones).sum::<f64>()
        - (of_scales(Family::Columns) + of_scales(Family::Rising) + of_scales(Family::Falling))
}

/// To base 2. Exponents are kept apart, and 256 mantissas cannot overflow.
#[inline(always)]
fn log_of_product(lines: &[usize], numbers: &[f32]) -> f64 {
    let (exponent, mantissa) = lines.iter().fold((0, 1.0), |(exponent, mantissa), &line| {
        let bits = numbers[line].to_bits();
        let own = f32::from_bits(bits & 0x7f_ffff | 1f32.to_bits());
        (exponent + (bits >> 23) as i32 - 127, mantissa * f64::from(own))
    });
    f64::from(exponent) + mantissa.log2()
}
