//! Task by task, the star join must agree with the CPU.

use queens_count::colour_split::Sides;
use queens_plan::AdapterKind;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

const COARSE: [u16; 3] = [16, 4, 16];

fn narrowed(narrow: impl Fn(Capacity) -> Capacity + 'static) -> Rig {
    Rig::on(&DEVICE).narrowed(narrow)
}

/// Of a tile drawn by cost: its even star, one odd row set and a few sets of even columns.
fn compare_part_of_a_tile(engine: &mut Rig, n: usize, share: f64, columns: usize) -> u128 {
    let plan = plan(n, Join::Star, [1, 1, 1]);
    let tile = plan.task(plan.task_at(share).unwrap().0).region();
    let step = tile.columns[0].len().div_ceil(columns);
    let few: Vec<RankedSet> = tile.columns[0].iter().rev().step_by(step).copied().collect();
    let part = Region { odd_rows: &tile.odd_rows[..1], columns: [&few, tile.columns[1]], ..tile };
    compare(engine, &Task::of_region(part))
}

#[test]
fn small_boards() {
    let mut engine = Rig::on(&DEVICE);
    whole_counts(&mut engine, 0..=12, Join::Star, COARSE);
    whole_counts(&mut engine, 0..=10, Join::Star, [1, 1, 1]);
    assert!(engine.take_traffic().heads > 0);
}

#[test]
#[ignore = "it takes minutes on a software adapter"]
fn boards_up_to_16() {
    whole_counts(&mut Rig::on(&DEVICE), 13..=16, Join::Star, COARSE);
}

#[test]
fn tasks_of_numbering_1() {
    whole_counts(&mut Rig::on(&DEVICE), 0..=10, Join::Tree, [8, 16, 20]);
}

#[test]
fn parts_of_tiles_of_large_boards() {
    let (mut random, mut engine) = (Pcg64::seed_from_u64(14), Rig::on(&DEVICE));
    let mut compare =
        |n| compare_part_of_a_tile(&mut engine, n, random.next_u64() as f64 / u64::MAX as f64, 1);
    let nonzero = (14..=32).filter(|&n| compare(n) > 0).count();
    assert!(nonzero >= 12, "only {nonzero} parts had solutions");
}

#[test]
#[ignore = "it takes minutes on a software adapter"]
fn tiles_of_large_boards() {
    let mut engine = Rig::on(&DEVICE);
    // What a card does in seconds would take software hours.
    let (largest_whole, columns) = if ADAPTER.kind == AdapterKind::Software { (19, 3) } else { (25, 40) };
    for (n, share) in (17..=32).flat_map(|n| [(n, 0.3), (n, 0.9)]) {
        if n <= largest_whole {
            let plan = plan(n, Join::Star, [1, 1, 1]);
            compare(&mut engine, &plan.task(plan.task_at(share).unwrap().0));
        } else {
            compare_part_of_a_tile(&mut engine, n, share, columns);
        }
    }
    assert!(engine.take_traffic().heads > 0);
}

#[test]
fn a_cell_past_16_bits() {
    let mut engine = Rig::on(&DEVICE);
    compare_term(&mut engine, HARD_TERMS[1]);
    assert!(engine.take_traffic().heads > 0);
}

#[test]
#[ignore = "it takes minutes on a software adapter"]
fn terms_with_large_cells_or_many_queens() {
    for term in HARD_TERMS {
        let mut engine = Rig::on(&DEVICE);
        compare_term(&mut engine, term);
        assert!(engine.take_traffic().heads > 0, "n = {}", term.0);
    }
}

#[test]
fn a_level_that_outgrows_its_room_is_done_again_in_parts() {
    let [cramped, roomy] = [600, 1 << 15].map(|blocks| {
        let mut engine = narrowed(move |capacity| Capacity { blocks, ..capacity });
        // The guess that it learns from one set of columns is far too low for many.
        compare_part_of_a_tile(&mut engine, 25, 0.5, 1);
        engine.take_traffic();
        assert!(compare_part_of_a_tile(&mut engine, 25, 0.5, 24) > 0);
        engine.take_traffic()
    });
    assert!(cramped.overflows > 0 && cramped.heads == roomy.heads, "{cramped:?}");
}

