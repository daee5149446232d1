// Stores a level: the lists of one head row, for every seed of a pass.

@group(0) @binding(5) var<storage, read_write> level: array<Block>;

// The first block of the list, and the one after its last.
var<private> extent: vec2u;
// The diagonals of the next head row's square in column 0, by number.
var<private> next_row: vec2u;

fn take(mask: vec2u, number: u32, thread: u32, width: u32) {
    let attacked = (mask.x >> next_row.x) | (reverseBits(mask.y) >> (31u - next_row.y));
    let is_mask = any(mask != NO_MASK);
    let passing = sideways(vec2u(select(0u, ~attacked, is_mask), 0u), thread, width).x;
    let block = extent.x + number / 32u;
    if is_mask {
        level[block].masks[bit_of(thread)] = mask;
    }
    if thread % TEAM < 16u && block < extent.y {
        level[block].passing[thread % 16u] = passing;
    }
}

// How many blocks the list will have.
fn measure(blocks: u32, thread: u32) -> u32 {
    rewind(thread);
    var own = 0u;
    for (var block = thread; block < blocks; block += THREADS) {
        own += countOneBits(next_block(false).y);
    }
    _ = add_up(own, thread);
    return blocks_for(workgroupUniformLoad(&tally));
}

fn work(place: vec3u, thread: u32, width: u32) {
    if !begin(place, thread, width) {
        return;
    }
    next_row = job.origin + head_row(place.y, job.depth);
    let reach_needed = seeds[place.y].reach_needed;
    // The start and the end of the room that the workgroup has taken and not filled.
    var spare = vec2u();
    let end = min((place.x + 1u) * job.share, job.lists);
    for (var list = place.x * job.share; list < end; list++) {
        let columns = sets[job.first_set + list];
        // Its supersets reach no further, so nothing will read it.
        if columns >> 16u < reach_needed {
            continue;
        }
        let blocks = find_sources(place.y, columns & 0xffffu, thread);
        let len = measure(blocks, thread);
        if len > spare.y - spare.x {
            if thread == 0u {
                // Workgroups queue for this, so a short list takes room for those after it too.
                notice = take_room(shelf_of(place), len + min(len, 2u) * (end - list - 1u));
            }
            spare = workgroupUniformLoad(&notice);
            if spare.y == 0u {
                return;
            }
        }
        extent = vec2u(spare.x, spare.x + len);
        make_list(select(blocks, 0u, len == 0u), thread, width);
        if thread == 0u {
            let entry = place.y * job.lists + list;
            level[entry / 32u].masks[entry % 32u] = vec2u(spare.x, len);
        }
        spare.x += len;
    }
}

// It gives none if there is too little. The note can wrap round only after that has happened.
fn take_room(shelf: u32, blocks: u32) -> vec2u {
    let taken = atomicAdd(&counters[job.notes + SHELF_NOTES * shelf + job.depth], blocks);
    if taken > job.room || blocks > job.room - taken {
        for (var told = 0u; told < SHELVES; told++) {
            atomicStore(&counters[job.notes + SHELF_NOTES * told], 1u);
        }
        return vec2u();
    }
    return job.first_block + shelf * job.room + vec2u(taken, taken + blocks);
}
