//! Lays stored placements out for the dense join, so that as many as possible sit deep in the tree.
//!
//! The unit is a byte: up to eight placements of one group. A byte can go below a diagonal only if all
//! its placements use it. A node keeps the whole blocks that it can fill, and hands the remaining
//! placements back to its parent. The root takes whatever is left.

use super::block::{Block, EMPTY_LANE};
use super::dense::Dense;
use super::tree::{Node, Usage, best_diagonal};
use crate::cancel::{CancelToken, Cancelled};
use crate::colour_split::placements::{Placements, group_of};
use crate::simd::{BITS, BYTES, Simd};
use crate::{knob, stat};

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
    let mut root = Node::default();
    let mean = start as f32 / shares.len().max(1) as f32;
    for pass in (1..=knob(11)).rev() {
        let wanted = (knob(12) as f32 / mean * (1.0 + knob(13) as f32 / 100.).powi((knob(11) - pass) as i32)).powf(0.8);
        if wanted < 0.55 { root.children.extend(packer.grow(&shares, 0, 1.0, wanted)?.children); }
    }
    let last = packer.grow(&shares, 0, 1.0, 1.0)?;
    root.children.extend(last.children);
    root.blocks = last.blocks;
    Ok((root, packer.dense))
}

impl<S: Simd> Packer<'_, S> {
    fn grow(&mut self, shares: &[Share], mut spent: u64, reach: f32, wanted: f32) -> Result<Node, Cancelled> {
        let mut node = Node::default();
        let least = knob(2) * BYTES;
        let mut failures = 0;
        while failures < knob(0) && self.bytes(shares) >= least {
            self.cancel.check()?;
            let Some(diagonal) = best_diagonal(&self.usage(shares), self.probes, spent, 0.1) else { break };
            spent |= 1 << diagonal;
            let users: Vec<Share> = shares.iter().filter_map(|&share| self.users(share, diagonal)).collect();
            let blocks = self.dense.blocks.len();
            let child = self.grow(&users, spent, reach * (1.0 - self.probes.share(diagonal)), wanted)?;
            node.adopt(diagonal, child);
            failures += usize::from(self.dense.blocks.len() == blocks);
        }
        let (first, bytes) = (self.dense.blocks.len(), self.bytes(shares));
        if reach <= wanted {
            if reach == 1.0 {
                self.add_blocks(shares, bytes.div_ceil(BYTES));
            } else if bytes >= least {
                self.add_blocks(shares, bytes / BYTES);
            }
        }
        node.blocks = first..self.dense.blocks.len();
        Ok(node)
    }

    fn usage(&self, shares: &[Share]) -> Usage {
        let step = shares.len().div_ceil(Usage::SAMPLE);
        let turns = (0..8).flat_map(|turn| shares.iter().skip(turn % step).step_by(step).map(move |share| (turn, share)));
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
            stat(8, 1);
            self.dense.blocks.push(self.simd.enable(
                #[inline(always)]
                || Block::new(&lanes),
            ));
            self.dense.groups.push(numbers);
        }
    }
}
