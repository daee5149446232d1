// Two long loops, one inside the other, whose result the host knows. Some drivers end loops early without a word.

struct Job {
    outer: u32,
    inner: u32,
}

fn work(place: vec3u, thread: u32, width: u32) {
    if thread >= 4u {
        return;
    }
    var state = thread;
    for (var turn = 0u; turn < job.outer; turn++) {
        for (var step = 0u; step < job.inner; step++) {
            state = (state ^ (state >> 15u)) * 2654435761u + 1u;
        }
    }
    add_to(SUBTOTALS, 0u, vec2u(state, state >> 1u));
}
