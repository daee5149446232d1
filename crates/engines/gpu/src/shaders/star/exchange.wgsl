// Threads trade words by a subgroup's shuffle if they are less than SUBGROUP apart, and otherwise through memory.

// Two that are used in turn need only one barrier for each trade.
var<workgroup> trays: array<array<vec2u, THREADS>, 2>;
var<private> tray: u32;

// Returns the `words` of thread `thread ^ stride`.
fn exchange(words: vec2u, thread: u32, stride: u32) -> vec2u {
    if stride < SUBGROUP {
        return shuffle(words, stride);
    }
    tray ^= 1u;
    trays[tray][thread] = words;
    workgroupBarrier();
    return trays[tray][thread ^ stride];
}

// Subgroups are made of neighbouring threads, in order, on every adapter that we know of. WGSL does not promise it.
fn check_exchange(thread: u32) {
    for (var stride = 1u; stride < SUBGROUP; stride *= 2u) {
        add_to(MISLAID, thread, vec2u(u32(shuffle(vec2u(thread), stride).x != (thread ^ stride)), 0u));
    }
}
