// A browser's storage, for tests that have no browser.

import { Store } from "../../crates/front-ends/pages/web/shared/lib/store.js";

/** As in a browser, its items are its own keys. */
export class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** What one visit sees of `area`. */
export const storeOf = (area = new Storage()) => new Store(() => area);
