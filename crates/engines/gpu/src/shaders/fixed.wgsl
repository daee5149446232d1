// Makes level 0: the placements of each seed's fixed group. A workgroup makes a list of one part of a seed's
// prefixes, and a thread takes one prefix at a time.

struct Job {
    origin: vec2u,
    // That of the star's lattice.
    star_origin: vec2u,
    head_rows: u32,
    queens: u32,
    // How many queens a prefix leaves open: at most 8.
    open_queens: u32,
    // How many ways there are to place those.
    permutations: u32,
    parts: u32,
}

@group(0) @binding(5) var<storage, read_write> level: array<Block>;

// The placements that the workgroup has found.
var<workgroup> kept: atomic<u32>;

fn work(place: vec3u, thread: u32, width: u32) {
    if thread == 0u {
        atomicStore(&kept, 0u);
    }
    workgroupBarrier();
    let seed = seeds[place.y];
    let each = (seed.end_prefix - seed.first_prefix + job.parts - 1u) / job.parts;
    let first_block = seed.first_block + place.x * blocks_for(each * job.permutations);
    let first = seed.first_prefix + place.x * each;
    for (var prefix = first + thread; prefix < min(first + each, seed.end_prefix); prefix += THREADS) {
        search(seed.lines, prefix, first_block);
    }
    storageBarrier();
    let len = workgroupUniformLoad(&kept);
    if thread == 0u {
        let entry = place.y * job.parts + place.x;
        level[entry / 32u].masks[entry % 32u] = vec2u(first_block, blocks_for(len));
    }
    let next = select(square(job.star_origin, head_row(place.y, 0u), thread % 16u), vec2u(), job.head_rows == 0u);
    for (var block = thread / 16u; block < blocks_for(len); block += THREADS / 16u) {
        var passing = 0u;
        for (var bit = 0u; bit < 32u; bit++) {
            passing |= u32(is_free(level[first_block + block].masks[bit], next) & (32u * block + bit < len)) << bit;
        }
        level[first_block + block].passing[thread % 16u] = passing;
    }
}

// The host has left room for every permutation.
fn search(lines: u32, prefix: u32, first_block: u32) {
    var rows = lines & 0xffffu;
    var columns = lines >> 16u;
    var diagonals = vec2u();
    var digits = prefix;
    for (var left = job.queens; left > job.open_queens; left--) {
        let column = nth_bit(columns, digits % left);
        let queen = square(job.origin, firstTrailingBit(rows), firstTrailingBit(column));
        if !is_free(diagonals, queen) {
            return;
        }
        digits /= left;
        rows &= rows - 1u;
        columns ^= column;
        diagonals |= queen;
    }

    let open_rows = rows;
    // Four bits for each column taken since, the latest lowest.
    var trail = 0u;
    // The columns that this row has yet to try.
    var untried = columns;
    // One flat loop, so that neighbouring threads keep in step though their depths differ.
    loop {
        if untried != 0u {
            let column = firstTrailingBit(untried);
            let queen = square(job.origin, firstTrailingBit(rows), column);
            untried &= untried - 1u;
            if is_free(diagonals, queen) {
                rows &= rows - 1u;
                columns ^= 1u << column;
                diagonals |= queen;
                trail = (trail << 4u) | column;
                untried = columns;
            }
            continue;
        }
        if rows == 0u {
            let number = atomicAdd(&kept, 1u);
            level[first_block + number / 32u].masks[number % 32u] = diagonals;
        }
        if rows == open_rows {
            break;
        }
        let row = firstLeadingBit(open_rows ^ rows);
        let column = trail & 15u;
        rows |= 1u << row;
        columns |= 1u << column;
        diagonals ^= square(job.origin, row, column);
        trail >>= 4u;
        untried = columns & (0xfffffffeu << column);
    }
}
