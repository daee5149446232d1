// With generate.wgsl: lists probes in order of key.

@group(0) @binding(3) var<storage, read_write> probes: array<vec4u>;

fn emit(placement: Placement) {
    probes[atomicAdd(&cursors[placement.key], 1u)] = vec4u(placement.squares, placement.cell);
}
