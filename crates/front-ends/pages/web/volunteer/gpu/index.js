// The GPU's part of the volunteer's own card: its switch, its speed, and a way on if it was found wrong.

import { consent, findDevice } from "../../shared/gpu/device.js";
import { h, setText } from "../../shared/lib/dom.js";
import { rounded } from "../../shared/lib/units.js";
import { Card } from "./card.js";

/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {Card} card
 */
function activity({ state, scheduler }, { verdict, gain, problem }) {
  if (!consent.get()) return "It is off.";
  if (verdict === "failed") return `It is not used, because it failed: ${problem}.`;
  if (verdict === "slower") return "It is not used, because it is slower than one core.";
  if (verdict === "untried")
    return state === "running"
      ? "Testing and timing it…"
      : "It is used if it proves right, and faster than a core.";
  return `It counts about ${rounded(scheduler?.gpuGain ?? gain, 2)} times as fast as one core.`;
}

/**
 * @param {Session} session
 * @param {Card} card
 */
async function startWithout(session, card) {
  const { campaign, identities } = session;
  const dropped = identities?.current;
  if (!dropped) return;
  card.allow(false);
  await session.remove(dropped);
  if (campaign?.open) await session.start({ name: dropped.name, token: "" });
}

/**
 * Lets the session use the GPU, unless it is software. Returns what redraws `element`.
 * @param {Session} session
 * @param {HTMLElement} element
 */
export async function offerGpu(session, element) {
  const device = await findDevice();
  if (!device) return undefined;
  const card = new Card(session, device);
  const box = h("input", { type: "checkbox", onchange: () => card.allow(box.checked) });
  const status = h("p", { className: "muted" });
  const label = h("label", null, box, `Use the graphics card: ${device.name}`);
  const choice = h("div", { className: "stack" }, label, status);
  const advice = h("p");
  const again = h("button", { onclick: () => startWithout(session, card) }, "Start again without it");
  const blame = h("div", { className: "stack" }, advice, again);
  element.append(choice, blame);
  session.useGpu(card);

  return () => {
    const { campaign, identities, isBarred, isStale } = session;
    choice.hidden = isBarred || isStale || campaign?.total !== null;
    blame.hidden = !card.hasCounted || !identities?.bar?.message.includes("has been dropped");
    element.hidden = choice.hidden && blame.hidden;
    box.checked = consent.get();
    setText(status, activity(session, card));
    const way = campaign?.open ? "under the same name" : "with a new invitation from the organiser";
    setText(advice, `Your graphics card is the likely cause. You can go on without it, ${way}.`);
  };
}
