// Makes a list from those of the level before, for `level.wgsl` and `tails.wgsl`, which supply `keep`.
//
//     list[C] = for each c in C: the masks of list[C without c] that leave the row's square in column c free
//
// A level starts with the start and the length of each list, seed by seed, and the masks follow. A workgroup makes
// a few lists of one seed, one after another. It reads their sources end to end, in rounds of ROUND masks.

struct Job {
    rising: u32,
    falling: u32,
    // How many columns the sets have.
    depth: u32,
    // Where they are in `sets`, and how many there are.
    first_set: u32,
    lists: u32,
    // How many lists a seed has in the level before.
    lists_before: u32,
    // Where this pass's notes are in `counters`: whether it ran out of room, and then the room that each level took.
    notes: u32,
    // The part of a level that is for masks.
    first_mask: u32,
    room: u32,
    // A bit for each even column.
    columns: u32,
    // The counter of this colour's matches.
    matches: u32,
    // How many lists a workgroup makes.
    share: u32,
}

// For each set of columns, its place among the wanted sets of its size, or UNWANTED. Then those sets, by size: the
// columns in the low half, and the reach in the high.
@group(0) @binding(3) var<storage, read> sets: array<u32>;
@group(0) @binding(4) var<storage, read> before: array<vec2u>;

const ROUND = THREADS * READS;

struct Source {
    start: u32,
    len: u32,
    square: vec2u,
}

// The last in use is made endless. What is read past its end is dropped.
var<workgroup> sources: array<Source, max(16u - UNUSED, 1u)>;
// What thread 0 tells the others.
var<workgroup> notice: vec2u;

// Where a thread's next mask is.
var<private> source: Source;
var<private> next_source: u32;
var<private> offset: u32;

// Once a level has run out of room, the pass does no more, and the host has it done again in parts.
fn is_abandoned(thread: u32) -> bool {
    if thread == 0u {
        notice.x = atomicLoad(&counters[job.notes]);
    }
    return workgroupUniformLoad(&notice).x != 0u;
}

// Begins the list of `columns`. Only thread 0 learns how many masks its sources have. No thread may read one, or add
// to the list, before the next barrier.
fn find_sources(seed: u32, columns: u32, thread: u32) -> u32 {
    let lists = seed * job.lists_before;
    let last = max(job.depth, 1u);
    if job.depth == 0u {
        // A star of two queens has no head row, so its heads are the fixed placements as they are.
        if thread == 0u {
            sources[0] = Source(before[lists].x, before[lists].y, vec2u());
        }
    } else if thread < 16u && ((columns >> thread) & 1u) != 0u {
        let row = extractBits(seeds[seed].head[(job.depth - 1u) / 8u], (job.depth - 1u) % 8u * 4u, 4u);
        let list = before[lists + sets[columns ^ (1u << thread)]];
        sources[countOneBits(columns & ((1u << thread) - 1u))] = Source(list.x, list.y, square(row, thread));
    }
    source = Source();
    next_source = 0u;
    offset = thread;
    workgroupBarrier();

    var total = 0u;
    if thread == 0u {
        for (var index = 0u; index < last; index++) {
            total += sources[index].len;
        }
        sources[last - 1u].len = 0xffffffffu;
        atomicStore(&kept, 0u);
    }
    return total;
}

// The thread's next mask, and the square that it must leave free.
fn next_mask() -> vec4u {
    while offset >= source.len {
        offset -= source.len;
        source = sources[next_source];
        next_source++;
    }
    let mask = before[source.start + offset];
    offset += THREADS;
    return vec4u(mask, source.square);
}

// One round. The thread's first mask is number `first` of `total`. All are asked for before any is used, so that
// their waits for memory overlap.
fn sift(first: u32, total: u32) {
    let read_$r = next_mask();
    var survivors = 0u;
    let survives_$r = first + $r * THREADS < total && is_free(read_$r.xy, read_$r.zw);
    survivors += u32(survives_$r);
    var at = claim(survivors);
    if survives_$r { keep(at, read_$r.xy | read_$r.zw); at++; }
}
