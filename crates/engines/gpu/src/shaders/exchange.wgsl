// Threads trade words by a shuffle if they are in one subgroup, and otherwise through memory.
//
// SUBGROUP is the least width that the adapter reports. The true one may be more: Apple's GPUs report 4, and have 32.

// Two that are used in turn need only one barrier for each trade. They take no room where they are never used.
var<workgroup> trays: array<array<vec2u, select(1u, THREADS, SUBGROUP < TEAM)>, select(1u, 2u, SUBGROUP < TEAM)>;
var<private> tray: u32;

// Returns the `words` of thread `thread ^ stride`, which is in the same team.
fn exchange(words: vec2u, thread: u32, stride: u32, width: u32) -> vec2u {
    if SUBGROUP >= TEAM || stride < width {
        return shuffle(words, stride);
    }
    tray ^= 1u;
    trays[tray][thread] = words;
    workgroupBarrier();
    return trays[tray][thread ^ stride];
}

// Subgroups are made of neighbouring threads, in order, on every adapter that we know of. WGSL does not promise it.
fn check_exchange(thread: u32, width: u32) {
    var strays = 0u;
    for (var stride = 1u; stride < min(max(SUBGROUP, width), TEAM); stride *= 2u) {
        strays |= shuffle(vec2u(thread), stride).x ^ thread ^ stride;
    }
    add_to(MISLAID, thread, vec2u(strays, 0u));
}
