// What threads do together on an adapter with subgroup operations. `no_subgroups.wgsl` stands in for this.

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) place: vec3u,
    @builtin(local_invocation_index) thread: u32,
    @builtin(subgroup_size) width: u32,
) {
    run(place, thread, width);
}

// The masks that a workgroup's list has so far.
var<workgroup> kept: atomic<u32>;

// Takes so many places at the end of the list, and returns the first. One thread takes those of its whole subgroup.
fn claim(places: u32) -> u32 {
    let through_own = subgroupInclusiveAdd(places);
    let together = subgroupAdd(places);
    var first = 0u;
    if places > 0u && through_own == places {
        first = atomicAdd(&kept, together);
    }
    return subgroupMax(first) + through_own - places;
}

fn shuffle(words: vec2u, stride: u32) -> vec2u {
    return subgroupShuffleXor(words, stride);
}
