//! The sections "Lists" and "Tasks" of numbering 1.

use crate::plain::lists::{Entry, Parts, cut_by, layer_c, up_to};
use crate::plain::sets::{EVEN, ODD, Set, complement, key, mirror, sets_by_key};

#[derive(Debug)]
pub struct Layer {
    pub n: usize,
    pub a: usize,
    /// The even rows, the odd rows, the even columns and the odd columns.
    pub lists: [Vec<Entry>; 4],
}

impl Layer {
    pub fn new(n: usize, a: usize) -> Self {
        if n.is_multiple_of(2) { even_layer(n, a) } else { odd_layer(n, a) }
    }

    /// One band for each part of the even rows.
    pub fn bands(&self, [e, o, c]: [usize; 3]) -> impl Iterator<Item = Parts<'_>> {
        let c = layer_c(self.n, self.a, c);
        cut_by(&self.lists[0], e).into_iter().map(move |even_rows| {
            let rank = even_rows[even_rows.len() - 1].rank;
            let parts = |list: usize, most| cut_by(up_to(&self.lists[list], rank), most);
            [vec![even_rows], parts(1, o), parts(2, c), parts(3, c)]
        })
    }
}

fn even_layer(n: usize, a: usize) -> Layer {
    let flip = |set: Set| if 4 * a == n { complement(n, EVEN, set) } else { set };
    let (mut even_rows, mut even_columns, mut odd_columns) = (Vec::new(), Vec::new(), Vec::new());
    for (rank, class) in (1..).zip(classes(n, a, flip)) {
        even_rows.push(Entry { set: class[0], rank, copies: if n == 0 { 1 } else { 2 } });
        for set in class {
            even_columns.push(Entry { set, rank, copies: 1 });
            odd_columns.push(Entry { set: mirror(n, set), rank, copies: 1 });
        }
    }
    Layer { n, a, lists: [even_rows, odd_columns.clone(), even_columns, odd_columns] }
}

fn odd_layer(n: usize, a: usize) -> Layer {
    let even: Vec<_> = (1..)
        .zip(classes(n, a + 1, |set| mirror(n, set)))
        .map(|(rank, class)| Entry { set: class[0], rank, copies: class.len() as u32 })
        .collect();
    let odd: Vec<_> =
        sets_by_key(n, ODD, a).into_iter().map(|set| Entry { set, rank: 0, copies: 2 }).collect();
    Layer { n, a, lists: [even.clone(), odd.clone(), even, odd] }
}

pub fn classes(n: usize, k: usize, flip: impl Fn(Set) -> Set) -> Vec<Vec<Set>> {
    let firsts = sets_by_key(n, EVEN, k).into_iter().filter(|&set| key(n, set) <= key(n, flip(set)));
    firsts.map(|set| if flip(set) == set { vec![set] } else { vec![set, flip(set)] }).collect()
}
