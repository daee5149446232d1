//! A rough model of what a cell costs. It weights progress and sampling, and never affects a result.

/// Nanoseconds for one cell of a layer, on one AVX-512 core. Single tasks differ from it severalfold.
pub(super) fn cell_nanoseconds(n: usize, heavy_queens: usize) -> f64 {
    let balanced = 2.0 + 1.5 * 1.95f64.powi(n as i32 - 20);
    let share = heavy_queens as f64 / n.max(1) as f64;
    // A heavier colour has more placements to join, until the spreads rule out nearly all its cells.
    let factor = match share {
        ..0.6 => 1.0,
        ..0.72 => 2.0,
        _ => 0.05,
    };
    balanced * factor
}
