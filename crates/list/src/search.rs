//! Visits every solution below a position, in no useful order, by always filling the most constrained line.

use std::ops::ControlFlow;

use crate::grid::{self, Choice, Grid, Line};

/// Whether a search goes on.
pub(crate) type Flow = ControlFlow<()>;

/// A search pauses whenever it has placed this many pieces.
pub(crate) const PAUSE_EVERY: u64 = 1 << 12;

pub(crate) trait Visitor {
    /// `columns` holds the open column of each open row.
    fn solved(&mut self, columns: &[u16]) -> Flow;

    /// A chance to stop.
    fn pause(&mut self) -> Flow;
}

pub(crate) struct Search<'a, const W: usize, V> {
    pub grid: &'a Grid<W>,
    pub columns: &'a mut [u16],
    pub visitor: V,
    /// The pieces placed so far.
    pub steps: u64,
}

impl<const W: usize, V: Visitor> Search<'_, W, V> {
    /// `scratch` comes from [`Grid::scratch`].
    pub fn run(&mut self, lines: &[Line<W>], scratch: &mut [Line<W>]) -> Flow {
        if lines.is_empty() {
            return self.visitor.solved(self.columns);
        }
        let (copy, scratch) = scratch.split_at_mut(lines.len());
        copy.copy_from_slice(lines);
        grid::choose(lines).map_or(Flow::Continue(()), |choice| self.branch(choice, copy, scratch))
    }

    fn branch(&mut self, choice: Choice, lines: &mut [Line<W>], scratch: &mut [Line<W>]) -> Flow {
        let last = lines.len() - 1;
        match choice {
            Choice::Line(index) => {
                lines.swap(index, last);
                for column in lines[last].free.members() {
                    self.place((lines[last].row.into(), column), &lines[..last], scratch)?;
                }
            }
            Choice::Column(column) => {
                // Going down, the line that a swap puts at `index` has already had its turn.
                for index in (0..=last).rev() {
                    if lines[index].free.contains(column) {
                        lines.swap(index, last);
                        self.place((lines[last].row.into(), column), &lines[..last], scratch)?;
                    }
                }
            }
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn place(&mut self, square: (usize, usize), others: &[Line<W>], scratch: &mut [Line<W>]) -> Flow {
        self.columns[square.0] = square.1 as u16;
        self.steps += 1;
        if self.steps.is_multiple_of(PAUSE_EVERY) {
            self.visitor.pause()?;
        }
        match others {
            [] => self.visitor.solved(self.columns),
            [last] => self.grid.spare(square, last).first().map_or(Flow::Continue(()), |column| {
                self.columns[usize::from(last.row)] = column as u16;
                self.visitor.solved(self.columns)
            }),
            _ => {
                let (narrowed, scratch) = scratch.split_at_mut(others.len());
                match self.grid.narrow(square, others, narrowed) {
                    Some(choice) => self.branch(choice, narrowed, scratch),
                    None => Flow::Continue(()),
                }
            }
        }
    }
}
