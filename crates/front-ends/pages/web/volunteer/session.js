// One visit to a campaign: what is known of it, who the volunteer is, and whether they are counting.

import { ApiError } from "../shared/lib/api.js";
import { Awake } from "./awake.js";
import { Client, Outage } from "./client.js";
import { spawn, stores, takeInvitation, thisDevice } from "./device.js";
import { Identities } from "./identities.js";
import { Scheduler } from "./scheduler.js";
import { mostWorkers } from "./sizing.js";
import { UNSENT, Unsent, unsentPrefix } from "./unsent.js";

/** @import { Overview } from "./client.js" */
/** @import { Identity } from "./identities.js" */

const POLL_MS = { visible: 2000, hidden: 30_000 };

/**
 * All that the parts of the page share. It sends a "change" event when anything may have changed, and a "task"
 * event, whose `detail` is the result, for each task that this tab finishes.
 */
export class Session extends EventTarget {
  device = thisDevice();
  /** @type {Overview | undefined} */
  campaign;
  /** @type {Identities | undefined} */
  identities;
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
  /** Half, so that the device stays pleasant to use. */
  cores = Math.ceil(this.device.cores / 2);
  /** @type {import("./scheduler.js").Gpu | undefined} */
  #gpu;
  /** One that the server has yet to see. */
  #invitation = takeInvitation();
  /** @type {string | undefined} The token that the scheduler counts with. */
  #counter;
  /** When the scheduler last heard how the volunteer stands. */
  #heardAt = -Infinity;
  /** @type {Map<string, Unsent>} By volunteer's id. */
  #unsent = new Map();
  /** Unlike Web Locks, this works over plain HTTP too. */
  #tabs = new BroadcastChannel("queens.volunteer");

  get mostCores() {
    return this.campaign ? mostWorkers(this.device, this.campaign) : 0;
  }

  get me() {
    return this.identities?.me;
  }

  /** Whether the server refuses this tab's name. */
  get isBarred() {
    return this.identities?.bar !== undefined;
  }

  /** Whether leaving would lose something that is unsent. */
  get risksWork() {
    return stores.browser.hasUnsaved(UNSENT);
  }

