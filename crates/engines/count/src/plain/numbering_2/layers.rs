//! The sections "Lists" and "Tasks" of numberings 2 and 4.

use std::collections::HashMap;
use std::convert::identity;

use super::cover::{Star, cover};
use crate::plain::lists::{Entry, Parts, cut_by, cut_into, layer_c, up_to};
use crate::plain::sets::{EVEN, ODD, Set, complement, distance, lines_from_the_middle, mirror, sets_by_key};

#[derive(Debug)]
pub struct Layer {
    n: usize,
    a: usize,
    pivots: Vec<Vec<Entry>>,
    even_stars: Stars,
    odd_stars: Stars,
    even_columns: Vec<Entry>,
}

impl Layer {
    pub fn new(n: usize, a: usize) -> Self {
        let mut layer = if n.is_multiple_of(2) { even_layer(n, a) } else { odd_layer(n, a) };
        layer.even_columns.sort_by_key(|entry| (entry.rank, entry.set));
        layer
    }

    /// For a puzzle that lacks some symmetry: all ranks are 0, and all copies 1.
    pub fn unweighted(n: usize, a: usize, [e, o, x, y]: [Vec<Set>; 4]) -> Self {
        let entry = |set| Entry { set, rank: 0, copies: 1 };
        let light: Vec<_> = o.iter().map(|&set| complement(n, ODD, set)).collect();
        Self {
            n,
            a,
            pivots: vec![y.into_iter().map(entry).collect()],
            even_stars: Stars::sorted(n, &cover(n, EVEN, &e, identity), entry),
            odd_stars: Stars::sorted(n, &cover(n, ODD, &light, identity), |set| {
                entry(complement(n, ODD, set))
            }),
            even_columns: x.into_iter().map(entry).collect(),
        }
    }

    /// One band for each pivot.
    pub fn bands(&self, [e, o, c]: [usize; 3]) -> impl Iterator<Item = Parts<'_>> {
        let c = layer_c(self.n, self.a, c);
        (1..).zip(&self.pivots).map(move |(rank, pivot)| {
            let even_columns = vec![up_to(&self.even_columns, rank)];
            [self.even_stars.cut_by(rank, e), self.odd_stars.cut_by(rank, o), even_columns, cut_by(pivot, c)]
        })
    }
}

fn odd_layer(n: usize, a: usize) -> Layer {
    let odd_stars = cover(n, ODD, &sets_by_key(n, ODD, (n - 1) / 2 - a), |set| mirror(n, set));
    let ranks = ranks(&odd_stars);
    let odd = |member| {
        let set = complement(n, ODD, member);
        Entry { set, rank: ranks[&member], copies: if mirror(n, set) == set { 1 } else { 2 } }
    };
    let even_sets = sets_by_key(n, EVEN, a + 1);
    let even = |set| Entry { set, rank: 0, copies: 1 };
    Layer {
        n,
        a,
        pivots: odd_stars.iter().map(|star| entries(star, odd)).collect(),
        even_stars: Stars::sorted(n, &cover(n, EVEN, &even_sets, identity), even),
        odd_stars: Stars::sorted(n, &odd_stars, odd),
        even_columns: even_sets.into_iter().map(even).collect(),
    }
}

fn even_layer(n: usize, a: usize) -> Layer {
    let balanced = 4 * a == n && n > 0;
    let even_sets = sets_by_key(n, EVEN, a);
    let family: Vec<_> =
        even_sets.iter().copied().filter(|set| !balanced || set & 1 << (n / 2) == 0).collect();
    let complements: Vec<_> = family.iter().map(|&set| complement(n, EVEN, set)).collect();
    let mirrors = |sets: &[Set]| sets.iter().map(|&set| mirror(n, set)).collect::<Vec<_>>();

    let mut even_stars = cover(n, EVEN, &family, identity);
    let mut odd_stars = cover(n, ODD, &mirrors(&complements), identity);
    let (ranking_stars, mut ranks) = (even_stars.clone(), ranks(&even_stars));
    if balanced {
        for (set, &complement) in family.iter().zip(&complements) {
            ranks.insert(complement, ranks[set]);
        }
        even_stars.extend(cover(n, EVEN, &complements, identity));
        odd_stars.extend(cover(n, ODD, &mirrors(&family), identity));
    }

    let even = |set| Entry { set, rank: ranks[&set], copies: 1 };
    let odd_columns = |member| Entry { set: mirror(n, member), ..even(member) };
    let odd_rows = |member| {
        let set = complement(n, ODD, member);
        Entry { set, rank: ranks[&mirror(n, set)], copies: if n == 0 { 1 } else { 2 } }
    };
    Layer {
        n,
        a,
        pivots: ranking_stars.iter().map(|star| entries(star, odd_columns)).collect(),
        even_stars: Stars::sorted(n, &even_stars, even),
        odd_stars: Stars::sorted(n, &odd_stars, odd_rows),
        even_columns: even_sets.into_iter().map(even).collect(),
    }
}

/// The place of each member's star, counting from 1.
fn ranks(stars: &[Star]) -> HashMap<Set, u32> {
    (1..).zip(stars).flat_map(|(rank, star)| star.members.iter().map(move |&set| (set, rank))).collect()
}

fn entries(star: &Star, entry_of_member: impl Fn(Set) -> Entry) -> Vec<Entry> {
    star.members.iter().copied().map(entry_of_member).collect()
}

/// A list of stars, with their row sets end to end so that a run of stars is one slice.
#[derive(Debug)]
struct Stars {
    ranks: Vec<u32>,
    /// Where each star's rows start, and then where the last one's end.
    bounds: Vec<usize>,
    rows: Vec<Entry>,
}

impl Stars {
    fn sorted(n: usize, stars: &[Star], rows_of_member: impl Fn(Set) -> Entry) -> Self {
        let rank = |rows: &[Entry]| rows.iter().map(|entry| entry.rank).min().expect("a star has a member");
        let mut stars: Vec<_> =
            stars.iter().map(|star| (star.head, entries(star, &rows_of_member))).collect();
        stars.sort_by_cached_key(|(head, rows)| {
            let head = lines_from_the_middle(n, *head).into_iter().map(|line| (distance(n, line), line));
            (rank(rows), head.collect::<Vec<_>>())
        });
        let mut list = Self { ranks: Vec::new(), bounds: vec![0], rows: Vec::new() };
        for (_, rows) in stars {
            list.ranks.push(rank(&rows));
            list.rows.extend(rows);
            list.bounds.push(list.rows.len());
        }
        list
    }

    /// Cuts the stars that rank no higher than `rank` by `most`, and gives each part's rows.
    fn cut_by(&self, rank: u32, most: usize) -> Vec<&[Entry]> {
        let kept = self.ranks.partition_point(|&star| star <= rank);
        let parts = cut_into(kept, kept.div_ceil(most));
        parts.map(|part| &self.rows[self.bounds[part.start]..self.bounds[part.end]]).collect()
    }
}
