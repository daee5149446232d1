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

mod block;
mod dense;
mod dot;
mod layout;
mod packing;
mod sparse;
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
    layout::{Density, Layout, Probes},
    stored::{Scratch, Stored},
    table::{SATURATED, Shape, Table},
};
