// A card that works out one large number on request, with progress and cancel.

import { ApiError, Latest, stream } from "../../../shared/lib/api.js";
import { announce, h } from "../../../shared/lib/dom.js";
import { timeLeft } from "../../../shared/lib/units.js";

/** Quicker work shows no progress, which would only flicker. */
const PATIENCE_MS = 200;

/**
 * @typedef {object} Answer
 * @property {(Node | string)[]} figure
 * @property {string} spoken the figure, as a sentence
 * @property {string} verdict
 * @property {"good" | "warn" | "bad"} [tone]
 * @property {string} detail
 */

/**
 * @typedef {object} Question
 * @property {string} route a streamed one
 * @property {object} request
 * @property {string} invitation what to say before it is asked
 * @property {(reply: any) => Answer} read
 */

/**
 * Replies outlive the view, so that a long count survives a look at another tab.
 * @type {Map<string, object>}
 */
const replies = new Map();

/** @param {Question} question */
const keyOf = ({ route, request }) => route + JSON.stringify(request);

/**
 * The last line of a streamed reply.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(progress: {fraction: number, seconds_left?: number}) => void} [onProgress]
 */
export async function finalReply(route, request, signal, onProgress) {
  for await (const line of stream(route, request, signal)) {
    if (!("fraction" in line)) return line;
    onProgress?.(line);
  }
  throw new ApiError("the server stopped before it had an answer", "failed");
}

/** Sends a "change" event when its work starts or ends. */
export class Readout extends EventTarget {
  isRunning = false;
  #verb;
  #latest;
  /** @type {Question | undefined} */
  #question;
  #figure = h("p", { className: "count-figure" });
  #verdict = h("p", { className: "count-verdict" });
  #alarm = h("p", { className: "count-alarm", role: "alert" });
  #detail = h("p", { className: "count-detail muted figure" });
  #progress = h("progress", { max: 1 });
  #button = h("button", { onclick: () => (this.isRunning ? this.#cancel() : this.#run()) });

  /**
   * @param {AbortSignal} signal
   * @param {{title: string, verb: string, options?: HTMLElement}} parts
   */
  constructor(signal, { title, verb, options }) {
    super();
    this.#verb = verb;
    this.#latest = new Latest(signal, ({ message }) => this.#show("idle", ["?"], "", "", message));
    this.#progress.ariaLabel = `${verb}: progress`;
    this.element = h(
      "section",
      { className: "card count-readout", "aria-label": verb },
      h("h2", null, title),
      this.#figure,
      h("div", { className: "count-status" }, this.#progress, this.#verdict, this.#alarm),
      this.#detail,
      h("div", { className: "row" }, options, this.#button),
    );
  }

  /**
   * @param {Question} question
   * @param {boolean} isQuick whether to ask it at once
   */
  pose(question, isQuick) {
    this.#question = question;
    this.#latest.cancel();
    const reply = replies.get(keyOf(question));
    if (reply) this.#answer(question.read(reply));
    else if (isQuick) this.#run();
    else this.#show("idle", ["?"], question.invitation);
  }

  #run() {
    const question = this.#question;
    if (!question) return;
    this.#latest.run(async (signal) => {
      this.#show("running", []);
      this.#progress.value = 0;
      const start = performance.now();
      const reply = await finalReply(question.route, question.request, signal, (progress) => {
        if (performance.now() - start >= PATIENCE_MS) this.#showProgress(progress);
      });
      replies.set(keyOf(question), reply);
      this.#answer(question.read(reply));
    });
  }

  #cancel() {
    this.#latest.cancel();
    this.#show("idle", ["?"], "Cancelled.");
    announce("Cancelled.");
  }

  /** @param {{fraction: number, seconds_left?: number}} progress */
  #showProgress({ fraction, seconds_left }) {
    this.#progress.value = fraction;
    this.#figure.textContent = `${(Math.floor(1000 * fraction) / 10).toFixed(1)}%`;
    if (seconds_left !== undefined) this.#detail.textContent = timeLeft(seconds_left);
  }

  /** @param {Answer} answer */
  #answer({ figure, spoken, verdict, tone, detail }) {
    const [calm, loud] = tone === "bad" ? ["", verdict] : [verdict, ""];
    this.#show(tone ?? "done", figure, calm, detail, loud);
    announce(`${spoken} ${calm}`);
  }

  /**
   * @param {"idle" | "running" | "done" | Answer["tone"] & string} state
   * @param {Answer["figure"]} figure
   */
  #show(state, figure, verdict = "", detail = "", alarm = "") {
    this.isRunning = state === "running";
    this.element.dataset.state = state;
    this.#figure.replaceChildren(...figure);
    this.#figure.style.setProperty("--characters", String(this.#figure.textContent?.length || 1));
    this.#verdict.textContent = verdict;
    this.#detail.textContent = detail;
    this.#alarm.textContent = alarm;
    this.#progress.hidden = !this.isRunning;
    this.#button.textContent = this.isRunning ? "Cancel" : this.#verb + (state === "idle" ? "" : " again");
    this.#button.classList.toggle("primary", state === "idle");
    this.dispatchEvent(new Event("change"));
  }
}
