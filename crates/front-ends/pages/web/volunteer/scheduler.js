// Keeps the workers fed, the leases renewed and the results sent, with one request at a time.

import { ApiError } from "../shared/lib/api.js";
import { Outage } from "./client.js";
import { Pool } from "./pool.js";
import { memoryEach, mostWorkers, Pace } from "./sizing.js";

/** @typedef {import("./client.js").Result} Result */

/** @typedef {{isUsable: boolean, spawn: import("./pool.js").Spawn}} Gpu */

/** The least time between requests. */
const SPACING_MS = 250;

/** After an outage or a shortage, the wait doubles from the first of these to the second. */
const BACK_OFF_MS = [1000, 15_000];

/** Half of the most that the server allows. */
const MOST_IN_HAND = 256;

/**
 * Spread out, so that a restarted server is not met by everyone at once.
 * @param {number} times
 */
function backOff(times) {
  return Math.min(BACK_OFF_MS[0] * 2 ** (times - 1), BACK_OFF_MS[1]) * (1 - Math.random() / 4);
}

/**
 * @typedef {object} Listeners
 * @property {() => void} onChange
 * @property {(me: import("./client.js").Me) => void} onMe
 * @property {(result: Result) => void} onResult
 * @property {(error: ApiError) => void} onStop the server's refusal, or one of the kind "device"
 */

export class Scheduler {
  /** @type {import("./client.js").Shortage | null} */
  shortage = null;
  /** How many requests in a row have failed. */
  outages = 0;
  pool;
  /** What the device turned out to bear, which can be less than it claims. */
  #ceiling;
  #campaign;
  #device;
  #client;
  #unsent;
  #listeners;
  #cores = 0;
  /** @type {Gpu | undefined} */
  #gpu;
  #paces = { core: new Pace(), gpu: new Pace() };
  #takesAnyTask = false;
  /** @type {{message: string, memory: number}[]} Of workers, and not yet acted on. */
  #failures = [];
  #shortages = 0;
  #isCalling = false;
  #isClosed = false;
  #reportedLast = false;
  /** Whether the server may have leases unknown to this tab: an earlier visit's, or those of a lost reply. */
  #mayHaveStrays = true;
  /** The earliest time for any request and for more tasks, and the latest for a renewal. */
  #times = { call: 0, ask: 0, renew: 0 };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {import("./client.js").Overview} campaign
   * @param {import("./sizing.js").Device} device
   * @param {{client: Pick<import("./client.js").Client, "call">, unsent: import("./unsent.js").Unsent}} volunteer
   * @param {import("./pool.js").Spawn} spawn
   * @param {Listeners} listeners
   */
  constructor(campaign, device, { client, unsent }, spawn, listeners) {
    this.#campaign = campaign;
    this.#device = device;
    this.#client = client;
    this.#unsent = unsent;
    this.#listeners = listeners;
    this.#ceiling = { workers: mostWorkers(device, campaign), memory: Infinity };
    this.pool = new Pool(campaign, spawn, {
      onResult: (result, cost, engine, isGpu) => {
        this.#paceOf({ isGpu }).note(cost, result.seconds);
        unsent.add(result, engine);
        listeners.onResult(result);
      },
      onFailure: (message, memory) => this.#failures.push({ message, memory }),
      // A hidden tab's timers are slowed, but its workers' messages are not.
      onMessage: () => this.#step(),
    });
  }

