//! Lays stored placements out for the dense join, so that as many as possible sit deep in the tree.
//!
//! The unit is a byte: up to eight placements of one group. A byte can go below a diagonal only if all
//! its placements use it. A node keeps the whole blocks that it can fill, and hands the remaining
//! placements back to its parent. The root takes whatever is left.

use queens_board::{CancelToken, Cancelled};

use super::block::{Block, EMPTY_LANE};
use super::dense::Dense;
use super::tree::{Node, Usage, best_diagonal};
use crate::colour_split::placements::{Placements, group_of};
use crate::simd::{BITS, BYTES, Simd};

/// Preparing the probes of a node costs about as much as a block, so a node needs a few to pay off.
const FEWEST_BLOCKS: usize = 4;

/// The placements of a group that no block has taken yet. Blocks take them from the end.
struct Group {
    number: u16,
    start: usize,
    end: usize,
}

/// The part of a group that a node may take: from `start` to the group's end.
#[derive(Clone, Copy)]
struct Share {
    group: usize,
    start: usize,
}

struct Packer<'a, S> {
    simd: S,
    dense: Dense,
    diagonals: &'a mut [u64],
    groups: Vec<Group>,
    probes: &'a Usage,
    cancel: &'a CancelToken,
}

pub(super) fn pack<S: Simd>(
    simd: S,
    stored: &mut Placements,
    probes: &Usage,
    cancel: &CancelToken,
) -> Result<(Node, Dense), Cancelled> {
    let (diagonals, codes) = stored.parts_mut();
    let (mut groups, mut shares, mut start) = (Vec::new(), Vec::new(), 0);
    for group in codes.chunk_by(|&a, &b| group_of(a) == group_of(b)) {
        shares.push(Share { group: groups.len(), start });
        groups.push(Group { number: group_of(group[0]) as u16, start, end: start + group.len() });
        start += group.len();
    }
    let mut packer = Packer { simd, dense: Dense::default(), diagonals, groups, probes, cancel };
    let mut root = packer.grow(&shares, 0)?;
    packer.add_blocks(&shares, packer.bytes(&shares).div_ceil(BYTES));
    root.blocks.end = packer.dense.blocks.len();
    Ok((root, packer.dense))
}

impl<S: Simd> Packer<'_, S> {
    /// Builds a subtree, splitting by no diagonal in `spent`.
    fn grow(&mut self, shares: &[Share], mut spent: u64) -> Result<Node, Cancelled> {
        let mut node = Node::default();
        while self.bytes(shares) >= FEWEST_BLOCKS * BYTES {
            self.cancel.check()?;
            let Some(diagonal) = best_diagonal(&self.usage(shares), self.probes, spent, 0.1) else { break };
            spent |= 1 << diagonal;
            let users: Vec<Share> = shares.iter().filter_map(|&share| self.users(share, diagonal)).collect();
            if self.bytes(&users) < FEWEST_BLOCKS * BYTES {
                break;
            }
            node.adopt(diagonal, self.grow(&users, spent)?);
        }
        let (first, blocks) = (self.dense.blocks.len(), self.bytes(shares) / BYTES);
        if blocks >= FEWEST_BLOCKS {
            self.add_blocks(shares, blocks);
        }
        node.blocks = first..self.dense.blocks.len();
        Ok(node)
    }

    /// Sampled from placements all over the shares that still hold a byte.
    fn usage(&self, shares: &[Share]) -> Usage {
        let step = shares.len().div_ceil(Usage::SAMPLE);
        let turns = (0..8)
            .flat_map(|turn| shares.iter().skip(turn % step).step_by(step).map(move |share| (turn, share)));
        Usage::of(turns.filter(|(_, share)| self.bytes_of(**share) > 0).map(|(turn, share)| {
            let group = &self.diagonals[share.start..self.groups[share.group].end];
            group[(turn * 7919 + share.group) % group.len()]
        }))
    }

    /// Moves the users of `diagonal` to the end of the share. Returns them if they make a byte.
    fn users(&mut self, share: Share, diagonal: usize) -> Option<Share> {
        let (group, mut others) = (&mut self.diagonals[share.start..self.groups[share.group].end], 0);
        for index in 0..group.len() {
            let avoids = !group[index] >> diagonal & 1;
            group.swap(others, index);
            others += avoids as usize;
        }
        Some(Share { start: share.start + others, ..share }).filter(|&users| self.bytes_of(users) > 0)
    }

    /// How many bytes can be taken from a share without making its group need more of them in all.
    /// Unless the group's size is a multiple of eight, one of them need not be full.
    fn bytes_of(&self, share: Share) -> usize {
        let group = &self.groups[share.group];
        (group.end - group.start).div_ceil(8) - (share.start - group.start).div_ceil(8)
    }

    fn bytes(&self, shares: &[Share]) -> usize {
        shares.iter().map(|&share| self.bytes_of(share)).sum()
    }

    fn add_blocks(&mut self, mut shares: &[Share], blocks: usize) {
        for _ in 0..blocks {
            let (mut lanes, mut numbers) = ([EMPTY_LANE; BITS], [0; BYTES]);
            for (byte, number) in lanes.as_chunks_mut::<8>().0.iter_mut().zip(&mut numbers) {
                let Some(next) = shares.iter().position(|&share| self.bytes_of(share) > 0) else { break };
                shares = &shares[next..];
                let group = &mut self.groups[shares[0].group];
                let taken = (group.end - shares[0].start).min(8);
                group.end -= taken;
                byte[..taken].copy_from_slice(&self.diagonals[group.end..][..taken]);
                *number = group.number;
            }
            self.dense.blocks.push(Block::new(self.simd, &lanes));
            self.dense.groups.push(numbers);
        }
    }
}
