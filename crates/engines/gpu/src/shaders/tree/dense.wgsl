// With join.wgsl: the join where many pairs match. A key is a group. Each word of a block holds one stored group, and
// a team takes one probe group at a time, so a word's popcounts all belong to one cell.

fn work(place: vec3u, thread: u32) {
    let block = job.first_block + place.x;
    let slice = slice_at(place.y);
    let filled = fill_squares(block, thread);
    let vector = thread % VECTORS;
    let lane = 128u * vector;
    let cells = vec4u(
        stored_cell(block, lane),
        stored_cell(block, lane + 32u),
        stored_cell(block, lane + 64u),
        stored_cell(block, lane + 96u),
    );
    var matches = 0u;
    for (var key = slice.first_key + thread / VECTORS; key < slice.end_key; key += TEAMS) {
        let end = start_of(key + 1u, slice);
        var tally = vec4u();
        var cell = 0u;
        for (var index = start_of(key, slice); index < end; index++) {
            let probe = probes[index];
            tally += countOneBits(test(probe, filled, vector));
            cell = probe.w;
        }
        if tally.x != 0u { atomicAdd(&table[cell + cells.x], tally.x); }
        if tally.y != 0u { atomicAdd(&table[cell + cells.y], tally.y); }
        if tally.z != 0u { atomicAdd(&table[cell + cells.z], tally.z); }
        if tally.w != 0u { atomicAdd(&table[cell + cells.w], tally.w); }
        matches += tally.x + tally.y + tally.z + tally.w;
    }
    add_to(job.matches, thread, vec2u(matches, 0u));
}
