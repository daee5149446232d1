// The weighted dot products of some tiles, which have one even star in common. A workgroup takes RUN sets of even
// columns of one tile, and has a thread for each even member and odd one.

struct Job {
    // How many sets of even columns there are.
    places: u32,
    // At most 2^24. With a weight of at most 16 and a run of 2^8, a thread's sum is then below 2^60.
    cell_limit: u32,
}

// Rows of 16 weights of four bits, one for each even member: a row for each set of even columns; and then for each
// tile, one for each odd member and one for its odd columns.
@group(0) @binding(2) var<storage, read> weights: array<array<u32, 2>>;
// Each is indexed by tile, the other colour's member, set of even columns, and its own member.
@group(0) @binding(3) var<storage, read> dark: array<u32>;
@group(0) @binding(4) var<storage, read> light: array<u32>;

fn weight(row: u32, even: u32) -> u32 {
    return extractBits(weights[row][even / 8u], even % 8u * 4u, 4u);
}

fn work(place: vec3u, thread: u32, width: u32) {
    let even = thread % 16u;
    let odd = thread / 16u;
    let row_weight = weight(job.places + 17u * place.y + odd, even);
    let odd_columns_weight = weight(job.places + 17u * place.y + 16u, even);
    let starts = 16u * job.places * (16u * place.y + vec2u(odd, even)) + vec2u(even, odd);
    var sum = vec2u();
    var dark_sum = vec2u();
    var light_sum = vec2u();
    var largest = 0u;
    let end = min((place.x + 1u) * RUN, job.places);
    for (var at = place.x * RUN; at < end; at++) {
        let cells = vec2u(dark[starts.x + 16u * at], light[starts.y + 16u * at]);
        sum = plus(sum, times(cells.x, row_weight * min(odd_columns_weight, weight(at, even)) * cells.y));
        dark_sum = plus(dark_sum, vec2u(cells.x, 0u));
        light_sum = plus(light_sum, vec2u(cells.y, 0u));
        largest = max(largest, max(cells.x, cells.y));
    }
    add_to(SUBTOTALS + even, odd + 16u * place.y, sum);
    add_to(CELLS, thread, dark_sum);
    add_to(CELLS + 1u, thread, light_sum);
    add_to(LARGE_CELLS, thread, vec2u(u32(largest >= job.cell_limit), 0u));
}
