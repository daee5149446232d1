//! The star join: the faster join on large boards. `docs/developing/method.md` explains it with a figure.
//!
//! It fixes a group on the lattice with the odd columns, and fills a *table* for a whole star of row sets on
//! the other lattice, with every set of even columns at once.
//!
//! | Module | Job |
//! |---|---|
//! | `star` | row sets that differ in two rows only |
//! | `sides` | a colour's fixed lattice and its starred one |
//! | `column_sets` | every set of even columns, by size |
//! | `lists` | puts queens on the rows that a star's members share |
//! | `lookahead` | drops the placements that a later row would end |
//! | `tails` | counts the ways to add the last two |
//! | `half` | fills one colour's tables with those two |
//! | `dot`, `tile` | multiplies the two colours' tables, and weights the products |
//! | `sum` | does all that for a region, within a `budget` |
//!
//! | Trick | Gain at n = 29 |
//! |---|---|
//! | Head rows are central, where a queen has the fewest free squares | 7% fewer heads than a cover that only fills stars |
//! | Cheap stars rank low, since symmetry keeps a star for every pivot above it | 18% fewer light heads |
//! | Stars whose heads start alike share those lists | 4% to 19%, by layer |
//! | Looking ahead, which pays only with wide vectors | 2%; 20% with 20 heavy queens |
//! | Lists are written without bounds checks | 6% to 13% |
//! | No list for columns that have no weight or are too central; no light table whose partners are 0 | up to 3% |
//!
//! The tails' loop is compiled for each length of list, so it has no inner branch. A head needs at least 19 vector
//! operations with AVX-512, and 50 with AVX2; the join takes two to three times as long as those would.
//!
//! | Alternative | Why it lost |
//! |---|---|
//! | Tails with one column against several | It is slower than one pair at a time, with the steps unrolled. |
//! | Lists for a part of the fixed group at a time | The overhead of each list outweighs the cache's gain. |
//! | A bit for each mask and column, copying only what is kept | It is slower with AVX-512 and in WebAssembly, and even with AVX2. |
//! | Skipping the runs whose last queen attacks the new square | The branches cost more than the tenth that is skipped. |
//! | Prefetching lists; carry-save adders before a vector popcount | Neither saves time. |
//! | Turning heads sideways with GFNI | It gains 3%, but then the kernel fails in Bochs, for no known reason. |
//! | Lists as eight planes of bytes | Filtering is a third faster, but only with VBMI2, as a second layout. |
//! | A cover that favours a common start, or keeps to classes of middle lines | Its smaller stars need more heads. |

mod budget;
mod column_sets;
mod dot;
mod half;
mod lists;
mod lookahead;
mod sides;
mod star;
mod sum;
mod tails;
mod tile;

pub(super) use budget::Budget;
pub use column_sets::{ColumnSet, ColumnSets};
pub use sides::{Fixed, Sides};
pub use star::Star;
pub(super) use sum::{Sum, Workspace};
