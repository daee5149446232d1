// What the screensaver costs a volunteer who counts on every core:
// QUEENS=target/release/queens node scripts/benchmarks/dancing.js [ROUNDS]

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { MOST_DANCERS } from "../../crates/front-ends/pages/web/shared/dance/floor.js";
import { planCampaign, startBrowser, startCampaignServer } from "../../tests/web/harness.js";

const TARGET_RATIO = 0.9;
const VIEWPORT = { width: 1920, height: 1080 };

/** One whole cycle of dancing and forming a solution. */
const TURN_SECONDS = 30;

/** Tasks so short that they keep the floor full, and that their differences average out within a turn. */
const PLAN = [22, "--tasks", 20_000];

/** Runs in the page. Counts the frames that are drawn, and notes the tasks that the workers finish. */
function record() {
  const log = (window.log = { tasks: [], frames: 0 });
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => data.type === "result" && log.tasks.push(data.task));
    }
  };
  const { resetTransform } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.resetTransform = function () {
    log.frames++;
    resetTransform.call(this);
  };
}

async function openPage(browser, server) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.addInitScript(record);
  await page.goto(server.url);
  return page;
}

async function fillFloor(page) {
  await page.getByRole("button", { name: "Dance" }).click();
  await page.getByText(`${MOST_DANCERS} dancers`).waitFor();
}

/** Waits for a turn. Gives the tasks finished in it, and its frames and the browser's CPU time per second. */
async function turn(page, devtools) {
  const sample = async () => {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    const cpu = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    return { cpu, ...(await page.evaluate(() => ({ ...window.log, time: performance.now() / 1000 }))) };
  };
  const start = await sample();
  await sleep(1000 * TURN_SECONDS);
  const end = await sample();
  const seconds = end.time - start.time;
  const rate = (key) => (end[key] - start[key]) / seconds;
  return { tasks: end.tasks.slice(start.tasks.length), seconds, frames: rate("frames"), cpu: rate("cpu") };
}

/** The dance as a counting volunteer has it, but with made-up tasks, so that nothing else takes any time. */
async function alone(browser, server, devtools) {
  const page = await openPage(browser, server);
  await page.getByRole("button", { name: "Dance" }).waitFor();
  await page.evaluate(async () => {
    const cores = navigator.hardwareConcurrency;
    const session = Object.assign(new EventTarget(), { state: "running", cores, device: { cores } });
    setInterval(() => session.dispatchEvent(new Event("task")), 200);
    (await import("/shared/dance/index.js")).offerDance(document.getElementById("dance"), session);
  });
  await fillFloor(page);
  const result = await turn(page, devtools);
  await page.close();
  return result;
}

/** A speed is the planned cost of the tasks finished, per second. */
async function counting(browser, server, devtools, rounds) {
  const page = await openPage(browser, server);
  const costs = new Map();
  page.on("response", async (response) => {
    if (!response.url().endsWith("/leases")) return;
    const { leases = [] } = await response.json().catch(() => ({}));
    for (const { task, cost } of leases) costs.set(task, cost);
  });
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  await page.getByRole("button", { name: "Start" }).waitFor();
  if (cores > 1) await page.getByLabel("Cores to lend").fill(String(cores));
  await page.getByRole("button", { name: "Start" }).click();
  await page.waitForFunction((least) => window.log.tasks.length > least, 10 * cores);
  const measure = async () => {
    const { tasks, seconds, frames } = await turn(page, devtools);
    assert.equal(page.workers().length, cores);
    assert.ok(tasks.length > 0 && tasks.every((task) => costs.has(task)));
    const speed = tasks.reduce((sum, task) => sum + costs.get(task), 0) / seconds;
    return { speed, frames, tasks: tasks.length };
  };
  // Each turn with the dance is compared with the mean of the turns on either side.
  const results = [];
  let before = await measure();
  while (results.length < rounds) {
    await fillFloor(page);
    const dancing = await measure();
    await page.getByRole("button", { name: "Leave" }).click();
    await page.getByRole("button", { name: "Pause" }).waitFor();
    const after = await measure();
    results.push({ ...dancing, ratio: (2 * dancing.speed) / (before.speed + after.speed) });
    before = after;
  }
  await page.close();
  return results;
}

function spread(results, key, digits) {
  const sorted = results.map((result) => result[key].toFixed(digits)).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const server = await startCampaignServer(planCampaign(...PLAN));
const browser = await startBrowser();
try {
  const devtools = await browser.newBrowserCDPSession();
  const { cpu, frames } = await alone(browser, server, devtools);
  console.log(`Chromium ${browser.version()}, ${VIEWPORT.width} x ${VIEWPORT.height}, a full floor.`);
  console.log(
    `Alone, the dance takes ${cpu.toFixed(2)} of a core at ${frames.toFixed(0)} frames a second.\n`,
  );
  const results = await counting(browser, server, devtools, Number(process.argv[2] ?? 3));
  console.log("| While counting | Median (min to max) | Target |\n|---|---|---|");
  console.log(
    `| Speed with the dance, over speed without | ${spread(results, "ratio", 3)} | ${TARGET_RATIO} |`,
  );
  console.log(`| Frames a second | ${spread(results, "frames", 0)} | |`);
  console.log(`| Tasks in a turn of ${TURN_SECONDS} s | ${spread(results, "tasks", 0)} | |`);
} finally {
  await browser.close();
  await server.stop();
}
