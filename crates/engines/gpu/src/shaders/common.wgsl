// Part of every kernel. The host puts the constants of `kernel.rs` before it, and each kernel supplies `work`.

@group(0) @binding(0) var<storage, read> job: Job;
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

// Adds 64 bits, low word first, to a counter of 96. Each counter has SLOTS parts, so that threads rarely queue.
fn add_to(counter: u32, slot: u32, amount: vec2u) {
    let at = 3u * (counter * SLOTS + slot % SLOTS);
    var high = amount.y;
    if amount.x != 0u {
        high += u32(atomicAdd(&counters[at], amount.x) > ~amount.x);
    }
    if high != 0u && atomicAdd(&counters[at + 1u], high) > ~high {
        atomicAdd(&counters[at + 2u], 1u);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) place: vec3u, @builtin(local_invocation_index) thread: u32) {
    work(place, thread);
    // Work that never ran leaves zeros, which would pass for an answer. So the host counts the workgroups.
    if thread == 0u {
        add_to(WORKGROUPS, place.x + place.y, vec2u(1u, 0u));
    }
}
