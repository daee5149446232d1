// Makes level 0: one list for each seed, of the placements of its fixed group. A workgroup takes a seed, and a
// thread one prefix at a time.

struct Job {
    rising: u32,
    falling: u32,
    queens: u32,
    // How many queens a prefix leaves open: at most 8.
    open_queens: u32,
}

@group(0) @binding(5) var<storage, read_write> level: array<vec2u>;

fn work(place: vec3u, thread: u32, width: u32) {
    if thread == 0u {
        atomicStore(&kept, 0u);
    }
    workgroupBarrier();
    let first_mask = seeds[place.y].first_mask;
    let end = seeds[place.y].end_prefix;
    for (var prefix = seeds[place.y].first_prefix + thread; prefix < end; prefix += THREADS) {
        search(seeds[place.y].lines, prefix, first_mask);
    }
    workgroupBarrier();
    if thread == 0u {
        level[place.y] = vec2u(first_mask, atomicLoad(&kept));
    }
}

// The host has left room for every permutation.
fn search(lines: u32, prefix: u32, first_mask: u32) {
    var rows = lines & 0xffffu;
    var columns = lines >> 16u;
    var diagonals = vec2u();
    var digits = prefix;
    for (var left = job.queens; left > job.open_queens; left--) {
        let column = nth_bit(columns, digits % left);
        let queen = square(firstTrailingBit(rows), firstTrailingBit(column));
        if !is_free(diagonals, queen) {
            return;
        }
        digits /= left;
        rows &= rows - 1u;
        columns ^= column;
        diagonals |= queen;
    }

    let open_rows = rows;
    // Four bits for each column taken since, the latest lowest.
    var trail = 0u;
    // The columns that this row has yet to try.
    var untried = columns;
    // One flat loop, so that neighbouring threads keep in step though their depths differ.
    loop {
        if untried != 0u {
            let column = firstTrailingBit(untried);
            let queen = square(firstTrailingBit(rows), column);
            untried &= untried - 1u;
            if is_free(diagonals, queen) {
                rows &= rows - 1u;
                columns ^= 1u << column;
                diagonals |= queen;
                trail = (trail << 4u) | column;
                untried = columns;
            }
            continue;
        }
        if rows == 0u {
            level[first_mask + atomicAdd(&kept, 1u)] = diagonals;
        }
        if rows == open_rows {
            break;
        }
        let row = firstLeadingBit(open_rows ^ rows);
        let column = trail & 15u;
        rows |= 1u << row;
        columns |= 1u << column;
        diagonals ^= square(row, column);
        trail >>= 4u;
        untried = columns & (0xfffffffeu << column);
    }
}
