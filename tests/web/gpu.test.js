// Both pages on WebGPU. The adapter is Chromium's SwiftShader, which is software.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { timeDevice } from "../../crates/front-ends/pages/web/viewer/views/count/gpu/timing.js";
import { describe } from "../../crates/front-ends/pages/web/volunteer/engine/engine.js";
import {
  assertAccessible,
  browserRig,
  campaign,
  planCampaign,
  queens,
  startCampaignServer,
  startServer,
  startSite,
} from "./harness.js";
import { countNatively, readPlan, spreadOver } from "./ledger.js";

const rig = browserRig("--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader");

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).first().waitFor();
const forced = (server) => ({ ...server, url: `${server.url}?gpu=always` });

async function running(t, starting) {
  const server = await starting;
  t.after(() => server.stop());
  return server;
}

/** Runs `script` in the GPU's worker, before its own code. */
const inWorker = (page, script) =>
  page.route("**/shared/gpu/worker.js*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${script})();\n${await response.text()}` });
  });

/** They would finish a small campaign before the GPU has passed its tests. */
const holdCores = (page) => page.route("**/engine/queens.wasm", () => {});

function poseAsHardware() {
  Object.defineProperties(GPUAdapterInfo.prototype, {
    isFallbackAdapter: { value: false },
    architecture: { value: "made-up" },
    description: { value: "" },
  });
}

test("task by task, it agrees with the processor", async (t) => {
  const page = await rig.open(t, "", { server: await running(t, startServer()) });
  const folder = planCampaign(16, "--numbering", 2, "--tasks", 300);
  const expected = countNatively(folder, spreadOver(readPlan(folder), 12));
  const [results, projection] = await page.evaluate(
    async ([description, tasks]) => {
      const { spawn } = await import("./shared/gpu/device.js");
      let hear;
      const worker = spawn((reply) => hear(reply));
      const ask = (request) => new Promise((resolve) => ((hear = resolve), worker.postMessage(request)));
      const replies = [await ask({ type: "start", memory: 2 ** 28, isForced: true, description })];
      for (const task of tasks) replies.push(await ask({ type: "task", task }));
      return [
        replies.map((it) => it.subtotals ?? it.message ?? it.type),
        await ask({ type: "project", n: 8 }),
      ];
    },
    [describe(readPlan(folder)), [...expected.map(({ task }) => task), 10 ** 6]],
  );
  assert.deepEqual(results, [
    "ready",
    ...expected.map(({ subtotals }) => subtotals),
    "there is no task 1000000",
  ]);
  assert.ok(projection.hours > 0 && projection.error >= 0, JSON.stringify(projection));
});

// SwiftShader's subgroups are too narrow to be used, so no other test shows the browser those kernels.
test("the kernels with subgroups compile, and an adapter that overstates their width is refused", async (t) => {
  function overstate() {
    Object.defineProperties(GPUAdapterInfo.prototype, {
      subgroupMinSize: { value: 32 },
      subgroupMaxSize: { value: 32 },
    });
    const { createShaderModule } = GPUDevice.prototype;
    self.verdicts = [];
    GPUDevice.prototype.createShaderModule = function (wish) {
      // As for an adapter whose width is known only when a kernel runs.
      const code = wish.code.replace("SUBGROUP = 32u", "SUBGROUP = 4u");
      if (code !== wish.code && code.includes("subgroupShuffle"))
        self.verdicts.push(createShaderModule.call(this, { code }).getCompilationInfo());
      return createShaderModule.call(this, wish);
    };
  }
  const prepare = (page) => inWorker(page, overstate);
  const page = await rig.open(t, "", { server: await running(t, startServer()), prepare });
  const reply = await page.evaluate(async () => {
    const { spawn } = await import("./shared/gpu/device.js");
    return new Promise((hear) => spawn(hear).postMessage({ type: "start", memory: 2 ** 28, isForced: true }));
  });
  assert.match(reply.message, /its subgroups are not runs of threads/);
  const worker = page.workers().find((worker) => worker.url().includes("/gpu/"));
  const messages = await worker.evaluate(async () =>
    (await Promise.all(self.verdicts)).map((verdict) => verdict.messages.map(({ message }) => message)),
  );
  assert.ok(messages.length >= 2);
  assert.deepEqual(messages.flat(), []);
});

test("a GPU and a processor finish a campaign, though the device is lost on the way", async (t) => {
  const folder = planCampaign(10, "--numbering", 2);
  const server = await running(t, startCampaignServer(folder));
  function loseDevice() {
    const [{ requestDevice }, devices] = [GPUAdapter.prototype, []];
    GPUAdapter.prototype.requestDevice = async function (wish) {
      devices.push(await requestDevice.call(this, wish));
      return devices.at(-1);
    };
    let tasks = 0;
    addEventListener("message", ({ data }) => data.type === "task" && ++tasks === 5 && devices[0].destroy());
    self.devices = devices;
  }
  const prepare = (page) => Promise.all([holdCores(page), inWorker(page, loseDevice)]);
  const ada = await rig.open(t, "", { server: forced(server), prepare });
  await see(ada, "It is used if it proves right");
  assert.equal(ada.workers().length, 0);
  await press(ada, "Start");
  await see(ada, /It counts about [\d.]+ times as fast as one core/);
  await see(ada, "the tasks that are left need other volunteers");
  const worker = ada.workers().find((worker) => worker.url().includes("/gpu/"));
  assert.equal(await worker.evaluate(() => self.devices.length), 2);
  assert.equal(campaign("status", folder).done, 0);
  await assertAccessible(ada);
  await Promise.all([worker.waitForEvent("close"), ada.getByLabel("Use the graphics card").uncheck()]);
  await ada.reload();
  await see(ada, "It is off.");

  const grace = await rig.open(t, "", { server });
  await press(grace, "Start");
  await see(grace, "Matches the published value");
  const records = readdirSync(join(folder, "records")).map((file) =>
    readFileSync(join(folder, "records", file)),
  );
  assert.match(records.join(), /\/webgpu-google-swiftshader/);
});