  get workers() {
    return Math.min(this.#cores, this.#ceiling.workers);
  }

  /** How many times faster than a core the GPU is, once both have done tasks. */
  get gpuGain() {
    const { core, gpu } = this.#paces;
    return gpu.speed && core.speed && gpu.speed / core.speed;
  }

  /**
   * With 0 it pauses: results are still sent, but leases are left to lapse.
   * @param {number} cores
   * @param {Gpu} [gpu]
   */
  use(cores, gpu) {
    if (!this.#cores) {
      Object.assign(this.#times, { ask: 0, renew: 0 });
      this.#mayHaveStrays = true;
    }
    [this.#cores, this.#gpu] = [cores, gpu];
    this.#step();
  }

  takeAnyTask() {
    this.#takesAnyTask = true;
    this.#times.ask = 0;
    this.#step();
  }

  /** For good: nothing more is computed, sent or told. Unsent results stay in the browser. */
  close() {
    this.#listeners = { onChange() {}, onMe() {}, onResult() {}, onStop() {} };
    this.#isClosed = true;
    this.use(0);
  }

  #step() {
    const { pool, workers } = this;
    const memory = Math.min(this.#ceiling.memory, memoryEach(this.#device, this.#campaign, workers));
    pool.trim(workers, memory);
    // A worker's script comes from the server.
    if (!this.outages && !this.#failures.length) pool.grow(workers, memory);
    if (!workers || !this.#gpu?.isUsable) pool.useGpu(undefined);
    else if (!this.outages) pool.useGpu(this.#gpu.spawn);
    pool.feed(this.#takesAnyTask ? Infinity : this.#paces.core.maxCost);
    clearTimeout(this.#timer);
    if (!this.#isCalling && !this.#isClosed) this.#plan();
    this.#listeners.onChange();
  }

  #plan() {
    const now = performance.now();
    const [leaseTime, hasResults] = [this.#leaseTime(), this.#unsent.tasks.length > 0];
    const wait = Math.max(this.#times.call, hasResults ? 0 : leaseTime) - now;
    if (wait === Infinity) return;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#step(), wait);
      return;
    }
    // They take turns, so that a stream of results cannot hold up a renewal.
    this.#reportedLast = hasResults && !(this.#reportedLast && leaseTime <= now);
    this.#call(() => (this.#reportedLast ? this.#report() : this.#lease()));
  }

  #leaseTime() {
    if (!this.workers) return Infinity;
    if (this.#failures.length || this.outages) return 0;
    const renew = this.pool.tasks.length ? this.#times.renew : Infinity;
    return Math.min(renew, this.#wanted() ? this.#times.ask : Infinity);
  }

  /** @param {{isGpu: boolean}} slot */
  #paceOf({ isGpu }) {
    return isGpu ? this.#paces.gpu : this.#paces.core;
  }

  /** Nothing is asked for before a self-test has passed, nor while half the reserve is left. */
  #wanted() {
    const ready = this.pool.slots.filter(({ engine }) => engine);
    const enough = ready.reduce((sum, slot) => sum + 1 + this.#paceOf(slot).reserve, 0);
    const most = Math.min(enough, MOST_IN_HAND - this.#unsent.tasks.length);
    const held = this.pool.tasks.length;
    return held < (ready.length + most) / 2 ? Math.max(0, most - held) : 0;
  }

  /** @param {() => Promise<void>} exchange */
  async #call(exchange) {
    this.#isCalling = true;
    this.#times.call = performance.now() + SPACING_MS;
    try {
      await exchange();
      this.outages = 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error instanceof Outage) {
        this.#times.call = performance.now() + Math.max(backOff(++this.outages), 1000 * error.retryAfter);
        // Those workers may only have failed to download.
        this.#failures = [];
        this.#mayHaveStrays = true;
      } else {
        const { onStop } = this.#listeners;
        this.close();
        onStop(error);
      }
    }
    this.#isCalling = false;
    this.#step();
  }

  async #lease() {
    const [count, sent, failures] = [this.#wanted(), performance.now(), this.#failures.length];
    const holding = [...this.pool.tasks, ...this.#unsent.tasks.slice(0, MOST_IN_HAND)];
    const fastest = this.#paceOf({ isGpu: this.pool.gpu?.engine !== undefined });
    const max_cost = this.#takesAnyTask ? null : Math.max(fastest.maxCost, this.#paces.core.maxCost);
    const reply = await this.#client.call("leases", {
      count,
      holding,
      max_cost,
      release: this.#mayHaveStrays,
    });
    this.#mayHaveStrays = false;
    this.pool.drop(reply.drop);
    this.pool.queue.push(...reply.leases);
    this.#times.renew = sent + (1000 * reply.lease_seconds) / 3;
    if (count) {
      this.shortage = reply.shortage;
      this.#shortages = reply.leases.length ? 0 : this.#shortages + 1;
      this.#times.ask = this.#shortages && performance.now() + backOff(this.#shortages);
    }
    this.#listeners.onMe(reply.me);
    // The server is there, so the fault was the device's.
    for (const failure of this.#failures.splice(0, failures)) this.#retreat(failure);
  }

  /**
   * Tries less memory, then fewer workers, and then gives up.
   * @param {{message: string, memory: number}} failure
   */
  #retreat({ message, memory }) {
    const [least, ceiling] = [this.#campaign.least_memory, this.#ceiling];
    if (memory > least) ceiling.memory = Math.max(least, Math.min(ceiling.memory, Math.floor(memory / 4)));
    else if (this.workers > 1) ceiling.workers = this.workers - 1;
    else if (this.workers) throw new ApiError(message, "device");
  }

  async #report() {
    const me = await this.#unsent.send();
    // Each result earns room for more tasks.
    if (this.shortage === "limit") this.#times.ask = 0;
    if (me) this.#listeners.onMe(me);
  }
}
