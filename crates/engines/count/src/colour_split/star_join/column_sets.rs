//! Every set of even columns up to some size, numbered among those of its own size.

use crate::bits::ones;
use crate::colour_split::lattice::{LineSet, Lines, MAX_LINES};

/// The even columns that some queens of one colour stand on.
#[derive(Clone, Copy)]
pub struct ColumnSet {
    /// Bit i stands for column 2i.
    pub columns: LineSet,
    /// The greatest spread of the wanted sets that contain it, or a negative number if there is none.
    pub reach: i16,
}

/// Below any spread.
const UNWANTED: i16 = -1;

/// The sets that one colour's lists and tables are made for.
pub struct ColumnSets {
    /// All the even columns.
    pub lines: Lines,
    /// In increasing order of their masks. Neighbours then have most of their subsets in common.
    by_size: Vec<Vec<ColumnSet>>,
    places: Box<[u16; 1 << MAX_LINES]>,
}

impl ColumnSets {
    /// Those of up to `queens` of `lines`. None is wanted yet.
    pub fn new(lines: Lines, queens: usize) -> Self {
        let (mut by_size, mut places) = (vec![Vec::new(); queens + 1], vec![0; 1 << MAX_LINES]);
        for columns in 0..=lines.complement(0) {
            if let Some(sets) = by_size.get_mut(columns.count_ones() as usize) {
                places[usize::from(columns)] = sets.len() as u16;
                sets.push(ColumnSet { columns, reach: UNWANTED });
            }
        }
        Self { lines, by_size, places: places.try_into().expect("it has that length") }
    }

    /// The size of the largest sets.
    pub fn queens(&self) -> usize {
        self.by_size.len() - 1
    }

    /// In increasing order of their masks.
    #[inline(always)]
    pub fn of_size(&self, size: usize) -> &[ColumnSet] {
        &self.by_size[size]
    }

    /// How many of the largest sets there are: a table has 16 cells for each.
    pub fn table_len(&self) -> usize {
        self.of_size(self.queens()).len()
    }

    /// Names the largest sets whose cells will be read. No list is made that leads to none of them.
    pub fn want(&mut self, wanted: impl Iterator<Item = LineSet>) {
        self.by_size.iter_mut().flatten().for_each(|set| set.reach = UNWANTED);
        let queens = self.queens();
        for columns in wanted {
            let place = self.place(columns);
            self.by_size[queens][place].reach = self.lines.spread(columns) as i16;
        }
        for size in (0..queens).rev() {
            let [smaller, larger] = self.by_size.get_disjoint_mut([size, size + 1]).expect("there are both");
            for set in larger.iter().filter(|set| set.reach != UNWANTED) {
                for column in ones(set.columns) {
                    let subset =
                        &mut smaller[usize::from(self.places[usize::from(set.columns ^ 1 << column)])];
                    subset.reach = subset.reach.max(set.reach);
                }
            }
        }
    }

    /// The greatest spread of any wanted set.
    pub fn reach(&self) -> u32 {
        self.by_size[0][0].reach.max(0) as u32
    }

    /// The [`place`](Self::place) of every set, for a loop that should keep their address in a register.
    #[inline(always)]
    pub fn places(&self) -> &[u16; 1 << MAX_LINES] {
        &self.places
    }

    /// Among the sets of its size.
    #[inline(always)]
    pub fn place(&self, columns: LineSet) -> usize {
        self.places[usize::from(columns)].into()
    }
}
