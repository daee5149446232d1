import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, PHONE, serverTest, viewer } from "./harness.js";

const rig = viewer();

const headed = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });
const alerted = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();
const addressed = (page, hash) => page.waitForFunction((hash) => location.hash === `#${hash}`, hash);
const label = (page) => page.locator(".board canvas").getAttribute("aria-label");

/** Each row's column, from 1, as the board tells a screen reader. */
async function columnsOn(page) {
  return [...(await label(page)).matchAll(/ ([a-z])\d/g)].map(([, file]) => file.charCodeAt(0) - 96);
}

async function served(request) {
  const { columns } = await (await rig.server.post("solution", request)).json();
  return columns.map((column) => column + 1);
}

async function jump(page, text) {
  await page.getByLabel("Solution number").fill(text);
  await page.keyboard.press("Enter");
}

/** Holds back the page's requests to a route until `release` is called. */
async function hold(page, route) {
  const gate = { requests: [] };
  const released = new Promise((resolve) => (gate.release = resolve));
  await page.route(`**/api/v1/${route}`, async (call) => {
    gate.requests.push(call.request().postDataJSON());
    await released;
    await call.continue();
  });
  return gate;
}

async function changeAddress(page, hash) {
  await page.evaluate((hash) => (location.hash = hash), hash);
}

/** A finger on the board, for each list of [x, y] shares; they all move together. */
async function touch(page, ...paths) {
  const { x, y, width } = await page.locator(".board canvas").boundingBox();
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const points = (moment) =>
    paths.map((path, id) => ({ id, x: x + path[moment][0] * width, y: y + path[moment][1] * width }));
  for (const moment of paths[0].keys()) await send(moment === 0 ? "touchStart" : "touchMove", points(moment));
  await send("touchEnd", []);
}

const across = (...xs) => xs.map((x) => [x, 0.5]);
const viewing = (page, hasText) => page.locator(".where", { hasText }).waitFor();

