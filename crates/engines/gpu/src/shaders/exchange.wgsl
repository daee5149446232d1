// The threads of a team trade words: by a shuffle if they are in one subgroup, and otherwise through memory.

// Two pairs that are used in turn, and some for `tails.wgsl`. They take no room where they are never used.
var<workgroup> trays: array<array<u32, select(1u, THREADS, SUBGROUP < TEAM)>, 4u + (UNUSED + 1u) / 2u>;

// SUBGROUP is the least width that the adapter reports. The true one may be more: Apple's GPUs report 4, and have 32.
fn is_one_subgroup(width: u32) -> bool {
    return SUBGROUP >= TEAM || width >= TEAM;
}

// Each thread offers some words, waits for the others' offers, and fetches. A tray is free again after one more wait.
fn offer(tray: u32, word: u32, thread: u32, width: u32) {
    if !is_one_subgroup(width) {
        trays[tray][thread] = word;
    }
}

fn await_offers(width: u32) {
    if !is_one_subgroup(width) {
        workgroupBarrier();
    }
}

// `word` is this thread's own offer, and `mate` is the other's number in their team.
fn fetch(tray: u32, word: u32, mate: u32, thread: u32, width: u32) -> u32 {
    let owner = thread - thread % TEAM + mate % TEAM;
    if is_one_subgroup(width) {
        return shuffle(word, owner, width);
    }
    return trays[tray][owner];
}

// Which two trays were offered last.
var<private> last_trays: u32;

fn offer_two(words: vec2u, thread: u32, width: u32) {
    last_trays ^= 2u;
    offer(last_trays, words.x, thread, width);
    offer(last_trays + 1u, words.y, thread, width);
    await_offers(width);
}

fn fetch_two(words: vec2u, mates: vec2u, thread: u32, width: u32) -> vec2u {
    let first = fetch(last_trays, words.x, mates.x, thread, width);
    return vec2u(first, fetch(last_trays + 1u, words.y, mates.y, thread, width));
}

fn exchange(words: vec2u, mate: u32, thread: u32, width: u32) -> vec2u {
    offer_two(words, thread, width);
    return fetch_two(words, vec2u(mate), thread, width);
}

// Subgroups are made of neighbouring threads, in order, on every adapter that we know of. WGSL does not promise it.
fn check_subgroup(thread: u32, width: u32) {
    var strays = 0u;
    if is_one_subgroup(width) {
        let next = thread - thread % TEAM + (thread + 1u) % TEAM;
        strays |= shuffle(thread, next, width) ^ next;
    }
    add_to(MISLAID, thread, vec2u(strays, 0u));
}
