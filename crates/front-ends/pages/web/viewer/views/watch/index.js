// Watch: a backtracking search, played like a film.

import { Board } from "../../board/board.js";
import { call, Latest } from "../../api.js";
import { announce, beside, h } from "../../../shared/lib/dom.js";
import { grouped, several, wholeNumber } from "../../../shared/lib/text.js";
import { caption } from "./caption.js";
import { Clock, SPEEDS } from "./clock.js";
import { rungChooser, tally } from "./panel.js";
import { picture } from "./picture.js";
import { Recording } from "./recording.js";
import { RUNGS } from "./rungs.js";
import { timeline } from "./timeline.js";
import { keyHints, speedControl, transport } from "./transport.js";

/** @import { Visit } from "../../main.js" */
/** @import { Rung } from "./rungs.js" */

export const title = "Watch";
export const largestSize = 32;
export const settings = ["method", "speed"];

const USUAL_SPEED = 4;
/** Above this speed, captions would only flicker. */
const READABLE_SPEED = 4;
const REMEMBER_EVERY_MS = 1000;
const FALLS_SHORT = "This method’s recording ends before that board. Choose another to get the board back.";
const OUTCOMES = { solved: "Solved", none: "No solution", cut: "Cut off" };

/** @param {Visit} visit */
export function show(visit) {
  return new Watch(visit).element;
}

class Watch {
  #visit;
  #board;
  #clock;
  #timeline;
  #transport;
  #loading;
  #rung;
  /** @type {Recording | undefined} */
  #recording;
  #step;
  /** @type {{recording: Recording, step: number} | undefined} the board that a run of changes of rung began at */
  #kept;
  #rememberedAt = 0;
  #heading = h("h2", { className: "figure" }, "Searching…");
  #caption = h("p", { className: "watch-caption" });
  #problem = h("p", { className: "problem", role: "alert", hidden: true });
  #tally = tally();
  #chooser = rungChooser((rung) => this.#load(rung));

  /** @param {Visit} visit */
  constructor(visit) {
    const { n, state, signal } = (this.#visit = visit);
    const speed = SPEEDS.find((speed) => String(speed) === state.speed) ?? USUAL_SPEED;
    this.#rung = RUNGS.find(({ method }) => method === state.method) ?? RUNGS[0];
    this.#step = Number(wholeNumber(state.step ?? "", "step").value ?? 0);
    this.#board = new Board(signal, { onSwipe: (steps) => this.#move(steps) });
    this.#clock = new Clock(speed, (steps) => this.#advance(steps));
    this.#timeline = timeline(n, (step) => this.#stopAt(step));
    this.#transport = transport({ move: (steps) => this.#move(steps), toggle: () => this.#toggle() }, signal);
    this.#loading = new Latest(signal, ({ message }) => {
      this.#complain(message);
      if (!this.#recording) this.#heading.textContent = "No search to show";
      this.#chooser.show(this.#rung);
    });
    this.element = beside(
      this.#board.element,
      h(
        "section",
        { className: "stack" },
        this.#heading,
        this.#problem,
        this.#timeline.element,
        this.#transport.element,
        this.#caption,
        speedControl(speed, (speed) => this.#setSpeed(speed)),
      ),
      this.#tally.element,
      this.#chooser.element,
      keyHints(),
    );
    signal.addEventListener("abort", () => (this.#clock.stop(), this.#remember()));
    this.#board.show(picture({ queens: [] }, this.#rung, n));
    this.#load(this.#rung);
  }

  /**
   * A change of rung keeps the board as it is, so that the counts can be compared.
   * @param {Rung} rung
   */
  #load(rung) {
    this.#chooser.show(rung);
    this.#problem.hidden = true;
    this.#loading.run(async (signal) => {
      const before = this.#recording;
      if (before && rung === this.#rung) return;
      const recording = new Recording(await call("trace", { n: this.#visit.n, method: rung.method }, signal));
      [this.#rung, this.#recording] = [rung, recording];
      if (before) this.#kept ??= { recording: before, step: this.#step };
      const step = this.#kept ? recording.stepMatching(this.#kept.recording, this.#kept.step) : this.#step;
      this.#step = Math.min(step ?? Infinity, recording.length);
      if (step === undefined) this.#complain(FALLS_SHORT);
      this.#render();
      if (!before) return;
      this.#remember({ entry: true });
      announce(`${rung.gain} ${this.#heading.textContent}.`);
    });
  }

  /** @param {string} message */
  #complain(message) {
    Object.assign(this.#problem, { hidden: false, textContent: message });
  }

  /** @param {number} step */
  #goTo(step) {
    [this.#step, this.#kept, this.#problem.hidden] = [step, undefined, true];
  }

  #toggle() {
    if (this.#clock.isRunning) return this.#move(0);
    if (!this.#recording?.length) return;
    this.#goTo(this.#step % this.#recording.length);
    this.#clock.start();
    this.#render();
  }

  /** @param {number} steps */
  #advance(steps) {
    if (this.#step + steps >= (this.#recording?.length ?? 0)) return this.#move(steps);
    this.#goTo(this.#step + steps);
    this.#render();
    if (performance.now() - this.#rememberedAt >= REMEMBER_EVERY_MS) this.#remember();
  }

  /** @param {number} steps */
  #move(steps) {
    this.#stopAt(this.#step + steps);
    announce(`${this.#heading.textContent}. ${this.#caption.textContent}`);
  }

  /** @param {number} step */
  #stopAt(step) {
    if (!this.#recording) return;
    this.#clock.stop();
    this.#goTo(Math.max(0, Math.min(this.#recording.length, step)));
    this.#render();
    this.#remember();
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    this.#clock.speed = speed;
    this.#render();
    this.#remember();
  }

  /** @param {{entry?: boolean}} [options] */
  #remember(options) {
    const { speed } = this.#clock;
    const state = {
      method: this.#rung.method,
      step: this.#step > 0 ? String(this.#step) : undefined,
      speed: speed === USUAL_SPEED ? undefined : String(speed),
    };
    this.#rememberedAt = performance.now();
    this.#visit.remember(state, options);
  }

  #render() {
    const [recording, step, { n }] = [this.#recording, this.#step, this.#visit];
    if (!recording) return;
    const moment = recording.at(step);
    const { isRunning, speed } = this.#clock;
    this.#board.show(picture(moment, this.#rung, n));
    const [headline, detail] = moment.end
      ? [OUTCOMES[moment.end], `after ${several(step, "step")}`]
      : [`Step ${grouped(step)}`, `of ${grouped(recording.length)}`];
    this.#heading.replaceChildren(`${headline} `, h("span", { className: "watch-total" }, detail));
    this.#caption.textContent =
      isRunning && speed > READABLE_SPEED
        ? "Pause or slow down to read what each step does."
        : caption(moment, this.#rung, n);
    this.#timeline.show(recording, step);
    this.#transport.show({ isPlaying: isRunning, atStart: step === 0, atEnd: step === recording.length });
    this.#tally.show(recording.counts(step));
  }
}
