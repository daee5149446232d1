// Results that wait in the browser, with a pretended server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ApiError } from "../../crates/front-ends/pages/web/shared/lib/api.js";
import { Outage } from "../../crates/front-ends/pages/web/volunteer/client.js";
import { Store } from "../../crates/front-ends/pages/web/shared/lib/store.js";
import { UNSENT, Unsent } from "../../crates/front-ends/pages/web/volunteer/unsent.js";
import { Storage, storeOf } from "./storage.js";

const CAMPAIGN = { fingerprint: "f", server: "s" };
const ENGINE = { version: "1", kernel: "k" };
const result = (task) => ({ task, subtotals: ["1"], seconds: 1 });

/** `judge` gives a result's receipt, or throws. */
function world(judge = () => "awaiting") {
  const w = { area: new Storage(), reports: [] };
  async function call(route, report) {
    const receipts = report.results.map(judge);
    w.reports.push(report);
    return { receipts, me: {} };
  }
  w.visit = (id = "ada", store = storeOf(w.area)) => new Unsent(CAMPAIGN, id, { call }, store);
  w.sent = () => w.reports.flatMap(({ results }) => results.map(({ task }) => task));
  return w;
}

test("results of two tabs go under their own name and engine, in reports that the server can take", async () => {
  const w = world();
  const tabs = [w.visit(), w.visit()];
  for (let task = 0; task < 1200; task++)
    tabs[task % 2].add(result(task), { ...ENGINE, version: `${task % 2}` });
  w.visit("bob").add(result(5000), ENGINE);
  const later = w.visit();
  while (await later.send());
  assert.deepEqual(
    w.sent().sort((a, b) => a - b),
    [...Array(1200).keys()],
  );
  for (const { version, results } of w.reports) {
    assert.ok(results.length <= 512 && results.every(({ task }) => `${task % 2}` === version));
  }
  assert.deepEqual([tabs[0].tasks, w.visit("bob").tasks], [[], [5000]]);
});

test("results stay through an outage or a refusal of the name", async () => {
  for (const error of [new Outage("down", "offline"), new ApiError("who?", "unknown_token")]) {
    const w = world(() => assert.fail(error));
    w.visit().add(result(7), ENGINE);
    await assert.rejects(w.visit().send(), error);
    assert.deepEqual(w.visit().tasks, [7]);
  }
});

test("a damaged, a malformed and an ignored result are counted, and hold up no other", async () => {
  const w = world(({ task }) => {
    if (task === 3) throw new ApiError("malformed", "invalid");
    return task === 5 ? "ignored" : "accepted";
  });
  const unsent = w.visit();
  for (let task = 0; task < 8; task++) unsent.add(result(task), ENGINE);
  w.area[Object.keys(w.area)[1]] = "{";
  for (let turn = 0; turn < 8; turn++) await unsent.send().catch(({ kind }) => assert.equal(kind, "invalid"));
  assert.deepEqual([w.sent(), unsent.tasks, unsent.wasted], [[0, 2, 4, 5, 6, 7], [], 3]);
});

test("a result of version 1 is read", async () => {
  const w = world();
  w.area["queens.unsent.f.s.ada.result.1.42"] =
    '{"engine":{"version":"0.1.0","kernel":"simd128"},"result":{"task":42,"subtotals":["8","0"],"seconds":0.5}}';
  await w.visit().send();
  const results = [{ task: 42, subtotals: ["8", "0"], seconds: 0.5 }];
  assert.deepEqual(w.reports, [{ fingerprint: "f", version: "0.1.0", kernel: "simd128", results }]);
});

test("without storage results are still sent, and leaving is a risk only until then", async () => {
  const [w, store] = [world(), new Store(() => assert.fail("forbidden"))];
  store.write("queens.volunteer", "not work");
  const unsent = w.visit("ada", store);
  unsent.add(result(7), ENGINE);
  assert.ok(store.hasUnsaved(UNSENT));
  await unsent.send();
  assert.deepEqual([w.sent(), store.hasUnsaved(UNSENT)], [[7], false]);
});
