// Runs the dance in real time.

import { prefersStillness } from "../lib/dom.js";
import { STEP } from "./dancer.js";
import { Floor } from "./floor.js";
import { Stage } from "./stage.js";

/** After a longer stall, the dance goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** How long each solution stays, for those who ask for reduced motion. */
const STILL_MS = 15_000;

export class Show {
  stage = new Stage();
  floor = new Floor(Math.random() * 2 ** 32, innerWidth / innerHeight);
  #frameRate;
  #onFrame;
  #cancel = () => {};

  /**
   * @param {() => number} frameRate
   * @param {() => void} onFrame
   */
  constructor(frameRate, onFrame) {
    this.#frameRate = frameRate;
    this.#onFrame = onFrame;
  }

  /** @param {AbortSignal} signal which ends it */
  start(signal) {
    /** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    on(window, "resize", () => this.#fit());
    on(matchMedia("(prefers-color-scheme: dark)"), "change", () => this.#fit());
    on(matchMedia("(prefers-reduced-motion: reduce)"), "change", () => this.#run());
    on(document, "visibilitychange", () => this.#run());
    for (const type of ["pointermove", "pointerdown"]) {
      on(window, type, ({ clientX, clientY }) => {
        const scale = this.floor.width / innerWidth;
        this.floor.point({ x: clientX * scale, y: clientY * scale });
      });
    }
    signal.addEventListener("abort", () => this.#cancel());
    this.#fit();
    this.#run();
  }

  #fit() {
    this.stage.fit();
    this.floor.reshape(innerWidth / innerHeight);
    if (prefersStillness()) this.#run();
    else this.#draw();
  }

  #run() {
    this.#cancel();
    if (document.hidden) return;
    if (prefersStillness()) this.#pose();
    else this.#animate();
  }

  #pose() {
    this.floor.pose();
    this.#draw();
    const timer = setTimeout(() => this.#pose(), STILL_MS);
    this.#cancel = () => clearTimeout(timer);
  }

  #animate() {
    let [last, owed, due, timer, request] = [performance.now(), STEP / 2, 0, 0, 0];
    const ask = () => (request = requestAnimationFrame(frame));
    const frame = (/** @type {number} */ now) => {
      if (now < due) return void ask();
      // Half a step early, to meet the screen's refresh. Sleeping costs less than passing over frames.
      due = now + 1000 * (1 / this.#frameRate() - STEP / 2);
      timer = setTimeout(ask, due - performance.now());
      const wasAtRest = this.floor.isAtRest;
      owed += Math.min((now - last) / 1000, LONGEST_FRAME_SECONDS);
      last = now;
      for (; owed >= STEP; owed -= STEP) this.floor.step();
      if (!wasAtRest) this.#draw();
    };
    ask();
    this.#cancel = () => {
      clearTimeout(timer);
      cancelAnimationFrame(request);
    };
  }

  #draw() {
    this.stage.draw(this.floor);
    this.#onFrame();
  }
}
