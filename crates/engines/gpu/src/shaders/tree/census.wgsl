// With generate.wgsl: how many placements have each key. The cursors start at 0.

fn emit(placement: Placement) {
    atomicAdd(&cursors[placement.key], 1u);
}
