// Two browsers and a native volunteer count n = 16, while a tab closes, a client lies and the server is killed.
//
// The count would be over in a moment. But no result counts without a second volunteer, so rationing the
// browsers' tasks holds the whole campaign at each stage.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { browserRig, campaign, planCampaign, queens, startCampaignServer } from "./harness.js";

const SOLUTIONS = "14772512";
const PLAN = [16, "--tasks", 500];

// With no random recounts, only a third opinion can expose the liar.
const SERVE = ["--lease-seconds", "3", "--check-share", "0"];

const rig = browserRig();

async function until(what, condition) {
  const deadline = Date.now() + 120_000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `waited in vain until ${what}`);
    await sleep(50);
  }
}

/** Every result that has ever been accepted, as docs/long-counts/ledger.md defines them. */
function results(folder) {
  const files = readdirSync(join(folder, "records")).filter((name) => !name.startsWith("."));
  const lines = files.flatMap((name) =>
    readFileSync(join(folder, "records", name), "utf8")
      .split("\n")
      .slice(0, -1),
  );
  return lines
    .filter((line) => line.startsWith("result "))
    .map((line) => {
      const [, task, , subtotals, , , , basis, origins] = line.split(" ");
      const names = origins.split(",").map((origin) => origin.split(/[@/]/)[0]);
      return { line, task: Number(task), subtotals: subtotals.split(","), basis, origins, names };
    });
}

const tasksOf = (report) => JSON.parse(report).results.map(({ task }) => task);

/** A started page. It gets at most `ration` more tasks. */
async function startTab(t, server, name, ration) {
  const tab = { ration };
  let asked = 0;
  const prepare = (page) => {
    // A newcomer gets fewer than they ask for.
    page.on("response", async (response) => {
      if (!response.url().endsWith("leases")) return;
      const [count, reply] = [asked, await response.json().catch(() => undefined)];
      tab.ration += count - (reply?.leases?.length ?? 0);
    });
    return page.route("**/api/v1/leases", (route) => {
      const request = route.request().postDataJSON();
      asked = Math.min(request.count, tab.ration);
      tab.ration -= asked;
      return route.continue({ postData: JSON.stringify({ ...request, count: asked }) });
    });
  };
  tab.page = await rig.open(t, "", { server, prepare, expected: /net::ERR_/ });
  await tab.page.getByLabel("Your name").fill(name);
  await tab.page.getByRole("button", { name: "Start" }).click();
  return tab;
}

/** Returns the tasks of a report that never leaves the page. One held by a route can escape as the page closes. */
async function holdNextReport(tab) {
  await tab.page.evaluate(() => {
    const send = window.fetch;
    window.fetch = (url, options) =>
      url.endsWith("results") ? new Promise(() => (window.held = options.body)) : send(url, options);
  });
  tab.ration += 20;
  const held = await tab.page.waitForFunction(() => window.held);
  return tasksOf(await held.jsonValue());
}

function startNative(t, server, name) {
  const args = ["campaign", "join", server.url, "--name", name, "--threads", "1"];
  const child = spawn(queens, args, { env: { ...process.env, QUEENS_TOKEN: "" } });
  t.after(() => child.kill("SIGKILL"));
  const native = { out: "", err: "", closed: once(child, "close") };
  child.stdout.on("data", (text) => (native.out += text));
  child.stderr.on("data", (text) => (native.err += text));
  return native;
}

/** Reports eight tasks rightly and eight wrongly. Returns the means to ask for more. */
async function lie(server, name, fingerprint, truth) {
  const { token } = await (await server.post("volunteers", { name })).json();
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const ask = () => server.post("leases", { count: 16 }, { headers });
  const { leases } = await (await ask()).json();
  assert.equal(leases.length, 16);
  const claims = leases.map(({ task }, index) => {
    const [first, ...rest] = truth.get(task);
    return { task, subtotals: [String(BigInt(first) + (index < 8 ? 0n : 8n)), ...rest], seconds: 1 };
  });
  const report = { fingerprint, version: "0", kernel: "abacus", results: claims };
  assert.equal((await server.post("results", report, { headers })).status, 200);
  return ask;
}

