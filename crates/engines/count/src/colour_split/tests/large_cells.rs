//! Cells that outgrow 16 bits, as those of semiqueens do by the thousand.

use proptest::prelude::*;
use queens_board::{CancelToken, Piece, Puzzle, Rules};

use super::{every_kernel_and_join, forced, lattices, plain, subtotals};
use crate::colour_split::region::{RankedSet, Region, Weights};
use crate::colour_split::tree_join::{CARRY, Shape, Slabs, Table};
use crate::colour_split::{Constraints, Task};
use crate::simd::{Job, Simd};
use crate::{Kernel, seeded};

#[test]
fn semiqueens_with_several_large_cells_in_each_slab() {
    let n = 24;
    let puzzle = Puzzle::new(n).unwrap().with_rules(Rules::new(Piece::Semiqueen, false).unwrap());
    let heavy: [&[u16]; 4] = [&[0xd4b, 0xb2d], &[0xcab], &[0xab3, 0xd47, 0xe2b], &[0xd2d, 0xccb]];
    let on_board = |even: u16, odd: u16| {
        (0..12).map(|i| u32::from(even >> i & 1 | (odd >> i & 1) << 1) << (2 * i)).sum::<u32>()
    };
    // The heavy colour is the dark one, and then the light one.
    for flip in [0, 0xfff] {
        let lists =
            heavy.map(|sets| Vec::from_iter(sets.iter().map(|set| RankedSet::unweighted(set ^ flip))));
        let (mut expected, mut large_cells) = (vec![0; 2], 0);
        for (even_rows, subtotal) in lists[0].iter().zip(&mut expected) {
            for (even, odd) in lists[2].iter().flat_map(|even| lists[3].iter().map(move |odd| (even, odd))) {
                let (rows, columns) =
                    (on_board(even_rows.lines, lists[1][0].lines), on_board(even.lines, odd.lines));
                let dark = plain::semiqueen_placements(0, rows, columns, 0);
                let light = plain::semiqueen_placements(1, rows ^ 0xff_ffff, columns ^ 0xff_ffff, 0);
                *subtotal += dark * light;
                large_cells += usize::from(dark.max(light) > u16::MAX.into() && dark.min(light) > 0);
            }
        }
        assert_eq!(large_cells, 12);
        let region = Region {
            n,
            even_rows: &lists[0],
            odd_rows: &lists[1],
            columns: [&lists[2], &lists[3]],
            weights: Weights::ByEvenRows,
            constraints: &Constraints::of(&puzzle).unwrap(),
        };
        for choice in every_kernel_and_join().filter(|(_, method)| method.is_some()) {
            assert_eq!(subtotals(&Task::of_region(region), &mut forced(choice)), expected, "{choice:?}");
        }
        // A square of the lean colour is credited with the heavy colour's cells.
        for choice in every_kernel_and_join().filter(|(_, method)| method.is_some()).take(2) {
            for squares in
                lattices(n).filter(|squares| ((squares[0].row + squares[0].column) % 2 == 0) == (flip > 0))
            {
                let counts = forced(choice).by_squares(
                    &Task::of_region(region),
                    &squares,
                    &CancelToken::new(),
                    &mut |_| (),
                );
                let queens = 12 - u128::from(heavy[0][0].count_ones());
                assert_eq!(
                    counts.unwrap().iter().sum::<u128>(),
                    queens * (expected[0] + expected[1]),
                    "{choice:?}"
                );
            }
        }
    }
}

const HEIGHT: usize = 3;
const WIDTH: usize = 35;

/// The sum of a second slab: as a dot product, term by term, and from one table's weighted digits. One of its tables is filled sideways.
struct SecondSlab<'a> {
    counts: &'a [[u64; 2]],
    row_weights: &'a [u64],
    column_weights: &'a [u64],
}

impl Job for SecondSlab<'_> {
    type Output = [u128; 3];

    fn run<S: Simd>(self, simd: S) -> [u128; 3] {
        let ([mut upright, mut sideways, mut turned], shape) =
            (<[Table; 3]>::default(), Shape::padded(3, HEIGHT, WIDTH));
        upright.reset(shape);
        sideways.reset(shape.transposed());
        let add = |table: &mut Table, cell: usize, mut count: u64| {
            while count > 0 {
                let part = count.min((CARRY - 1).into());
                table.cells[cell] += part as u16;
                table.carry(cell);
                count -= part;
            }
        };
        for (index, &[a, b]) in self.counts.iter().enumerate() {
            let (slab, row, column) = (index / (HEIGHT * WIDTH), index / WIDTH % HEIGHT, index % WIDTH);
            add(&mut upright, slab * shape.slab_len() + row * shape.width + column, a);
            add(&mut sideways, slab * shape.slab_len() + column * shape.height + row, b);
        }
        turned.transpose_from(simd, &sideways);
        let Self { row_weights, column_weights, .. } = self;
        let slabs = Slabs {
            tables: [upright.slab(1), turned.slab(1)],
            width: shape.width,
            row_weights,
            column_weights,
        };
        let mut terms = 0;
        slabs.each_term(|_, _, term| terms += term);
        let (dot, mut by_digits) = (slabs.weighted_dot(simd), 0);
        let [rows, columns] =
            [row_weights, column_weights].map(|all| Vec::from_iter(all.iter().map(|&it| it as u16)));
        upright.multiply(simd, 1, &rows, &columns);
        for round in 0.. {
            for (cell, &digit) in upright.slab(1).cells.iter().enumerate() {
                assert!(digit < CARRY);
                by_digits += u128::from(u64::from(digit) * turned.slab(1).count(cell)) << (15 * round);
            }
            if !upright.divide_by_carry() {
                break;
            }
        }
        [dot, terms, by_digits]
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_sum_takes_in_what_both_tables_carried(
        counts in prop::collection::vec([0..200_000_u64, 0..70_000_u64], 3 * HEIGHT * WIDTH),
        row_weights in prop::collection::vec(1..=4_u64, HEIGHT),
        column_weights in prop::collection::vec(1..=4_u64, WIDTH),
        shift in 0..7,
    ) {
        let counts: Vec<_> = counts.iter().map(|&[a, b]| [a >> shift, b]).collect();
        let second = counts[HEIGHT * WIDTH..][..HEIGHT * WIDTH].iter().enumerate();
        let expected: u64 = second.map(|(i, [a, b])| row_weights[i / WIDTH].min(column_weights[i % WIDTH]) * a * b).sum();
        let job = SecondSlab { counts: &counts, row_weights: &row_weights, column_weights: &column_weights };
        prop_assert_eq!(Kernel::best().run(job), Ok([expected.into(); 3]));
    }
}
