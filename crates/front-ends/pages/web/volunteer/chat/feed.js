// The chat as one volunteer knows it, kept up to date from the server. docs/long-counts/chat.md describes the calls.

import { ApiError } from "../../shared/lib/api.js";
import { Outage } from "../client.js";
import { History } from "./history.js";
import { backOff, Outbox } from "./outbox.js";

/** @import { Message, Person } from "./history.js" */

/** @typedef {{id: number, name: string, joined: boolean}} Room */
/**
 * @typedef {{type: "message", message: Message} | {type: "deleted", room: number, id: number}
 *   | {type: "room", room: Room}} Change
 */

export const LOBBY = 1;
const PAGE = 50;

/** No event tells of a closed room, or of what another tab has done. */
const SURVEY_MS = 60_000;

/** A tab that is this many events behind begins afresh, since the server forgets old ones. */
const FAR_BEHIND = 5000;

/**
 * It sends a "change" event when anything may have changed, and a "room" event when another is opened. Its actions
 * throw only ApiErrors.
 */
export class Feed extends EventTarget {
  /** @type {Map<number, Room>} */
  rooms = new Map();
  /** @type {Map<number, Set<number>>} The ids of unread messages, by room. */
  unread = new Map();
  /** @type {Map<string, Person & {online: boolean}>} */
  friends = new Map();
  /** Of the open room. */
  history;
  isMuted = false;
  /** Why nothing new arrives, in the server's words. */
  trouble = "";
  /** The name of the room that was closed while it was open here, until the next room or message. */
  closedRoom = "";
  outbox;
  #tab;
  #surveyDue = 0;
  #edits = 0;
  /** @type {number | undefined} */
  #cursor;
  #isListening = false;
  #isClosed = false;
  #poll = new AbortController();
  #wake = () => {};
  /** @type {(method: string, route: string, options?: {body?: object, stop?: AbortController}) => Promise<any>} */
  #request;

  /**
   * @param {Pick<import("../client.js").Client, "request">} client
   * @param {Person} me
   * @param {import("../../shared/lib/store.js").Stores} stores
   * @param {string} unsent the prefix of the volunteer's unsent messages there
   */
  constructor(client, me, { browser, tab }, unsent) {
    super();
    this.me = me;
    this.#tab = tab;
    this.history = new History(Number(tab.read(`queens.room.${me.id}`)) || LOBBY);
    this.#request = (method, route, options) => client.request(method, `chat${route}`, options);
    this.outbox = new Outbox(
      browser,
      unsent,
      (draft) => this.#post(draft),
      () => this.#changed(),
    );
    this.#follow();
  }

  /** What is in the box, which outlasts a reload and a switch of name. */
  get typed() {
    return this.#tab.read(`queens.typed.${this.me.id}`) ?? "";
  }

  set typed(text) {
    this.#tab.write(`queens.typed.${this.me.id}`, text);
  }

  /**
   * Nothing is lost while it does not listen: it catches up afterwards.
   * @param {boolean} isListening
   */
  listen(isListening) {
    this.#isListening = isListening;
    if (isListening) this.#wake();
    else this.#poll.abort();
  }

  close() {
    this.#isClosed = this.outbox.isClosed = true;
    this.listen(false);
  }

  /** Looks at the rooms and friends anew. */
  refresh() {
    this.#surveyDue = 0;
    this.#poll.abort();
  }

  /** @param {number} room one that is joined */
  open(room) {
    if (room !== this.history.room) {
      this.closedRoom = "";
      this.dispatchEvent(new Event("room"));
    }
    this.history = new History(room);
    this.#tab.write(`queens.room.${this.me.id}`, String(room));
    this.unread.delete(room);
    // The loop fetches the first page, and tries again if that fails.
    this.#poll.abort();
    this.#changed();
  }

