// Finds the placements of some groups, and calls `emit` with each. A thread backtracks below its own choice of the
// first one or two queens. Rows and columns are those of the lattice, from 0 to 15.

struct Job {
    // The square (row, column) is on the diagonals `rising + row + column` and `32 + falling - row + column`.
    rising: u32,
    falling: u32,
    queens: u32,
    // How many queens a thread's number decides, and so how many threads a group has.
    fixed_queens: u32,
    threads_per_group: u32,
    groups_len: u32,
    // A placement's key is its group's number times this, plus the bits of its diagonals.
    key_per_group: u32,
    key_bits: array<u32, 64>,
    // Rows in the low half of x, and columns in the high. y is the group's part of a cell's index.
    groups: array<array<u32, 2>>,
}

// For each key: where its next placement goes.
@group(0) @binding(2) var<storage, read_write> cursors: array<atomic<u32>>;

struct Placement {
    // Rising, then falling.
    diagonals: vec2u,
    // A byte for each queen, the latest lowest: 16 * row + column.
    squares: vec3u,
    key: u32,
    cell: u32,
}

fn work(place: vec3u, thread: u32) {
    let number = place.x * THREADS + thread;
    let group = number / job.threads_per_group;
    if group >= job.groups_len {
        return;
    }
    var rows = job.groups[group][0] & 0xffffu;
    var columns = job.groups[group][0] >> 16u;
    let choice = number % job.threads_per_group;
    let first = nth_bit(columns, choice % max(job.queens, 1u));
    let second = select(columns, nth_bit(columns, choice / max(job.queens, 1u)), job.fixed_queens == 2u);

    var placement = Placement(vec2u(), vec3u(), group * job.key_per_group, job.groups[group][1]);
    var depth = 0u;
    // The columns of this row that have had their turn.
    var tried = 0u;
    // One flat loop, so that neighbouring threads keep in step though their depths differ.
    loop {
        var row = firstTrailingBit(rows);
        var open = 0u;
        if rows == 0u {
            emit(placement);
        } else {
            let attacked = (placement.diagonals.x >> (job.rising + row)) | (placement.diagonals.y >> (job.falling - row));
            open = select(select(columns, second, depth == 1u), first, depth == 0u) & columns & ~(attacked | tried);
        }
        var column = firstTrailingBit(open);
        let squares = placement.squares;
        if open != 0u {
            placement.squares = (squares << vec3u(8u)) | vec3u(16u * row + column, squares.xy >> vec2u(24u));
            tried = 0u;
            depth++;
        } else if depth > 0u {
            row = (squares.x >> 4u) & 15u;
            column = squares.x & 15u;
            placement.squares = (squares >> vec3u(8u)) | vec3u(squares.yz << vec2u(24u), 0u);
            tried = (2u << column) - 1u;
            depth--;
        } else {
            break;
        }
        // Putting a queen down and taking her back flip the same bits.
        let diagonals = vec2u(job.rising + row + column, job.falling - row + column);
        rows ^= 1u << row;
        columns ^= 1u << column;
        placement.diagonals ^= vec2u(1u) << diagonals;
        placement.key ^= job.key_bits[diagonals.x] ^ job.key_bits[32u + diagonals.y];
    }
}
