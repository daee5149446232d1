//! The join for a colour where few pairs match: find each match, and add 1 to its cell.
//!
//! Any placement can sit in any lane, so the blocks are full and the tree is deep.

use std::ops::Range;

use queens_board::{CancelToken, Cancelled};

use super::block::{Block, EMPTY_LANE, PairTables};
use super::credits::Credits;
use super::layout::{Layout, Probes};
use super::table::{CARRY, Table};
use super::tree::{Node, Usage, best_diagonal};
use crate::colour_split::placements::{Placements, group_of};
use crate::simd::{BITS, Simd, WORDS, Words, enable};

pub(super) struct Sparse {
    blocks: Vec<Block>,
    /// For each lane of each block: its group's cell for the first probe group.
    cells: Vec<[u32; BITS]>,
    probe_stride: usize,
}

struct Builder<'a, S> {
    simd: S,
    sparse: Sparse,
    probes: &'a Usage,
    layout: Layout,
    cancel: &'a CancelToken,
}

impl Sparse {
    pub fn build<S: Simd>(
        simd: S,
        stored: &mut Placements,
        probes: &Usage,
        layout: Layout,
        cancel: &CancelToken,
    ) -> Result<(Node, Self), Cancelled> {
        let blocks = stored.len().div_ceil(BITS);
        let (blocks, cells) = (Vec::with_capacity(blocks), Vec::with_capacity(blocks));
        let sparse = Self { blocks, cells, probe_stride: layout.probe_stride() };
        let mut builder = Builder { simd, sparse, probes, layout, cancel };
        let (diagonals, codes) = stored.parts_mut();
        let (mut root, left) = builder.grow(diagonals, codes, 0)?;
        if left > 0 {
            builder.add_block(&diagonals[..left], &codes[..left]);
            root.blocks.end += 1;
        }
        Ok((root, builder.sparse))
    }

    /// Adds the matches between `probes` and `blocks` to `table`. Returns whether there were any.
    pub fn join<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        blocks: Range<usize>,
        probes: Probes<'_>,
        scratch: (&mut PairTables, &mut Hits),
        table: &mut Table,
    ) -> bool {
        let mut any = false;
        enable!(
            simd,
            self.find::<S, PAIRS>(
                simd,
                blocks,
                probes,
                scratch,
                #[inline(always)]
                |found, _, _| {
                    let (cells, mut bits) = (&mut *table.cells, 0);
                    for &cell in found {
                        cells[cell as usize] += 1;
                        bits |= cells[cell as usize];
                    }
                    if bits >= CARRY {
                        found.iter().for_each(|&cell| table.carry(cell as usize));
                    }
                    any = true;
                }
            )
        );
        any
    }

    /// Credits each probe with the cells of its matches in `table`.
    pub fn credit<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        blocks: Range<usize>,
        probes: Probes<'_>,
        scratch: (&mut PairTables, &mut Hits),
        (table, credits): (&Table, &mut Credits),
    ) {
        let cells = &*table.cells;
        enable!(
            simd,
            self.find::<S, PAIRS>(
                simd,
                blocks,
                probes,
                scratch,
                #[inline(always)]
                |found, positions, batch| {
                    for (&cell, &position) in found.iter().zip(positions) {
                        credits
                            .add::<PAIRS>(batch[usize::from(position) / WORDS], cells[cell as usize].into());
                    }
                }
            )
        );
    }

    /// Hands over the matches, up to `BATCH_WORDS` at a time: their cells, their words' positions, and the batch of probes.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        blocks: Range<usize>,
        probes: Probes<'_>,
        (tables, hits): (&mut PairTables, &mut Hits),
        mut take: impl FnMut(&[u32], &[u16], &[u64]),
    ) {
        for block in blocks {
            tables.fill(simd, &self.blocks[block], probes.rows);
            if let Some(next) = self.blocks.get(block + 1) {
                next.prefetch(simd, 0, 1);
            }
            for line in self.cells[block].as_chunks::<16>().0 {
                simd.prefetch(line);
            }
            for batch in probes.placements.codes().chunks(BATCH) {
                let words = hits.find::<S, PAIRS>(simd, tables, batch);
                hits.hand_over(words, batch, &self.cells[block], self.probe_stride, &mut take);
            }
        }
    }
}

impl<S: Simd> Builder<'_, S> {
    /// Builds the subtree of these placements, from whole blocks only. Those left over end up at the
    /// start of the arrays, for the parent to store, and their number is returned.
    fn grow(
        &mut self,
        diagonals: &mut [u64],
        codes: &mut [u64],
        mut spent: u64,
    ) -> Result<(Node, usize), Cancelled> {
        let (mut node, mut len) = (Node::default(), diagonals.len());
        while len >= BITS {
            self.cancel.check()?;
            let usage = Usage::across(&diagonals[..len]);
            let Some(diagonal) = best_diagonal(&usage, self.probes, spent, BITS as f32 / len as f32) else {
                break;
            };
            spent |= 1 << diagonal;
            let others = move_users_to_end(&mut diagonals[..len], &mut codes[..len], diagonal);
            let (child, left) = self.grow(&mut diagonals[others..len], &mut codes[others..len], spent)?;
            node.adopt(diagonal, child);
            len = others + left;
        }
        let first = self.sparse.blocks.len();
        while len >= BITS {
            len -= BITS;
            self.add_block(&diagonals[len..][..BITS], &codes[len..][..BITS]);
        }
        node.blocks = first..self.sparse.blocks.len();
        Ok((node, len))
    }

    fn add_block(&mut self, diagonals: &[u64], codes: &[u64]) {
        let (mut lanes, mut cells) = ([EMPTY_LANE; BITS], [0; BITS]);
        lanes[..diagonals.len()].copy_from_slice(diagonals);
        for (cell, &code) in cells.iter_mut().zip(codes) {
            *cell = self.layout.stored_cell(group_of(code));
        }
        self.sparse.blocks.push(Block::new(self.simd, &lanes));
        self.sparse.cells.push(cells);
    }
}

