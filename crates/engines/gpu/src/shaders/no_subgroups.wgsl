// Stands in for `subgroups.wgsl`, as if each thread were a subgroup.

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) place: vec3u, @builtin(local_invocation_index) thread: u32) {
    run(place, thread, 1u);
}

// The masks that a workgroup's list has so far.
var<workgroup> kept: atomic<u32>;

fn claim(places: u32) -> u32 {
    if places == 0u {
        return 0u;
    }
    return atomicAdd(&kept, places);
}

fn shuffle(words: vec2u, stride: u32) -> vec2u {
    return words;
}
