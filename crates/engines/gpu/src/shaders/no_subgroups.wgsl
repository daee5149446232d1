// Stands in for `subgroups.wgsl`, as if each thread were a subgroup.

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) place: vec3u, @builtin(local_invocation_index) thread: u32) {
    run(place, thread, 1u);
}

fn shuffle(word: u32, owner: u32, width: u32) -> u32 {
    return word;
}