  /** How many results of any name came to nothing during this visit. */
  get wasted() {
    return [...this.#unsent.values()].reduce((sum, { wasted }) => sum + wasted, 0);
  }

  /**
   * @param {Overview} campaign
   * @param {Identity} identity
   */
  unsent(campaign, { id, token }) {
    const unsent = this.#unsent.get(id) ?? new Unsent(campaign, id, new Client(token), stores.browser);
    this.#unsent.set(id, unsent);
    return unsent;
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
    addEventListener("beforeunload", (event) => {
      if (this.risksWork) event.preventDefault();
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
    const { campaign, identities } = this;
    if (!campaign || !identities || this.state === "joining") return;
    const before = this.state;
    this.state = "joining";
    this.problem = undefined;
    this.#changed();
    try {
      if (!identities.current) await this.#identify(identities);
      if (!identities.current && campaign.open) {
        identities.choose(await new Client().call("volunteers", { name }));
      } else if (!identities.current) {
        await identities.switchTo(token);
        this.problem = identities.refusals.get(token);
      }
      if (!identities.me) await identities.refresh();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.problem = error;
    }
    this.state = before;
    // The scheduler of another name goes first.
    this.#changed();
    if (!this.problem && !this.isStale) this.#run(campaign, identities);
    this.#changed();
  }

  /** @param {Identity} identity */
  async switchTo({ token }) {
    await this.identities?.switchTo(token).catch(() => (this.isOffline = true));
    if (this.identities?.token === token) this.problem = undefined;
    this.#changed();
  }

  /** @param {Identity} identity one that is refused, and so can send nothing more */
  async remove({ token, id }) {
    const { campaign, identities } = this;
    if (!campaign || !identities?.remove(token)) return;
    for (const key of stores.browser.keys(unsentPrefix(campaign, id))) stores.browser.remove(key);
    await identities.refresh().catch(() => (this.isOffline = true));
    this.#changed();
  }

  dismissInvitation() {
    if (this.identities) this.identities.invitation = undefined;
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
    if (this.state === "running") this.scheduler?.use(cores, this.#gpu);
    this.#changed();
  }

  /** @param {import("./scheduler.js").Gpu} gpu call again when it is turned on or off */
  useGpu(gpu) {
    this.#gpu = gpu;
    this.setCores(this.cores);
  }

  /**
   * @param {Overview} campaign
   * @param {Identities} identities
   */
  #run(campaign, identities) {
    const { current, token } = identities;
    if (!current || !token) return;
    this.state = "running";
    this.#counter = token;
    this.#tabs.postMessage("started");
    const volunteer = { client: new Client(token), unsent: this.unsent(campaign, current) };
    this.scheduler ??= new Scheduler(campaign, this.device, volunteer, spawn, {
      onChange: () => this.#changed(),
      onMe: (me) => {
        identities.hear(token, me);
        this.#heardAt = performance.now();
      },
      onResult: (detail) => this.dispatchEvent(new CustomEvent("task", { detail })),
      onStop: (error) => {
        if (!identities.refuse(token, error)) this.problem = error;
        this.#stop();
        this.#changed();
      },
    });
    this.scheduler.use(this.cores, this.#gpu);
  }

  #stop() {
    this.scheduler?.close();
    this.scheduler = undefined;
    if (this.state !== "joining") this.state = "idle";
  }

  /** Returns the seconds that the server asks to be left alone for. */
  async #refresh() {
    try {
      /** @type {Overview} */
      const campaign = await new Client().call("campaign");
      this.isOffline = false;
      const known = this.campaign ?? campaign;
      this.isStale = known.fingerprint !== campaign.fingerprint || known.server !== campaign.server;
      if (this.isStale) {
        this.#stop();
        return 0;
      }
      this.identities ??= new Identities(campaign, stores, (token) => new Client(token).call("me"));
      const isNowComplete = campaign.total !== null && known.total === null;
      if (isNowComplete && this.state === "running") this.pause();
      // Others confirm results, and the organiser acts, whether or not this tab is counting.
      const isInTouch = this.state === "running" && performance.now() - this.#heardAt < POLL_MS.visible / 2;
      if (this.state !== "joining" && (!isInTouch || this.#invitation)) await this.#identify(this.identities);
      this.campaign = campaign;
      this.#changed();
      await this.#sendKept(campaign, this.identities);
      return 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.isOffline = true;
      return error instanceof Outage ? error.retryAfter : 0;
    }
  }

  /** @param {Identities} identities */
  async #identify(identities) {
    await identities.refresh();
    const invitation = this.#invitation;
    if (invitation === undefined) return;
    await identities.invite(invitation);
    if (this.#invitation === invitation) this.#invitation = undefined;
  }

  /**
   * Sends results that were left by an earlier visit, another tab or another name. It needs no Start.
   * @param {Overview} campaign
   * @param {Identities} identities
   */
  async #sendKept(campaign, identities) {
    for (const identity of identities.all) {
      const { token } = identity;
      if (identities.refusals.has(token) || (this.state === "running" && token === this.#counter)) continue;
      try {
        identities.hear(token, await this.unsent(campaign, identity).send());
      } catch (error) {
        if (!(error instanceof ApiError) || error instanceof Outage) throw error;
        identities.refuse(token, error);
      }
    }
  }

  #changed() {
    // Tasks in hand belong to whoever leased them, so workers run only under this tab's name, and while that is good.
    if (this.scheduler && this.#counter !== this.identities?.token) this.#stop();
    this.awake.follow(this.state === "running");
    this.dispatchEvent(new Event("change"));
  }
}
