//! A board's tasks, in bands.

use super::lists::{Entry, Parts, layer_numbers};
use super::{Terms, Version, one, two};
use crate::Size;

/// The tasks of a board in a given numbering, at a given grain.
#[derive(Debug)]
pub struct Numbering {
    n: usize,
    version: Version,
    grain: [usize; 3],
    layers: Vec<Layer>,
}

#[derive(Debug)]
enum Layer {
    One(one::Layer),
    Two(two::Layer),
}

/// The consecutive tasks that share a part of the even rows in numbering 1, or a pivot in numbering 2.
#[derive(Debug)]
pub struct Band<'a> {
    n: usize,
    version: Version,
    /// The parts of each list, in the order of [`Terms::lists`]. A task takes one part of each.
    pub parts: [Vec<&'a [Entry]>; 4],
}

impl Numbering {
    /// `grain` is E, O and C. Values below 1 count as 1.
    ///
    /// # Panics
    ///
    /// If `version` is neither 1 nor 2.
    pub fn new(size: Size, version: u32, grain: [usize; 3]) -> Self {
        let version = match version {
            1 => Version::One,
            2 => Version::Two,
            _ => panic!("there is no numbering {version}"),
        };
        let n = size.get();
        let layers = layer_numbers(n).map(|a| match version {
            Version::One => Layer::One(one::Layer::new(n, a)),
            Version::Two => Layer::Two(two::Layer::new(n, a)),
        });
        Self { n, version, grain: grain.map(|most| most.max(1)), layers: layers.collect() }
    }

    /// All tasks, in order.
    pub fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        let bands = self.layers.iter().flat_map(|layer| layer.bands(self.grain));
        bands.map(|parts| Band { n: self.n, version: self.version, parts })
    }

    /// The terms of the task with this number, if there is one.
    pub fn task(&self, mut number: u64) -> Option<Terms<'_>> {
        for band in self.bands() {
            if number < band.tasks() {
                let choice = band.choice(number);
                let lists = std::array::from_fn(|list| band.parts[list][choice[list]]);
                return Some(Terms { n: self.n, version: self.version, lists });
            }
            number -= band.tasks();
        }
        None
    }

    /// How many terms the board has before symmetry, which is what all weights must add up to.
    pub fn terms_before_symmetry(&self) -> u128 {
        let n = self.n;
        let choose = |from: usize, k: usize| (0..k).fold(1, |ways, i| ways * (from - i) / (i + 1)) as u128;
        (0..=n / 2).map(|a| (choose(n.div_ceil(2), a + n % 2) * choose(n / 2, a)).pow(2)).sum()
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

    /// Which part of each list its task `index` takes. In both numberings, earlier lists change faster.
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
        Terms { n: self.n, version: self.version, lists: joined.each_ref().map(Vec::as_slice) }.weight()
    }
}
