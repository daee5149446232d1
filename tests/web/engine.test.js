// The WebAssembly engine, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { loadEngine } from "../../crates/front-ends/pages/web/volunteer/engine/engine.js";
import { planCampaign, queens } from "./harness.js";
import { countNatively, readPlan, spreadOver } from "./ledger.js";

const MEGABYTE = 2 ** 20;
const PAGE = 2 ** 16;
const bytes = readFileSync(
  new URL("../../crates/front-ends/pages/web/volunteer/engine/queens.wasm", import.meta.url),
);
const module = await WebAssembly.compile(bytes);

/** OEIS A000170, from n = 0. */
const PUBLISHED = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];

/**
 * Size, number of tasks, a task and its subtotals from the native engine, at a grain finer than any campaign's.
 * The tasks' numbers need more than 32 bits, and their heavy colours have from 14 to 22 queens.
 */
const FINE_GRAIN = [2, 1, 8];
const FINE_TASKS = [
  [28, 455357073378, 68963941321, ["1644056", "3781104"]],
  [28, 455357073378, 307309114535, ["5040", "0"]],
  [28, 455357073378, 452298919872, ["184", "176"]],
  [29, 1812246926589, 1269753318764, ["32554180", "32707228"]],
  [29, 1812246926589, 1749151184967, ["74800", "78592"]],
  [29, 1812246926589, 16445393978, ["18792", "16000"]],
  [29, 1812246926589, 1807053517711, ["64", "1520"]],
  [31, 45818055328050, 3573225949170, ["771776", "784432"]],
  [31, 45818055328050, 26816622430207, ["161952496", "169724832"]],
  [31, 45818055328050, 45225696888968, ["26928", "36392"]],
  [32, 336229758019269, 20471671385140, ["549626968", "568614968"]],
  [32, 336229758019269, 67831341166036, ["59141720", "60564352"]],
  [32, 336229758019269, 192047231266787, ["877400", "1046384"]],
  [32, 336229758019269, 334530493345493, ["5200", "0"]],
];

const SMALL = { n: 14, numbering: 1, grain: [4, 4, 256], tasks: 70, memory: 16 * MEGABYTE };

const leastMemory = (n) => (n <= 28 ? 16 : 96) * MEGABYTE;

function total(engine, { tasks }) {
  const subtotals = Array.from({ length: tasks }, (_, task) => engine.compute(task));
  return subtotals.flat().reduce((sum, subtotal) => sum + Number(subtotal), 0);
}

/** An engine, and the memory that it keeps to itself. */
async function loadWithMemory(t) {
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const engine = await loadEngine(module);
  return [engine, (await instantiate.mock.calls[0].result).exports.memory];
}

test("the module is small, and of the program's version", async () => {
  assert.ok(bytes.length < 300_000, `${bytes.length} bytes`);
  const { version, kernel } = await loadEngine(bytes);
  assert.equal(`queens ${version}`, execFileSync(queens, ["--version"]).toString().trim());
  assert.equal(kernel, "simd128");
});

test("whole counts are the published ones", async () => {
  const engine = await loadEngine(module);
  for (const [n, solutions] of PUBLISHED.entries()) {
    for (const numbering of [1, 2]) {
      const campaign = { ...readPlan(planCampaign(n, "--numbering", numbering)), memory: leastMemory(n) };
      engine.start(campaign);
      assert.equal(total(engine, campaign), solutions, `n = ${n}, numbering ${numbering}`);
    }
  }
});

for (const [n, numbering, tasks, count] of [
  [16, 1, 64, 64],
  [17, 1, 64, 64],
  [21, 1, 1e4, 24],
  [24, 1, 1e6, 12],
  [27, 1, 1e8, 3],
  [17, 2, 64, 64],
  [24, 2, 1e6, 12],
  [29, 2, 1e8, 3],
]) {
  test(`tasks of n = ${n} in numbering ${numbering} have the native subtotals, in the least memory`, async () => {
    const folder = planCampaign(n, "--numbering", numbering, "--tasks", tasks);
    const engine = await loadEngine(module);
    engine.start({ ...readPlan(folder), memory: leastMemory(n) });
    const results = countNatively(folder, spreadOver(readPlan(folder), count));
    assert.ok(results.some(({ subtotals }) => subtotals[0] !== "0"));
    for (const { task, subtotals } of results)
      assert.deepEqual(engine.compute(task), subtotals, `task ${task}`);
  });
}

