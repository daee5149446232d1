// The eight rotations and reflections of a board.

/**
 * Rows and columns are swapped first, if at all, and then reversed.
 * @typedef {object} Symmetry
 * @property {string} key its name in the address
 * @property {string} caption
 * @property {string} phrase
 * @property {boolean} [swaps]
 * @property {boolean} [reversesRows]
 * @property {boolean} [reversesColumns]
 */

/** @type {Symmetry[]} */
export const SYMMETRIES = [
  { key: "", caption: "Original", phrase: "as found" },
  { key: "90", caption: "90°", phrase: "turned 90° clockwise", swaps: true, reversesColumns: true },
  { key: "180", caption: "180°", phrase: "turned 180°", reversesRows: true, reversesColumns: true },
  { key: "270", caption: "270°", phrase: "turned 270° clockwise", swaps: true, reversesRows: true },
  { key: "mirror", caption: "Mirror", phrase: "mirrored left to right", reversesColumns: true },
  { key: "flip", caption: "Flip", phrase: "flipped top to bottom", reversesRows: true },
  { key: "diagonal", caption: "Diagonal", phrase: "reflected in the falling diagonal", swaps: true },
  {
    key: "antidiagonal",
    caption: "Antidiagonal",
    phrase: "reflected in the rising diagonal",
    swaps: true,
    reversesRows: true,
    reversesColumns: true,
  },
];

export const [IDENTITY, QUARTER_TURN, HALF_TURN] = SYMMETRIES;

/**
 * @param {Symmetry} symmetry
 * @param {number} row
 * @param {number} column
 * @param {number} n
 * @returns {import("../../../shared/lib/text.js").Square}
 */
export function movedSquare({ swaps, reversesRows, reversesColumns }, row, column, n) {
  const y = swaps ? column : row;
  const x = swaps ? row : column;
  return [reversesRows ? n - 1 - y : y, reversesColumns ? n - 1 - x : x];
}

/**
 * @param {Symmetry} symmetry
 * @param {Uint32Array} columns
 */
export function imageOf(symmetry, columns) {
  if (symmetry === IDENTITY) return columns;
  const image = new Uint32Array(columns.length);
  columns.forEach((column, row) => {
    const square = movedSquare(symmetry, row, column, columns.length);
    image[square[0]] = square[1];
  });
  return image;
}

/**
 * How many of the eight images differ. Only a lone queen is her own reflection, so the turns decide.
 * @param {Uint32Array} columns
 */
export function countImages(columns) {
  const survives = (/** @type {Symmetry} */ symmetry) =>
    columns.every((column, row) => {
      const square = movedSquare(symmetry, row, column, columns.length);
      return columns[square[0]] === square[1];
    });
  if (columns.length <= 1) return 1;
  if (survives(QUARTER_TURN)) return 2;
  return survives(HALF_TURN) ? 4 : 8;
}
