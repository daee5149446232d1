// Makes the lists of the last head row, and adds their tails to the tables. The heads never leave the workgroup.
//
// In a step, each *team* of 32 threads takes 32 heads and turns them sideways, so that each square has a word with a
// bit for each head. For each two of the UNUSED columns that a list lacks, and each member of the star,
//
//     cells[C with c and d] += popcount(upper[c] & lower[d]) + popcount(upper[d] & lower[c])
//
// Two threads of a team serve a member. One numbers the unused columns from the left and the other from the right, and
// each takes the pairs c < d that lie more towards its own end. Of a pair in the very middle, each takes one popcount.

@group(0) @binding(5) var<storage, read_write> cells: array<atomic<u32>>;

const TEAM = 32u;
const RING = ROUND + THREADS;

// Workgroup memory capacity how many threads a GPU keeps in flight, so these two are as small as can be.
//
// The heads that await their step: fewer than THREADS, and one round's. A team puts its heads back sideways: then a
// place is a rising and a falling diagonal, and holds the heads that are on it.
var<workgroup> ring: array<vec2u, RING>;
// For each team, row and unused column from the left, and then from the right: the heads that leave that square free.
// An odd length keeps rows in different banks.
var<workgroup> vacant: array<array<u32, UNUSED | 1u>, THREADS>;

// The number of the head with which the ring last started from its beginning.
var<private> lap: u32;
// What a thread has added to cells.
var<private> matches: vec2u;

fn keep(at: u32, mask: vec2u) {
    ring[min(at - lap, at - lap - RING)] = mask;
}

// One of the five stages of transposing 32 words, of which each thread has one.
fn swap_corners(words: vec2u, thread: u32, width: u32, stride: u32, low_bits: u32) -> vec2u {
    let other = exchange(words, thread, stride, width);
    let is_low = (thread & stride) == 0u;
    let stays = vec2u(select(~low_bits, low_bits, is_low));
    return (words & stays) | (select(other >> vec2u(stride), other << vec2u(stride), is_low) & ~stays);
}

fn sideways(head: vec2u, thread: u32, width: u32) -> vec2u {
    var words = swap_corners(head, thread, width, 16u, 0x0000ffffu);
    words = swap_corners(words, thread, width, 8u, 0x00ff00ffu);
    words = swap_corners(words, thread, width, 4u, 0x0f0f0f0fu);
    words = swap_corners(words, thread, width, 2u, 0x33333333u);
    return swap_corners(words, thread, width, 1u, 0x55555555u);
}

// Thread t does row t mod 16, and the half of its squares at the thread's own end. `origin` is where its row meets
// column 0, in the ring.
fn find_vacant(thread: u32, origin: vec2u, index: u32, column: u32) {
    if 2u * index < UNUSED {
        let heads = ~(ring[origin.x + column].x | ring[origin.y - column].y);
        vacant[thread][index] = heads;
        if 2u * index + 1u < UNUSED {
            vacant[thread ^ 16u][UNUSED - 1u - index] = heads;
        }
    }
}

// `gap` is how far apart the member's tail rows are, or 0 if there is no member.
fn add_to_cell(lane: u32, gap: u32, columns: u32, pair: vec2u, sum: u32) {
    let place = sets[columns | (1u << pair.x) | (1u << pair.y)];
    let counts = (place != UNWANTED) & (gap != 0u) & (gap != max(pair.x, pair.y) - min(pair.x, pair.y));
    let added = select(0u, sum, counts);
    if added != 0u {
        atomicAdd(&cells[lane + 16u * place], added);
    }
    // Under that `if`, this would make SwiftShader take minutes to compile.
    matches = plus(matches, vec2u(added, 0u));
}

// Returns how many heads the list has. That is below 2^28, so no sum overflows.
fn add_tails(seed: u32, columns: u32, total: u32, thread: u32, width: u32) -> u32 {
    let member = thread % 16u;
    let is_right = (thread & 16u) != 0u;
    let rows = extractBits(seeds[seed].tails[member / 4u], member % 4u * 8u, 8u);
    let upper = (thread - member) | (rows & 15u);
    let lower = (thread - member) | (rows >> 4u);
    var rest = select(job.columns ^ columns, reverseBits(job.columns ^ columns) >> 16u, is_right);
    let column_$c = firstTrailingBit(rest) ^ select(0u, 15u, is_right); rest &= rest - 1u;
    var sum_$c_$d = 0u;

    var first = 0u;
    var heads = 0u;
    lap = 0u;
    for (var done = 0u; ; done += THREADS) {
        while heads < done + THREADS && first < total {
            sift(first + thread, total);
            first += ROUND;
            heads = workgroupUniformLoad(&kept);
        }
        if heads <= done {
            break;
        }
        let own = done - lap + thread;
        // A head that is on every diagonal counts for nothing.
        ring[own] = sideways(select(vec2u(0xffffffffu), ring[own], done + thread < heads), thread, width);
        workgroupBarrier();
        let origin = vec2u(job.rising, job.falling) + (own - thread % TEAM + member);
        find_vacant(thread, origin, $c, column_$c);
        lap += select(0u, RING, done + THREADS - lap == RING);
        workgroupBarrier();
        let upper_$c = vacant[upper][$c]; let lower_$c = vacant[lower][$c];
        sum_$c_$d += countOneBits(upper_$c & lower_$d) + select(0u, countOneBits(upper_$d & lower_$c), $c + $d + 1u < UNUSED);
    }
    if heads > 0u {
        let lane = seeds[seed].first_cell + member;
        add_to_cell(lane, lower - upper, columns, vec2u(column_$c, column_$d), sum_$c_$d);
    }
    return heads;
}

fn work(place: vec3u, thread: u32, width: u32) {
    // So a pass adds all of its tails to the tables, or none.
    if is_abandoned(thread) {
        return;
    }
    check_exchange(thread, width);
    var tested = vec2u();
    // The heads, their steps, and the lists that have any.
    var figures = vec3u();
    let end = min((place.x + 1u) * job.share, job.lists);
    for (var list = place.x * job.share; list < end; list++) {
        let entry = sets[job.first_set + list];
        if entry >> 16u < seeds[place.y].reach_needed {
            continue;
        }
        let found = find_sources(place.y, entry & 0xffffu, thread);
        if thread == 0u {
            notice.y = found;
        }
        let total = workgroupUniformLoad(&notice).y;
        let heads = add_tails(place.y, entry & 0xffffu, total, thread, width);
        tested = plus(tested, vec2u(total, 0u));
        figures += vec3u(heads, (heads + TEAM - 1u) / TEAM, min(heads, 1u));
    }
    for (var stride = 1u; stride < TEAM; stride *= 2u) {
        matches = plus(matches, exchange(matches, thread, stride, width));
    }
    let slot = place.x + place.y;
    if thread < 3u {
        add_to(HEADS + thread, slot, vec2u(figures[thread], 0u));
    } else if thread == 4u || thread % TEAM == 3u {
        add_to(select(job.matches, TESTED + 1u, thread == 4u), slot, select(matches, tested, thread == 4u));
    }
}
