//! A layer of the sum as stars, reduced by symmetry.
//!
//! The star join counts every set of even columns, so symmetry can restrict only the other three sets. The odd
//! columns are the *pivot*: a term is kept if its rows rank no higher than they do.

use std::ops::Range;

use super::cover::{Star, cover};
use crate::colour_split::lattice::{Colour, LineSet, Lines, Parity};
use crate::colour_split::plan::{odd_queens, running_totals};
use crate::colour_split::region::RankedSet;
use crate::sort::sorted_by_key;

/// All sets name the lines of the dark queens.
pub(super) struct Layer {
    /// The stars of the even rows, which are dark, then those of the odd rows, which are light.
    pub rows: [Stars; 2],
    /// In order of rank.
    pub even_columns: Vec<RankedSet>,
    /// The odd columns. Those of one rank make one "star".
    pub pivots: Stars,
}

/// Stars in order of rank, with their members in one list.
pub(super) struct Stars {
    pub sets: Vec<RankedSet>,
    pub heads: Vec<LineSet>,
    pub ranks: Vec<u16>,
    /// Where each star's members start, and where the last one's end.
    starts: Vec<usize>,
}

impl Stars {
    fn new(stars: Vec<(LineSet, Vec<RankedSet>)>) -> Self {
        Self {
            heads: stars.iter().map(|(head, _)| *head).collect(),
            ranks: stars.iter().map(|(_, members)| rank_of(members)).collect(),
            starts: running_totals(stars.iter().map(|(_, members)| members.len())),
            sets: stars.into_iter().flat_map(|(_, members)| members).collect(),
        }
    }

    /// Within a rank, stars whose heads start with the same rows come together, since they can share work.
    fn of_rows(lines: Lines, stars: Vec<Star>, ranked: &dyn Fn(LineSet) -> RankedSet) -> Self {
        let colour = if lines.parity == Parity::Even { Colour::Dark } else { Colour::Light };
        let dark = |member| ranked(lines.taken_by(colour, member));
        let stars =
            stars.into_iter().map(|star| (star.head, star.members.into_iter().map(dark).collect::<Vec<_>>()));
        Self::new(sorted_by_key(stars, |(head, members)| {
            u32::from(rank_of(members)) << 16 | lines.central_first(*head)
        }))
    }

    /// The places in [`sets`](Self::sets) of some stars' members.
    pub fn members(&self, stars: Range<usize>) -> Range<usize> {
        self.starts[stars.start]..self.starts[stars.end]
    }
}

fn rank_of(members: &[RankedSet]) -> u16 {
    members.iter().map(|set| set.rank).min().expect("a star has a member")
}

/// The layers of a board that symmetry leaves to be counted.
pub(super) fn layers(n: usize) -> impl Iterator<Item = Layer> {
    let lines = [Parity::Even, Parity::Odd].map(|parity| Lines { n, parity });
    let layer = if n.is_multiple_of(2) { Layer::of_even_board } else { Layer::of_odd_board };
    odd_queens(n).map(move |queens| layer(lines, queens))
}

impl Layer {
    /// Every term of these even rows, odd rows, even columns and odd columns.
    pub fn unweighted(n: usize, [even_rows, odd_rows, even_columns, odd_columns]: [Vec<LineSet>; 4]) -> Self {
        let [even, odd] = [Parity::Even, Parity::Odd].map(|parity| Lines { n, parity });
        let light = odd_rows.into_iter().map(|set| odd.complement(set)).collect();
        let unweighted = |sets: Vec<LineSet>| sets.into_iter().map(RankedSet::unweighted).collect();
        Self {
            rows: [(even, even_rows), (odd, light)].map(|(lines, family)| {
                Stars::of_rows(lines, cover(lines, &family, &|set| set), &RankedSet::unweighted)
            }),
            even_columns: unweighted(even_columns),
            pivots: Stars::new(vec![(0, unweighted(odd_columns))]),
        }
    }

