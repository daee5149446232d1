//! Task by task, the tree join must agree with the CPU.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;
use crate::tree::{self, Method};

const BOTH_METHODS: [Option<Method>; 2] = [Some(Method::Dense), Some(Method::Sparse)];

fn narrowed(narrow: impl Fn(tree::Limits) -> tree::Limits + Send + 'static) -> GpuEngine {
    engine(&GPU, move |limits| limits.tree = narrow(limits.tree)).with_join(Join::Tree)
}

#[test]
fn small_boards_by_each_method() {
    for method in BOTH_METHODS {
        whole_counts(
            &mut narrowed(move |limits| tree::Limits { method, ..limits }),
            0..=14,
            Join::Tree,
            [8, 16, 20],
        );
    }
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn tasks_of_numbering_2() {
    whole_counts(&mut narrowed(|limits| limits), 0..=13, Join::Star, [16, 4, 16]);
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn small_boards_in_batches_of_several_sizes() {
    // The smaller the batches, the slower a software adapter is.
    for (cells, slabs, columns, slice, tests, largest) in
        [(1 << 22, 16, 256, 8192, 1 << 20, 14), (100_000, 5, 30, 500, 5000, 14), (2000, 3, 12, 50, 1, 11)]
    {
        let (columns, tests) = ([columns; 2], [tests; 2]);
        let mut engine =
            narrowed(move |limits| tree::Limits { cells, slabs, columns, slice, tests, ..limits });
        whole_counts(&mut engine, 0..=largest, Join::Tree, [64, 64, 64]);
    }
}

/// The aim stays high, so only the device's count shows that a stored side or a list is too long.
#[test]
fn what_does_not_fit_is_cut_until_it_does() {
    for method in BOTH_METHODS {
        let mut engine = narrowed(move |limits| tree::Limits { placements: 700, method, ..limits });
        whole_counts(&mut engine, 11..=13, Join::Tree, [64, 64, 64]);
    }
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn narrow_blocks_and_repeats_give_the_same_count() {
    for vectors in [4, 1] {
        let mut engine = engine(&open(Setup { vectors, ..Setup::default() }), |_| ());
        whole_counts(&mut engine, [12; 10], Join::Tree, [8, 256, 256]);
    }
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn small_tiles_of_large_boards() {
    let (mut random, mut nonzero) = (Pcg64::seed_from_u64(9), 0);
    for n in 15..=32 {
        let plan = plan(n, Join::Tree, if n < 27 { [3, 2, 10] } else { [2, 1, 4] });
        let (number, _) = plan.task_at(random.next_u64() as f64 / u64::MAX as f64).unwrap();
        for method in BOTH_METHODS {
            let mut engine = narrowed(move |limits| tree::Limits { method, slice: 1000, ..limits });
            nonzero += u32::from(compare(&mut engine, &plan.task(number)) > 0);
        }
    }
    assert!(nonzero >= 28, "only {nonzero} tiles had solutions");
}

#[test]
#[ignore = "it is slow on a software adapter"]
fn terms_with_large_cells_or_many_queens() {
    for term @ (n, [rows, _]) in HARD_TERMS {
        // The dense join would take minutes over so many queens, and is never chosen for them.
        for method in BOTH_METHODS.into_iter().skip(usize::from(rows.count_ones() > 16)) {
            let mut engine = narrowed(move |limits| tree::Limits { method, ..limits });
            compare_term(&mut engine, term);
            assert!(engine.take_traffic().matches.iter().sum::<u128>() > 0, "n = {n}");
        }
    }
}

#[test]
fn the_self_test_runs_both_methods() {
    let mut engine = GpuEngine::new(&GPU, 0);
    queens_count::colour_split::self_test(&mut engine, Join::Tree, &never()).unwrap();
    assert!(engine.take_traffic().matches.iter().all(|&matches| matches > 0));
}

/// Most pairs must go untested, or the sparse join is no better than the dense one.
#[test]
fn the_sparse_join_skips_most_pairs() {
    let plan = plan(22, Join::Tree, [8, 1, 40]);
    let task = plan.task(plan.task_at(0.8).unwrap().0);
    let [dense, sparse] = BOTH_METHODS.map(|method| {
        let mut engine = narrowed(move |limits| tree::Limits { method, ..limits });
        assert!(compare(&mut engine, &task) > 0);
        engine.take_traffic().pairs.iter().sum::<u128>()
    });
    assert!(4 * sparse < dense, "{sparse} of {dense}");
}