test("tasks of the largest boards are right, even at addresses that need all 32 bits", async (t) => {
  const [engine, memory] = await loadWithMemory(t);
  // The allocator takes only the pages that it adds itself.
  memory.grow(2 ** 31 / PAGE);
  for (const [n, tasks, task, subtotals] of FINE_TASKS) {
    engine.start({ n, numbering: 1, grain: FINE_GRAIN, tasks, memory: leastMemory(n) });
    assert.deepEqual(engine.compute(task), subtotals, `task ${task} of n = ${n}`);
  }
});

test("progress rises to 1", async () => {
  const engine = await loadEngine(module);
  engine.start(SMALL);
  const fractions = [];
  engine.compute(30, (fraction) => fractions.push(fraction));
  assert.ok(fractions.length > 1 && fractions.every((fraction, i) => fraction > (fractions[i - 1] ?? 0)));
  assert.equal(fractions.at(-1), 1);
});

test("bad requests are refused, and do no harm", async () => {
  const engine = await loadEngine(module);
  for (const [change, message] of [
    [{ n: 33 }, /too large to count/],
    [{ n: 2 ** 32 + 14 }, /n must be a whole number/],
    [{ n: "14" }, /n must be a whole number/],
    [{ numbering: 3 }, /numbering 3, which this engine does not know/],
    [{ numbering: 2 ** 32 + 1 }, /the numbering must be a whole number/],
    [{ grain: [4, 4] }, /three numbers/],
    [{ grain: [4, 4, 2 ** 16 + 256] }, /the grain must be a whole number/],
    [{ tasks: 71 }, /has 71 tasks, but this engine makes 70/],
    [{ memory: MEGABYTE }, /at least 16 MB/],
    [{ memory: undefined }, /memory must be a whole number/],
  ]) {
    engine.start(SMALL);
    assert.throws(() => engine.start({ ...SMALL, ...change }), message);
    // It must not go on with the campaign before.
    assert.throws(() => engine.compute(0), /not been started/);
  }
  engine.start({ ...SMALL, memory: 2 ** 40 });
  for (const task of [70, 2 ** 32]) assert.throws(() => engine.compute(task), /there is no task/);
  for (const task of [-1, 0.5, 2 ** 64]) assert.throws(() => engine.compute(task), /whole number/);
  assert.equal(total(engine, SMALL), PUBLISHED[14]);
});

test("an engine that runs out of memory says so, and computes no more", async (t) => {
  const [engine, memory] = await loadWithMemory(t);
  const [n, tasks, task] = FINE_TASKS.at(-1);
  engine.start({ n, numbering: 1, grain: FINE_GRAIN, tasks, memory: leastMemory(n) });
  memory.grow((2 ** 32 - memory.buffer.byteLength) / PAGE);
  assert.throws(() => engine.compute(task), /lack of memory/);
  assert.throws(() => engine.start(SMALL), /lack of memory/);
});

test("a host without simd128 is told so", async (t) => {
  t.mock.method(WebAssembly, "validate", () => false);
  await assert.rejects(loadEngine(bytes), /cannot run WebAssembly with SIMD/);
});

test("the worker answers each request once, in order", async (t) => {
  let listener, onReply;
  Object.assign(globalThis, {
    addEventListener: (_, added) => (listener = added),
    postMessage: (reply) => reply.type === "progress" || onReply(reply),
  });
  const fetch = t.mock.method(globalThis, "fetch", async () => new Response(bytes));
  fetch.mock.mockImplementationOnce(async () => new Response("", { status: 503 }));
  await import("../../crates/front-ends/pages/web/volunteer/engine/worker.js");

  const start = { type: "start", ...SMALL };
  const task = { type: "task", task: 43 };
  const requests = [start, task, { ...start, numbering: 3 }, start, { ...task, task: 70 }, task];
  const replies = [];
  await new Promise((resolve) => {
    onReply = (reply) => replies.push(reply) === requests.length && resolve();
    for (const data of requests) listener({ data });
  });
  assert.deepEqual(
    replies.map(({ type, message, kernel, subtotals }) => `${type}: ${message ?? kernel ?? subtotals}`),
    [
      "failed: the engine could not be downloaded (status 503)",
      "failed: the engine has not been started",
      "failed: the campaign has numbering 3, which this engine does not know",
      "ready: simd128",
      "failed: there is no task 70 in a plan of 70",
      "result: 4572,6520,4596,7160",
    ],
  );
});
