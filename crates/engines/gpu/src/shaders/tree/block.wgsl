// A block holds LANES stored placements sideways. It has a row of WORDS words for each of the 64 diagonals, whose
// bit l says that lane l uses that diagonal; a row for the lanes that are filled; and each lane's part of a cell's
// index.
const WORDS = 4u * VECTORS;
const LANES = 32u * WORDS;
const FILLED_ROW = 64u;
const FIRST_CELL = 65u * WORDS;
const BLOCK_LEN = FIRST_CELL + LANES;
