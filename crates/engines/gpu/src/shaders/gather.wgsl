// Makes a list from those of the level before, for `level.wgsl` and `tails.wgsl`, which supply `take`.
//
//     list[C] = for each c in C: the masks of list[C without c] that leave the row's square in column c free
//
// A workgroup makes a few lists of one seed, one after another. It goes through their sources end to end, in rounds of
// a block for each thread. It queues the masks that pass, and reads them in steps of one for each thread.

struct Job {
    origin: vec2u,
    // How many columns the sets have.
    depth: u32,
    // Where they are in `sets`, and how many there are.
    first_set: u32,
    lists: u32,
    // How many lists a seed has in the level before.
    lists_before: u32,
    // Where this pass's notes are in `counters`, for the first shelf: whether it ran out of room, and then the room that
    // each level took.
    notes: u32,
    // The blocks that are for masks: so many shelves, each with so much room.
    first_block: u32,
    shelves: u32,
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
@group(0) @binding(4) var<storage, read> before: array<Block>;

// It is on every diagonal, so nothing grows from it.
const NO_MASK = vec2u(0xffffffffu);

// Workgroup memory limits how many threads a GPU keeps in flight: an H100 gives Vulkan 48 kB on each multiprocessor.
const QUEUE = 8u * THREADS;

// A mask's *address* is 32 times its block plus its bit, with the column that is added to it in the top four bits.
var<workgroup> queue: array<u32, QUEUE>;
// The first address of each, and how many blocks it has.
var<workgroup> sources: array<vec2u, 16>;
var<workgroup> tally: atomic<u32>;
// What thread 0 tells the others.
var<workgroup> notice: vec2u;

// The row's square in column 0. A star of two queens has no head row, and then this is no square.
var<private> first_square: vec2u;

// Where a thread's next block is.
var<private> source: vec2u;
var<private> next_source: u32;
var<private> offset: u32;

fn shelf_of(place: vec3u) -> u32 {
    return (place.x + place.y) & (job.shelves - 1u);
}

// Returns whether there is work to do. Once a level has run out of room, the pass does no more, and the host has it
// done again in parts.
fn begin(place: vec3u, thread: u32, width: u32) -> bool {
    check_subgroup(thread, width);
    first_square = select(square(job.origin, head_row(place.y, max(job.depth, 1u) - 1u), 0u), vec2u(), job.depth == 0u);
    if thread == 0u {
        notice.x = atomicLoad(&counters[job.notes + SHELF_NOTES * shelf_of(place)]);
    }
    return workgroupUniformLoad(&notice).x == 0u;
}

// Adds up a number from each thread in `tally`. Returns the sum of those that came before this thread's.
fn add_up(own: u32, thread: u32) -> u32 {
    if thread == 0u {
        atomicStore(&tally, 0u);
    }
    workgroupBarrier();
    return atomicAdd(&tally, own);
}

// Begins the list of `columns`, and returns how many blocks its sources have.
fn find_sources(seed: u32, columns: u32, thread: u32) -> u32 {
    // The fixed placements come in parts, which all have the same column added.
    let is_first = job.depth <= 1u;
    let used = select(columns, (1u << job.lists_before) - 1u, is_first);
    var list = vec2u();
    if thread < 16u && ((used >> thread) & 1u) != 0u {
        let entry = seed * job.lists_before + select(sets[columns & ~(1u << thread)], thread, is_first);
        let column = select(thread, firstLeadingBit(columns | 1u), is_first);
        list = before[entry / 32u].masks[entry % 32u];
        sources[countOneBits(used & ((1u << thread) - 1u))] = vec2u((32u * list.x) | (column << 28u), list.y);
    }
    _ = add_up(list.y, thread);
    return workgroupUniformLoad(&tally);
}

fn rewind(thread: u32) {
    source = vec2u();
    next_source = 0u;
    offset = thread;
}

fn block_of(address: u32) -> u32 {
    return (address & 0x0fffffffu) / 32u;
}

// The first address of the thread's next block, and the bits of its masks that pass.
fn next_block(is_past_end: bool) -> vec2u {
    if is_past_end {
        return vec2u();
    }
    while offset >= source.y {
        offset -= source.y;
        source = sources[next_source];
        next_source++;
    }
    let address = source.x + 32u * offset;
    offset += THREADS;
    return vec2u(address, before[block_of(address)].passing[address >> 28u]);
}

fn queued_mask(number: u32, end: u32) -> vec2u {
    if number >= end {
        return NO_MASK;
    }
    let address = queue[number % QUEUE];
    let column = address >> 28u;
    return before[block_of(address)].masks[address % 32u] | vec2u(first_square.x << column, first_square.y >> column);
}

// Passes each mask of the list to `take`, with its number, and NO_MASK to fill the last step. Returns its length.
fn make_list(blocks: u32, thread: u32, width: u32) -> u32 {
    rewind(thread);
    var len = 0u;
    var taken = 0u;
    for (var first = 0u; first < blocks; first += THREADS) {
        let block = next_block(first + thread >= blocks);
        var bits = block.y;
        var number = len + add_up(countOneBits(bits), thread);
        len += workgroupUniformLoad(&tally);
        // A round may have more masks than the queue holds.
        loop {
            let queued = min(len, taken + QUEUE);
            for (let stop = min(queued, number + countOneBits(bits)); number < stop; number++) {
                let bit = firstLeadingBit(bits);
                queue[number % QUEUE] = block.x + bit;
                bits ^= 1u << bit;
            }
            workgroupBarrier();
            let end = select(queued - queued % THREADS, len, queued == len && first + THREADS >= blocks);
            for (; taken < end; taken = min(taken + READS * THREADS, end)) {
                // All are asked for before any is used, so that their waits for memory overlap.
                let mask_$r = queued_mask(taken + $r * THREADS + thread, end);
                if taken + $r * THREADS < end { take(mask_$r, taken + $r * THREADS + thread, thread, width); }
            }
            workgroupBarrier();
            if queued == len {
                break;
            }
        }
    }
    return len;
}
