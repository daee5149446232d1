//! The suite that every kernel passes. It is small enough for an emulator.

use queens_board::{CancelToken, Symmetries, published};

use super::{
    by_squares, every_kernel_and_join, forced, join_of, lattices, plain, size, task_values, term, total,
    worker,
};
use crate::Kernel;
use crate::colour_split::lattice::{Colour, Lattice, Parity};
use crate::colour_split::placements::{Generator, Placements};
use crate::colour_split::star_join::Budget;
use crate::colour_split::tree_join::{
    Density, Layout, ProbeRows, Probes, Scratch, Shape, Stored, Table, Target, Tiling,
};
use crate::colour_split::{Constraints, Grain, Join, Plan, known_answers};
use crate::simd::{Job, Simd};

#[test]
fn every_join_gives_the_published_counts_task_by_task() {
    for (n, &numbering) in (0..=15).flat_map(|n| Join::ALL.iter().map(move |join| (n, join))) {
        let plan = Plan::coarse(size(n), numbering);
        let expected = task_values(&plan, &mut worker(Kernel::Portable));
        assert_eq!(Some(expected.iter().sum()), published::solutions(n));
        for choice in every_kernel_and_join().filter(|&choice| n < 14 || join_of(choice) == numbering) {
            assert_eq!(task_values(&plan, &mut forced(choice)), expected, "n = {n}, {numbering}, {choice:?}");
        }
    }
}

#[test]
fn every_join_passes_the_self_test_of_both_numberings() {
    for choice in every_kernel_and_join() {
        for &numbering in Join::ALL {
            for (size, grain, number, known) in known_answers(numbering) {
                let plan = Plan::new(size, numbering, grain);
                let finished = forced(choice).run(&plan.task(number), &CancelToken::new(), |_| ());
                assert_eq!(finished.unwrap().value, known, "{choice:?}");
            }
        }
    }
}

#[test]
fn tiny_tiles_and_memory_leave_counts_exact() {
    for choice in every_kernel_and_join() {
        let (tiling, budget) = (forced(choice).tiling, forced(choice).budget);
        let tiny_tiles = (
            Tiling { slabs: 3, stored_groups: 9, probe_groups: 5, ..tiling },
            Budget { cells: 100, ..budget },
        );
        let tiny_memory = (Tiling { stored_placements: 40, ..tiling }, Budget { cells: 0, masks: 0 });
        for (n, limits) in (9..=12).flat_map(|n| [(n, tiny_tiles), (n, tiny_memory)]) {
            let mut worker = forced(choice);
            (worker.tiling, worker.budget) = limits;
            let count = total(&Plan::coarse(size(n), join_of(choice)), &mut worker);
            assert_eq!(Some(count), published::solutions(n), "n = {n}, {choice:?}, {limits:?}");
        }
    }
}

#[test]
fn the_squares_of_each_row_add_up_to_the_published_count() {
    let (n, grain) = (13, Grain::coarse(13, Join::Tree));
    let plan = Plan::under(size(n), Join::Tree, Constraints::NONE, Symmetries::NONE, grain);
    for choice in every_kernel_and_join().filter(|(_, method)| method.is_some()) {
        let mut rows = vec![0; n];
        for squares in lattices(n) {
            let counts = by_squares(&plan, &squares, &mut forced(choice));
            squares.iter().zip(counts).for_each(|(square, count)| rows[square.row] += count);
        }
        assert_eq!(rows, [published::solutions(n).unwrap(); 13], "{choice:?}");
    }
}

/// Large enough that the trees are several levels deep.
#[test]
fn a_row_set_with_deep_trees() {
    for choice in every_kernel_and_join() {
        let plan = Plan::of_dark_rows(size(23), join_of(choice), 0x4f65b8).unwrap();
        assert_eq!(total(&plan, &mut forced(choice)), 14_501_292, "{choice:?}");
    }
}

/// The dark table's cell for these rows and columns, as the join leaves it.
struct DarkCell(usize, [u32; 2], Density);

impl Job for DarkCell {
    type Output = u64;

    fn run<S: Simd>(self, simd: S) -> u64 {
        let Self(n, [rows, columns], method) = self;
        let [(_, mut stored), (probe_rows, probes)] = [Parity::Even, Parity::Odd].map(|parity| {
            let (lattice, mut placements) = (Lattice::new(n, Colour::Dark, parity), Placements::default());
            let lines = [lattice.rows.part_of(rows), lattice.columns.part_of(columns)];
            Generator::default().generate(simd, lattice, lines, 0, &mut placements);
            (ProbeRows::new(lattice, lines[0]), placements)
        });
        let (layout, cancel) =
            (Layout { shape: Shape::padded(1, 1, 1), stored_in_rows: false }, CancelToken::new());
        let stored = Stored::build(simd, method, &mut stored, probes.diagonals(), layout, &cancel).unwrap();
        let (mut table, mut scratch) = (Table::default(), Scratch::default());
        stored.start(&mut table, &mut scratch);
        let probes = Probes { placements: &probes, rows: &probe_rows };
        stored.join(simd, probes, Target::Table(&mut table), &mut scratch, &cancel).unwrap();
        stored.finish(simd, &mut table, &scratch);
        table.slab(0).count(0)
    }
}

#[test]
fn a_cell_past_16_bits_is_exact() {
    let (fits, overflows) = ([0xf882177, 0xe1b0c5b], [0xf50a10bf, 0xf8b1124f]);
    assert_eq!(plain::placements(0, overflows[0], overflows[1]), 70_692);
    // That cell's light partner is 0, which would hide an error. This one's is 2.
    let matters = [0xfa1440bf, 0xf068b14f];
    assert_eq!(plain::term(32, matters), 78_050 * 2);
    for choice @ (kernel, method) in every_kernel_and_join() {
        if let Some(method) = method {
            assert_eq!(kernel.run(DarkCell(28, fits, method)), Ok(5_688));
            assert_eq!(kernel.run(DarkCell(32, overflows, method)), Ok(70_692));
        }
        assert_eq!(term(32, matters, choice), 78_050 * 2, "{choice:?}");
        // Mirrored, the large cell is in the other colour's table.
        let mirrored = [!matters[0], !matters[1].reverse_bits()];
        assert_eq!(term(32, mirrored, choice), 78_050 * 2, "{choice:?}");
    }
}
