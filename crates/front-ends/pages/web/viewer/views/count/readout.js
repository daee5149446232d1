// A card that works out one large number on request, with progress and cancel.

import { announce, h, onceForDoubleClick, setText } from "../../../shared/lib/dom.js";
import { timeLeft } from "../../../shared/lib/units.js";
import { jobFor, news, percentage } from "./jobs.js";

/** @import { Job, Order } from "./jobs.js" */

/**
 * @typedef {object} Answer
 * @property {(Node | string)[]} figure
 * @property {string} spoken the figure, as a sentence
 * @property {string} verdict
 * @property {"good" | "warn" | "bad"} [tone]
 * @property {string} detail
 */

/**
 * `invitation` is what to say before it is asked.
 * @typedef {Order & {invitation: string, read: (reply: any) => Answer}} Question
 */

export class Readout {
  #verb;
  /** @type {{question: Question, job: Job, state?: Job["state"]} | undefined} with the state that is on show */
  #posed;
  #title = h("h2");
  #figure = h("p", { className: "count-figure" });
  #verdict = h("p", { className: "count-verdict" });
  #alarm = h("p", { className: "count-alarm", role: "alert" });
  #detail = h("p", { className: "count-detail muted figure" });
  #progress = h("progress", { max: 1 });
  #button = h("button", { onclick: onceForDoubleClick(() => this.#toggle()) });

  /**
   * @param {AbortSignal} signal
   * @param {{verb: string, options?: HTMLElement}} parts
   */
  constructor(signal, { verb, options }) {
    this.#verb = verb;
    news.addEventListener("change", () => this.#render(), { signal });
    signal.addEventListener("abort", () => this.#posed?.job.leave());
    this.#progress.ariaLabel = `${verb}: progress`;
    this.element = h(
      "section",
      { className: "card count-readout", "aria-label": verb },
      this.#title,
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
    const [job, former] = [jobFor(question), this.#posed?.job];
    this.#posed = { question, job };
    this.#title.textContent = question.title;
    former?.leave();
    job.come();
    if (isQuick && job.state === "idle") job.start({ isUnasked: true });
  }

  #toggle() {
    const job = this.#posed?.job;
    if (job?.state !== "running") return job?.start();
    job.cancel();
    announce("Cancelled.");
  }

  #render() {
    if (!this.#posed) return;
    const { question, job, state } = this.#posed;
    if (job.state !== state || state === "failed") {
      this.#posed.state = job.state;
      if (job.state === "done") this.#answer(question.read(job.reply));
      else if (job.state === "running") this.#show("running", []);
      else if (job.state === "failed") this.#show("idle", ["?"], "", "", job.problem);
      else this.#show("idle", ["?"], job.state === "idle" ? question.invitation : "Cancelled.");
    }
    this.#progress.value = job.progress?.fraction ?? 0;
    if (job.state !== "running" || !job.progress) return;
    this.#figure.textContent = percentage(job.progress);
    if (job.progress.seconds_left !== undefined)
      this.#detail.textContent = timeLeft(job.progress.seconds_left);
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
    const isRunning = state === "running";
    this.element.dataset.state = state;
    this.#figure.replaceChildren(...figure);
    this.#figure.style.setProperty("--characters", String(this.#figure.textContent?.length || 1));
    this.#verdict.textContent = verdict;
    this.#detail.textContent = detail;
    setText(this.#alarm, alarm);
    this.#progress.hidden = !isRunning;
    this.#button.textContent = isRunning ? "Cancel" : this.#verb + (state === "idle" ? "" : " again");
    this.#button.classList.toggle("primary", state === "idle");
  }
}
