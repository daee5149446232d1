// With generate.wgsl: puts placements into the lanes of cleared blocks, in order of key.

@group(0) @binding(3) var<storage, read_write> blocks: array<atomic<u32>>;

fn emit(placement: Placement) {
    let position = atomicAdd(&cursors[placement.key], 1u);
    let block = position / LANES * BLOCK_LEN;
    let lane = position % LANES;
    let word = block + lane / 32u;
    let bit = 1u << (lane % 32u);
    atomicStore(&blocks[block + FIRST_CELL + lane], placement.cell);
    atomicOr(&blocks[word + FILLED_ROW * WORDS], bit);
    for (var rest = placement.diagonals; rest.x != 0u; rest &= rest - 1u) {
        let diagonals = firstTrailingBit(rest);
        atomicOr(&blocks[word + diagonals.x * WORDS], bit);
        atomicOr(&blocks[word + (32u + diagonals.y) * WORDS], bit);
    }
}