#[test]
fn batches_and_submissions_of_any_size_give_the_same_count() {
    for (cells, room) in [(1, 1 << 30), (1 << 25, 200), (1 << 25, 1 << 30)] {
        let mut engine = narrowed(move |capacity| Capacity { cells, room: [room; 2], ..capacity });
        whole_counts(&mut engine, [11], Join::Star, COARSE);
    }
}

/// At first its passes have so many lists that their levels are cut into shelves.
#[test]
fn a_shelf_that_runs_out_of_room_stops_its_whole_pass() {
    let (device, plan) = (open(GpuTuning::default()), plan(19, Join::Star, [1, 2, 8]));
    let task = dearest(&plan);
    spoil(
        &device,
        kernel::Kernel::Level,
        ["if taken > job.room ||", "if shelf == 7u || taken > job.room ||"],
    );
    let mut engine = Rig::on(&device).narrowed(|capacity| Capacity { room: [1 << 20; 2], ..capacity });
    assert!(compare(&mut engine, &task) > 0);
    assert!(engine.take_traffic().overflows > 0);
}

#[test]
fn many_tiles_share_a_dispatch_and_a_wait() {
    let (mut engine, plan) =
        (narrowed(|capacity| Capacity { room: [1 << 24; 2], ..capacity }), plan(13, Join::Star, COARSE));
    let task = dearest(&plan);
    compare(&mut engine, &task);
    let traffic = engine.take_traffic();
    // One for each even star, and a pass for each colour.
    let stars = Sides::both(task.region())[0].stars(16).len() as u64;
    assert_eq!([traffic.submissions, traffic.passes], [stars, 2 * stars]);
    assert!(task.region().columns[1].len() > 4);
}

fn compare_with(tuning: GpuTuning) {
    let mut engine = Rig::on(&open(tuning));
    // Its lists are many rounds long.
    assert!(compare_part_of_a_tile(&mut engine, 27, 0.5, 1) > 0, "{tuning}");
}

#[test]
fn without_subgroups_and_with_two_teams() {
    compare_with("subgroups=0,reads=1,lists=16,threads=64".parse().unwrap());
}

#[test]
#[ignore = "it takes minutes on a software adapter"]
fn every_other_tuning() {
    (0..GpuTuning::PARTS).flat_map(|part| GpuTuning::default().alternatives(part)).for_each(compare_with);
}

/// The tails' kernel is made for each number of unused columns, so each layer has its own.
#[test]
#[ignore = "it takes minutes on a software adapter"]
fn the_main_layers_of_the_largest_boards() {
    let (mut random, mut engine) = (Pcg64::seed_from_u64(14), Rig::on(&DEVICE));
    for n in [26, 29, 31, 32] {
        for dark in (n % 2..=n).step_by(2).filter(|dark: &usize| dark.abs_diff(n - dark) <= 11) {
            let mut lines = || {
                let sizes = [dark.div_ceil(2), dark / 2].into_iter().enumerate();
                sizes.map(|(parity, len)| random_lines(&mut random, n, parity, len)).sum()
            };
            // Most terms of an outer layer have a colour that is too central, and are 0 at once.
            let mut terms = std::iter::repeat_with(|| (n, [lines(), lines()])).take(2000);
            assert!(terms.any(|term| compare_term(&mut engine, term) > 0), "n = {n}, {dark} dark queens");
            assert!(engine.take_traffic().heads > 0);
        }
    }
}

fn random_lines(random: &mut Pcg64, n: usize, parity: usize, len: usize) -> u32 {
    let mut lines: Vec<usize> = (parity..n).step_by(2).collect();
    lines.sort_by_cached_key(|_| random.next_u64());
    lines[..len].iter().map(|line| 1 << line).sum()
}
