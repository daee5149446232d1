// What the kernels of one pass share. `star/seed.rs` explains seeds, and writes them.

struct Seed {
    // The fixed group: its rows in the low half, and its columns in the high.
    lines: u32,
    first_prefix: u32,
    end_prefix: u32,
    // Where its placements go.
    first_mask: u32,
    // Where its table starts.
    first_cell: u32,
    // A set of columns whose reach is less leads to no placement.
    reach_needed: u32,
    // Four bits for each of the star's head rows.
    head: array<u32, 2>,
    // A byte for each member: its upper tail row in the low half, and its lower one in the high. 0 is no member.
    tails: array<u32, 4>,
}

@group(0) @binding(2) var<storage, read> seeds: array<Seed>;

// The diagonals of a square of the job's lattice: a bit among the rising ones, and one among the falling.
fn square(row: u32, column: u32) -> vec2u {
    return vec2u(1u) << vec2u(job.rising + row + column, job.falling + row - column);
}

fn is_free(diagonals: vec2u, square: vec2u) -> bool {
    return ((diagonals.x & square.x) | (diagonals.y & square.y)) == 0u;
}
