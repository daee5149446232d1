// The browser's storage, which may be forbidden or full.

/** What the browser will not take lasts as long as this object. */
export class Store {
  #area;
  /** @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {() => Storage} area it may throw */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} prefix of keys that would be lost with the page */
  hasUnsaved(prefix) {
    return [...this.#unsaved.keys()].some((key) => key.startsWith(prefix));
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set([...(this.#try(Object.keys) ?? []), ...this.#unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  read(key) {
    return this.#unsaved.get(key) ?? this.#try((area) => area.getItem(key)) ?? undefined;
  }

  /**
   * @param {string} key
   * @returns {any} undefined if there is none, or it is damaged
   */
  readJson(key) {
    try {
      return JSON.parse(this.read(key) ?? "");
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  write(key, value) {
    this.#unsaved.set(key, value);
    this.#try((area) => {
      area.setItem(key, value);
      this.#unsaved.delete(key);
    });
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    this.#try((area) => area.removeItem(key));
  }

  /**
   * @template T
   * @param {(area: Storage) => T} use
   */
  #try(use) {
    try {
      return use(this.#area());
    } catch {
      return undefined;
    }
  }
}

/** @typedef {{browser: Store, tab: Store}} Stores One that all tabs share, and one that outlasts only a reload. */
