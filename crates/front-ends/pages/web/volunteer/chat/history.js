// The newest messages of one room: in order, each once and without gaps, however pages and events interleave.

/** @import { Square } from "../../shared/lib/text.js" */

/** @typedef {{id: string, name: string}} Person */
/** @typedef {{n: number, queens: Square[], blocked: Square[], solution: boolean}} Board */

/**
 * @typedef {object} Message
 * @property {number} id
 * @property {number} room
 * @property {Person | null} author null for the campaign's announcements
 * @property {string} text
 * @property {number} time
 * @property {Board | null} board
 */

export class History {
  /** @type {Message[]} Oldest first. */
  messages = [];
  isLoaded = false;
  /** @type {number | undefined} If the server has earlier messages, they are those below this id. */
  floor;
  /** A page that was on its way must not bring these back. */
  #deleted = new Set();

  /** @param {number} room */
  constructor(room) {
    this.room = room;
  }

  /** @param {Message[]} messages */
  add(messages) {
    const byId = new Map([...this.messages, ...messages].map((message) => [message.id, message]));
    this.messages = [...byId.values()]
      .filter(({ id }) => id >= (this.floor ?? 0) && !this.#deleted.has(id))
      .sort((a, b) => a.id - b.id);
  }

  /**
   * @param {{messages: Message[], more: boolean}} page
   * @param {number} [before] the floor when it was asked for
   */
  addPage({ messages, more }, before) {
    if (before !== this.floor) return;
    this.isLoaded = true;
    this.floor = more ? messages[0]?.id : undefined;
    this.add(messages);
  }

  /** @param {number} id */
  remove(id) {
    this.#deleted.add(id);
    this.add([]);
  }

  /**
   * Forgets all but the newest. Paging brings the rest back.
   * @param {number} most
   */
  trim(most) {
    if (!this.isLoaded || this.messages.length <= most) return;
    this.messages = this.messages.slice(-most);
    this.floor = this.messages[0].id;
  }
}