    pub fn dark_queens(&self) -> usize {
        self.rows.iter().map(|stars| stars.sets[0].lines.count_ones() as usize).sum()
    }

    /// The odd rows and the odd columns carry all of the symmetry: each may be mirrored, and the two exchanged.
    fn of_odd_board([even, odd]: [Lines; 2], queens: usize) -> Self {
        let light: Vec<_> = odd.subsets(odd.len() - queens).collect();
        let light_stars = cover(odd, &light, &|set| odd.mirror(set));
        let ranks = ranks(odd, &light_stars, |set| set);
        let ranked = |lines| RankedSet {
            lines,
            rank: ranks[usize::from(odd.complement(lines))],
            copies: if odd.mirror(lines) == lines { 1 } else { 2 },
        };
        let pivots = pivots(&light_stars, &|member| ranked(odd.complement(member)));
        let dark: Vec<_> = even.subsets(queens + 1).collect();
        Self {
            rows: [
                Stars::of_rows(even, cover(even, &dark, &|set| set), &RankedSet::unweighted),
                Stars::of_rows(odd, light_stars, &ranked),
            ],
            even_columns: dark.into_iter().map(RankedSet::unweighted).collect(),
            pivots,
        }
    }

    /// Mirroring makes all four sets of a term comparable, and a half turn or a transposition can bring any of them
    /// to the odd columns.
    fn of_even_board([even, odd]: [Lines; 2], queens: usize) -> Self {
        // With half the queens dark, exchanging the colours stays within this layer. It complements the pivot, so
        // only those without the middle line are needed.
        let balanced = 4 * queens == even.n && queens > 0;
        let family: Vec<_> = even.subsets(queens).filter(|set| !balanced || set >> queens & 1 == 0).collect();
        let cover_of = |lines, image: &dyn Fn(LineSet) -> LineSet| {
            cover(lines, &family.iter().map(|&set| image(set)).collect::<Vec<_>>(), &|set| set)
        };
        let mut dark_stars = cover_of(even, &|set| set);
        let mut light_stars = cover_of(odd, &|set| even.mirror(even.complement(set)));
        let ranks = ranks(even, &dark_stars, |set| if balanced { even.complement(set) } else { set });
        let ranked = |lines| RankedSet { lines, rank: ranks[usize::from(lines)], copies: 1 };
        let pivots =
            pivots(&dark_stars, &|member| RankedSet { lines: even.mirror(member), ..ranked(member) });
        if balanced {
            dark_stars.extend(cover_of(even, &|set| even.complement(set)));
            light_stars.extend(cover_of(odd, &|set| even.mirror(set)));
        }
        // Each stands for its image with the colours exchanged, which only the empty board lacks.
        let copies = if even.n == 0 { 1 } else { 2 };
        let odd_rows = |lines| RankedSet { lines, copies, ..ranked(odd.mirror(lines)) };
        let even_columns = sorted_by_key(even.subsets(queens).map(ranked), |set| set.rank.into());
        Self {
            rows: [Stars::of_rows(even, dark_stars, &ranked), Stars::of_rows(odd, light_stars, &odd_rows)],
            even_columns,
            pivots,
        }
    }
}

/// For each set of these lines: the number of the star that has it or its `twin`.
fn ranks(lines: Lines, stars: &[Star], twin: impl Fn(LineSet) -> LineSet) -> Vec<u16> {
    let mut ranks = vec![0; 1 << lines.len()];
    for (rank, star) in (1..).zip(stars) {
        star.members.iter().flat_map(|&set| [set, twin(set)]).for_each(|set| ranks[usize::from(set)] = rank);
    }
    ranks
}

fn pivots(stars: &[Star], columns: &dyn Fn(LineSet) -> RankedSet) -> Stars {
    Stars::new(
        stars
            .iter()
            .map(|star| (star.head, star.members.iter().map(|&set| columns(set)).collect()))
            .collect(),
    )
}
