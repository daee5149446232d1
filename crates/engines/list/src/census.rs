//! A count by search, cut into parts that can run on any thread.

use queens_board::{CancelToken, Cancelled, Piece, Puzzle};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::grid::{self, Choice, Grid, Line};
use crate::remainder::{MAX_OPEN_ROWS, Remainder, TooLarge};
use crate::search::{Flow, PAUSE_EVERY, Visitor, Workspace};
use crate::set::with_width;
use crate::{matching, symmetry};

/// The search of a puzzle's solutions, as numbered parts whose values add up.
pub struct Census(Box<dyn Parts>);

/// What a finished part adds to a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// Its solutions. In a census of classes, each class adds up to [`Census::CLASS`] over all the parts.
    pub value: u128,
    /// The pieces placed.
    pub steps: u64,
}

/// A [`Forest`] of any width.
trait Parts: Send + Sync {
    fn len(&self) -> usize;
    fn seconds_per_step(&self) -> f64;
    fn guess_steps(&self) -> f64;
    fn split(&mut self, parts: usize, cancel: &CancelToken) -> Result<(), Cancelled>;
    fn count(&self, part: usize, go_on: &mut dyn FnMut() -> bool) -> Option<Part>;
}

impl Census {
    /// What each class of solutions adds to a census of classes.
    pub const CLASS: u128 = 8;

    /// The steps between two calls of the function given to [`count`](Self::count).
    pub const PAUSE_EVERY: u64 = PAUSE_EVERY;

    /// The puzzle must not be [impossible](crate::is_impossible). To count `classes` under rotation and
    /// reflection it must be blank, and for queens or superqueens.
    ///
    /// # Errors
    /// If more than [`MAX_OPEN_ROWS`] rows have no given queen.
    pub fn new(puzzle: &Puzzle, classes: bool) -> Result<Self, TooLarge> {
        let remainder = Remainder::new(puzzle, MAX_OPEN_ROWS)?;
        Ok(Self(with_width!(remainder.len(), W => Box::new(Forest::<W>::new(puzzle, remainder, classes)))))
    }

    /// How many parts there are.
    pub fn parts(&self) -> usize {
        self.0.len()
    }

    /// A guess at the time of one step.
    pub fn seconds_per_step(&self) -> f64 {
        self.0.seconds_per_step()
    }

    /// A guess at the time of all the parts, in seconds on one core. It is often too low, but hardly ever
    /// far too high.
    pub fn cost(&self) -> f64 {
        self.0.guess_steps() * self.seconds_per_step()
    }

    /// Cuts the search into about this many parts, if it has so many.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn split(&mut self, parts: usize, cancel: &CancelToken) -> Result<(), Cancelled> {
        self.0.split(parts, cancel)
    }

    /// Counts one part, unless `go_on`, which is asked now and then, says no.
    pub fn count(&self, part: usize, mut go_on: impl FnMut() -> bool) -> Option<Part> {
        self.0.count(part, &mut go_on)
    }
}

/// A position, which stands for `weight` positions that have as many solutions.
#[derive(Clone)]
struct Position<const W: usize> {
    lines: Vec<Line<W>>,
    columns: Vec<u16>,
    weight: u64,
}

struct Forest<const W: usize> {
    grid: Grid<W>,
    roots: Vec<Position<W>>,
    classes: bool,
}

struct Tally<'a> {
    value: u64,
    classes: bool,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<const W: usize> Forest<W> {
    fn new(puzzle: &Puzzle, remainder: Remainder, classes: bool) -> Self {
        let (open, grid) = (remainder.len(), Grid::new(remainder));
        let root = Position { lines: grid.lines(puzzle), columns: vec![0; open], weight: 1 };
        let mut forest = Self { grid, roots: Vec::new(), classes };
        if puzzle.is_blank() && open > 0 {
            let middle = (open - 1) / 2;
            forest.roots = (0..open)
                .map(|column| (column, images(puzzle, column, classes)))
                .filter(|&(_, weight)| weight > 0)
                .map(|(column, weight)| Position { weight, ..forest.child(&root, (middle, column)) })
                .collect();
        } else if matching::exists(&root.lines) {
            forest.roots.push(root);
        }
        forest
    }

    /// Places a piece in a column of the line at an index.
    fn child(&self, parent: &Position<W>, (index, column): (usize, usize)) -> Position<W> {
        let mut child = parent.clone();
        let row = child.lines.swap_remove(index).row.into();
        child.columns[row] = column as u16;
        for line in &mut child.lines {
            line.free = self.grid.spare((row, column), line);
        }
        child
    }
}

