//! Backtracking with propagation, for small and tight boards.
//!
//! Each open square is one bit, and each required line counts the squares that it has left. A line with one
//! square takes its queen at once, and a line with none is a dead end. Otherwise the search branches on the
//! line with the fewest squares for the dead ends that it has caused (the dom/wdeg rule of constraint solvers).

use queens_board::{CancelToken, Cancelled};

use super::Verdict;
use super::cover::Cover;

/// The table of attacks takes this many bits, squared.
pub const MAX_SQUARES: usize = 8192;

/// The count of a line that has its queen.
const FILLED: i16 = i16::MAX;

pub struct Bitmask<'a> {
    cover: &'a Cover,
    words: usize,
    /// For each square, a mask of itself and those that it attacks.
    attacks: Vec<u64>,
    /// For each square, the required lines through it: the first `directions` of the four.
    lines_of: Vec<[u32; 4]>,
    directions: usize,
    /// For each required line, how often it ran out of squares.
    weights: Vec<f32>,
    /// A mask of the squares left, for each depth.
    live: Vec<u64>,
    /// The count of each required line, for each depth.
    counts: Vec<i16>,
    queens: Vec<u32>,
    /// Where in `queens` those stand that were chosen and not forced.
    choices: Vec<usize>,
    /// Queens placed.
    pub steps: u64,
}

impl<'a> Bitmask<'a> {
    /// Takes a whole cover, in which every square is on as many required lines. `None` if it is too large.
    pub fn new(cover: &'a Cover) -> Option<Self> {
        let squares = cover.squares.len();
        if squares > MAX_SQUARES {
            return None;
        }
        let words = squares.div_ceil(64);
        let mut attacks = vec![0; squares * words];
        for group in cover.required.iter().chain(&cover.optional) {
            for &from in group {
                for &to in group {
                    attacks[from as usize * words + to as usize / 64] |= 1 << (to % 64);
                }
            }
        }
        let (mut lines_of, mut found) = (vec![[0; 4]; squares], vec![0; squares]);
        for (line, members) in (0..).zip(&cover.required) {
            for &square in members {
                lines_of[square as usize][found[square as usize]] = line;
                found[square as usize] += 1;
            }
        }
        Some(Self {
            cover,
            words,
            attacks,
            lines_of,
            directions: found.first().copied().unwrap_or(0),
            weights: vec![1.0; cover.required.len()],
            live: (0..words).map(|word| u64::MAX >> (64 * (word + 1)).saturating_sub(squares)).collect(),
            counts: cover.required.iter().map(|line| line.len() as i16).collect(),
            queens: Vec::new(),
            choices: Vec::new(),
            steps: 0,
        })
    }

    /// Goes on for `budget` steps.
    pub fn run(&mut self, budget: u64, cancel: &CancelToken) -> Result<Verdict, Cancelled> {
        let end = self.steps.saturating_add(budget);
        while self.steps < end {
            let counts = self.counts();
            let fewest = counts.iter().copied().fold(FILLED, i16::min);
            if fewest == FILLED {
                let queens = self.queens.iter().map(|&queen| self.cover.squares[queen as usize]);
                return Ok(Verdict::Solved(queens.collect()));
            }
            if fewest > 1 {
                cancel.check()?;
                self.branch();
                continue;
            }
            let line = counts.iter().position(|&count| count == fewest).expect("the minimum is a count");
            let last_square = self.squares_left(line).next();
            if let Some(square) = last_square {
                self.place(square);
            } else {
                self.weights[line] += 1.0;
                if !self.take_back() {
                    return Ok(Verdict::Impossible);
                }
            }
        }
        Ok(Verdict::Undecided)
    }

    fn counts(&self) -> &[i16] {
        &self.counts[self.counts.len() - self.weights.len()..]
    }

    fn live(&self) -> &[u64] {
        &self.live[self.live.len() - self.words..]
    }

    fn squares_left(&self, line: usize) -> impl Iterator<Item = u32> {
        let live = self.live();
        let members = self.cover.required[line].iter().copied();
        members.filter(move |&square| live[square as usize / 64] >> (square % 64) & 1 == 1)
    }

    fn victims(&self, square: u32) -> u32 {
        let attacks = &self.attacks[square as usize * self.words..];
        self.live().iter().zip(attacks).map(|(live, attacks)| (live & attacks).count_ones()).sum()
    }

    fn branch(&mut self) {
        let mut best = (0, 0.0);
        for (line, (&count, &weight)) in self.counts().iter().zip(&self.weights).enumerate() {
            let urgency = if count == FILLED { 0.0 } else { weight / (f32::from(count) * f32::from(count)) };
            if urgency > best.1 {
                best = (line, urgency);
            }
        }
        // The square that rules out the fewest others is the likeliest to lead to a solution.
        let square = self.squares_left(best.0).min_by_key(|&square| self.victims(square));
        let square = square.expect("the line has two squares or more");
        self.live.extend_from_within(self.live.len() - self.words..);
        self.counts.extend_from_within(self.counts.len() - self.weights.len()..);
        self.choices.push(self.queens.len());
        self.place(square);
    }

    fn place(&mut self, queen: u32) {
        self.steps += 1;
        self.queens.push(queen);
        let (live_start, counts_start) =
            (self.live.len() - self.words, self.counts.len() - self.weights.len());
        let (live, counts) = (&mut self.live[live_start..], &mut self.counts[counts_start..]);
        let attacks = &self.attacks[queen as usize * self.words..][..self.words];
        for (word, (live, attacks)) in live.iter_mut().zip(attacks).enumerate() {
            let mut lost = *live & attacks;
            *live ^= lost;
            while lost != 0 {
                for &line in &self.lines_of[64 * word + lost.trailing_zeros() as usize][..self.directions] {
                    counts[line as usize] -= 1;
                }
                lost &= lost - 1;
            }
        }
        for &line in &self.lines_of[queen as usize][..self.directions] {
            counts[line as usize] = FILLED;
        }
    }

    /// Undoes the last choice and rules its square out. False if there was none.
    fn take_back(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else { return false };
        let square = self.queens[choice] as usize;
        self.queens.truncate(choice);
        self.live.truncate(self.live.len() - self.words);
        self.counts.truncate(self.counts.len() - self.weights.len());
        let (live_start, counts_start) =
            (self.live.len() - self.words, self.counts.len() - self.weights.len());
        self.live[live_start + square / 64] &= !(1 << (square % 64));
        for &line in &self.lines_of[square][..self.directions] {
            self.counts[counts_start + line as usize] -= 1;
        }
        true
    }
}
