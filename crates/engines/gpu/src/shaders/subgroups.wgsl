// What threads do together on an adapter with subgroup operations. `no_subgroups.wgsl` stands in for this.

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) place: vec3u,
    @builtin(local_invocation_index) thread: u32,
    @builtin(subgroup_size) width: u32,
) {
    run(place, thread, width);
}

// The `word` of a thread in the same subgroup.
fn shuffle(word: u32, owner: u32, width: u32) -> u32 {
    return subgroupShuffle(word, owner & (width - 1u));
}