/// Returns how many placements do not use `diagonal`. No branch depends on the data.
fn move_users_to_end(diagonals: &mut [u64], codes: &mut [u64], diagonal: usize) -> usize {
    let mut others = 0;
    for index in 0..diagonals.len() {
        let avoids = !diagonals[index] >> diagonal & 1;
        diagonals.swap(others, index);
        codes.swap(others, index);
        others += avoids as usize;
    }
    others
}

/// Probes tested before their matches are taken out. Their results stay in the first-level cache.
const BATCH: usize = 128;
const BATCH_WORDS: usize = BATCH * WORDS;
const _: () = assert!(BATCH_WORDS < CARRY as usize);

/// For each result of [`Simd::zero_words`]: the positions of the other words, packed first.
static NONZERO_WORDS: [[u16; WORDS]; 256] = {
    let mut table = [[0; WORDS]; 256];
    let mut zeros = 0;
    while zeros < 256 {
        let (mut word, mut packed) = (0, 0);
        while word < WORDS {
            if zeros >> word & 1 == 0 {
                table[zeros][packed] = word as u16;
                packed += 1;
            }
            word += 1;
        }
        zeros += 1;
    }
    table
};

/// The matches of one batch of probes.
///
/// Matches are rare and random, so a branch on one would be mispredicted. Instead, each step always
/// writes, and moves on by 0 or more. The steps are separate loops so that none waits for another's loads.
#[repr(align(64))]
pub(super) struct Hits {
    /// The result of each test.
    lanes: [Words; BATCH],
    /// Which words of each result are zero.
    zeros: [u8; BATCH],
    /// The positions in `lanes` of the words that have a bit set.
    pending: [u16; BATCH_WORDS + WORDS],
    /// The positions of those that have a further bit set.
    further: [u16; BATCH_WORDS + WORDS],
    /// The cell of each match.
    found: [u32; BATCH_WORDS],
}

impl Default for Box<Hits> {
    fn default() -> Self {
        let positions = [0; BATCH_WORDS + WORDS];
        let lanes = [Words::default(); BATCH];
        Box::new(Hits {
            lanes,
            zeros: [0; BATCH],
            pending: positions,
            further: positions,
            found: [0; BATCH_WORDS],
        })
    }
}

impl Hits {
    /// Tests a batch, and returns how many words are pending.
    #[inline(always)]
    fn find<S: Simd, const PAIRS: usize>(&mut self, simd: S, tables: &PairTables, batch: &[u64]) -> usize {
        for ((&code, result), zeros) in batch.iter().zip(&mut self.lanes).zip(&mut self.zeros) {
            let lanes = tables.test::<S, PAIRS>(simd, code);
            simd.store(lanes, result);
            *zeros = simd.zero_words(lanes);
        }
        let (mut words, mut first_word) = (0, [0; WORDS]);
        for &zeros in &self.zeros[..batch.len()] {
            let positions = NONZERO_WORDS[usize::from(zeros)];
            let positions: [u16; WORDS] = std::array::from_fn(|i| positions[i] + first_word[i]);
            self.pending[words % BATCH_WORDS..][..WORDS].copy_from_slice(&positions);
            words += zeros.count_zeros() as usize;
            first_word = first_word.map(|position| position + WORDS as u16);
        }
        words
    }

    /// Each pass takes one match from every pending word, and keeps the words that have more.
    #[inline(always)]
    fn hand_over(
        &mut self,
        mut words: usize,
        batch: &[u64],
        lane_cells: &[u32; BITS],
        stride: usize,
        take: &mut impl FnMut(&[u32], &[u16], &[u64]),
    ) {
        let lanes = self.lanes.as_flattened_mut();
        let (mut pending, mut further) = (&mut self.pending, &mut self.further);
        let mut probe_cells = [0; BATCH];
        for (cell, &code) in probe_cells.iter_mut().zip(batch) {
            *cell = (group_of(code) * stride) as u32;
        }
        while words > 0 {
            let (found, mut kept) = (&mut self.found[..words], 0);
            for (cell, &position) in found.iter_mut().zip(&*pending) {
                let position = usize::from(position) % BATCH_WORDS;
                let word = lanes[position];
                let lane = (64 * position + word.trailing_zeros() as usize) % BITS;
                *cell = lane_cells[lane] + probe_cells[position / WORDS];
                further[kept % BATCH_WORDS] = position as u16;
                kept += usize::from(word & word.wrapping_sub(1) != 0);
            }
            take(found, &pending[..words], batch);
            for &position in &further[..kept] {
                let word = &mut lanes[usize::from(position) % BATCH_WORDS];
                *word &= word.wrapping_sub(1);
            }
            (pending, further, words) = (further, pending, kept);
        }
    }
}
