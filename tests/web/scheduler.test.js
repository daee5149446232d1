// The volunteer's scheduling, with a pretended clock, server and workers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ApiError } from "../../crates/front-ends/pages/web/shared/lib/api.js";
import { Outage } from "../../crates/front-ends/pages/web/volunteer/client.js";
import { Scheduler } from "../../crates/front-ends/pages/web/volunteer/scheduler.js";
import { Pace } from "../../crates/front-ends/pages/web/volunteer/sizing.js";
import { Unsent } from "../../crates/front-ends/pages/web/volunteer/unsent.js";
import { approximately, ownShare, percent } from "../../crates/front-ends/pages/web/volunteer/words.js";
import { storeOf } from "./storage.js";

const MB = 2 ** 20;
const CAMPAIGN = { n: 29, fingerprint: "f", least_memory: 96 * MB, ample_memory: 896 * MB };
const LEASE_SECONDS = 30;

/** Tasks cost 1 and take `seconds`. `fails(message, memory)` says whether a worker fails at a message. */
function world(t, { seconds = 1, memory = 8192 * MB, tasks = Infinity, fails = () => false } = {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let [now, next] = [0, 0];
  const clock = performance.now;
  performance.now = () => now;
  t.after(() => (performance.now = clock));
  const w = { calls: [], workers: new Set(), finished: [], received: [], drop: [], error: undefined };

  async function call(route, body) {
    w.calls.push({ route, at: now, ...body });
    if (w.error) throw w.error;
    w.received.push(...(body.results ?? []).map(({ task }) => task));
    const length = Math.min(body.count ?? 0, tasks - next);
    return {
      leases: Array.from({ length }, () => ({ task: next++, cost: 1 })),
      drop: w.drop.filter((task) => body.holding?.includes(task)),
      shortage: length < body.count ? "waiting" : null,
      lease_seconds: LEASE_SECONDS,
      receipts: [],
    };
  }
  w.spawnOf = (seconds) => (hear) => {
    const worker = {
      postMessage(message) {
        Object.assign(worker, message);
        const reply = fails(message, worker.memory)
          ? { type: "failed", message: "it broke" }
          : message.type === "start"
            ? { type: "ready", version: "1", kernel: "k" }
            : { type: "result", task: message.task, subtotals: ["1"], seconds };
        // It answers even when it has been stopped, as a real one can.
        setTimeout(() => hear(reply), reply.type === "result" ? 1000 * seconds : 10);
      },
      terminate: () => w.workers.delete(worker),
    };
    w.workers.add(worker);
    return worker;
  };
  const spawn = w.spawnOf(seconds);
  w.unsent = new Unsent(CAMPAIGN, "ada", { call }, storeOf());
  w.scheduler = new Scheduler(CAMPAIGN, { cores: 8, memory }, { client: { call }, unsent: w.unsent }, spawn, {
    onChange() {},
    onMe() {},
    onResult: ({ task }) => w.finished.push(task),
    onStop: (error) => (w.stopped = error),
  });
  w.pass = async (seconds) => {
    for (const end = now + 1000 * seconds; now < end;) {
      now += 10;
      t.mock.timers.tick(10);
      await new Promise(setImmediate);
    }
  };
  w.each = (key) => [...w.workers].map((worker) => worker[key]);
  return w;
}

test("workers share a quarter of the memory, and are fewer if it is short", (t) => {
  const w = world(t, { memory: 1024 * MB });
  w.scheduler.use(8);
  assert.deepEqual(w.each("memory"), [128 * MB, 128 * MB]);
});

test("more cores take effect within the same memory", async (t) => {
  const w = world(t);
  w.scheduler.use(1);
  assert.deepEqual(w.each("memory"), [896 * MB]);
  await w.pass(0.5);
  w.scheduler.use(4);
  await w.pass(3);
  assert.deepEqual(w.each("memory"), Array(4).fill(512 * MB));
});

test("a GPU that is 300 times faster than four cores is kept busy, within the server's limits", async (t) => {
  const w = world(t, { seconds: 24 });
  const gpu = { isUsable: true, spawn: w.spawnOf(0.02) };
  w.scheduler.use(4, gpu);
  await w.pass(30);
  assert.ok(w.finished.length > (0.95 * 30) / 0.02, `${w.finished.length} tasks`);
  assert.ok(w.calls.length <= 4 * 30 && w.calls.every(({ holding = [] }) => holding.length <= 512));
  assert.equal(Math.round(w.scheduler.gpuGain), 1200);
  gpu.isUsable = false;
  w.scheduler.use(4, gpu);
  assert.equal(w.workers.size, 4);
});

test("quick tasks go in batches that keep the cores busy, and each is reported once", async (t) => {
  const w = world(t, { seconds: 0.05 });
  w.scheduler.use(4);
  await w.pass(20);
  assert.ok(w.finished.length > (0.95 * 4 * 20) / 0.05, `${w.finished.length} tasks`);
  assert.ok(w.calls.length <= 4 * 20, `${w.calls.length} requests`);
  w.scheduler.use(0);
  await w.pass(1);
  assert.deepEqual(w.received, w.finished);
});

test("long tasks are taken one to a core, renewed in time, and sized by their speed", async (t) => {
  const w = world(t, { seconds: 90 });
  w.scheduler.use(2);
  await w.pass(100);
  const leases = w.calls.filter(({ route }) => route === "leases");
  for (const [index, { at, count, holding }] of leases.entries()) {
    assert.ok(count + holding.filter((task) => !w.received.includes(task)).length <= 2);
    assert.ok(at - (leases[index - 1]?.at ?? 0) <= 500 * LEASE_SECONDS);
  }
  assert.equal(leases[0].max_cost, 450);
  assert.equal(Math.round(leases.at(-1).max_cost), 20);
  w.scheduler.takeAnyTask();
  await w.pass(15);
  assert.equal(w.calls.at(-1).max_cost, null);
});

test("tasks that cost next to nothing do not make a device seem slow", () => {
  const [pace, untried] = [new Pace(), new Pace()];
  for (let task = 0; task < 30; task++) pace.note(1e-12, 0);
  assert.equal(pace.maxCost, untried.maxCost);
  pace.note(1, 100);
  assert.equal(Math.round(pace.maxCost), 18);
});

test("a dropped task is stopped, and never reported", async (t) => {
  const w = world(t, { seconds: 20, tasks: 2 });
  w.drop = [0];
  w.scheduler.use(1);
  await w.pass(15);
  assert.deepEqual(w.each("task"), [1]);
  await w.pass(20);
  assert.deepEqual(w.received, [1]);
});

test("a pause stops the workers and the renewals, and its tasks are taken up again", async (t) => {
  const w = world(t, { seconds: 5, tasks: 1 });
  w.scheduler.use(1);
  await w.pass(1);
  w.scheduler.use(0);
  await w.pass(LEASE_SECONDS);
  assert.deepEqual([w.workers.size, w.calls.length, w.finished], [0, 1, []]);
  w.scheduler.use(1);
  await w.pass(6);
  assert.deepEqual([w.calls[1].holding, w.received], [[0], [0]]);
});

test("results outlast an outage, during which requests are few and heed Retry-After", async (t) => {
  const w = world(t, { tasks: 1 });
  w.scheduler.use(1);
  await w.pass(0.5);
  w.error = new Outage("down", "offline");
  await w.pass(60);
  assert.ok(w.calls.length <= 11, `${w.calls.length} requests`);
  w.error = new Outage("slow down", "too_many", 40);
  const before = w.calls.length;
  await w.pass(39);
  assert.deepEqual([w.calls.length - before, w.received], [1, []]);
  w.error = undefined;
  await w.pass(20);
  assert.deepEqual([w.received, w.stopped], [[0], undefined]);
});

test("a closed scheduler is silent, and leaves its unsent results", async (t) => {
  const w = world(t, { tasks: 1 });
  w.scheduler.use(1);
  await w.pass(0.5);
  w.error = new Outage("down", "offline");
  await w.pass(2);
  w.scheduler.close();
  const before = w.calls.length;
  await w.pass(30);
  assert.deepEqual([w.calls.length - before, w.unsent.tasks], [0, [0]]);
});

test("a refusal stops everything", async (t) => {
  const w = world(t);
  w.scheduler.use(2);
  await w.pass(3);
  w.error = new ApiError("revoked", "forbidden");
  const before = w.calls.length;
  await w.pass(30);
  assert.deepEqual([w.stopped, w.workers.size, w.calls.length - before], [w.error, 0, 1]);
});

test("a worker that runs out of memory gets less, and its task is not lost", async (t) => {
  const w = world(t, { tasks: 3, fails: ({ type }, memory) => type === "task" && memory > 200 * MB });
  w.scheduler.use(2);
  await w.pass(10);
  assert.deepEqual(w.each("memory"), [96 * MB, 96 * MB]);
  assert.deepEqual(w.received.sort(), [0, 1, 2]);
});

test("a device that fails its self-test takes no task, and says why", async (t) => {
  const w = world(t, { fails: () => true });
  w.scheduler.use(4);
  await w.pass(10);
  assert.deepEqual([w.stopped.kind, w.stopped.message, w.workers.size], ["device", "It broke.", 0]);
  assert.ok(w.calls.every(({ count }) => count === 0));
});

test("workers that cannot load while the server is away are not held against the device", async (t) => {
  const w = world(t, { fails: () => w.error !== undefined });
  w.error = new Outage("down", "offline");
  w.scheduler.use(1);
  await w.pass(30);
  w.error = undefined;
  await w.pass(20);
  assert.deepEqual([w.stopped, w.each("memory"), w.received[0]], [undefined, [896 * MB], 0]);
});

test("figures claim no more than is known", () => {
  assert.deepEqual([0, 0.0000234, 0.5, 0.99999].map(percent), ["0%", "0.002%", "50%", "99.9%"]);
  assert.equal(approximately(2.34907967154e17, 3e14), "234,900,000,000,000,000");
  assert.equal(approximately(92, 400), "90");
  assert.equal(approximately(0, 0), "0");
  const me = { id: "a", accepted: 9 };
  assert.equal(ownShare({ done: 20, volunteers: [{ id: "a", accepted: 5 }] }, me), "25%");
  assert.deepEqual(
    [0, 8, 90].map((done) => ownShare({ done, volunteers: [] }, me)),
    ["0%", "100%", "10%"],
  );
});