test("a volunteer whose GPU is refuted is told so, and goes on without it", async (t) => {
  const folder = planCampaign(10, "--numbering", 2);
  const server = await running(t, startCampaignServer(folder));
  function miscount() {
    const send = postMessage;
    self.postMessage = (reply) => send({ ...reply, subtotals: reply.subtotals?.map((it) => `${it}1`) });
  }
  const prepare = (page) => Promise.all([holdCores(page), inWorker(page, miscount)]);
  const page = await rig.open(t, "", { server: forced(server), prepare, expected: /status of 403/ });
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Start");
  await see(page, "Your results await a second opinion");
  const { token } = campaign("volunteers", folder, "invite", "own", "--trusted");
  const trusted = execFile(queens, ["campaign", "join", server.url, "--token", token, "--threads", "1"]);
  t.after(() => trusted.kill());
  await see(page, "Your graphics card is the likely cause");
  await press(page, "Start again without it");
  await page.getByText("You cannot take part").waitFor({ state: "hidden" });
  await see(page, "Hello, Ada");
  const adas = campaign("volunteers", folder, "list").volunteers.filter(({ name }) => name === "Ada");
  assert.deepEqual(adas.map(({ dropped }) => dropped).sort(), [false, true]);
  assert.ok(!page.workers().some((worker) => worker.url().includes("/gpu/")));
});

test("a GPU that is slower than a core is not used", async (t) => {
  const server = await running(t, startCampaignServer(planCampaign(18, "--numbering", 2)));
  const prepare = (page) => Promise.all([page.addInitScript(poseAsHardware), inWorker(page, poseAsHardware)]);
  const page = await rig.open(t, "", { server, prepare });
  await see(page, "Use the graphics card: google made-up");
  await press(page, "Start");
  await see(page, "It is not used, because it is slower than one core.");
});

test("without WebGPU nothing is downloaded for it, and with software no engine", async (t) => {
  const [volunteers, site] = await Promise.all(
    [startCampaignServer(planCampaign(12, "--numbering", 2)), startSite()].map((it) => running(t, it)),
  );
  assert.doesNotMatch(readFileSync(join(site.folder, "offline.js"), "utf8"), /gpu/);
  for (const [hasWebGpu, unwanted] of [
    [false, /\/gpu\//],
    [true, /gpu\/(worker|bindings|gpu\.wasm)/],
  ]) {
    const requests = [];
    const prepare = async (page) => {
      page.on("request", (request) => requests.push(request.url()));
      if (!hasWebGpu) await page.addInitScript(() => delete Navigator.prototype.gpu);
    };
    const volunteer = await rig.open(t, "", { server: volunteers, prepare });
    await press(volunteer, "Start");
    await see(volunteer, hasWebGpu ? "Matches the published value" : "need other volunteers");
    const viewer = await rig.open(t, "view=count&n=17", { server: site, prepare });
    await press(viewer, "Count");
    await see(viewer, "95,815,104");
    for (const page of [volunteer, viewer]) assert.equal(await page.getByText(/graphics card/i).count(), 0);
    assert.deepEqual(
      requests.filter((url) => unwanted.test(url)),
      [],
    );
  }
});

for (const [name, start] of [
  ["served", startServer],
  ["static", startSite],
]) {
  test(`the ${name} viewer counts on it`, async (t) => {
    const server = forced(await running(t, start()));
    const page = await rig.open(t, "view=count&n=10&unique=1", { server });
    await press(page, "Count again");
    await see(page, /Counted in .* on the graphics card \(.*swiftshader/i);
    assert.equal(await page.locator(".count-figure").textContent(), "92");
  });
}

test("the viewer times the device, and counts on the processor if the device fails", async (t) => {
  const page = await rig.open(t, "view=count&n=8", { server: forced(await running(t, startServer())) });
  await inWorker(page, () =>
    addEventListener("message", (event) => event.data.n === 13 && event.stopImmediatePropagation()),
  );
  await press(page, "Time this device");
  await page.waitForFunction(() => document.querySelector(".count textarea").value.includes("Q(12)"));
  await press(page, "Stop");
  await page.getByRole("button", { name: "Copy", exact: true }).waitFor();
  const report = await page.getByLabel("The times of this device").inputValue();
  assert.match(report, /swiftshader.*Chrome.*\nQ\(12\) = 14,200, as published, in .*Stopped\.\n$/is);
  await assertAccessible(page);

  await inWorker(
    page,
    () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("made up"))),
  );
  await press(page, "Count again");
  await see(page, /on \d+ threads?; the graphics card failed: it cannot be opened/);
});

test("a timing ends with a projection, unless the device is slow or wrong", async () => {
  const last = async (seconds, wrongAt) => {
    const lines = [];
    const ask = async ({ type, n }) =>
      type === "project"
        ? { hours: 1234.5, error: 56.7 }
        : { count: `${n === wrongAt ? 0 : n}`, published: `${n}`, seconds: seconds(n) };
    await timeDevice(ask, (line) => lines.push(line));
    return [lines.length, lines.at(-1)];
  };
  assert.deepEqual(await last((n) => n - 18), [12, "Q(29) is projected to take 1,230 ± 57 hours."]);
  assert.deepEqual(await last(() => 60), [2, "It is too slow to project Q(29)."]);
  assert.deepEqual(await last(() => 1, 14), [3, "Q(14) = 0 is WRONG. Do not count on this device."]);
});
