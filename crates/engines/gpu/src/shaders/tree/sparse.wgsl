// With join.wgsl: the join where few pairs match. A key has a bit for each of a few much-used diagonals. Probes
// that have a bit in common with every lane of the block are never read, and each match is added on its own.

// The least key from `key` on that has none of `bits`.
fn next_without(key: u32, bits: u32) -> u32 {
    var next = key;
    while (next & bits) != 0u {
        next = (next | ((1u << firstLeadingBit(next & bits)) - 1u)) + 1u;
    }
    return next;
}

fn work(place: vec3u, thread: u32) {
    let block = job.first_block + place.x;
    let slice = slice_at(place.y);
    let block_key = job.data[job.block_keys + block];
    var key = next_without(slice.first_key, block_key);
    if key >= slice.end_key {
        return;
    }
    let filled = fill_squares(block, thread);
    let vector = thread % VECTORS;
    // Keys that differ only below the block's lowest bit make one run.
    let run_bits = (block_key - 1u) & ~block_key & 0xffffu;
    var matches = 0u;
    while key < slice.end_key {
        let end_key = min((key | run_bits) + 1u, slice.end_key);
        let end = start_of(end_key, slice);
        for (var index = start_of(key, slice) + thread / VECTORS; index < end; index += TEAMS) {
            let probe = probes[index];
            var lanes = test(probe, filled, vector);
            while (lanes.x | lanes.y | lanes.z | lanes.w) != 0u {
                // The first word that has a match, and its place.
                let low = select(vec2u(lanes.y, 1u), vec2u(lanes.x, 0u), lanes.x != 0u);
                let high = select(vec2u(lanes.w, 3u), vec2u(lanes.z, 2u), lanes.z != 0u);
                let word = select(high, low, low.x != 0u);
                lanes = select(lanes, vec4u(word.x & (word.x - 1u)), vec4u(word.y) == vec4u(0u, 1u, 2u, 3u));
                let lane = 128u * vector + 32u * word.y + firstTrailingBit(word.x);
                atomicAdd(&table[probe.w + stored_cell(block, lane)], 1u);
                matches++;
            }
        }
        key = next_without(end_key, block_key);
    }
    add_to(job.matches, thread, vec2u(matches, 0u));
}
