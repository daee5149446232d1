// The volunteer's own card: the name, the cores, Start and Pause, and their share.

import { copyField, h, setText } from "../shared/lib/dom.js";
import { grouped } from "../shared/lib/text.js";
import { activity, keeping, loneliness, obstacle, ownShare, setback, trust, wakefulness } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {Record<Session["state"], string>} */
const VERBS = { idle: "Start", joining: "Start", running: "Pause", paused: "Resume", elsewhere: "Resume" };

/**
 * @param {string} label
 * @param {...HTMLElement} parts
 */
const field = (label, ...parts) => h("label", { className: "field" }, h("span", null, label), ...parts);

/** The campaign's address, ready to pass on. */
function link() {
  const address = h("input", { readOnly: true });
  address.ariaLabel = "Link to this count";
  const button = h("button", { type: "button", onclick: () => copyField(address, button) }, "Copy");
  const warning = h("p", { className: "muted" }, "This link works only on this computer.");
  return {
    element: h("div", { className: "stack" }, h("div", { className: "row link" }, address, button), warning),

    /** @param {string | null} announced the organiser's choice, if there is one */
    show(announced) {
      const url = announced ?? location.origin + location.pathname;
      if (address.value !== url) address.value = url;
      warning.hidden = !/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/.test(url);
    },
  };
}

/**
 * A bar for each worker's task.
 * @param {HTMLElement} bars
 * @param {import("./pool.js").Slot[]} slots
 */
function showWorkers(bars, slots) {
  while (bars.children.length < slots.length) bars.append(h("i"));
  while (bars.children.length > slots.length) bars.lastChild?.remove();
  bars.querySelectorAll("i").forEach((bar, index) => {
    bar.style.setProperty("--done", String(slots[index].fraction));
    bar.classList.toggle("busy", slots[index].lease !== undefined);
  });
}

/** @param {Session} session */
export function ownPanel(session) {
  const described = { "aria-describedby": "setback" };
  const name = h("input", { maxLength: 40, spellcheck: false, placeholder: "Anonymous", ...described });
  const token = h("input", { required: true, autocomplete: "off", spellcheck: false, ...described });
  const cores = h("input", { type: "range", min: "1", oninput: () => session.setCores(Number(cores.value)) });
  cores.ariaLabel = "Cores to lend";
  const coresText = h("span", { className: "muted figure", "aria-hidden": "true" });
  const nameField = field("Your name", h("span", { className: "muted" }, "shown to everyone"), name);
  const tokenField = field(
    "Your invitation token",
    h("span", { className: "muted" }, "from the organiser"),
    token,
  );
  const coresField = field("Cores to lend", coresText, cores);
  const button = h("button", { className: "primary" });
  // The second click of a double click would undo the first.
  button.onclick = (event) => event.detail < 2;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (session.state === "running") session.pause();
    // People paste the whole invitation link.
    else
      session.start({
        name: name.value.trim() || "Anonymous",
        token: token.value.trim().replace(/^.*#token=/, ""),
      });
  };
  const form = h("form", { className: "stack", onsubmit }, nameField, tokenField, coresField, button);

  const gpu = h("div", { className: "gpu stack", hidden: true });
  const [greeting, who, id] = [h("span"), h("bdi"), h("code", { className: "id" })];
  const alarm = h("p", { id: "setback", className: "problem", role: "alert" });
  const reload = h("button", { onclick: () => location.reload() }, "Reload");
  const status = h("p", { className: "activity", role: "status" });
  const [standing, advice] = [h("p"), h("p", { className: "muted" })];
  const kept = h("p", { className: "activity" });
  const persist = h("button", { onclick: () => session.scheduler?.takeAnyTask() }, "Take them anyway");
  const bars = h("div", { className: "workers", "aria-hidden": "true" });
  const figures = [h("dd"), h("dd"), h("dd")];
  const whole = h("dd", { className: "muted whole" }, "of finished tasks");
  const share = h(
    "dl",
    { className: "own-share figure" },
    ...["Accepted", "Unconfirmed", "Your share"].map((term, index) =>
      h("div", null, h("dt", { className: "muted" }, term), figures[index], index === 2 && whole),
    ),
  );
  const [loneText, loneLink] = [h("p"), link()];
  const lone = h("div", { className: "lone stack" }, loneText, loneLink.element);
  const element = h(
    "section",
    { className: "card own stack", "aria-label": "Your part" },
    h("div", { className: "greeting" }, h("h2", null, greeting, who), id),
    ...[standing, form, alarm, reload, gpu, bars, status, persist, share, kept, lone, advice],
  );

  /** @param {import("./client.js").Overview} campaign */
  function show(campaign) {
    const { me, state, scheduler, mostCores } = session;
    const current = session.identities?.current;
    const unsent = current ? session.unsent(campaign, current).tasks.length : 0;
    const barred = obstacle(session);
    setText(greeting, current ? "Hello, " : campaign.total === null ? "Lend a hand" : "All done");
    setText(who, current?.name ?? "");
    setText(id, current?.id ?? "");
    id.hidden = !current;
    form.hidden = barred !== "" || campaign.total !== null;
    nameField.hidden = current !== undefined || !campaign.open;
    tokenField.hidden = token.disabled = current !== undefined || campaign.open;
    coresField.hidden = mostCores < 2;
    cores.max = String(mostCores);
    cores.value = String(session.cores);
    setText(coresText, `${cores.value} of ${session.device.cores}`);
    setText(button, VERBS[state]);
    button.classList.toggle("primary", state !== "running");
    setText(alarm, barred || setback(session));
    reload.hidden = !session.isStale;
    setText(status, barred ? "" : activity(session));
    setText(standing, barred ? "" : trust(session));
    setText(advice, wakefulness(session));
    setText(kept, keeping(session, unsent));
    for (const line of [standing, kept, advice]) line.hidden = !line.textContent;
    showWorkers(bars, scheduler?.pool.slots ?? []);
    persist.hidden =
      state !== "running" || scheduler?.shortage !== "too_dear" || scheduler.pool.tasks.length > 0;
    share.hidden = !me || barred !== "";
    if (me) {
      [grouped(me.accepted), grouped(me.awaiting + unsent), ownShare(campaign, me)].forEach((text, index) =>
        setText(figures[index], text),
      );
    }
    setText(loneText, barred ? "" : loneliness(session));
    lone.hidden = !loneText.textContent;
    loneLink.element.hidden = !campaign.open;
    loneLink.show(campaign.link);
  }
  return { element, gpu, show };
}
