//! The lists of the section "Numbering 3" of `docs/long-counts/tasks.md`. Its sum is that of numbering 1.

use super::board::{Board, Symmetry};
use super::lists::Entry;
use super::numbering_1::{Layer, classes};
use super::sets::{EVEN, Set, complement, key, mirror};

pub(super) fn layer(board: &Board, a: usize) -> Option<Layer> {
    let (n, sets) = (board.n, board.possible_sets(a));
    let recolours = |symmetry: &Symmetry| n % 2 == 0 && n > 0 && symmetry.rows != symmetry.columns;
    let is_doubled = 4 * a != n && board.symmetries.iter().any(recolours);
    if sets.iter().any(Vec::is_empty) || is_doubled && 4 * a < n {
        return None;
    }
    let own: Vec<_> =
        board.symmetries.iter().filter(|symmetry| !(is_doubled && recolours(symmetry))).collect();
    let flip = |set| match (n % 2, 4 * a == n) {
        (1, _) => mirror(n, set),
        (_, true) => complement(n, EVEN, set),
        _ => set,
    };
    let classes = classes(n, a + n % 2, flip);
    let ranks: std::collections::HashMap<Set, u32> =
        (1..).zip(&classes).flat_map(|(rank, class)| class.iter().map(move |&set| (set, rank))).collect();

    // The list to which a symmetry takes the even rows.
    let goal =
        |symmetry: &Symmetry| 2 * usize::from(symmetry.transposes) + usize::from(symmetry.rows && n % 2 == 0);
    let mut is_ranked =
        [0, 1, 2, 3].map(|list| list > 0 && own.iter().any(|symmetry| goal(symmetry) == list));
    is_ranked[0] = is_ranked.contains(&true);
    let has_mirror = own.contains(&&Symmetry { rows: false, columns: true, transposes: false });
    let is_halved = match n % 2 {
        1 => [own.iter().any(|symmetry| symmetry.rows && !symmetry.transposes), false, has_mirror, false],
        _ => [has_mirror, false, false, false],
    };
    let lists = [0, 1, 2, 3].map(|list| {
        let mut entries = Vec::new();
        for &set in sets[list].iter().filter(|&&set| !is_halved[list] || key(n, set) <= key(n, flip(set))) {
            let rank =
                if is_ranked[list] { ranks[&if list % 2 == 0 { set } else { mirror(n, set) }] } else { 0 };
            let copies = match list {
                _ if is_halved[list] && flip(set) != set => 2,
                0 if is_doubled => 2,
                3 if n % 2 == 1 => 4,
                2 | 3 if !is_ranked[list] && is_ranked[5 - list] => 2,
                _ => 1,
            };
            entries.push(Entry { set, rank, copies });
        }
        entries.sort_by_key(|entry| entry.rank);
        entries
    });
    Some(Layer { n, a, lists })
}
