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

// The member's two tail rows, plus 16 for a thread on the right. They are equal if there is no member.
var<private> upper: u32;
var<private> lower: u32;
// The list's unused columns, from the thread's end, and the matches of each two so far.
var<private> column_$c: u32;
var<private> sum_$c_$d: u32;
// What a thread has added to cells.
var<private> matches: vec2u;

// Thread t finds the heads that attack row t mod 16, in the half of the unused columns at its own end.
fn find_attackers(index: u32, column: u32, words: vec2u, thread: u32, width: u32) -> u32 {
    if 2u * index >= UNUSED {
        return 0u;
    }
    let on = fetch_two(words, job.origin + vec2u(column, 0u - column) + thread % 16u, thread, width);
    offer(4u + index, on.x | on.y, thread, width);
    return on.x | on.y;
}

// The heads that leave a square free. The threads at the other end have the far columns, in their own order.
fn vacant(row: u32, index: u32, found: array<u32, UNUSED>, thread: u32, width: u32) -> u32 {
    let own = min(index, UNUSED - 1u - index);
    return ~fetch(4u + own, found[own], select(row ^ 16u, row, own == index), thread, width);
}

// A step. A list has fewer than 2^28 heads, so no sum overflows.
fn take(head: vec2u, number: u32, thread: u32, width: u32) {
    let words = sideways(head, thread, width);
    offer_two(words, thread, width);
    let found = array(
        find_attackers($c, column_$c, words, thread, width),
    );
    await_offers(width);
    let upper_$c = vacant(upper, $c, found, thread, width); let lower_$c = vacant(lower, $c, found, thread, width);
    sum_$c_$d += countOneBits(upper_$c & lower_$d) + select(0u, countOneBits(upper_$d & lower_$c), $c + $d + 1u < UNUSED);
}

fn add_to_cell(lane: u32, place: u32, is_safe: bool, sum: u32) {
    let added = select(0u, sum, (place != UNWANTED) & is_safe);
    if added != 0u {
        atomicAdd(&cells[lane + 16u * place], added);
    }
    // Under that `if`, this would make SwiftShader take minutes to compile.
    matches = plus(matches, vec2u(added, 0u));
}

// `lane` is the member's first cell. Its tail queens attack each other if a pair's second column is `gap` further.
fn add_to_cells(lane: u32, columns: u32, gap: u32) {
    // No read could start until the addition before it had, so they all come first.
    let place_$c_$d = sets[columns | (1u << column_$c) | (1u << column_$d)];
    add_to_cell(lane, place_$c_$d, column_$c + gap != column_$d, sum_$c_$d);
}

fn work(place: vec3u, thread: u32, width: u32) {
    // So a pass adds all of its tails to the tables, or none.
    if !begin(place, thread, width) {
        return;
    }
    let member = thread % 16u;
    let is_right = (thread & 16u) != 0u;
    let rows = extractBits(seeds[place.y].tails[member / 4u], member % 4u * 8u, 8u);
    upper = (thread & 16u) | (rows & 15u);
    lower = (thread & 16u) | (rows >> 4u);
    let reach_needed = seeds[place.y].reach_needed;
    var all_heads = vec2u();
    let end = min((place.x + 1u) * job.share, job.lists);
    for (var list = place.x * job.share; list < end; list++) {
        let entry = sets[job.first_set + list];
        if entry >> 16u < reach_needed {
            continue;
        }
        let columns = entry & 0xffffu;
        let blocks = find_sources(place.y, columns, thread);
        var rest = select(job.columns ^ columns, reverseBits(job.columns ^ columns) >> 16u, is_right);
        column_$c = firstTrailingBit(rest) ^ select(0u, 15u, is_right); rest &= rest - 1u;
        sum_$c_$d = 0u;
        let heads = make_list(blocks, thread, width);
        if heads > 0u && upper != lower {
            let gap = select(lower - upper, upper - lower, is_right);
            add_to_cells(seeds[place.y].first_cell + member, columns, gap);
        }
        all_heads = plus(all_heads, vec2u(heads, 0u));
    }
    for (var stride = 1u; stride < TEAM; stride *= 2u) {
        matches = plus(matches, exchange(matches, thread ^ stride, thread, width));
    }
    if thread == 1u || thread % TEAM == 0u {
        add_to(select(job.matches, HEADS, thread == 1u), place.x + place.y, select(matches, all_heads, thread == 1u));
    }
}