  /** The first page of the open room, or the one before those in hand. */
  async loadPage() {
    const { history } = this;
    const before = history.floor;
    if (history.isLoaded && before === undefined) return;
    const query = `limit=${PAGE}${before === undefined ? "" : `&before=${before}`}`;
    history.addPage(await this.#request("GET", `/rooms/${history.room}/messages?${query}`), before);
    this.#changed();
  }

  /** @param {string} name */
  async create(name) {
    this.#enter(await this.#edit("POST", "/rooms", { name }));
  }

  /** @param {number} room */
  async join(room) {
    this.#enter(await this.#edit("PUT", `/rooms/${room}/membership`));
  }

  /** @param {Room} room */
  async leave(room) {
    await this.#edit("DELETE", `/rooms/${room.id}/membership`);
    this.rooms.set(room.id, { ...room, joined: false });
    this.open(LOBBY);
  }

  /** @param {string} id */
  async toggleFriend(id) {
    if (this.friends.has(id)) {
      await this.#edit("DELETE", `/friends/${id}`);
      this.friends.delete(id);
    } else {
      this.friends.set(id, await this.#edit("PUT", `/friends/${id}`));
    }
    this.#changed();
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   */
  #edit(method, route, body) {
    return this.#act(method, route, body).finally(() => this.#edits++);
  }

  /** @param {import("./outbox.js").Draft} draft */
  async #post({ room, ...body }) {
    this.#apply({ type: "message", message: await this.#act("POST", `/rooms/${room}/messages`, body) });
  }

  /**
   * No event tells of a closed room, but a refusal does.
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   */
  #act(method, route, body) {
    return this.#request(method, route, { body }).catch((error) => {
      if (error.kind === "not_found") this.refresh();
      throw error;
    });
  }

  async #follow() {
    for (let failures = 0; !this.#isClosed;) {
      if (!this.#isListening) await new Promise((resolve) => (this.#wake = () => resolve(undefined)));
      const stop = (this.#poll = new AbortController());
      try {
        if (Date.now() >= this.#surveyDue) await this.#survey();
        else if (!this.history.isLoaded) await this.loadPage();
        else await this.#catchUp(stop);
        [failures, this.trouble] = [0, ""];
        this.#changed();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (stop.signal.aborted) continue;
        // The page has a banner for a server that does not answer.
        this.trouble = error.kind === "offline" ? "" : error.message;
        this.#changed();
        if (error.kind === "not_found") this.#surveyDue = 0;
        else if (!(error instanceof Outage)) return;
        await backOff(failures++, error);
      }
    }
  }

  async #survey() {
    const edits = this.#edits;
    /** @type {{cursor: number, rooms: Room[], friends: (Person & {online: boolean})[], muted: boolean}} */
    const { cursor, rooms, friends, muted } = await this.#request("GET", "");
    // The reply may be older than what the volunteer has done meanwhile.
    if (edits !== this.#edits) return;
    this.#surveyDue = Date.now() + SURVEY_MS;
    const wasOpen = this.rooms.get(this.history.room);
    this.rooms = new Map(rooms.map((room) => [room.id, room]));
    this.friends = new Map(friends.map((friend) => [friend.id, friend]));
    this.isMuted = muted;
    if (!this.rooms.get(this.history.room)?.joined) this.open(LOBBY);
    if (wasOpen && !this.rooms.has(wasOpen.id)) this.closedRoom = wasOpen.name;
    if (this.#cursor === undefined || cursor > this.#cursor + FAR_BEHIND) this.#restart(cursor);
  }

  /** @param {AbortController} stop */
  async #catchUp(stop) {
    const after = this.#cursor ?? 0;
    const { cursor, events, online, muted } = await this.#request("GET", `/events?after=${after}`, { stop });
    for (const change of events) this.#apply(change);
    for (const friend of this.friends.values()) friend.online = online.includes(friend.id);
    this.isMuted = muted;
    this.#cursor = cursor;
    // A power cut has taken the server's latest events.
    if (cursor < after) this.#restart(cursor);
  }

  /** @param {number} cursor */
  #restart(cursor) {
    this.#cursor = cursor;
    this.open(this.history.room);
  }

  /** @param {Change} change */
  #apply(change) {
    if (change.type === "message") {
      const { id, room, author } = change.message;
      if (room === this.history.room) this.history.add([change.message]);
      else if (author?.id !== this.me.id) this.unread.set(room, (this.unread.get(room) ?? new Set()).add(id));
    } else if (change.type === "deleted") {
      if (change.room === this.history.room) this.history.remove(change.id);
      this.unread.get(change.room)?.delete(change.id);
    } else if (change.type === "room") {
      // Whoever made the room has heard of it already, and may have left it since.
      if (this.rooms.get(change.room.id)?.name !== change.room.name)
        this.rooms.set(change.room.id, change.room);
    }
  }

  /** @param {Room} room */
  #enter(room) {
    this.rooms.set(room.id, room);
    this.open(room.id);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
