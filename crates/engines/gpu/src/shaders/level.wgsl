// Stores a level: the lists of one head row, for every seed of a pass.

@group(0) @binding(5) var<storage, read_write> level: array<vec2u>;

var<private> list_start: u32;

fn keep(at: u32, mask: vec2u) {
    level[list_start + at] = mask;
}

fn work(place: vec3u, thread: u32, width: u32) {
    if is_abandoned(thread) {
        return;
    }
    // Thread 0 keeps these: the start and the end of the room that the workgroup has taken and not filled.
    var spare = vec2u();
    var tested = vec2u();
    let end = min((place.x + 1u) * job.share, job.lists);
    for (var list = place.x * job.share; list < end; list++) {
        let entry = sets[job.first_set + list];
        // Its supersets reach no further, so nothing will read it.
        if entry >> 16u < seeds[place.y].reach_needed {
            continue;
        }
        var total = find_sources(place.y, entry & 0xffffu, thread);
        if thread == 0u {
            // A list gets room for all its sources' masks. About a third survive, so some more serves those after it.
            if total > spare.y - spare.x {
                spare = take_room(total + total / 4u * min(end - list - 1u, 8u));
            }
            notice = vec2u(spare.x, select(total, 0u, total > spare.y - spare.x));
        }
        let told = workgroupUniformLoad(&notice);
        list_start = told.x;
        for (var first = 0u; first < told.y; first += ROUND) {
            sift(first + thread, told.y);
        }
        let len = workgroupUniformLoad(&kept);
        if thread == 0u {
            level[place.y * job.lists + list] = vec2u(list_start, len);
            spare.x += len;
            tested = plus(tested, vec2u(told.y, 0u));
        }
    }
    if thread == 0u {
        add_to(TESTED, place.x + place.y, tested);
    }
}

// It gives none if there is too little. The note can wrap round only after that has happened.
fn take_room(masks: u32) -> vec2u {
    let taken = atomicAdd(&counters[job.notes + job.depth], masks);
    if taken > job.room || masks > job.room - taken {
        atomicStore(&counters[job.notes], 1u);
        return vec2u();
    }
    return job.first_mask + vec2u(taken, taken + masks);
}
