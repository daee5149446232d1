//! One board's lines as lanes, and its squares as masks.

use crate::first::MAX_SIZE;
use crate::first::board::{Board, Family, Line, Survey};
use crate::first::budget::Budget;

pub(super) const LANES: usize = 96;
/// The most squares of a line that is watched.
pub(super) const LONGEST: usize = 15;
/// Each budget is scaled to this slack, with costs rounded down. No cost is above `TOO_DEAR`, so those of all lanes
/// and of a square add up to less than 2^16.
pub(super) const SLACK: u16 = 510;
const TOO_DEAR: u16 = SLACK + 1;
/// Squares that cost more than is left are closed, to within this much.
const SLACK_STEP: usize = 32;
const SLACK_STEPS: usize = SLACK as usize / SLACK_STEP + 1;

/// An amount in each budget.
pub(super) type Slacks = [u16; 2];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u16; LANES]);

impl Default for Lanes {
    fn default() -> Self {
        Self([0; LANES])
    }
}

/// What is known of an open line while the tables are made.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its place in `taken`.
    place: u16,
    lane: Option<u8>,
    /// Those of a queen on it, before they are scaled.
    costs: [i32; 2],
}

#[derive(Default)]
pub(super) struct Tables {
    /// For each budget, the cost of leaving each lane's line empty.
    prices: [Lanes; 2],
    /// For each budget and each step of its slack, what can be afforded.
    affordable: [[Lanes; SLACK_STEPS]; 2],
    /// For each lane, the square of each bit from bit 1.
    squares: Vec<[u16; LONGEST + 1]>,
    /// For each square, the costs of a queen there, and what she leaves.
    costs: Vec<Slacks>,
    spared: Vec<Lanes>,
    /// For each open line, all that a queen on it takes away.
    taken: Vec<Lanes>,
    entries: Vec<Entry>,
}

impl Tables {
    /// Returns the board as a position.
    #[inline(always)]
    pub fn load(&mut self, board: &Board, known: (&Survey, [&Budget; 2]), lines: (&[f32], &[f32])) -> Lanes {
        let scales = known.1.map(scale_of);
        let mut start = self.choose_lanes(known, scales, lines);
        let crossings = self.number_squares(board, (known.0, scales), &mut start);
        for steps in &mut self.affordable {
            let mut cheaper = Lanes::default();
            for step in steps {
                (0..LANES).for_each(|i| cheaper.0[i] |= step.0[i]);
                *step = cheaper;
            }
        }
        self.spared.resize(self.spared.len().max(crossings.len()), Lanes::default());
        for (spared, &[a, b, c, d]) in self.spared.iter_mut().zip(&crossings) {
            let taken = |place: u16| &self.taken[usize::from(place)].0;
            let (a, b, c, d) = (taken(a), taken(b), taken(c), taken(d));
            let mut left = Lanes::default();
            (0..LANES).for_each(|i| left.0[i] = !(a[i] | b[i] | c[i] | d[i]));
            *spared = left;
        }
        start
    }

    /// Gives lanes to the lightest lines that have a price. Returns a position with no squares yet.
    #[inline(always)]
    fn choose_lanes(
        &mut self,
        (survey, budgets): (&Survey, [&Budget; 2]),
        scales: [i64; 2],
        (widths, weights): (&[f32], &[f32]),
    ) -> Lanes {
        let mut candidates: Vec<(u32, Line, Slacks)> = Vec::with_capacity(2 * LANES);
        self.entries.resize(widths.len(), Entry::default());
        self.taken.clear();
        for family in Family::ALL {
            for &line in survey.open(family) {
                let prices = match Family::DIAGONALS.contains(&family) {
                    true => [0, 1].map(|i| scaled(budgets[i].if_empty[line], scales[i])),
                    false => [TOO_DEAR; 2],
                };
                let costs = budgets.map(|budget| budget.if_used[line]);
                self.entries[line] = Entry { place: self.taken.len() as u16, lane: None, costs };
                self.taken.push(Lanes::default());
                if prices != [0; 2] && widths[line] <= LONGEST as f32 {
                    // Floats that are not negative are in the order of their bits.
                    candidates.push((weights[line].to_bits(), line, prices));
                }
            }
        }
        candidates.sort_unstable_by_key(|&(weight, line, _)| u64::from(weight) << 32 | line as u64);

        let mut start = Lanes::default();
        self.prices = Default::default();
        for (lane, &(_, line, prices)) in candidates.iter().take(LANES).enumerate() {
            self.entries[line].lane = Some(lane as u8);
            (self.prices[0].0[lane], self.prices[1].0[lane]) = (prices[0], prices[1]);
            (start.0[lane], self.taken[usize::from(self.entries[line].place)].0[lane]) = (1, 1);
        }
        start
    }

