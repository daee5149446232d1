//! Local search, for loose boards of any size.
//!
//! No two queens on the board ever attack each other. A move fills an empty row or column, and takes off
//! the queens that attack the new one. Most moves take off one at most, so a gap wanders until it closes.
//! On a loose board a few random squares are enough to find such a move, whatever the size.

use queens_board::{CancelToken, Cancelled, Square};

use super::Verdict;
use super::geometry::{Direction, gcd};
use super::open::{NONE, OpenBoard, square};
use crate::random::Dice;

/// How many crossings of an empty row and an empty column a move tries, before it looks along the whole line.
const CROSSINGS: usize = 32;
/// One move in this many may take off two queens though it need not. That leaves plateaus with no solution.
const NOISE: usize = 512;
/// Where every square of a line would take off several queens, one move in this many does so.
const SETBACK: usize = 16;

pub struct Repair<'a> {
    board: &'a OpenBoard<'a>,
    random: Dice,
    /// The rows, and the columns, without a given queen.
    lines: [Vec<u32>; 2],
    /// Those of them that are still empty.
    gaps: [Pool; 2],
    /// Coprime to the number of lines, so that it visits all of them, and far apart.
    stride: usize,
    column_of: Vec<u32>,
    /// For each direction but the rows, the row of each line's queen.
    holders: Vec<(Direction, Vec<u32>)>,
    /// The row filled last. Taking its queen off at once would only undo the move.
    newest: u32,
    /// Squares tried.
    pub steps: u64,
}

impl<'a> Repair<'a> {
    pub fn new(board: &'a OpenBoard<'a>, seed: u64) -> Self {
        let geometry = board.geometry;
        let lines = [board.empty_rows(), board.empty_columns()];
        let count = lines[0].len();
        let holders = geometry.directions()[1..].iter();
        Self {
            board,
            random: Dice::new(seed),
            gaps: lines.each_ref().map(|lines| Pool::new(lines, geometry.n)),
            lines,
            stride: (count * 5 / 8..count).find(|&stride| gcd(stride, count) == 1).unwrap_or(0),
            column_of: vec![NONE; geometry.n],
            holders: holders.map(|&direction| (direction, vec![NONE; geometry.lines(direction)])).collect(),
            newest: NONE,
            steps: 0,
        }
    }

    /// Goes on for about `budget` steps. Its only proof of a "no" is a line with no open square.
    pub fn run(&mut self, budget: u64, cancel: &CancelToken) -> Result<Verdict, Cancelled> {
        let end = self.steps.saturating_add(budget);
        while !self.gaps[0].items.is_empty() {
            cancel.check()?;
            if self.steps >= end {
                return Ok(Verdict::Undecided);
            }
            if !self.make_move() {
                return Ok(Verdict::Impossible);
            }
        }
        Ok(Verdict::Solved(self.queens()))
    }

    /// The queens placed so far.
    pub fn queens(&self) -> Vec<Square> {
        let rows = self.lines[0].iter().filter(|&&row| self.column_of[row as usize] != NONE);
        rows.map(|&row| square(row, self.column_of[row as usize])).collect()
    }

    /// Tries to fill a random gap. False if that has no open square.
    fn make_move(&mut self) -> bool {
        let side = self.random.below(2);
        let gaps = self.gaps[side].items.len();
        let line = self.gaps[side].items[self.random.below(gaps)];
        let at = |across| if side == 0 { square(line, across) } else { square(across, line) };

        let start = self.random.below(gaps);
        for turn in 0..gaps.min(CROSSINGS) {
            let index = if gaps <= CROSSINGS { (start + turn) % gaps } else { self.random.below(gaps) };
            let crossing = at(self.gaps[1 - side].items[index]);
            if self.cost(crossing) == Some(0) {
                self.place(crossing);
                return true;
            }
        }

        let enough = if self.random.one_in(NOISE) { 2 } else { 1 };
        let count = self.lines[side].len();
        let mut index = self.random.below(count);
        let mut best: Option<(usize, Square)> = None;
        for _ in 0..count {
            let candidate = at(self.lines[1 - side][index]);
            match self.cost(candidate) {
                Some(cost) if cost <= enough => {
                    self.place(candidate);
                    return true;
                }
                Some(cost) if best.is_none_or(|(least, _)| cost < least) => best = Some((cost, candidate)),
                _ => {}
            }
            index += self.stride;
            if index >= count {
                index -= count;
            }
        }
        let Some((_, candidate)) = best else { return false };
        if self.random.one_in(SETBACK) {
            self.place(candidate);
        }
        true
    }

    /// How many queens attack an open square, with the newest counted twice.
    #[inline]
    fn cost(&mut self, square: Square) -> Option<usize> {
        self.steps += 1;
        let weight = |row| 1 + usize::from(row == self.newest);
        self.board.is_open(square).then(|| self.attackers(square).map(weight).sum())
    }

    /// The rows of the queens that attack a square.
    #[inline]
    fn attackers(&self, square: Square) -> impl Iterator<Item = u32> {
        let geometry = self.board.geometry;
        let in_row = (self.column_of[square.row] != NONE).then_some(square.row as u32);
        let in_lines =
            self.holders.iter().map(move |(direction, rows)| rows[geometry.line(*direction, square)]);
        let leaping = geometry.leaps(square).filter(|from| self.column_of[from.row] == from.column as u32);
        in_lines.filter(|&row| row != NONE).chain(in_row).chain(leaping.map(|from| from.row as u32))
    }

    fn place(&mut self, queen: Square) {
        loop {
            let Some(row) = self.attackers(queen).next() else { break };
            let column = std::mem::replace(&mut self.column_of[row as usize], NONE);
            self.set_holder(square(row, column), NONE);
            self.gaps[0].insert(row);
            self.gaps[1].insert(column);
        }
        self.newest = queen.row as u32;
        self.column_of[queen.row] = queen.column as u32;
        self.set_holder(queen, queen.row as u32);
        self.gaps[0].remove(queen.row);
        self.gaps[1].remove(queen.column);
    }

    fn set_holder(&mut self, square: Square, row: u32) {
        for (direction, rows) in &mut self.holders {
            rows[self.board.geometry.line(*direction, square)] = row;
        }
    }
}

/// A set of numbers that can be added, removed and drawn in constant time.
struct Pool {
    items: Vec<u32>,
    positions: Vec<u32>,
}

impl Pool {
    fn new(items: &[u32], bound: usize) -> Self {
        let mut pool = Self { items: Vec::with_capacity(items.len()), positions: vec![0; bound] };
        items.iter().for_each(|&item| pool.insert(item));
        pool
    }

    fn insert(&mut self, item: u32) {
        self.positions[item as usize] = self.items.len() as u32;
        self.items.push(item);
    }

    fn remove(&mut self, item: usize) {
        let position = self.positions[item];
        self.items.swap_remove(position as usize);
        if let Some(&moved) = self.items.get(position as usize) {
            self.positions[moved as usize] = position;
        }
    }
}
