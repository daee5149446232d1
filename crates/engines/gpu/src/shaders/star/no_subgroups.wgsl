// Stands in for `subgroups.wgsl`, as if each thread were a subgroup.

fn claim(places: u32) -> u32 {
    if places == 0u {
        return 0u;
    }
    return atomicAdd(&kept, places);
}

fn shuffle(words: vec2u, stride: u32) -> vec2u {
    return words;
}