    /// Gives each open square a bit in the lanes of its lines. Returns those lines' places in `taken`.
    #[inline(always)]
    fn number_squares(
        &mut self,
        board: &Board,
        (survey, scales): (&Survey, [i64; 2]),
        start: &mut Lanes,
    ) -> Vec<[u16; 4]> {
        let (mut crossings, mut columns) = (Vec::with_capacity(512), [0; MAX_SIZE]);
        let first_column = board.layout.lines(Family::Columns).start;
        self.squares.resize(LANES, [0; LONGEST + 1]);
        self.costs.clear();
        for steps in &mut self.affordable {
            steps.fill(Lanes::default());
            steps[0] = *start;
        }
        for &row in survey.open(Family::Rows) {
            let mut len = 0;
            for &column in survey.open(Family::Columns) {
                columns[len] = column - first_column;
                len += usize::from(board.is_open((row, column - first_column)));
            }
            for &column in &columns[..len] {
                let [a, b, c, d] = board.layout.through((row, column));
                let entries = [self.entries[a], self.entries[b], self.entries[c], self.entries[d]];
                let places = [entries[0].place, entries[1].place, entries[2].place, entries[3].place];
                let costs =
                    [0, 1].map(|i| scaled(entries.iter().map(|entry| entry.costs[i]).sum(), scales[i]));
                if costs[0].max(costs[1]) > SLACK {
                    continue;
                }
                for lane in entries.iter().filter_map(|entry| entry.lane.map(usize::from)) {
                    let bit = start.0[lane] + 1;
                    self.squares[lane][bit.trailing_zeros() as usize - 1] = crossings.len() as u16;
                    start.0[lane] |= bit;
                    for (steps, cost) in self.affordable.iter_mut().zip(costs) {
                        steps[usize::from(cost) / SLACK_STEP].0[lane] |= bit;
                    }
                    places.iter().for_each(|&place| self.taken[usize::from(place)].0[lane] |= bit);
                }
                crossings.push(places);
                self.costs.push(costs);
            }
        }
        crossings
    }

    /// What the search reads, as values that can stay in registers.
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let Self { prices, affordable, squares, costs, spared, .. } = self;
        View {
            prices: *prices,
            affordable,
            squares: &squares[..LANES],
            costs,
            spared: &spared[..costs.len()],
        }
    }
}

/// What brings a budget's slack to at most `SLACK`, in units of 2^-24.
#[inline(always)]
fn scale_of(budget: &Budget) -> i64 {
    (i64::from(SLACK) << 24) / i64::from(budget.slack.max(1))
}

#[inline(always)]
fn scaled(cost: i32, scale: i64) -> u16 {
    ((i64::from(cost) * scale) >> 24).min(TOO_DEAR.into()) as u16
}

pub(super) struct View<'a> {
    prices: [Lanes; 2],
    affordable: &'a [[Lanes; SLACK_STEPS]; 2],
    pub squares: &'a [[u16; LONGEST + 1]],
    costs: &'a [Slacks],
    spared: &'a [Lanes],
}

impl View<'_> {
    /// Places a queen, and strikes out the lines that she leaves empty. Returns the costs of both.
    #[inline(always)]
    pub fn place(&self, position: &Lanes, square: usize, child: &mut Lanes) -> Slacks {
        let (spared, [mut first, mut second]) = (&self.spared[square], self.costs[square]);
        for i in 0..LANES {
            let lane = position.0[i] & spared.0[i];
            let is_empty = if lane == 1 { !0 } else { 0 };
            first = first.wrapping_add(self.prices[0].0[i] & is_empty);
            second = second.wrapping_add(self.prices[1].0[i] & is_empty);
            child.0[i] = lane & !is_empty;
        }
        [first, second]
    }

    /// Closes the squares that are too dear, and returns the shortest line that needs a queen, if any does.
    #[inline(always)]
    pub fn choose(&self, child: &Lanes, slacks: Slacks, position: &mut Lanes) -> Option<u16> {
        let affordable = |i: usize| &self.affordable[i][usize::from(slacks[i]) / SLACK_STEP % SLACK_STEPS];
        let (first, second, mut least) = (affordable(0), affordable(1), u16::MAX);
        for i in 0..LANES {
            let lane = child.0[i] & first.0[i] & second.0[i];
            position.0[i] = lane;
            // The number of squares above the lane's number. A line that is done with wraps round to the top.
            let key = ((lane.count_ones() as u16) << 8).wrapping_add((i as u16).wrapping_sub(1 << 8));
            let needs_queen = (self.prices[0].0[i] > slacks[0]) | (self.prices[1].0[i] > slacks[1]);
            least = least.min(if needs_queen { key } else { u16::MAX });
        }
        (least < 0xff00).then_some(least & 0xff)
    }
}
