// Times and ratios in words.

/** @type {[seconds: number, name: string][]} */
const UNITS = [
  [365.25 * 86_400, "year"],
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
];

/**
 * @param {number} value
 * @param {number} digits how many are significant
 */
export function rounded(value, digits) {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

/**
 * "787 µs", "1.24 s", "3.5 hours".
 * @param {number} seconds
 */
export function duration(seconds) {
  const unit = UNITS.find(([length]) => seconds >= 2 * length);
  if (unit) return `${rounded(seconds / unit[0], 2)} ${unit[1]}s`;
  if (seconds >= 0.9995) return `${rounded(seconds, 3)} s`;
  if (seconds >= 0.0009995) return `${rounded(seconds * 1e3, 3)} ms`;
  return seconds >= 1e-6 ? `${rounded(seconds * 1e6, 3)} µs` : "< 1 µs";
}

/**
 * No more exact than a forecast deserves.
 * @param {number} seconds
 */
export function timeLeft(seconds) {
  return `About ${duration(Math.max(1, Math.round(seconds)))} left`;
}
