// Transposes a team's words: bit b of a thread's word becomes the `bit_of` that thread in thread b's.

fn bit_of(thread: u32) -> u32 {
    return (0u - thread) % TEAM;
}

fn turn_right(words: vec2u, bits: u32) -> vec2u {
    return (words >> vec2u(bits)) | (words << vec2u(0u - bits));
}

fn pass_on(words: vec2u, moving: u32, stride: u32, thread: u32, width: u32) -> vec2u {
    return words ^ ((words ^ exchange(words, thread - stride, thread, width)) & vec2u(moving));
}

// Once a word is turned by its thread's number, each bit has to go as many threads further as its position says.
fn sideways(own: vec2u, thread: u32, width: u32) -> vec2u {
    var words = turn_right(own, thread);
    words = pass_on(words, 0xffff0000u, 16u, thread, width);
    words = pass_on(words, 0xff00ff00u, 8u, thread, width);
    words = pass_on(words, 0xf0f0f0f0u, 4u, thread, width);
    words = pass_on(words, 0xccccccccu, 2u, thread, width);
    words = pass_on(words, 0xaaaaaaaau, 1u, thread, width);
    return turn_right(words, thread);
}
