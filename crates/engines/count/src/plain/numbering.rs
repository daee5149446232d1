//! A board's tasks, in bands.

use queens_board::Puzzle;

use super::board::Board;
use super::lists::{Entry, Parts, Terms, Version, layer_numbers};
use super::{numbering_1, numbering_2, numbering_3};
use crate::Size;

/// The tasks of a board in a given numbering, at a given grain.
#[derive(Debug)]
pub struct Numbering {
    board: Board,
    /// How many terms the tasks stand for.
    terms: u128,
    version: Version,
    grain: [usize; 3],
    layers: Vec<Layer>,
}

#[derive(Debug)]
enum Layer {
    One(numbering_1::Layer),
    Two(numbering_2::Layer),
}

/// The consecutive tasks that share a part of the even rows in numbering 1, or a pivot in numbering 2.
#[derive(Debug)]
pub struct Band<'a> {
    board: &'a Board,
    version: Version,
    /// The parts of each list, in the order of [`Terms::lists`]. A task takes one part of each.
    pub parts: [Vec<&'a [Entry]>; 4],
}

impl Numbering {
    /// Numbering 1 or 2 of a blank board. `grain` is E, O and C. Values below 1 count as 1.
    ///
    /// # Panics
    ///
    /// If `version` is neither.
    pub fn new(size: Size, version: u32, grain: [usize; 3]) -> Self {
        assert!(version == 1 || version == 2, "there is no numbering {version} of a blank board");
        Self::of_board(Board::blank(size.get()), version, grain)
    }

    /// Numbering 3 or 4 of a puzzle that the colour split can count.
    ///
    /// # Panics
    ///
    /// If `version` is neither.
    pub fn of_puzzle(puzzle: &Puzzle, version: u32, grain: [usize; 3]) -> Self {
        assert!(version == 3 || version == 4, "there is no numbering {version} of a puzzle");
        Self::of_board(Board::of(puzzle), version, grain)
    }

    fn of_board(board: Board, version: u32, grain: [usize; 3]) -> Self {
        let (n, version) = (board.n, if version == 4 && board.symmetries.len() == 8 { 2 } else { version });
        let layers = (0..=n / 2).filter_map(|a| match version {
            1 => layer_numbers(n).contains(&a).then(|| Layer::One(numbering_1::Layer::new(n, a))),
            2 => layer_numbers(n).contains(&a).then(|| Layer::Two(numbering_2::Layer::new(n, a))),
            3 => numbering_3::layer(&board, a).map(Layer::One),
            _ => Some(board.possible_sets(a))
                .filter(|lists| !lists.iter().any(Vec::is_empty))
                .map(|lists| Layer::Two(numbering_2::Layer::unweighted(n, a, lists))),
        });
        let choose = |from: usize, k: usize| (0..k).fold(1, |ways, i| ways * (from - i) / (i + 1)) as u128;
        let terms = |a| match version {
            1 | 2 => (choose(n.div_ceil(2), a + n % 2) * choose(n / 2, a)).pow(2),
            _ => board.possible_sets(a).iter().map(|sets| sets.len() as u128).product(),
        };
        Self {
            terms: (0..=n / 2).map(terms).sum(),
            version: [Version::One, Version::Two, Version::Three, Version::Two][version as usize - 1],
            grain: grain.map(|most| most.max(1)),
            layers: layers.collect(),
            board,
        }
    }

    /// All tasks, in order.
    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        let bands = self.layers.iter().flat_map(|layer| layer.bands(self.grain));
        bands.map(|parts| Band { board: &self.board, version: self.version, parts })
    }

    /// The terms of the task with this number, if there is one.
    pub fn task(&self, mut number: u64) -> Option<Terms<'_>> {
        for band in self.bands() {
            if number < band.tasks() {
                let choice = band.choice(number);
                let lists = std::array::from_fn(|list| band.parts[list][choice[list]]);
                return Some(Terms { board: &self.board, version: self.version, lists });
            }
            number -= band.tasks();
        }
        None
    }

    /// How many terms the board has before symmetry, which is what all weights must add up to.
    pub fn terms_before_symmetry(&self) -> u128 {
        self.terms
    }
}

impl Layer {
    fn bands(&self, grain: [usize; 3]) -> Box<dyn Iterator<Item = Parts<'_>> + Send + '_> {
        match self {
            Self::One(layer) => Box::new(layer.bands(grain)),
            Self::Two(layer) => Box::new(layer.bands(grain)),
        }
    }
}

impl Band<'_> {
    /// How many tasks it has.
    pub fn tasks(&self) -> u64 {
        self.parts.iter().map(|parts| parts.len() as u64).product()
    }

    /// Which part of each list its task `index` takes. In every numbering, earlier lists change faster.
    pub fn choice(&self, mut index: u64) -> [usize; 4] {
        self.parts.each_ref().map(|parts| {
            let part = index % parts.len() as u64;
            index /= parts.len() as u64;
            part as usize
        })
    }

    /// The sum of its tasks' values if every term were 1. The tasks take each combination of parts once, so
    /// between them they hold the terms of the joined lists.
    pub fn weight(&self) -> u128 {
        let joined = self.parts.each_ref().map(|parts| parts.concat());
        Terms { board: self.board, version: self.version, lists: joined.each_ref().map(Vec::as_slice) }
            .weight()
    }
}
