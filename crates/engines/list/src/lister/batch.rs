//! The solutions below one position, gathered and then sorted.

use queens_board::CancelToken;

use crate::search::{Flow, Visitor};
use crate::symmetry;

pub(super) struct Batch {
    pub cancel: CancelToken,
    /// The solutions met, whether they were kept or not.
    pub met: usize,
    capacity: usize,
    /// The rows above this one are the same in all the solutions, and are left out.
    pub depth: usize,
    width: usize,
    tails: Vec<u16>,
    /// Each tail's first columns, packed for a quick comparison, and its place in `tails`. The next is last.
    queue: Vec<(u64, usize)>,
    /// Scratch space for the test of uniqueness, if it is wanted.
    unique: Option<Vec<u16>>,
}

impl Batch {
    pub fn new(rows: usize, unique: bool, cancel: CancelToken) -> Self {
        let (tails, queue, unique) = (Vec::new(), Vec::new(), unique.then(|| vec![0; rows]));
        Self { cancel, met: 0, capacity: 0, depth: 0, width: rows, tails, queue, unique }
    }

    /// Empties the batch. A search that meets more than `capacity` solutions is then broken off.
    pub fn reset(&mut self, depth: usize, capacity: usize) {
        (self.width, self.depth) = (self.width + self.depth - depth, depth);
        (self.met, self.capacity) = (0, capacity);
        self.tails.clear();
        self.queue.clear();
    }

    pub fn sort(&mut self, backwards: bool) {
        let tail = |start: usize| &self.tails[start..][..self.width];
        self.queue.sort_unstable_by_key(|&(key, _)| key);
        for tied in self.queue.chunk_by_mut(|a, b| a.0 == b.0) {
            tied.sort_unstable_by_key(|&(_, start)| tail(start));
        }
        if !backwards {
            self.queue.reverse();
        }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    pub fn pop(&mut self) -> Option<&[u16]> {
        self.queue.pop().map(|(_, start)| &self.tails[start..][..self.width])
    }
}

impl Visitor for Batch {
    #[inline]
    fn solved(&mut self, columns: &[u16]) -> Flow {
        self.met += 1;
        if self.met > self.capacity {
            return Flow::Break(());
        }
        if self.unique.as_mut().is_none_or(|scratch| symmetry::is_smallest(columns, scratch)) {
            let tail = &columns[self.depth..];
            let key = tail.iter().take(6).fold(0, |key, &column| key << 10 | u64::from(column));
            self.queue.push((key, self.tails.len()));
            self.tails.extend_from_slice(tail);
        }
        Flow::Continue(())
    }

    fn pause(&mut self) -> Flow {
        if self.cancel.is_cancelled() { Flow::Break(()) } else { Flow::Continue(()) }
    }
}
