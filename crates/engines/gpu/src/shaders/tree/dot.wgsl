// The weighted dot product of the two tables. They are indexed by odd row set, even row set, y and x, in that
// order. A thread takes every y for one of each of the others.

struct Job {
    slabs: u32,
    height: u32,
    width: u32,
    // At most 2^24. With a weight of at most 8 and a height of at most 2^12, a thread's sum is then below 2^63.
    cell_limit: u32,
    // For each even row set: the weight of each x, of each y, and of each odd row set.
    weights_per_slab: u32,
    weights: array<u32>,
}

@group(0) @binding(2) var<storage, read> heavy: array<u32>;
@group(0) @binding(3) var<storage, read> lean: array<u32>;

fn work(place: vec3u, thread: u32) {
    let x = place.x * THREADS + thread;
    if x >= job.width {
        return;
    }
    let weights = place.y * job.weights_per_slab;
    let x_weight = job.weights[weights + x];
    let row_weight = job.weights[weights + job.width + job.height + place.z];
    var sum = vec2u();
    var heavy_sum = vec2u();
    var lean_sum = vec2u();
    var largest = 0u;
    for (var y = 0u; y < job.height; y++) {
        let at = ((place.z * job.slabs + place.y) * job.height + y) * job.width + x;
        let cells = vec2u(heavy[at], lean[at]);
        let weight = row_weight * min(x_weight, job.weights[weights + job.width + y]);
        sum = plus(sum, times(cells.x, weight * cells.y));
        heavy_sum = plus(heavy_sum, vec2u(cells.x, 0u));
        lean_sum = plus(lean_sum, vec2u(cells.y, 0u));
        largest = max(largest, max(cells.x, cells.y));
    }
    add_to(SUBTOTALS + place.y, thread, sum);
    add_to(CELLS, thread, heavy_sum);
    add_to(CELLS + 1u, thread, lean_sum);
    add_to(LARGE_CELLS, thread, vec2u(u32(largest >= job.cell_limit), 0u));
}
