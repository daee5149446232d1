// The state of things, in words for someone who has just arrived.

import { several } from "../shared/lib/text.js";
import { duration, rounded } from "../shared/lib/units.js";
import { LONGEST_TASK_SECONDS } from "./sizing.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * It never says 100% too soon.
 * @param {number} fraction
 */
export function percent(fraction) {
  if (fraction > 0 && fraction < 0.001) return `${rounded(100 * fraction, 1)}%`;
  return `${Math.floor(1000 * fraction) / 10}%`;
}

/**
 * Of the tasks done so far. A share of all tasks could not be compared with the progress, which goes by their cost.
 * @param {Pick<import("./client.js").Overview, "done" | "volunteers">} campaign
 * @param {import("./client.js").Me} me
 */
export function ownShare({ done, volunteers }, me) {
  // The list's figure is as old as `done`.
  const { accepted } = volunteers.find(({ id }) => id === me.id) ?? me;
  return percent(done && Math.min(1, accepted / done));
}

/**
 * An estimate down to the first digit that its error reaches.
 * @param {number} value
 * @param {number} error
 */
export function approximately(value, error) {
  const digits = Math.floor(Math.log10(value || 1)) - Math.floor(Math.log10(error || 1)) + 1;
  return rounded(value, Math.max(1, Math.min(15, digits)));
}

/**
 * Why this visitor cannot start at all, if they cannot.
 * @param {Session} session
 */
export function obstacle({ campaign, isStale, identities, mostCores }) {
  if (isStale) return "This address now serves a different count. Reload the page to see it.";
  if (identities?.bar) return `You cannot take part. ${identities.bar.message}`;
  if (!campaign || campaign.total !== null) return "";
  if (typeof WebAssembly === "undefined") {
    return "This browser has WebAssembly turned off, so it cannot count. You are welcome to watch.";
  }
  if (mostCores > 0) return "";
  const megabytes = Math.ceil(campaign.least_memory / 2 ** 20);
  return `This device is too small for this count: it cannot spare ${megabytes} MB of memory. You are welcome to watch.`;
}

/**
 * Why the last start failed, or the work stopped.
 * @param {Session} session
 */
export function setback({ problem }) {
  if (problem?.kind === "device") return `This device could not run the count. ${problem.message}`;
  return problem?.message ?? "";
}

/**
 * What this tab is doing.
 * @param {Session} session
 */
export function activity({ campaign, state, scheduler, me, cores }) {
  if (campaign?.total) return me?.accepted ? "The count is complete. Thank you!" : "The count is complete.";
  if (state === "joining") return "Joining…";
  if (state === "paused") return "Paused. Your processor is all yours.";
  if (state === "elsewhere") return "Paused, because you started counting in another tab.";
  if (!scheduler) return "Nothing runs until you press Start. Pause or close the tab whenever you like.";
  const { pool, shortage, workers, outages } = scheduler;
  if (!pool.tasks.length && outages) return "Waiting for the server.";
  if (!pool.isTested) return "Testing this device…";
  if (pool.tasks.length || !shortage) {
    const card = pool.gpu?.engine ? "the graphics card and " : "";
    return `Counting on ${card}${several(workers, "core")}${workers < cores ? ", which is all this device can bear" : ""}.`;
  }
  return {
    waiting: "Nothing to do for now: the tasks that are left need other volunteers.",
    finished: "Every task that this server hands out is done.",
    limit: "Waiting for room: you hold as many tasks as you may, here or on another device.",
    too_dear: `This device is too slow for the tasks that are left: each would take over ${duration(LONGEST_TASK_SECONDS)}.`,
  }[shortage];
}

/**
 * What has become of results that the server has not taken.
 * @param {Session} session
 * @param {number} unsent how many this tab's name has
 */
export function keeping({ isOffline, isStale, risksWork, wasted }, unsent) {
  const isWaiting = unsent > 0 && (isOffline || isStale);
  const kept = `${several(unsent, "finished result")} will be sent when this count's server is back, or on your next visit.`;
  const atRisk = `Keep this tab open: the browser will not store ${several(unsent, "unsent result")}.`;
  return [
    isWaiting && (risksWork ? atRisk : kept),
    wasted && `The server could not use ${several(wasted, "result")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * What being trusted means, for a volunteer who is.
 * @param {Session} session
 */
export function trust({ campaign, me }) {
  if (!me?.trusted) return "";
  return campaign?.twice
    ? "The organiser trusts you to check others' results. In this count, yours still need a second opinion."
    : "The organiser trusts you: your results count without a second opinion.";
}

/**
 * What a counting tab needs of its user, since it cannot keep itself running.
 * @param {Session} session
 */
export function wakefulness({ state, awake }) {
  if (state !== "running") return "";
  const tab = awake.wasFrozen
    ? "The browser froze this tab while it was hidden, and nothing was counted then. Keep it in view"
    : "Keep this tab in view: browsers may freeze a hidden one";
  const screen = awake.holdsScreen
    ? "The screen stays on meanwhile."
    : "The count stops if the device sleeps.";
  return `${tab}. ${screen}`;
}

/**
 * What to tell a volunteer whose results nobody is confirming.
 * @param {Session} session
 */
export function loneliness({ campaign, me, scheduler }) {
  if (!campaign || campaign.total !== null || !me?.awaiting) return "";
  const isIdle = scheduler?.shortage === "waiting" && !scheduler.pool.tasks.length;
  if (campaign.online > 1 && !isIdle) return "";
  const remedy = campaign.open ? "Send this link to a friend." : "Ask the organiser to invite someone else.";
  return `Your results await a second opinion: a task counts once two volunteers agree on it. ${remedy}`;
}
