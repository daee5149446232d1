// "Time this device": checked counts of growing boards, and a projection, as text to pass on.

import { grouped } from "../../../../shared/lib/text.js";
import { duration, rounded } from "../../../../shared/lib/units.js";

/** @import { Ask } from "./link.js" */

const SIZES = { first: 12, last: 25 };

/** A count that took longer is the last: the next would take several times as long. */
const LONG_SECONDS = 4;

/** A device that gets to the first size can do a sample of the second in about a minute. */
const PROJECTION = { from: 19, n: 29 };

/**
 * It stops at a wrong count.
 * @param {Ask} ask
 * @param {(line: string) => void} write
 */
export async function timeDevice(ask, write) {
  let [n, seconds] = [SIZES.first - 1, 0];
  while (n < SIZES.last && seconds < LONG_SECONDS) {
    const reply = await ask({ type: "count", n: ++n });
    const figure = `Q(${n}) = ${grouped(reply.count)}`;
    if (reply.count !== reply.published) return write(`${figure} is WRONG. Do not count on this device.`);
    seconds = reply.seconds;
    write(`${figure}, as published, in ${duration(seconds)}`);
  }
  if (n < PROJECTION.from) return write(`It is too slow to project Q(${PROJECTION.n}).`);
  const { hours, error } = await ask({ type: "project", n: PROJECTION.n });
  write(`Q(${PROJECTION.n}) is projected to take ${rounded(hours, 3)} ± ${rounded(error, 2)} hours.`);
}
