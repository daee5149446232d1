// Whether the visitor's GPU takes part, and the worker that drives it.

import { consent, isForced, memory, spawn } from "../../shared/gpu/device.js";
import { stores } from "../device.js";
import { describe } from "../engine/engine.js";

/** @import { Session } from "../session.js" */

export class Card {
  /** @type {"untried" | "good" | "slower" | "failed"} */
  verdict = "untried";
  /** How many times faster than a core it was in its trial. */
  gain = 0;
  problem = "";
  #session;

  /**
   * @param {Session} session
   * @param {import("../../shared/gpu/device.js").Device} device
   */
  constructor(session, device) {
    this.#session = session;
    this.device = device;
  }

  get isUsable() {
    return consent.get() && (this.verdict === "untried" || this.verdict === "good");
  }

  /** Whether it has computed anything under this tab's name, on any visit. */
  get hasCounted() {
    return stores.browser.read(this.#mark) !== undefined;
  }

  /** The 1 is the format's version. */
  get #mark() {
    const { campaign, identities } = this.#session;
    return `queens.gpu.1.used.${campaign?.fingerprint}.${campaign?.server}.${identities?.current?.id}`;
  }

  /** @param {boolean} isAllowed it then gets a new trial */
  allow(isAllowed) {
    consent.set(isAllowed);
    this.verdict = "untried";
    this.#session.useGpu(this);
  }

  /** @type {import("../pool.js").Spawn} Its worker is ready only if it is right, and faster than a core. */
  spawn = (hear) => {
    let isStopped = false;
    const worker = spawn((reply) => isStopped || hear(this.#judge(reply)));
    return {
      postMessage: (/** @type {any} */ request) => {
        if (request.type !== "start") return worker.postMessage(request);
        const race = this.verdict === "untried" ? request.n : undefined;
        worker.postMessage({ type: "start", memory, isForced, description: describe(request), race });
      },
      terminate: () => {
        isStopped = true;
        worker.terminate();
      },
    };
  };

  /** @param {import("../../shared/gpu/worker.js").Reply} reply */
  #judge(reply) {
    if (reply.type === "ready") {
      this.gain = reply.gain ?? this.gain;
      this.verdict = this.gain > 1 || isForced ? "good" : "slower";
      return this.verdict === "good" ? { ...reply, kernel: this.device.kernel } : { type: "failed" };
    }
    if (reply.type === "failed") [this.verdict, this.problem] = ["failed", reply.message];
    if (reply.type === "result" && !this.hasCounted) stores.browser.write(this.#mark, "");
    return reply;
  }
}
