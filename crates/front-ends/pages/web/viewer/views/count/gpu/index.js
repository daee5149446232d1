// The GPU's card in Count: its switch, and "Time this device".

import { consent, findDevice } from "../../../../shared/gpu/device.js";
import { copyField, h, onceForDoubleClick } from "../../../../shared/lib/dom.js";
import { count, SMALLEST } from "./count.js";
import { GpuFailure, withGpu } from "./link.js";
import { timeDevice } from "./timing.js";

const VERB = "Time this device";

/** @param {string} device */
function card(device) {
  const box = h("input", {
    type: "checkbox",
    checked: consent.get(),
    onchange: () => consent.set(box.checked),
  });
  const report = h("textarea", { className: "figure", readOnly: true, rows: 10, hidden: true });
  report.ariaLabel = "The times of this device";
  /** @type {AbortController | undefined} */
  let timing;

  async function time() {
    const write = (/** @type {string} */ line) => (report.value += `${line}\n`);
    const { signal } = (timing = new AbortController());
    [report.value, report.hidden, copy.hidden, button.textContent] = ["", false, true, "Stop"];
    write(`${device}, in ${navigator.userAgent}`);
    await withGpu(undefined, signal, (ask) => timeDevice(ask, write)).catch((error) => {
      if (!signal.aborted && !(error instanceof GpuFailure)) throw error;
      write(signal.aborted ? "Stopped." : `It failed: ${error.message}.`);
    });
    [timing, copy.hidden, copy.textContent, button.textContent] = [undefined, false, "Copy", VERB];
  }

  const button = h("button", { onclick: onceForDoubleClick(() => (timing ? timing.abort() : time())) }, VERB);
  const copy = h("button", { hidden: true, onclick: () => copyField(report, copy) });
  return h(
    "section",
    { className: "card stack", "aria-label": "Graphics card" },
    h("h2", null, `Graphics card: ${device}`),
    h("label", null, box, `Count on it from size ${SMALLEST}, if it proves right and faster`),
    report,
    h("div", { className: "row" }, button, copy),
  );
}

/** Its card lasts as long as the page, so a timing goes on wherever the visitor goes. */
export async function offerGpu() {
  const device = await findDevice();
  return device && { element: card(device.name), count: count.bind(null, device.name) };
}
