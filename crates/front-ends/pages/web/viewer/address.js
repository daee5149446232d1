// The page's state lives after the # of its address, so that reloading, going back and sharing all work.

/** @typedef {Record<string, string | undefined>} State */

/** @returns {State} */
export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * The link to a state. Empty values are left out.
 * @param {State} state
 */
export function linkTo(state) {
  const pairs = Object.entries(state).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${new URLSearchParams(pairs).toString().replaceAll("%2C", ",")}`;
}

/** Browsers limit how often the address may change: Safari to 100 times in 10 seconds. */
const SETTLE_MS = 250;

let lastChange = -Infinity;
let lastEntry = -Infinity;
let timer = 0;
let shown = "";
/** @type {(() => void) | undefined} */
let pending;

/**
 * Records a state that is already on show. With `entry`, the back button returns to the one before;
 * a quick run of such changes, as from a held key, makes one entry.
 * @param {State} state
 * @param {{entry?: boolean}} [options]
 */
export function writeAddress(state, { entry = false } = {}) {
  const link = linkTo(state);
  const now = performance.now();
  forgetPendingAddress();
  if (link === location.hash) return;
  const isNewEntry = entry && now - lastEntry >= SETTLE_MS;
  if (entry) lastEntry = now;
  pending = () => history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
  if (isNewEntry || now - lastChange >= SETTLE_MS) flushAddress();
  else timer = setTimeout(flushAddress, lastChange + SETTLE_MS - now);
}

/** Brings the address up to date now. */
export function flushAddress() {
  if (!pending) return;
  lastChange = performance.now();
  pending();
  adoptAddress();
}

/** Takes the address as it is for the state on show. */
export function adoptAddress() {
  forgetPendingAddress();
  shown = location.hash;
}

/**
 * Listens for a change of address by a link, by hand, or by the back button.
 * @param {() => void} onChange it must adopt the address
 */
export function watchAddress(onChange) {
  // The first comes at once, in time to keep a late write from replacing the new address.
  for (const type of ["popstate", "hashchange"])
    addEventListener(type, () => location.hash === shown || onChange());
}

function forgetPendingAddress() {
  clearTimeout(timer);
  pending = undefined;
}
