// Numbers and squares, in and out of words.

/** @typedef {[row: number, column: number]} Square Both from 0; row 0 is the top one. */

/**
 * A whole number with commas. Counts arrive as strings, and keep every digit.
 * @param {string | number | bigint} count
 */
export function grouped(count) {
  return BigInt(count).toLocaleString("en");
}

/**
 * "1 solution", "92 solutions".
 * @param {string | number | bigint} count
 * @param {string} noun
 */
export function several(count, noun) {
  return `${grouped(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

/**
 * How a count stands to the published one.
 * @param {string} count
 * @param {string | null} published
 * @param {string} culprit what may be at fault if they differ
 * @returns {{verdict: string, tone?: "good" | "bad"}}
 */
export function comparison(count, published, culprit) {
  if (published === null) return { verdict: "There is no published value to compare." };
  if (published === count) return { tone: "good", verdict: "Matches the published value" };
  const verdict = `This differs from the published value, ${grouped(published)}. Do not trust it: ${culprit} is at fault.`;
  return { tone: "bad", verdict };
}

/**
 * a to z, then aa, ab and so on.
 * @param {number} column
 * @returns {string}
 */
export function fileName(column) {
  return (
    (column >= 26 ? fileName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26))
  );
}

/**
 * As in chess: "b4".
 * @param {Square} square
 * @param {number} n
 */
export function squareName([row, column], n) {
  return `${fileName(column)}${n - row}`;
}

/**
 * A whole number as typed, or what is wrong with it.
 * @param {string} text
 * @param {string} what such as "board size"
 * @returns {{value: bigint, problem?: undefined} | {value?: undefined, problem: string}}
 */
export function wholeNumber(text, what) {
  const typed = text.trim().replace("−", "-");
  if (/^\+?(\d+|\d{1,3}([, ]\d{3})+)$/.test(typed)) return { value: BigInt(typed.replace(/\D/g, "")) };
  if (typed === "") return { problem: `Enter a ${what}.` };
  if (Number(typed) < 0) return { problem: `A ${what} cannot be negative.` };
  return { problem: `A ${what} must be a whole number, in digits.` };
}
