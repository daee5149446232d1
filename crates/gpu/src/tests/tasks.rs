//! Task by task, the device must agree with the CPU.

use queens_board::published;
use queens_count::colour_split::{RankedSet, Region, Weights};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;
use crate::tuning::Method;

const BOTH_JOINS: [Option<Method>; 2] = [Some(Method::Dense), Some(Method::Sparse)];

fn whole_counts(engine: &mut GpuEngine, sizes: impl Iterator<Item = usize>, grain: [u16; 3]) {
    for n in sizes {
        assert_eq!(Some(total(engine, &plan(n, grain))), published::solutions(n), "n = {n}");
    }
}

#[test]
fn small_boards_on_each_join() {
    for method in BOTH_JOINS {
        whole_counts(&mut engine(&GPU, move |tuning| Tuning { method, ..tuning }), 0..=14, [8, 16, 20]);
    }
}

#[test]
fn tasks_of_numbering_2() {
    let mut engine = GPU.engine(0);
    for n in 0..=13 {
        let plan = Plan::coarse(Size::new(n).unwrap(), Join::Star);
        assert_eq!(Some(total(&mut engine, &plan)), published::solutions(n), "n = {n}");
    }
}

#[test]
fn small_boards_in_batches_of_several_sizes() {
    // The smaller the batches, the slower a software adapter is.
    for (cells, slabs, columns, slice, tests, largest) in
        [(1 << 22, 16, 256, 8192, 1 << 20, 14), (100_000, 5, 30, 500, 5000, 14), (2000, 3, 12, 50, 1, 11)]
    {
        let (columns, tests) = ([columns; 2], [tests; 2]);
        let tune = move |tuning| Tuning { cells, slabs, columns, slice, tests, ..tuning };
        whole_counts(&mut engine(&GPU, tune), 0..=largest, [64, 64, 64]);
    }
}

/// The aim stays high, so only the device's count shows that a stored side or a list is too long.
#[test]
fn what_does_not_fit_is_cut_until_it_does() {
    for method in BOTH_JOINS {
        whole_counts(
            &mut engine(&GPU, move |tuning| Tuning { placements: 700, method, ..tuning }),
            11..=13,
            [64, 64, 64],
        );
    }
}

#[test]
fn narrow_blocks_and_repeats_give_the_same_count() {
    for vectors in [4, 1] {
        let mut engine = open(Setup { vectors, ..Setup::default() }).engine(0);
        for _ in 0..10 {
            assert_eq!(total(&mut engine, &plan(12, [8, 256, 256])), 14_200);
        }
    }
}

#[test]
fn small_tiles_of_large_boards() {
    let (mut random, mut nonzero) = (Pcg64::seed_from_u64(9), 0);
    for n in 15..=32 {
        let plan = plan(n, if n < 27 { [3, 2, 10] } else { [2, 1, 4] });
        let (number, _) = plan.task_at(random.next_u64() as f64 / u64::MAX as f64).unwrap();
        for method in BOTH_JOINS {
            let value = compare(
                &mut engine(&GPU, move |tuning| Tuning { method, slice: 1000, ..tuning }),
                &plan.task(number),
            );
            nonzero += u32::from(value > 0);
        }
    }
    assert!(nonzero >= 28, "only {nonzero} tiles had solutions");
}

/// The first two have cells of 5,688 and 70,692. The others have up to ten queens on a lattice.
#[test]
fn terms_with_large_cells_or_many_queens() {
    for (n, masks) in [
        (28, [0xf882177u32, 0xe1b0c5b]),
        (32, [0xf50a10bf, 0xf8b1124f]),
        (28, [0xfb84b5f, 0xc6e3f73]),
        (30, [0x17faaf47, 0x385faf6d]),
        (32, [0xf8c6d3ff, 0xff7a369d]),
    ] {
        let set = |mask: u32, parity: usize| {
            [RankedSet {
                lines: (0..16).map(|line| ((mask >> (2 * line + parity) & 1) as u16) << line).sum(),
                rank: 0,
                copies: 1,
            }]
        };
        let [rows, columns] = masks.map(|mask| [set(mask, 0), set(mask, 1)]);
        let region = Region {
            n,
            even_rows: &rows[0],
            odd_rows: &rows[1],
            columns: [&columns[0], &columns[1]],
            weights: Weights::ByEvenRows,
        };
        // The dense join would take minutes over so many queens, and is never chosen for them.
        for method in BOTH_JOINS.into_iter().skip(usize::from(masks[0].count_ones() > 16)) {
            let mut engine = engine(&GPU, move |tuning| Tuning { method, ..tuning });
            compare(&mut engine, &Task::of_region(region));
            assert!(engine.stream.traffic.matches.iter().sum::<u128>() > 0, "n = {n}");
        }
    }
}

#[test]
fn the_self_test_runs_both_joins() {
    let mut engine = GPU.engine(0);
    queens_count::colour_split::self_test(&mut engine, Join::Tree, &never()).unwrap();
    assert!(engine.stream.traffic.matches.iter().all(|&matches| matches > 0));
}

/// Most pairs must go untested, or the sparse join is no better than the dense one.
#[test]
fn the_sparse_join_skips_most_pairs() {
    let plan = plan(22, [8, 1, 40]);
    let task = plan.task(plan.task_at(0.8).unwrap().0);
    let [dense, sparse] = BOTH_JOINS.map(|method| {
        let mut engine = engine(&GPU, move |tuning| Tuning { method, ..tuning });
        assert!(compare(&mut engine, &task) > 0);
        engine.stream.traffic.pairs.iter().sum::<u128>()
    });
    assert!(4 * sparse < dense, "{sparse} of {dense}");
}
