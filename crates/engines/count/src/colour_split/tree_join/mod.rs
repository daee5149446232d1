//! The tree join: for each group of probes and each stored group, how many pairs share no diagonal.
//!
//! The even-row lattice of a colour is *stored*: laid out once, for several row sets, in blocks under a
//! tree. The placements of the odd-row lattice are *probes*, sent down that tree one row set at a time.
//!
//! | Module | Job |
//! |---|---|
//! | `block`, `tree` | 512 placements sideways, and the tree that skips blocks |
//! | `dense` with `packing`, or `sparse` | the two ways to test probes against blocks |
//! | `stored` | picks one of them, and fills a `table` of some `layout` |
//! | `dot` | multiplies the two colours' tables |
//! | `sum` | does all that for a region, within a `tiling` |
//! | `squares`, `credits` | count the solutions through each square instead |
//!
//! What makes it fast, beyond what those modules tell:
//! - The AND for every two squares on two probe rows is made once for each block, so a test of 6 queens is 3 loads, not 12.
//! - One tree holds 16 row sets. It is deeper, so it skips more, and it is reused for every odd row set.
//! - Each tile tests some thousands of pairs, and takes the join that suits their rate of matches.
//!
//! A dense test needs at least 1.5 cycles with AVX-512, for its loads, and 4.6 with AVX2, mostly for the popcount. Loads
//! from random cache lines make it about 3.6, and half of a count's time goes on other work.
//!
//! | Alternative | Why it lost |
//! |---|---|
//! | Each group fixed to one byte of every block | All 64 groups must suit the same diagonals, so there are more tests. |
//! | Packing the deepest bytes first, in several passes | It saves tests, but there are more nodes to filter probes for. |
//! | A sparse join for everything | Picking out each match is too slow where matches are common. |
//! | 32 row sets in a tree | Tables outgrow the cache, and more terms of weight 0 are computed. |
//! | Two blocks for each probe | Tables double, and the vector loads are the limit, not the index loads. |
//! | A bit mask of the words with several matches | It is slower than listing them as they are found. |
//! | Carry-save adders before the AVX2 popcount | They halve the popcounts, but cost as much. |
//! | Probes in twos, to pad less | It is slower on AVX2. |
//! | Huge pages, prefetching cells, halving the tables | None makes a measurable difference. |

mod block;
mod credits;
mod dense;
mod dot;
mod layout;
mod packing;
mod sparse;
mod squares;
mod stored;
mod sum;
mod table;
mod tiling;
mod tree;

pub(super) use sum::{Parts, Sum, Workspace};
pub(super) use tiling::Tiling;
#[cfg(test)]
pub(super) use {
    block::ProbeRows,
    dot::Slabs,
    layout::{Density, Layout, Probes},
    stored::{Scratch, Stored, Target},
    table::{CARRY, Shape, Table},
};
