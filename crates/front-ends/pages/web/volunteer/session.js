// One visit to a campaign: what is known of it, who the volunteer is, and whether they are counting.

import { ApiError } from "../shared/lib/api.js";
import { Awake } from "./awake.js";
import { Client, Outage } from "./client.js";
import { spawn, takeInvitation, thisDevice } from "./device.js";
import { Identities } from "./identities.js";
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
  awake = new Awake();
  /** @type {string | undefined} The token of an invitation that came while the visitor was someone else. */
  invitedAs;
  /** Half, so that the device stays pleasant to use. */
  cores = Math.ceil(this.device.cores / 2);
  #invitation = takeInvitation();
  /** @type {string | undefined} The stored token that was last put to the server. */
  #recalled;
  /** @type {Identities | undefined} */
  #identities;
  /** When the server last said how `me` stands. */
  #heardAt = 0;
  /** Unlike Web Locks, this works over plain HTTP too. */
  #tabs = new BroadcastChannel("queens.volunteer");

  get mostCores() {
    return this.campaign ? mostWorkers(this.device, this.campaign) : 0;
  }

  /** Who else this browser can be. */
  get others() {
    return this.#identities?.all.filter(({ token }) => token !== (this.client.token ?? this.#recalled)) ?? [];
  }

  /** Whether the organiser has revoked or dropped this visitor. */
  get isBarred() {
    return this.problem?.kind === "forbidden";
  }

  /** Follows the campaign for as long as the page is open. */
  async watch() {
    let wake = () => {};
    document.addEventListener("visibilitychange", () => wake());
    this.awake.addEventListener("change", () => this.#changed());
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
      await this.#recall();
      if (!this.me && !this.problem) {
        if (campaign.open) ({ token } = await this.client.call("volunteers", { name }, ""));
        await this.#become(token);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.problem = error;
    }
    this.state = before;
    if (!this.problem && !this.isStale) this.#run(campaign);
    this.#changed();
  }

  /** @param {string} token that of one of the `others` */
  async switchTo(token) {
    await this.#try(() => this.#become(token)).catch(() => (this.isOffline = true));
    this.#changed();
  }

  /** @param {"paused" | "elsewhere"} state */
  pause(state = "paused") {
    this.state = state;
    this.scheduler?.use(0);
    this.#changed();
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
      onMe: (me) => this.#hear(me),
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
      this.isStale = known.fingerprint !== campaign.fingerprint || known.server !== campaign.server;
      if (this.isStale) {
        this.#stop();
        return 0;
      }
      this.#identities ??= new Identities(campaign);
      if (this.state !== "joining") await this.#recall();
      const isNowComplete = campaign.total !== null && known.total === null;
      if (isNowComplete && this.state === "running") this.pause();
      // Others confirm results, and the organiser acts, whether or not this tab is counting.
      if (isNowComplete || performance.now() - this.#heardAt > POLL_MS.visible / 2) await this.#refreshMe();
      this.campaign = campaign;
      return 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.isOffline = true;
      return error instanceof Outage ? error.retryAfter : 0;
    }
  }

  async #refreshMe() {
    const { token } = this.client;
    if (!token || this.isBarred) return;
    try {
      const me = await this.client.call("me");
      if (token === this.client.token) this.#hear(me);
    } catch (error) {
      if (!(error instanceof ApiError) || error instanceof Outage) throw error;
      if (token === this.client.token) this.#stop(error);
    }
  }

  /** @param {import("./client.js").Me} me */
  #hear(me) {
    this.me = me;
    this.#heardAt = performance.now();
  }

  /** Takes up the identity of an earlier visit or another tab. An invitation replaces only one that is of no use. */
  async #recall() {
    const [stored, invitation] = [this.#identities?.token, this.#invitation];
    if (!this.me && stored && stored !== this.#recalled) {
      await this.#try(() => this.#become(stored));
      this.#recalled = stored;
      // It was another list of volunteers that knew this visitor, who can simply join this one.
      if (this.problem?.kind === "unknown_token") this.problem = undefined;
    }
    if (invitation === undefined) return;
    const isSomeoneElse = this.me && !this.isBarred && invitation !== this.client.token;
    await this.#try(() => (isSomeoneElse ? this.#offer(invitation) : this.#become(invitation)));
    this.#invitation = undefined;
  }

  /**
   * A refusal becomes the problem. An outage is thrown, so that the token is tried again.
   * @param {() => Promise<void>} step
   */
  async #try(step) {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof ApiError) || error instanceof Outage) throw error;
      this.problem = error;
    }
  }

  /** @param {string} token */
  async #offer(token) {
    this.#identities?.keep({ ...(await this.#ownerOf(token)), token }, { isInUse: false });
    this.invitedAs = token;
  }

  /** @param {string} token */
  async #become(token) {
    const me = await this.#ownerOf(token);
    // Tasks in hand belong to whoever leased them.
    if (token !== this.client.token) this.#stop();
    this.#hear(me);
    [this.client.token, this.invitedAs] = [token, undefined];
    this.#identities?.keep({ ...me, token }, { isInUse: true });
  }

  /**
   * @param {string} token
   * @returns {Promise<import("./client.js").Me>}
   */
  async #ownerOf(token) {
    if (!/^[!-~]{1,200}$/.test(token)) throw new ApiError("that is not a token", "unknown_token");
    return this.client.call("me", undefined, token).catch((error) => {
      // A revoked token that was only offered bars nobody: the visitor may have another.
      const isOwn = token === this.client.token || token === this.#identities?.token;
      throw error.kind === "forbidden" && !isOwn ? new ApiError(error.message, "invalid") : error;
    });
  }

  #changed() {
    this.awake.follow(this.state === "running");
    this.dispatchEvent(new Event("change"));
  }
}
