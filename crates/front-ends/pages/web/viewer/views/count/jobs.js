// Counts and estimates. One that the visitor asked for goes on, and keeps its result, wherever they go on the page.

import { ApiError, follow } from "../../api.js";
import { h, setText } from "../../../shared/lib/dom.js";

/** @import { Progress } from "../../api.js" */

/** The server runs four at once, and the other views need one. */
const MOST_RUNNING = 3;

/** Quicker work shows no progress, which would only flicker. */
const PATIENCE_MS = 200;

/** The browser asks before it closes the page on work that is older than this. */
const WORTH_KEEPING_MS = 10_000;

/**
 * @typedef {object} Order
 * @property {string} route a streamed one
 * @property {object} request
 * @property {(signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<any>} [whenAsked]
 *   what runs in place of the route, if the visitor starts it
 * @property {string} title
 * @property {string} link to where it is shown
 */

/** Sends "change" when a job starts, gets on or ends. */
export const news = new EventTarget();
const tell = () => news.dispatchEvent(new Event("change"));

/** @type {Map<string, Job>} */
const jobs = new Map();

const running = () => [...jobs.values()].filter((job) => job.state === "running");

export const isAnyRunning = () => running().length > 0;

/** @param {Order} order */
export function jobFor(order) {
  const key = order.route + JSON.stringify(order.request);
  const job = jobs.get(key) ?? new Job(order);
  jobs.set(key, job);
  return job;
}

export class Job {
  /** @type {"idle" | "running" | "done" | "failed" | "cancelled"} */
  state = "idle";
  /** @type {Progress | undefined} */
  progress;
  /** @type {object | undefined} */
  reply;
  problem = "";
  startedAt = 0;
  /** Whether it runs or has ended out of sight. */
  isElsewhere = false;
  #isUnasked = false;
  #controller = new AbortController();

  /** @param {Order} order */
  constructor(order) {
    this.order = order;
  }

  /** @param {{isUnasked?: boolean}} [options] */
  async start({ isUnasked = false } = {}) {
    if (running().length >= MOST_RUNNING) {
      this.problem = `${MOST_RUNNING} counts are running already. Cancel one, or wait for it.`;
      return this.#enter("failed");
    }
    const { signal } = (this.#controller = new AbortController());
    [this.progress, this.startedAt, this.#isUnasked] = [undefined, performance.now(), isUnasked];
    this.#enter("running");
    try {
      const { route, request, whenAsked } = this.order;
      const run = (!isUnasked && whenAsked) || follow.bind(null, route, request);
      this.reply = await run(signal, (progress) => {
        if (performance.now() - this.startedAt < PATIENCE_MS) return;
        this.progress = progress;
        tell();
      });
      this.#enter("done");
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.problem = error.message;
      this.#enter("failed");
    }
  }

  /** @param {"idle" | "cancelled"} state */
  cancel(state = "cancelled") {
    this.#controller.abort();
    this.#enter(state);
  }

  come() {
    this.isElsewhere = false;
    tell();
  }

  leave() {
    if (this.state === "done") return;
    if (this.state !== "running" || this.#isUnasked) return this.cancel("idle");
    this.isElsewhere = true;
    tell();
  }

  /** @param {Job["state"]} state */
  #enter(state) {
    this.state = state;
    tell();
  }
}

/** @param {Progress} [progress] */
export const percentage = ({ fraction } = { fraction: 0 }) =>
  `${(Math.floor(1000 * fraction) / 10).toFixed(1)}%`;

/**
 * Keeps a list of links to the jobs that are out of sight.
 * @param {HTMLElement} list
 */
export function listJobsElsewhere(list) {
  /** @type {Map<Job, HTMLElement>} */
  const states = new Map();
  news.addEventListener("change", () => {
    const elsewhere = [...jobs.values()].filter((job) => job.isElsewhere);
    // A link that was replaced under the pointer would lose its click.
    if (elsewhere.length !== states.size || elsewhere.some((job) => !states.has(job))) {
      states.clear();
      for (const job of elsewhere) states.set(job, h("span", { className: "figure" }));
      const items = [...states].map(([{ order }, state]) =>
        h("li", null, h("a", { href: order.link }, order.title), ": ", state),
      );
      list.replaceChildren(...items);
      list.hidden = items.length === 0;
    }
    for (const [{ state, progress }, element] of states)
      setText(element, state === "running" ? `still running, ${percentage(progress)}` : state);
  });
}

addEventListener("beforeunload", (event) => {
  if (running().some((job) => performance.now() - job.startedAt > WORTH_KEEPING_MS)) event.preventDefault();
});
