// One visit to a campaign: what is known of it, who the volunteer is, and whether they are counting.

import { ApiError } from "../shared/lib/api.js";
import { Client, Outage } from "./client.js";
import { spawn, storedToken, takeInvitation, thisDevice } from "./device.js";
import { Scheduler } from "./scheduler.js";
import { mostWorkers } from "./sizing.js";

/** @typedef {import("./client.js").Overview} Overview */

const POLL_MS = { visible: 2000, hidden: 30_000 };

/**
 * All that the parts of the page share. `client` speaks as `me`. It sends a "change" event when anything may
 * have changed, and a "task" event, whose `detail` is the result, for each task that this tab finishes.
 */
export class Session extends EventTarget {
  client = new Client();
  device = thisDevice();
  /** @type {Overview | undefined} */
  campaign;
  /** @type {import("./client.js").Me | undefined} */
  me;
  /** @type {Scheduler | undefined} */
  scheduler;
  /** @type {"idle" | "joining" | "running" | "paused" | "elsewhere"} */
  state = "idle";
  /** @type {ApiError | undefined} Why it did not start, or why it stopped. */
  problem;
  /** Whether the address now serves another campaign. */
  isStale = false;
  isOffline = false;
  /** Half, so that the device stays pleasant to use. */
  cores = Math.ceil(this.device.cores / 2);
  #invitation = takeInvitation();
  /** @type {string | undefined} The stored token that was last put to the server. */
  #recalled;
  /** Unlike Web Locks, this works over plain HTTP too. */
  #tabs = new BroadcastChannel("queens.volunteer");

  get mostCores() {
    return this.campaign ? mostWorkers(this.device, this.campaign) : 0;
  }

  /** Follows the campaign for as long as the page is open. */
  async watch() {
    let wake = () => {};
    document.addEventListener("visibilitychange", () => wake());
    addEventListener("online", () => wake());
    addEventListener("hashchange", () => {
      this.#invitation = takeInvitation() ?? this.#invitation;
      wake();
    });
    // Each tab sizes its work as if it were alone, so the one started last takes over.
    this.#tabs.onmessage = () => this.state === "running" && this.pause("elsewhere");
    while (!this.isStale) {
      const retryAfter = await this.#refresh();
      this.#changed();
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
        setTimeout(resolve, Math.max(1000 * retryAfter, POLL_MS[document.visibilityState]));
      });
    }
  }

  /** @param {{name: string, token: string}} typed which counts only for a newcomer */
  async start({ name, token }) {
    const { campaign } = this;
    if (!campaign || this.state === "joining") return;
    const before = this.state;
    this.state = "joining";
    this.problem = undefined;
    this.#changed();
    try {
      await this.#recall(campaign);
      if (!this.me && !this.problem) {
        if (campaign.open) ({ token } = await this.client.call("volunteers", { name }, ""));
        await this.#become(campaign, token);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.problem = error;
    }
    this.state = before;
    if (!this.problem && !this.isStale) this.#run(campaign);
    this.#changed();
  }

  /** @param {"paused" | "elsewhere"} state */
  pause(state = "paused") {
    this.state = state;
    this.scheduler?.use(0);
  }

  /** @param {number} cores */
  setCores(cores) {
    this.cores = cores;
    if (this.state === "running") this.scheduler?.use(cores);
    this.#changed();
  }

  /** @param {Overview} campaign */
  #run(campaign) {
    this.state = "running";
    this.#tabs.postMessage("started");
    this.scheduler ??= new Scheduler(campaign, this.device, this.client, spawn, {
      onChange: () => this.#changed(),
      onMe: (me) => (this.me = me),
      onResult: (detail) => this.dispatchEvent(new CustomEvent("task", { detail })),
      onStop: (error) => this.#stop(error),
    });
    this.scheduler.use(this.cores);
  }

  /** @param {ApiError} [problem] */
  #stop(problem) {
    this.scheduler?.close();
    this.scheduler = undefined;
    this.problem = problem;
    if (this.state !== "joining") this.state = "idle";
    if (problem?.kind === "unknown_token") this.me = this.client.token = undefined;
    this.#changed();
  }

  /** Returns the seconds that the server asks to be left alone for. */
  async #refresh() {
    try {
      /** @type {Overview} */
      const campaign = await this.client.call("campaign", undefined, "");
      this.isOffline = false;
      const known = this.campaign ?? campaign;
      this.isStale = known.fingerprint !== campaign.fingerprint || known.numbering !== campaign.numbering;
      if (this.isStale) {
        this.#stop();
        return 0;
      }
      if (this.state !== "joining") await this.#recall(campaign);
      if (campaign.total !== null && known.total === null) {
        if (this.state === "running") this.pause();
        // The last results were accepted after this volunteer last heard of them.
        if (this.me && !this.problem) await this.#try(campaign, this.client.token ?? "");
      }
      this.campaign = campaign;
      return 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.isOffline = true;
      return error instanceof Outage ? error.retryAfter : 0;
    }
  }

  /**
   * Takes up an invitation, or else the identity of an earlier visit or another tab.
   * @param {Overview} campaign
   */
  async #recall(campaign) {
    const stored = storedToken(campaign.fingerprint).read();
    if (!this.me && stored && stored !== this.#recalled) {
      await this.#try(campaign, stored);
      this.#recalled = stored;
      // The organiser has begun a new list of volunteers, and this visitor can simply join it.
      if (this.problem?.kind === "unknown_token") this.problem = undefined;
    }
    if (this.#invitation !== undefined) {
      await this.#try(campaign, this.#invitation);
      this.#invitation = undefined;
    }
  }

  /**
   * A refusal becomes the problem. An outage is thrown, so that the token is tried again.
   * @param {Overview} campaign
   * @param {string} token
   */
  async #try(campaign, token) {
    try {
      await this.#become(campaign, token);
    } catch (error) {
      if (!(error instanceof ApiError) || error instanceof Outage) throw error;
      this.problem = error;
    }
  }

  /**
   * @param {Overview} campaign
   * @param {string} token
   */
  async #become({ fingerprint }, token) {
    if (!/^[!-~]{1,200}$/.test(token)) throw new ApiError("that is not a token", "unknown_token");
    const stored = storedToken(fingerprint);
    const me = await this.client.call("me", undefined, token).catch((error) => {
      // A revoked token that was only offered bars nobody: the visitor may have another.
      const isOwn = token === this.client.token || token === stored.read();
      throw error.kind === "forbidden" && !isOwn ? new ApiError(error.message, "invalid") : error;
    });
    // Tasks in hand belong to whoever leased them.
    if (token !== this.client.token) this.#stop();
    this.me = me;
    this.client.token = token;
    stored.write(token);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
