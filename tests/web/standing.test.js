// What the volunteer's page says of its visitor, and who it takes them to be.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, browserRig, campaign, planCampaign, startCampaignServer } from "./harness.js";

const rig = browserRig();

const REFUSED = /status of 40[134]|ERR_CONNECTION|ERR_EMPTY_RESPONSE/;

async function serve(t, folder, ...args) {
  const server = await startCampaignServer(folder, ...args);
  t.after(() => server.stop());
  return Object.assign(server, { folder });
}

const volunteers = ({ folder }, ...args) => campaign("volunteers", folder, ...args);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const see = (page, text) => page.getByText(text).first().waitFor();
const seeFigures = (page, accepted, unconfirmed) =>
  page
    .locator(".own-share", { hasText: new RegExp(`^Accepted${accepted}Unconfirmed${unconfirmed}Your`) })
    .waitFor();

test("a paused page follows trust, confirmation and a drop, and so does the lobby", async (t) => {
  const server = await serve(t, planCampaign(9), "--chat");
  const { id, token } = volunteers(server, "invite", "Ada");
  const page = await rig.open(t, `token=${token}`, { server, expected: REFUSED });
  await see(page, "Hello, Ada");
  await button(page, "Start").dblclick({ delay: 150 });
  await see(page, "the tasks that are left need other volunteers");
  await button(page, "Pause").click();
  await seeFigures(page, 0, 76);

  volunteers(server, "trust", id);
  await see(page, "The organiser trusts you");
  await seeFigures(page, 76, 0);
  await see(page, "The count is complete: n = 9 has 352 solutions");
  await assertAccessible(page);

  const other = await rig.open(t, `token=${volunteers(server, "invite", "Bob").token}`, { server });
  volunteers(server, "drop", id);
  await see(page, "You cannot take part.");
  await see(page, "The chat is only for those who may take part");
  assert.equal(await page.getByLabel("Your message").count(), 0);
  assert.equal(await page.getByRole("button", { name: /Start|Resume/ }).count(), 0);
  await see(other, "The total is withdrawn");
  await other.locator(".course", { hasText: /^0% done$/ }).waitFor();
});

test("after a reload, the tasks of the earlier visit come back at once", async (t) => {
  const server = await serve(t, planCampaign(9), "--lease-seconds", "3600");
  const { token } = volunteers(server, "invite", "Ada", "--trusted");
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  assert.equal((await (await server.post("leases", { count: 99 }, { headers })).json()).leases.length, 76);
  const page = await rig.open(t, `token=${token}`, { server });
  await button(page, "Start").click();
  await see(page, "Matches the published value");
});

test("an invitation asks before it replaces an identity, and both are kept", async (t) => {
  const server = await serve(t, planCampaign(9));
  const [ada, bob] = ["Ada", "Bob"].map((name) => volunteers(server, "invite", name).token);
  const page = await rig.open(t, `token=${ada}`, { server });
  await see(page, "Hello, Ada");
  await page.goto(`${server.url}#token=${bob}`);
  await see(page, "This invitation is for another name");
  await see(page, "Hello, Ada");
  await assertAccessible(page);
  await button(page, "Switch to Bob").click();
  await see(page, "Hello, Bob");
  await page.reload();
  await see(page, "Hello, Bob");
  await button(page, "Switch to Ada").click();
  await see(page, "Hello, Ada");
});

test("campaigns with one plan at one address keep an identity each, and one stored as a bare token holds", async (t) => {
  const folders = [planCampaign(9), planCampaign(9)];
  let server = await serve(t, folders[0]);
  const stored = [`queens.volunteer.96dd780cd49fa4bf`, volunteers(server, "invite", "Ada").token];
  const prepare = (page) => page.addInitScript((pair) => localStorage.setItem(...pair), stored);
  const page = await rig.open(t, "", { server, prepare, expected: REFUSED });
  await see(page, "Hello, Ada");
  for (const [turn, name] of ["Bob", "Ada", "Bob"].entries()) {
    await server.stop();
    server = await serve(t, folders[1 - (turn % 2)], "--port", server.port);
    await button(page, "Reload").click();
    if (turn === 0) {
      await page.getByLabel("Your name").fill(name);
      await button(page, "Start").click();
    }
    await see(page, `Hello, ${name}`);
  }
});

test("a list of identities of version 1 is read", async (t) => {
  const server = await serve(t, planCampaign(9));
  const { id, token } = volunteers(server, "invite", "Ada");
  const overview = await (await fetch(`${server.url}api/v1/campaign`)).json();
  const list = `{"version":1,"identities":[{"token":"${token}","id":"${id}","name":"Ada"},{"token":"t","id":"0","name":"Bob"}]}`;
  const stored = [`queens.volunteer.${overview.fingerprint}.${overview.server}`, list];
  const prepare = (page) => page.addInitScript((pair) => localStorage.setItem(...pair), stored);
  const page = await rig.open(t, "", { server, prepare });
  await see(page, "Hello, Ada");
  await button(page, "Switch to Bob").waitFor();
});

test("a counting page keeps the screen on, and says when the browser froze it", async (t) => {
  const server = await serve(t, planCampaign(9));
  // A headless browser has no screen to hold.
  const prepare = (page) =>
    page.addInitScript(() => {
      window.held = 0;
      navigator.wakeLock.request = async () => (window.held++, { release: () => window.held-- });
    });
  const page = await rig.open(t, "", { server, prepare });
  await button(page, "Start").click();
  await see(page, "browsers may freeze a hidden one. The screen stays on");
  await page.evaluate(() => document.dispatchEvent(new Event("resume")));
  await see(page, "The browser froze this tab");
  await button(page, "Pause").click();
  await page.waitForFunction(() => window.held === 0);
});

test("a reload keeps the room, a closed one is named, and direction marks are shown", async (t) => {
  const server = await serve(t, planCampaign(9), "--chat");
  const page = await rig.open(t, `token=${volunteers(server, "invite", "Ada").token}`, {
    server,
    expected: REFUSED,
  });
  const say = async (text) => {
    await page.getByLabel("Your message").fill(text);
    await button(page, "Send").click();
  };
  await page.getByLabel("Name of a new room").fill("Tea");
  await button(page, "Create").click();
  await button(page, "Leave room").waitFor();
  await say("שלום\u200f!");
  await page.locator(".said", { hasText: "שלום" }).waitFor();
  await page.reload();
  assert.equal(await page.locator(".said").textContent(), "שלום\u200f!");
  campaign("chat", server.folder, "close", "Tea");
  await say("Anyone?");
  await see(page, /has closed the room “.Tea.”/);
  assert.equal(await page.getByLabel("Your message").inputValue(), "Anyone?");
});
