// The volunteer's page. Each part gets the session, and redraws from it.

import { byId, h, setText } from "../shared/lib/dom.js";
import { several } from "../shared/lib/text.js";
import { hasAdapter } from "../shared/lib/workers.js";
import { helpersCard } from "./helpers.js";
import { invitationBanner, namesCard } from "./names.js";
import { ownPanel } from "./panel.js";
import { rulesOf } from "./rules.js";
import { Session } from "./session.js";
import { answerCard, mapCard } from "./tally.js";
import { percent } from "./words.js";

/** Quick tasks finish far more often than is worth drawing. */
const REDRAW_MS = 100;

/** That of the only tasks that a GPU can do. */
const GPU_NUMBERING = 2;

/** The column of the queen in each row of the picture. */
const EXAMPLE = [3, 6, 2, 7, 1, 4, 0, 5];

const session = new Session();
import("../shared/dance/index.js").then(({ offerDance }) => offerDance(byId("dance"), session), console.warn);
const [invitation, own, names] = [invitationBanner(session), ownPanel(session), namesCard(session)];
const [answer, map, helpers] = [answerCard(), mapCard(), helpersCard(session)];
byId("campaign").before(invitation.element);
byId("own").append(own.element, names.element);
byId("others").append(helpers.element);
byId("tally").append(answer.element, map.element);
for (const [row, column] of EXAMPLE.entries()) {
  const queen = h("i");
  queen.style.gridArea = `${row + 1} / ${column + 1}`;
  byId("example").append(queen);
}

/** @type {import("./client.js").Overview | undefined} */
let drawn;
let isDue = false;
/** @type {Promise<void> | undefined} */
let chat;
/** @type {Promise<void> | undefined} */
let gpu;
/** @type {(() => void) | undefined} */
let drawGpu;

/** The cores count whatever becomes of it. */
async function loadGpu() {
  if (!(await hasAdapter())) return;
  drawGpu = await (await import("./gpu/index.js")).offerGpu(session, own.gpu);
  drawGpu?.();
}

/** Only on demand, so that counting never depends on it. */
async function loadChat() {
  try {
    (await import("./chat/index.js")).mountChat(session, byId("chat"));
  } catch {
    byId("chat").replaceChildren("The chat could not be loaded. Reload the page to try again.");
    byId("chat").hidden = false;
  }
}

function draw() {
  isDue = false;
  const { campaign } = session;
  byId("offline").hidden = !session.isOffline;
  if (!campaign) return;
  for (const part of [invitation, own, names]) part.show(campaign);
  if (campaign.numbering === GPU_NUMBERING) gpu ??= loadGpu().catch(console.warn);
  drawGpu?.();
  if (campaign.chat) chat ??= loadChat();
  if (campaign === drawn) return;
  drawn = campaign;
  for (const part of [answer, map, helpers]) part.show(campaign);
  const { n, title, total, progress } = campaign;
  // A title says more than the size only for another piece, a puzzle or a symmetry.
  const isOrdinary = title === `n = ${n}`;
  const subject = isOrdinary ? several(n, "queen") : title;
  setText(
    byId("question"),
    isOrdinary ? `How many ways can ${subject} share a board?` : `How many solutions has ${subject}?`,
  );
  setText(byId("board"), `${n}\u00a0×\u00a0${n}`);
  byId("rules").hidden = byId("example").hidden = !isOrdinary;
  byId("other-rules").hidden = isOrdinary;
  setText(byId("other-rules"), rulesOf(campaign.question));
  byId("plea").hidden = total !== null;
  byId("campaign").hidden = false;
  document.title = `${total === null ? percent(progress) : "Done"} · Counting ${subject}`;
}

session.addEventListener("change", () => {
  if (!isDue) setTimeout(draw, REDRAW_MS);
  isDue = true;
});
session.watch();
