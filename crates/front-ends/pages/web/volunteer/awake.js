// Keeps a counting page running, as far as a page can.

/** It sends a "change" event when either of its fields does. */
export class Awake extends EventTarget {
  /** Whether the screen is being kept on, which takes a secure page that is in view. */
  holdsScreen = false;
  /** Whether the browser has frozen the page since it began to count. */
  wasFrozen = false;
  /** @type {AbortController | undefined} */
  #counting;

  /** @param {boolean} isCounting */
  follow(isCounting) {
    if (isCounting === (this.#counting !== undefined)) return;
    this.#counting?.abort();
    this.#counting = isCounting ? new AbortController() : undefined;
    if (!this.#counting) return;
    const { signal } = this.#counting;
    this.wasFrozen = false;
    document.addEventListener("resume", () => this.#set({ wasFrozen: true }), { signal });
    // The browser takes the screen back whenever the page is hidden.
    document.addEventListener("visibilitychange", () => this.#holdScreen(signal), { signal });
    this.#holdScreen(signal);
    // Some browsers spare a hidden page that holds a lock. Chrome's Energy Saver does not.
    const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
    navigator.locks?.request("queens.counting", { mode: "shared" }, () => ended).catch(() => {});
  }

  /** @param {AbortSignal} signal */
  async #holdScreen(signal) {
    // It is refused for a hidden page, and may be on a low battery.
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (!lock) return;
    lock.onrelease = () => this.#set({ holdsScreen: false });
    this.#set({ holdsScreen: true });
    if (signal.aborted) lock.release();
    else signal.addEventListener("abort", () => lock.release());
  }

  /** @param {{holdsScreen?: boolean, wasFrozen?: boolean}} fields */
  #set(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("change"));
  }
}