/// How many columns of a blank board's middle row this one stands for, by symmetry.
fn images(puzzle: &Puzzle, column: usize, classes: bool) -> u64 {
    let (n, rules) = (puzzle.size(), puzzle.rules());
    if rules.torus && !classes {
        // A solution can slide sideways.
        return if column == 0 { n as u64 } else { 0 };
    }
    // Semiqueens have no mirror images, but a half turn serves if it keeps the middle row in place.
    if rules.piece == Piece::Semiqueen && n.is_multiple_of(2) {
        return 1;
    }
    u64::from(2 * column < n) + u64::from(2 * column + 1 < n)
}

/// The ways to fill the most constrained line, each as an index into `lines` and a column.
fn moves<const W: usize>(lines: &[Line<W>]) -> Vec<(usize, usize)> {
    match grid::choose(lines).filter(|_| !lines.is_empty()) {
        Some(Choice::Line(index)) => lines[index].free.members().map(|column| (index, column)).collect(),
        Some(Choice::Column(column)) => (0..lines.len())
            .filter(|&index| lines[index].free.contains(column))
            .map(|index| (index, column))
            .collect(),
        None => Vec::new(),
    }
}

impl<const W: usize> Parts for Forest<W> {
    fn len(&self) -> usize {
        self.roots.len()
    }

    fn seconds_per_step(&self) -> f64 {
        // Most steps are taken with a third of the rows left.
        1e-9 * (W * W * self.grid.remainder.len().max(16)) as f64
    }

    /// Knuth's estimate: the mean, over random paths, of the size that the tree would have if all were alike.
    fn guess_steps(&self) -> f64 {
        let (paths, mut random, mut steps) = (512 / (W * W), Pcg64::seed_from_u64(0), 0.0);
        for root in self.roots.iter().cycle().take(paths) {
            let (mut position, mut width) = (root.clone(), self.roots.len() as f64);
            while let moves @ [_, ..] = &moves(&position.lines)[..] {
                width *= moves.len() as f64;
                steps += width;
                position = self.child(&position, moves[(random.next_u64() % moves.len() as u64) as usize]);
            }
        }
        (steps / paths as f64).min(1e100)
    }

    fn split(&mut self, parts: usize, cancel: &CancelToken) -> Result<(), Cancelled> {
        // Wide positions take much memory.
        let parts = parts.div_ceil(W);
        let (mut queue, mut solved) =
            (std::collections::VecDeque::from(std::mem::take(&mut self.roots)), Vec::new());
        while queue.len() + solved.len() < parts
            && let Some(position) = queue.pop_front()
        {
            cancel.check()?;
            queue.extend(moves(&position.lines).into_iter().map(|square| self.child(&position, square)));
            if position.lines.is_empty() {
                solved.push(position);
            }
        }
        self.roots = queue.into_iter().chain(solved).collect();
        Ok(())
    }

    fn count(&self, part: usize, go_on: &mut dyn FnMut() -> bool) -> Option<Part> {
        let Position { lines, columns, weight } = &self.roots[part];
        let mut tally = Tally { value: 0, classes: self.classes, go_on };
        let mut workspace = Workspace::new(columns.clone());
        workspace.search(&self.grid, lines, &mut tally).continue_value()?;
        Some(Part { value: u128::from(tally.value) * u128::from(*weight), steps: workspace.steps })
    }
}

impl Visitor for Tally<'_> {
    #[inline]
    fn solved(&mut self, columns: &[u16]) -> Flow {
        // A class of 8 / s solutions has s symmetries for each, so it adds up to 8.
        self.value += if self.classes { symmetry::stabiliser(columns) } else { 1 };
        Flow::Continue(())
    }

    fn counted(&mut self, solutions: usize) -> bool {
        if !self.classes {
            self.value += solutions as u64;
        }
        !self.classes
    }

    fn pause(&mut self) -> Flow {
        if (self.go_on)() { Flow::Continue(()) } else { Flow::Break(()) }
    }
}
