// The workers, and the tasks that they have in hand.

/** @typedef {import("./client.js").Lease} Lease */
/** @typedef {import("./client.js").Result} Result */
/** @typedef {import("./unsent.js").Engine} Engine */

/**
 * Starts a worker that speaks as engine/worker.js does.
 * @typedef {(hear: (message: any) => void) => {postMessage(message: object): void, terminate(): void}} Spawn
 */

/**
 * @typedef {object} Slot
 * @property {ReturnType<Spawn>} worker
 * @property {number} memory
 * @property {boolean} isGpu
 * @property {Engine} [engine] known once it has passed its tests
 * @property {Lease} [lease]
 * @property {number} fraction of its task
 */

export class Pool {
  /** @type {Lease[]} Tasks that no worker has begun. */
  queue = [];
  /** @type {Slot[]} */
  slots = [];
  /** Whether any worker has passed its self-test. */
  isTested = false;
  #campaign;
  #spawn;
  #listeners;

  /**
   * @param {import("./client.js").Overview} campaign
   * @param {Spawn} spawn
   * @param {object} listeners
   * @param {(result: Result, cost: number, engine: Engine, isGpu: boolean) => void} listeners.onResult
   * @param {(message: string, memory: number) => void} listeners.onFailure of a core
   * @param {() => void} listeners.onMessage after any message
   */
  constructor(campaign, spawn, listeners) {
    this.#campaign = campaign;
    this.#spawn = spawn;
    this.#listeners = listeners;
  }

  get #cores() {
    return this.slots.filter(({ isGpu }) => !isGpu);
  }

  get gpu() {
    return this.slots.find(({ isGpu }) => isGpu);
  }

  get tasks() {
    return [...this.slots.flatMap(({ lease }) => lease ?? []), ...this.queue].map(({ task }) => task);
  }

  /**
   * Stops cores until at most `count` are left, at the least loss. One with more than `memory` may finish
   * its task first.
   * @param {number} count
   * @param {number} memory
   */
  trim(count, memory) {
    for (const slot of this.#cores.filter((slot) => !slot.lease && slot.memory > memory)) this.#stop(slot);
    const loss = (/** @type {Slot} */ { lease, fraction }) => (lease ? lease.cost * fraction : -1);
    for (const slot of this.#cores.sort((a, b) => loss(b) - loss(a)).slice(count)) this.#stop(slot);
  }

  /**
   * @param {number} count
   * @param {number} memory
   */
  grow(count, memory) {
    while (this.#cores.length < count) this.#start(this.#spawn, memory, false);
  }

  /** @param {Spawn} [spawn] without it, the GPU is stopped */
  useGpu(spawn) {
    if (spawn && !this.gpu) this.#start(spawn, 0, true);
    else if (!spawn && this.gpu) this.#stop(this.gpu);
  }

  /** @param {number} coreCost cores leave dearer tasks to the GPU, if there is one */
  feed(coreCost) {
    const { gpu } = this;
    for (const slot of this.slots.filter(({ engine, lease }) => engine && !lease)) {
      const place = this.queue.findIndex(({ cost }) => slot === gpu || !gpu?.engine || cost <= coreCost);
      if (place < 0) continue;
      [slot.lease] = this.queue.splice(place, 1);
      slot.worker.postMessage({ type: "task", task: slot.lease.task });
    }
  }

  /** @param {number[]} tasks */
  drop(tasks) {
    // A GPU ends its task sooner than it would start afresh.
    for (const slot of this.#cores.filter(({ lease }) => lease && tasks.includes(lease.task)))
      this.#stop(slot);
    this.queue = this.queue.filter(({ task }) => !tasks.includes(task));
  }

  /**
   * @param {Spawn} spawn
   * @param {number} memory
   * @param {boolean} isGpu
   */
  #start(spawn, memory, isGpu) {
    const { n, question, numbering, grain, twice, fingerprint } = this.#campaign;
    const worker = spawn((message) => this.#hear(slot, message));
    /** @type {Slot} */
    const slot = { worker, memory, isGpu, fraction: 0 };
    this.slots.push(slot);
    worker.postMessage({ type: "start", n, question, numbering, grain, twice, fingerprint, memory });
  }

  /** @param {Slot} slot */
  #stop(slot) {
    slot.worker.terminate();
    this.slots = this.slots.filter((other) => other !== slot);
    if (slot.lease) this.queue.unshift(slot.lease);
  }

  /**
   * @param {Slot} slot
   * @param {any} message
   */
  #hear(slot, message) {
    // A message can be on its way when its worker is stopped.
    if (!this.slots.includes(slot)) return;
    if (message.type === "ready") {
      this.isTested = true;
      slot.engine = { version: message.version, kernel: message.kernel };
    } else if (message.type === "progress") {
      slot.fraction = message.fraction;
    } else if (message.type === "result" && slot.lease && slot.engine) {
      const [{ task, subtotals, seconds }, { cost }] = [message, slot.lease];
      Object.assign(slot, { lease: undefined, fraction: 0 });
      this.#listeners.onResult({ task, subtotals, seconds }, cost, slot.engine, slot.isGpu);
    } else if (message.type === "failed") {
      this.#stop(slot);
      if (!slot.isGpu) this.#listeners.onFailure(message.message, slot.memory);
    }
    this.#listeners.onMessage();
  }
}
