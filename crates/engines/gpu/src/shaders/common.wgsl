// Part of every kernel. The host puts the constants of `kernel.rs` before it, and each kernel supplies `work`.

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;

fn nth_bit(mask: u32, index: u32) -> u32 {
    var rest = mask;
    for (var passed = 0u; passed < index; passed++) {
        rest &= rest - 1u;
    }
    return rest & (0u - rest);
}

// These two work on 64 bits, low word first.
fn plus(a: vec2u, b: vec2u) -> vec2u {
    return a + b + vec2u(0u, u32(a.x > ~b.x));
}

// Each factor must be below 2^31.
fn times(a: u32, b: u32) -> vec2u {
    let low = vec2u(a, b) & vec2u(0xffffu);
    let high = vec2u(a, b) >> vec2u(16u);
    let middle = low.x * high.y + high.x * low.y;
    return plus(vec2u(low.x * low.y, high.x * high.y), vec2u(middle << 16u, middle >> 16u));
}

// Each counter has a part in each of SLOTS slots, which share no cache line, so that threads rarely queue.
fn part_of(counter: u32, slot: u32) -> u32 {
    return 3u * (slot % SLOTS * COUNTERS + counter);
}

// Adds 64 bits, low word first, to a counter of 96.
fn add_to(counter: u32, slot: u32, amount: vec2u) {
    let at = part_of(counter, slot);
    var high = amount.y;
    if amount.x != 0u {
        high += u32(atomicAdd(&counters[at], amount.x) > ~amount.x);
    }
    if high != 0u && atomicAdd(&counters[at + 1u], high) > ~high {
        atomicAdd(&counters[at + 2u], 1u);
    }
}

// `width` is how many threads this one's subgroup has.
fn run(place: vec3u, thread: u32, width: u32) {
    work(place, thread, width);
    // Work that never ran leaves zeros, which would pass for an answer. So the host counts the workgroups.
    if thread == 0u {
        atomicAdd(&counters[part_of(WORKGROUPS, place.x + place.y)], 1u);
    }
}