test("a crowd counts exactly, through a closed tab, a liar and a crash", { timeout: 600_000 }, async (t) => {
  const [folder, twin] = [planCampaign(...PLAN), planCampaign(...PLAN)];
  campaign("work", twin);
  const truth = new Map(results(twin).map(({ task, subtotals }) => [task, subtotals]));
  const { fingerprint, tasks } = campaign("status", folder);
  const of = (name) => results(folder).filter(({ names }) => names.includes(name));
  const assertMidway = () => {
    const { done } = campaign("status", folder);
    assert.ok(done > 0 && done < tasks / 2, `${done} of ${tasks} tasks are done`);
  };
  let server = await startCampaignServer(folder, ...SERVE);
  t.after(() => server.stop());

  // The browsers confirm each other, and then the native volunteer does all that it can.
  const [ada, bob] = await Promise.all(["Ada", "Bob"].map((name) => startTab(t, server, name, 40)));
  await until("the browsers agree on 40 tasks", () => campaign("status", folder).done >= 40);
  const native = startNative(t, server, "Cray");
  await until("the native volunteer waits for others", () => native.err.includes("stands by"));

  // Ada confirms some of that, and closes her tab with more in hand.
  ada.ration += 20;
  await until("Ada confirms a native result", () => of("Cray").length > 0);
  const abandoned = await holdNextReport(ada);
  await ada.page.close();
  assertMidway();

  const askAsEve = await lie(server, "Eve", fingerprint, truth);
  const restedOnEve = of("Eve").map(({ task }) => task);
  assert.ok(restedOnEve.length > 0);
  assert.equal((await askAsEve()).status, 200);

  // The server dies under Bob's next report, and both volunteers notice.
  const acknowledged = results(folder).map(({ line }) => line);
  let inFlight;
  await bob.page.route("**/api/v1/results", async (route) => {
    inFlight ??= server.stop("SIGKILL").then(() => tasksOf(route.request().postData()));
    await inFlight;
    await route.continue();
  });
  bob.ration = Infinity;
  await bob.page.getByText("The server is not answering").first().waitFor();
  await until("the native volunteer misses the server", () => native.err.includes("Waiting for the server"));
  assertMidway();
  assert.deepEqual(campaign("status", folder).withdrawn_hosts, []);
  server = await startCampaignServer(folder, "--port", server.port, ...SERVE);

  assert.deepEqual([await native.closed, native.out], [[0, null], `${SOLUTIONS}\n`], native.err);
  await bob.page.locator(".count-figure", { hasText: /^14,772,512$/ }).waitFor();
  assert.equal(campaign("total", folder).count, SOLUTIONS);
  const audit = campaign("audit", folder, "--sample", 50);
  assert.deepEqual([audit.verdict, audit.total, audit.conflicts], ["passed", SOLUTIONS, []]);
  assert.match(campaign("status", folder).withdrawn_hosts.join(), /^Eve@\w{8}$/);
  assert.equal((await askAsEve()).status, 403);

  const all = results(folder);
  const lines = new Set(all.map(({ line }) => line));
  assert.ok(acknowledged.every((line) => lines.has(line)));
  for (const { task, subtotals } of all) assert.deepEqual(subtotals, truth.get(task));
  assert.ok(all.some(({ basis }) => basis === "checked"));

  const standing = all.filter(({ names }) => !names.includes("Eve"));
  assert.equal(standing.length, tasks);
  const byTask = new Map(standing.map((result) => [result.task, result]));
  for (const task of restedOnEve) assert.deepEqual(byTask.get(task).names.toSorted(), ["Bob", "Cray"]);
  for (const task of [...abandoned, ...(await inFlight)]) {
    const { names, basis } = byTask.get(task);
    assert.ok(basis === "checked" || names.toSorted().join() === "Bob,Cray", `task ${task}: ${names}`);
  }
  for (const name of ["Ada", "Bob"]) {
    assert.ok(standing.some(({ origins }) => origins.match(`${name}@\\w+/[^/]+/simd128`)));
  }
  assert.ok(standing.some(({ names }) => names.toSorted().join() === "Ada,Cray"));
});
