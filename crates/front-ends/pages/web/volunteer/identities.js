// Who this browser has been in a campaign. It forgets nobody.

import { stored } from "./device.js";

/** @typedef {{token: string, id: string, name: string}} Identity */

export class Identities {
  /** `{version: 1, identities}`, with the one in use first. */
  #list;
  /** A bare token, as pages stored it before servers told themselves apart. It is only read. */
  #older;

  /** @param {import("./client.js").Overview} campaign */
  constructor({ fingerprint, server }) {
    this.#list = stored("localStorage", `queens.volunteer.${fingerprint}.${server}`);
    this.#older = stored("localStorage", `queens.volunteer.${fingerprint}`);
  }

  /** @returns {Identity[]} */
  get all() {
    try {
      return [...JSON.parse(this.#list.read() ?? "").identities];
    } catch {
      return [];
    }
  }

  /** The token to come back with. */
  get token() {
    return this.all[0]?.token ?? this.#older.read();
  }

  /**
   * @param {Identity} identity
   * @param {{isInUse: boolean}} options
   */
  keep({ token, id, name }, { isInUse }) {
    const identities = this.all.filter((other) => other.token !== token);
    identities.splice(isInUse ? 0 : identities.length, 0, { token, id, name });
    this.#list.write(JSON.stringify({ version: 1, identities }));
  }
}
