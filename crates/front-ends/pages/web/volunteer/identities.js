// Who this browser can be in a campaign, and who this tab is.
//
// - The browser has a list of names. It loses one only if the server refuses it and the visitor removes it.
// - Each tab has a name of its own, which no other tab can change. A new tab takes the one that was chosen last.
// - A refusal belongs to the token that met it, and says nothing of any other.

import { ApiError } from "../shared/lib/api.js";

/** @import { Me, Overview } from "./client.js" */

/** @typedef {{token: string, id: string, name: string}} Identity */

/** Its methods throw an outage, having changed nothing. */
export class Identities {
  /** @type {Identity | undefined} This tab's. */
  current;
  /** @type {Me | undefined} How the server last said that `current` stands. */
  me;
  /** @type {string | undefined} The token of an invitation that is refused, or came while the tab was someone else. */
  invitation;
  /** @type {Map<string, ApiError>} By token. They are not stored, so that a reload asks again. */
  refusals = new Map();
  /** So that a slow reply cannot undo a later choice. */
  #choices = 0;
  #stores;
  /** The browser has `{version: 1, identities}` here, with the last chosen first, and the tab has its id. */
  #key;
  /** A bare token, as pages stored it before servers told themselves apart. */
  #olderKey;
  #ownerOf;

  /**
   * @param {Pick<Overview, "fingerprint" | "server">} campaign
   * @param {import("../shared/lib/store.js").Stores} stores
   * @param {(token: string) => Promise<Me>} ownerOf asks the server
   */
  constructor({ fingerprint, server }, stores, ownerOf) {
    this.#stores = stores;
    this.#olderKey = `queens.volunteer.${fingerprint}`;
    this.#key = `${this.#olderKey}.${server}`;
    this.#ownerOf = ownerOf;
  }

  /** @returns {Identity[]} */
  get all() {
    const list = this.#stores.browser.readJson(this.#key)?.identities;
    return Array.isArray(list) ? list : [];
  }

  /** Why the server refuses this tab's name, if it does. */
  get bar() {
    return this.current && this.refusals.get(this.current.token);
  }

  /** What this tab may count and chat with. */
  get token() {
    return this.bar ? undefined : this.current?.token;
  }

  /** Takes up the name of an earlier visit or another tab, if this tab has none, and asks how it stands. */
  async refresh() {
    const { browser, tab } = this.#stores;
    const older = browser.read(this.#olderKey);
    if (!this.current && !this.all.length && older && !this.refusals.has(older)) {
      const me = await this.#ask(older);
      if (me) this.#keep({ ...me, token: older });
    }
    const recalled = this.all.find(({ id }) => id === tab.read(this.#key)) ?? this.all[0];
    if (!this.current && recalled) this.#take(recalled);
    const { token } = this;
    if (token) this.hear(token, await this.#ask(token));
  }

  /**
   * An invitation replaces only a name that is of no use.
   * @param {string} token
   */
  async invite(token) {
    const me = await this.#ask(token);
    this.invitation = token;
    if (!me) return;
    this.refusals.delete(token);
    if (this.token && this.token !== token) this.#keep({ ...me, token });
    else this.choose({ ...me, token }, me);
  }

  /**
   * If the server refuses it, this tab stays who it was.
   * @param {string} token
   */
  async switchTo(token) {
    const choice = ++this.#choices;
    const me = await this.#ask(token);
    if (me && choice === this.#choices) this.choose({ ...me, token }, me);
  }

  /**
   * @param {Identity} identity one that the server has just given or accepted
   * @param {Me} [me]
   */
  choose({ token, id, name }, me) {
    this.#choices++;
    this.#save([{ token, id, name }, ...this.all.filter((other) => other.token !== token)]);
    this.#take({ token, id, name });
    this.refusals.delete(token);
    [this.me, this.invitation] = [me, undefined];
  }

  /**
   * Returns whether it did: a token cannot be had again, so one that works is kept.
   * @param {string} token
   */
  remove(token) {
    if (!this.refusals.has(token)) return false;
    const { browser } = this.#stores;
    this.#save(this.all.filter((other) => other.token !== token));
    if (browser.read(this.#olderKey) === token) browser.remove(this.#olderKey);
    if (this.invitation === token) this.invitation = undefined;
    if (this.current?.token === token) this.current = this.me = undefined;
    return true;
  }

  /**
   * @param {string} token that of a request
   * @param {Me | undefined} me from its reply
   */
  hear(token, me) {
    if (me && token === this.token) this.me = me;
  }

  /**
   * Returns whether the error is a refusal of the token.
   * @param {string} token that of a request
   * @param {unknown} error from its reply
   */
  refuse(token, error) {
    if (!(error instanceof ApiError) || !["forbidden", "unknown_token"].includes(error.kind)) return false;
    this.refusals.set(token, error);
    return true;
  }

  /**
   * Gives nothing if the token is refused.
   * @param {string} token
   */
  async #ask(token) {
    try {
      if (!/^[!-~]{1,200}$/.test(token)) throw new ApiError("that is not a token", "unknown_token");
      return await this.#ownerOf(token);
    } catch (error) {
      if (!this.refuse(token, error)) throw error;
      return undefined;
    }
  }

  /** @param {Identity} identity */
  #take(identity) {
    this.current = identity;
    this.#stores.tab.write(this.#key, identity.id);
  }

  /** @param {Identity} identity */
  #keep({ token, id, name }) {
    if (!this.all.some((other) => other.token === token)) this.#save([...this.all, { token, id, name }]);
  }

  /** @param {Identity[]} identities */
  #save(identities) {
    this.#stores.browser.write(this.#key, JSON.stringify({ version: 1, identities }));
  }
}
