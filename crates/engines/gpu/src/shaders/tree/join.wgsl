// What both joins share. A workgroup tests a slice of the probes against one block.
//
//              |<-------------------- a block's LANES -------------------->|
//     team 0   | thread 0: 128 lanes | thread 1 | ... | thread VECTORS - 1 |    one probe
//     team 1   | thread VECTORS      | ...                                 |    another
//
// A team reads one whole line of `squares` at a time, so its threads never meet in a bank of the workgroup's memory.

const TEAMS = THREADS / VECTORS;

struct Job {
    // Of the probes' lattice, as in generate.wgsl.
    rising: u32,
    falling: u32,
    rows: u32,
    columns: u32,
    // The counter for the matches.
    matches: u32,
    first_block: u32,
    // Where two lists begin in `data`: the first probe of each key, and the key bits that all of a block's lanes have.
    starts: u32,
    block_keys: u32,
    // It begins with the slices.
    data: array<u32>,
}

// Consecutive probes, and the keys that they may have.
struct Slice {
    start: u32,
    end: u32,
    first_key: u32,
    end_key: u32,
}

@group(0) @binding(2) var<storage, read> blocks: array<u32>;
@group(0) @binding(3) var<storage, read> probes: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> table: array<atomic<u32>>;

// For each square of the probes' lattice: the lanes that leave it free.
var<workgroup> squares: array<vec4u, 256u * VECTORS>;

fn slice_at(index: u32) -> Slice {
    let at = 4u * index;
    return Slice(job.data[at], job.data[at + 1u], job.data[at + 2u], job.data[at + 3u]);
}

// Where the probes of `key` start, or the nearest end of the slice.
fn start_of(key: u32, slice: Slice) -> u32 {
    return clamp(job.data[job.starts + key], slice.start, slice.end);
}

fn block_row(block: u32, row: u32, vector: u32) -> vec4u {
    let at = block * BLOCK_LEN + row * WORDS + 4u * vector;
    return vec4u(blocks[at], blocks[at + 1u], blocks[at + 2u], blocks[at + 3u]);
}

fn stored_cell(block: u32, lane: u32) -> u32 {
    return blocks[block * BLOCK_LEN + FIRST_CELL + lane];
}

// Returns this thread's filled lanes.
fn fill_squares(block: u32, thread: u32) -> vec4u {
    let vector = thread % VECTORS;
    for (var square = thread / VECTORS; square < 16u * job.rows; square += TEAMS) {
        let row = square / 16u;
        let column = square % 16u;
        if column < job.columns {
            let rising = block_row(block, job.rising + row + column, vector);
            let falling = block_row(block, 32u + job.falling - row + column, vector);
            squares[square * VECTORS + vector] = ~(rising | falling);
        }
    }
    workgroupBarrier();
    return block_row(block, FILLED_ROW, vector);
}

// The lanes that leave free the first `count` of four squares. `count` is a constant, so no branch remains.
fn leaving_free(four: u32, count: i32, vector: u32) -> vec4u {
    var lanes = ~vec4u();
    if count > 0 { lanes &= squares[(four & 255u) * VECTORS + vector]; }
    if count > 1 { lanes &= squares[((four >> 8u) & 255u) * VECTORS + vector]; }
    if count > 2 { lanes &= squares[((four >> 16u) & 255u) * VECTORS + vector]; }
    if count > 3 { lanes &= squares[(four >> 24u) * VECTORS + vector]; }
    return lanes;
}

// The bit-sliced test: those of `filled` that share no diagonal with the probe.
fn test(probe: vec4u, filled: vec4u, vector: u32) -> vec4u {
    let queens = i32(QUEENS);
    return filled & leaving_free(probe.x, queens, vector) & leaving_free(probe.y, queens - 4, vector)
        & leaving_free(probe.z, queens - 8, vector);
}
