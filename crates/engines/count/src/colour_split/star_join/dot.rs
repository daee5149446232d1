//! The dot products of the two colours' tables, for each member of one star with each member of the other.

use std::array::from_fn;

use crate::simd::{Cells, LANES, Simd, enable};

/// A cell never wraps: it stops at this value, which means "count this cell again".
pub(super) const UNKNOWN: u16 = u16::MAX;

/// The tables of one colour, heavy or lean: one for each member of the other colour's star.
pub(super) type Tables<'a> = [&'a [Cells]];

/// For each table of the heavy colour, and each lane of it.
pub(super) type Products = [[u64; LANES]; LANES];

/// The sums over some `places` in the heavy tables, and the places whose cells are left out because one is
/// unknown. The lean tables have the complements, which come in the opposite order.
pub(super) fn dot<S: Simd>(
    simd: S,
    [heavy, lean]: [&Tables<'_>; 2],
    places: &[usize],
) -> (Products, Vec<usize>) {
    // At most 2^14 products, each below 2^32.
    enable!(simd, {
        let (mut products, mut left_out) = ([[0; LANES]; LANES], Vec::new());
        // Row r has table r, then table r + 8.
        let mut rows = [[[0; LANES]; 2]; 8];
        for &place in places {
            let mut largest = [0; LANES];
            for (index, table) in lean.iter().enumerate() {
                let cells = table[table.len() - 1 - place];
                rows[index % 8][index / 8 % 2] = cells;
                largest = from_fn(|lane| largest[lane].max(cells[lane]));
            }
            for table in heavy {
                largest = from_fn(|lane| largest[lane].max(table[place][lane]));
            }
            if largest.into_iter().fold(0, u16::max) == UNKNOWN {
                left_out.push(place);
                continue;
            }
            let turned =
                simd.transpose_cells(from_fn(|row| rows[row].as_flattened().try_into().expect("32 cells")));
            for (index, (table, products)) in heavy.iter().zip(&mut products).enumerate() {
                let parts = &turned[index % 8];
                let (lean, heavy) = ([parts[index / 8], parts[index / 8 + 2]], table[place]);
                *products = from_fn(|lane| {
                    products[lane] + u64::from(u32::from(heavy[lane]) * u32::from(lean.as_flattened()[lane]))
                });
            }
        }
        (products, left_out)
    })
}
