// What the kernels of one pass share. `star/seed.rs` explains seeds, and writes them.

struct Seed {
    // The fixed group: its rows in the low half, and its columns in the high.
    lines: u32,
    first_prefix: u32,
    end_prefix: u32,
    // Where its placements go.
    first_block: u32,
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

// A list is a run of these. A level's first ones hold entries in place of masks: the first block of each list, seed by
// seed, and how many it has.
struct Block {
    masks: array<vec2u, 32>,
    // For each column, a bit for each mask that leaves the next head row's square free. The next level reads no other.
    passing: array<u32, 16>,
}

fn blocks_for(masks: u32) -> u32 {
    return (masks + 31u) / 32u;
}

fn head_row(seed: u32, index: u32) -> u32 {
    return extractBits(seeds[seed].head[index / 8u], index % 8u * 4u, 4u);
}

// The diagonals of a square: a bit among the rising ones, and one among the falling. `origin` numbers those of its
// lattice's first square.
fn square(origin: vec2u, row: u32, column: u32) -> vec2u {
    return vec2u(1u) << (origin + vec2u(row + column, row - column));
}

fn is_free(diagonals: vec2u, square: vec2u) -> bool {
    return ((diagonals.x & square.x) | (diagonals.y & square.y)) == 0u;
}
