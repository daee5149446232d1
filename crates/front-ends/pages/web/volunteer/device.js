// What the page needs of the browser: its size, its workers and its storage.

import { Store } from "../shared/lib/store.js";
import { startWorker } from "../shared/lib/workers.js";

const GIBIBYTE = 2 ** 30;

/** @type {import("../shared/lib/store.js").Stores} */
export const stores = { browser: new Store(() => localStorage), tab: new Store(() => sessionStorage) };

/** @returns {import("./sizing.js").Device} */
export function thisDevice() {
  // Only some browsers tell their memory, and only to a secure page.
  const guess = matchMedia("(pointer: coarse)").matches ? 2 : 4;
  const gibibytes = Reflect.get(navigator, "deviceMemory") ?? guess;
  return { cores: navigator.hardwareConcurrency || 2, memory: gibibytes * GIBIBYTE };
}

/** @type {import("./pool.js").Spawn} */
export const spawn = (hear) => startWorker(new URL("engine/worker.js", import.meta.url), hear);

/** The token of an invitation link. It leaves the address, which people bookmark and pass on. */
export function takeInvitation() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? undefined;
  if (token !== undefined) history.replaceState(null, "", location.pathname + location.search);
  return token;
}