/** Waits for enough pixels of the queens' colour to make a crown. */
function crownInView(page) {
  return page.waitForFunction(() => {
    const canvas = document.querySelector(".board canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, index) => index % 4 === 0 && red === 0x25).length > 1000;
  });
}

test("keys and buttons walk the solutions in order, and wrap at both ends", async (t) => {
  const page = await rig.open(t, "n=6");
  await headed(page, "Solution 1 of 4");
  assert.deepEqual(await columnsOn(page), [2, 4, 6, 1, 3, 5]);
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowRight");
  await headed(page, "Solution 2 of 4");
  assert.deepEqual(await columnsOn(page), [3, 6, 2, 5, 1, 4]);
  await button(page, "Previous").click();
  await page.keyboard.press("ArrowLeft");
  await headed(page, "Solution 4 of 4");
  assert.deepEqual(await columnsOn(page), [5, 3, 1, 6, 4, 2]);
  await page.getByRole("status").filter({ hasText: "Solution 4 of 4" }).waitFor();
  await button(page, "Next").click();
  await headed(page, "Solution 1 of 4");
  await assertAccessible(page);
});

serverTest("presses made during a slow reply all count, and do not pile up requests", async (t) => {
  const page = await rig.open(t, "n=8");
  await headed(page, "Solution 1 of 92");
  const gate = await hold(page, "solution");
  for (let press = 0; press < 30; press++) await page.keyboard.down("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  gate.release();
  await headed(page, "Solution 30 of 92");
  // One to catch up, and at most three that look a step ahead.
  assert.ok(gate.requests.length <= 4, JSON.stringify(gate.requests));
  assert.deepEqual(await columnsOn(page), await served({ n: 8, index: 30 }));
});

serverTest("all works before the total arrives, which is counted once", async (t) => {
  const page = await rig.open(t, "n=0");
  const gate = await hold(page, "count");
  await changeAddress(page, "n=8");
  await headed(page, "Solution 1");
  await page.keyboard.press("ArrowLeft");
  await headed(page, "The last solution");
  await jump(page, "93");
  await alerted(page, "does not have that many");
  gate.release();
  await headed(page, "Solution 92 of 92");
  await changeAddress(page, "n=8&k=3");
  await headed(page, "Solution 3 of 92");
  assert.equal(gate.requests.length, 1);
});

test("jumps, distinct solutions, reload and back", async (t) => {
  const page = await rig.open(t, "view=browse&n=8&k=5");
  await headed(page, "Solution 5 of 92");
  const refusals = { 93: "only 92 solutions", 0: "numbered from 1", 1.5: "whole number", "-1": "negative" };
  for (const [text, message] of Object.entries(refusals)) {
    await jump(page, text);
    await alerted(page, message);
  }
  await jump(page, "50");
  await headed(page, "Solution 50 of 92");
  assert.deepEqual(await columnsOn(page), await served({ n: 8, index: 50 }));
  await page.goBack();
  await headed(page, "Solution 5 of 92");
  await page.getByLabel("Distinct only").check();
  await headed(page, "Solution 1 of 12");
  await page.keyboard.press("ArrowLeft");
  await addressed(page, "view=browse&n=8&k=-1&distinct=1");
  await page.reload();
  await headed(page, "Solution 12 of 12");
  assert.deepEqual(await columnsOn(page), await served({ n: 8, index: 12, unique: true }));
});

test("an address that makes no sense gives the first solution", async (t) => {
  const page = await rig.open(t, "n=8&k=500&turn=sideways");
  await headed(page, "Solution 1 of 92");
  await alerted(page, "does not have that many");
  await changeAddress(page, "n=5&k=abc");
  await headed(page, "Solution 1 of 10");
  await changeAddress(page, "n=24&distinct=1&k=-1");
  await alerted(page, "out of reach");
  await headed(page, "Solution 1 (too many to count them all here)");
});

test("rotations and reflections, and the link to play with them", async (t) => {
  const page = await rig.open(t, "n=5");
  await headed(page, "Solution 1 of 10");
  const images = {
    Original: [1, 3, 5, 2, 4],
    "90°": [5, 2, 4, 1, 3],
    "180°": [2, 4, 1, 3, 5],
    "270°": [3, 5, 2, 4, 1],
    Mirror: [5, 3, 1, 4, 2],
    Flip: [4, 2, 5, 3, 1],
    Diagonal: [1, 4, 2, 5, 3],
    Antidiagonal: [3, 1, 4, 2, 5],
  };
  for (const [name, columns] of Object.entries(images)) {
    await button(page, name).click();
    assert.deepEqual(await columnsOn(page), columns, name);
  }
  await addressed(page, "view=browse&n=5&turn=antidiagonal");
  await page.reload();
  await page.getByRole("button", { name: "Antidiagonal", pressed: true }).waitFor();
  const link = page.getByRole("link", { name: "Play with this solution" });
  assert.equal(await link.getAttribute("href"), "#view=play&n=5&queens=c5,a4,d3,b2,e1");
  await changeAddress(page, "n=4");
  await page.getByText("only 2 of the 8 differ").waitFor();
  await changeAddress(page, "n=6");
  await page.getByText("only 4 of the 8 differ").waitFor();
});

serverTest("a bad size gets a message and starts nothing; 0 to 3 and 50 make sense", async (t) => {
  const page = await rig.open(t, "n=0");
  await headed(page, "The empty board");
  const requests = [];
  page.on("request", (request) => request.method() === "POST" && requests.push(request.url()));
  const resize = async (text) => {
    await page.locator("#size").fill(text);
    await page.keyboard.press("Enter");
  };
  for (const [text, message] of [
    ["", "Enter a board size"],
    ["4.5", "whole number"],
    ["-1", "cannot be negative"],
    ["abc", "whole number"],
    ["1000001", "largest board"],
  ]) {
    await resize(text);
    await alerted(page, message);
  }
  for (const n of ["2", "3"]) {
    await resize(n);
    await headed(page, "No solution");
  }
  await assertAccessible(page);
  assert.deepEqual(requests, []);
  await resize("1");
  await headed(page, "Solution 1 of 1");
  const reply = page.waitForResponse((response) => response.request().postDataJSON()?.n === 50);
  await resize("50");
  const { columns } = await (await reply).json();
  for (const slope of [-1, 0, 1])
    assert.equal(new Set(columns.map((column, row) => column + slope * row)).size, 50);
  await headed(page, "A solution by formula");
  await page.keyboard.press("ArrowRight");
  await headed(page, "Random solution 1");
});

test("past the ordered sizes, the arrows give others and return to those seen", async (t) => {
  const page = await rig.open(t, "n=25");
  await headed(page, "The first solution");
  await page.getByText("going back returns to those you saw").waitFor();
  const seen = [await label(page)];
  await page.keyboard.press("ArrowLeft");
  for (const number of [1, 2]) {
    await page.keyboard.press("ArrowRight");
    await headed(page, `Random solution ${number}`);
    seen.push(await label(page));
  }
  assert.equal(new Set(seen).size, 3);
  await addressed(page, "view=browse&n=25&seed=2");
  await page.reload();
  await headed(page, "Random solution 2");
  await page.keyboard.press("ArrowLeft");
  await headed(page, "Random solution 1");
  assert.equal(await label(page), seen[1]);
  await assertAccessible(page);
});

test("a million queens: keys and the wheel zoom down to one of them", async (t) => {
  const page = await rig.open(t, "n=1000000", { reducedMotion: "reduce" });
  await headed(page, "A solution by formula");
  for (let press = 0; press < 11; press++) await page.keyboard.press("+");
  await viewing(page, /^8 squares across/);
  await crownInView(page);
  for (let press = 0; press < 15; press++) await page.keyboard.press("Shift+ArrowRight");
  await button(page, "Go to the nearest queen").click();
  await crownInView(page);
  await button(page, "Fit").click();
  await viewing(page, "Scroll or pinch to zoom");
  await page.locator(".board canvas").hover({ position: { x: 200, y: 120 } });
  for (let turn = 0; turn < 5; turn++) await page.mouse.wheel(0, -1000);
  await viewing(page, /^8 squares across/);
  await crownInView(page);
});

test("on a phone, a swipe steps, a pinch zooms, and then a finger pans", async (t) => {
  const page = await rig.open(t, "n=8", PHONE);
  await headed(page, "Solution 1 of 92");
  await touch(page, across(0.8, 0.5, 0.2));
  await headed(page, "Solution 2 of 92");
  await touch(page, across(0.2, 0.5, 0.8));
  await headed(page, "Solution 1 of 92");
  await assertAccessible(page);
  await changeAddress(page, "n=100");
  await headed(page, "A solution by formula");
  await touch(page, across(0.4, 0.3, 0.2, 0.1), across(0.6, 0.7, 0.8, 0.9));
  await viewing(page, /^25 squares across/);
  await viewing(page, /column\s(49|5[012]),/);
  await touch(page, across(0.9, 0.5, 0.1));
  await viewing(page, /column\s(69|7[012]),/);
  await headed(page, "A solution by formula");
  await assertAccessible(page);
});
