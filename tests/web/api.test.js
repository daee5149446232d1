// The routes of docs/using/viewer-api.md, and the server's guards, without a browser.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { after, before, test } from "node:test";

import { queens, startServer } from "./harness.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const call = async (route, body) => (await server.post(route, body)).json();
const lastLine = async (route, body) =>
  JSON.parse((await (await server.post(route, body)).text()).trim().split("\n").at(-1));
const listed = (...args) =>
  execFileSync(queens, ["list", "-q", "--format", "array", ...args])
    .toString()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** fetch would not send another Host. */
async function statusWith(headers, path = "api/v1/version") {
  const [response] = await once(request(new URL(path, server.url), { headers }).end(), "response");
  return response.resume().statusCode;
}

test("indexes and neighbours follow the list, from both ends", async () => {
  for (const [n, unique] of [0, 1, 2, 4, 6, 7].flatMap((n) => [
    [n, false],
    [n, true],
  ])) {
    const all = listed(String(n), ...(unique ? ["--unique"] : []));
    const find = async (where) => (await call("solution", { n, unique, ...where })).columns;
    for (const [place, columns] of all.entries()) {
      assert.deepEqual(await find({ index: place + 1 }), columns);
      assert.deepEqual(await find({ index: place - all.length }), columns);
      assert.deepEqual(await find({ after: columns }), all[place + 1] ?? null);
      assert.deepEqual(await find({ before: columns }), all[place - 1] ?? null);
    }
    assert.deepEqual(
      [await find({ index: all.length + 1 }), await find({ index: -all.length - 1 })],
      [null, null],
    );
  }
});

test("positions are completed, explained and counted", async () => {
  const nauck = {
    n: 8,
    queens: [
      [4, 1],
      [3, 3],
    ],
  };
  assert.equal((await lastLine("count", nauck)).count, "2");
  const { columns } = await call("complete", { ...nauck, blocked: [[1, 0]] });
  assert.deepEqual(columns, [4, 6, 0, 3, 1, 7, 5, 2]);
  assert.deepEqual(await call("explain", nauck), { queens: null });
  const hopeless = {
    n: 8,
    queens: [
      [6, 2],
      [7, 0],
    ],
  };
  assert.deepEqual(await call("complete", hopeless), { columns: null });
  assert.deepEqual(await call("explain", hopeless), { queens: hopeless.queens });
});

test("excluded diagonals are read as blocked squares", async () => {
  const { blocked } = await call("read", { text: "n = 4\nnumdiags = 2\ndiags = [[1, 1], [1, 0]]\n" });
  assert.deepEqual(blocked, [
    [0, 1],
    [0, 2],
    [1, 0],
    [1, 3],
  ]);
});

test("each remedy of a doubt is a key that settles it", async () => {
  const text = "....\n.*..\n....\n....";
  const { error } = await call("read", { text });
  const boards = await Promise.all(error.remedies.map((remedy) => call("read", { text, ...remedy })));
  assert.equal(error.kind, "invalid");
  assert.deepEqual(
    boards.map(({ queens, blocked }) => [queens.length, blocked.length]),
    [
      [1, 0],
      [0, 1],
      [0, 0],
    ],
  );
  assert.deepEqual((await call("check", { text: "j9 a1" })).error.remedies, [{ n_from: 10 }]);
});

test("the missing solutions are the rest of the list, as far as a reply holds them", async () => {
  for (const [n, most] of [
    [8, 90],
    [13, 15_384],
  ]) {
    const [first, second, ...rest] = listed(String(n), "--limit", "16000");
    const reply = await call("missing", { text: JSON.stringify([first, second]) });
    assert.deepEqual(reply, { solutions: rest.slice(0, most), is_cut: rest.length > most });
  }
});

test("the terms of the split add up to the count", async () => {
  const { terms } = await call("split", { n: 10 });
  assert.equal(
    terms.reduce((sum, { dark, light }) => sum + dark.length * light.length, 0),
    724,
  );
});

test("a trace ends in one of three ways", async () => {
  const { steps, end } = await call("trace", { n: 8, method: "array" });
  assert.deepEqual([steps.filter(([step]) => step === "try").length, end], [876, "solved"]);
  assert.equal((await call("trace", { n: 3, method: "bitmask" })).end, "none");
  assert.equal((await call("trace", { n: 22, method: "pruned" })).end, "cut");
});

test("a run's frames are the same from any start, and agree with its outline", async () => {
  for (const method of ["mask", "arc-consistency", "hill-climbing", "annealing", "genetic"]) {
    const isLocal = !["mask", "arc-consistency"].includes(method);
    const run = { n: 6, method, ...(isLocal && { seed: 3, options: { max_steps: 50 } }) };
    const outline = await call("outline", run);
    const { frames } = await call("frames", { run, from: 0, count: 1000 });
    const column = (key) => frames.flatMap((frame) => frame[key] ?? []);
    assert.deepEqual(
      [outline.step, outline.attacks, outline.is_cut],
      [column("step"), column("attacks"), false],
    );
    for (const key of ["temperature", "mean"]) assert.equal(outline[key].length, column(key).length);
    assert.match(frames.at(-1).step, /^(solved|gave-up)$/);
    assert.deepEqual((await call("frames", { run, from: 1, count: 2 })).frames, frames.slice(1, 3));
    assert.deepEqual((await call("frames", { run, from: frames.length, count: 2 })).frames, []);
  }
  const { step, is_cut } = await call("outline", { n: 30, method: "forward-checking" });
  assert.deepEqual([step.length, is_cut], [200_001, true]);
});

test("a comparison is the same for the same seed", async () => {
  const request = { n: 8, methods: ["hill-climbing"], runs: 500, seed: 4, options: { sideways: 100 } };
  const [first, second] = [await lastLine("compare", request), await lastLine("compare", request)];
  assert.deepEqual([first.seed, first.methods[0].runs], ["4", 500]);
  assert.equal(first.methods[0].solved, second.methods[0].solved);
  assert.ok(first.methods[0].rate > 0.9 && first.csv.includes("hill-climbing") && first.svg.includes("<svg"));
  assert.match((await lastLine("compare", { n: 8, runs: 1_000_001 })).error.message, /at most 1000000/);
});

test("bad requests are refused with their cause", async () => {
  for (const [route, body, status, cause] of [
    ["solution", { n: -1 }, 400, /n: invalid value/],
    ["solution", { n: 1_000_001 }, 400, /at most 1000000/],
    ["solution", { n: 33, index: 1 }, 400, /at most 32/],
    ["solution", { n: 8, index: 0 }, 400, /counts from 1/],
    ["solution", { n: 8, index: 1, seed: 1 }, 400, /at most one of/],
    ["solution", { n: 4, after: [0, 1, 2, 3] }, 400, /not a solution/],
    ["solution", { n: 8, size: 8 }, 400, /unknown field `size`/],
    ["complete", { n: 8, queen: [] }, 400, /unknown field `queen`/],
    ["complete", { n: 8, queens: [[8, 0]] }, 400, /off a board/],
    ["write", { columns: [5], format: "fen" }, 400, /a column/],
    ["write", { columns: [0], format: "pdf" }, 400, /one of board/],
    ["trace", { n: 8, method: "colour-split" }, 400, /colour-split/],
    ["trace", { n: 8, method: "annealing" }, 400, /annealing/],
    ["outline", { n: 33, method: "mrv" }, 400, /at most 32/],
    ["outline", { n: 8, method: "mrv", options: { sideways: 1 } }, 400, /sideways/],
    ["outline", { n: 4, method: "annealing", start: [0, 1, 2, 4] }, 400, /start|column/],
    ["frames", { run: { n: 8, method: "mrv" }, from: 0, count: 1001 }, 400, /at most 1000/],
    ["read", { text: "1 ".repeat(9_000_000) }, 413, /16 MB/],
    ["check", { text: "1", match: "(" }, 400, /no regular expression/],
    ["grade", { text: "1", all: true, count: true }, 400, /only a total/],
    ["read", { text: "1", all: true }, 400, /judges nothing/],
    ["nothing", {}, 404, /no such/],
  ]) {
    const response = await server.post(route, body);
    assert.equal(response.status, status, route);
    assert.match((await response.json()).error.message, cause);
  }
  assert.equal((await lastLine("count", { n: 33 })).error.kind, "invalid");
  assert.equal((await lastLine("count", { n: 30, time_limit: 0.1 })).error.kind, "no_answer");
});

test("other hosts and origins are kept out, and the page has a strict policy", async () => {
  const { host, port } = new URL(server.url);
  assert.equal(await statusWith({ origin: `http://${host}` }), 200);
  assert.equal(await statusWith({ host: `localhost:${port}` }), 200);
  for (const headers of [
    { host: "evil.example" },
    { host: "localhost.evil.example" },
    { origin: "http://evil.example" },
    { origin: "null" },
  ]) {
    assert.deepEqual([await statusWith(headers), await statusWith(headers, "/")], [403, 403]);
  }
  assert.equal(await statusWith({}, "/..%2FCargo.toml"), 404);
  assert.match(
    (await fetch(server.url)).headers.get("content-security-policy"),
    /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
  );
});

test("long work keeps no short request waiting, and ends when its client leaves", async () => {
  const leave = new AbortController();
  const endless = () => server.post("count", { n: 24, threads: 1 }, { signal: leave.signal });
  const running = await Promise.all([endless(), endless(), endless(), endless()]);
  assert.equal((await endless()).status, 503);
  assert.deepEqual(await call("solution", { n: 4 }), { columns: [1, 3, 0, 2] });
  assert.deepEqual(
    running.map(({ status }) => status),
    [200, 200, 200, 200],
  );
  leave.abort();
  // These counts would take hours, so a free place shows that they were stopped.
  let reply;
  for (let tries = 0; tries < 10 && !reply?.count; tries++) reply = await lastLine("count", { n: 8 });
  assert.equal(reply.count, "92");
});

test("a taken port and too large a size are refused by name", () => {
  for (const [args, cause] of [
    [["--port", new URL(server.url).port], /is taken.*--port 0/],
    [["1000001"], /the limit is 1000000/],
    [["4.5"], /whole number/],
  ]) {
    const { status, stdout, stderr } = spawnSync(queens, ["view", "--no-open", ...args], {
      encoding: "utf8",
    });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
});

test("without a browser it says so and goes on serving", { skip: process.platform !== "linux" }, async () => {
  const child = spawn(queens, ["view", "8", "--quiet", "--port", "0"], { env: { PATH: "" } });
  const [warning] = await once(child.stderr, "data");
  let text = String(warning);
  while (!text.includes("\n")) text += await once(child.stderr, "data");
  const [, url] = text.match(/no browser could be started; open (\S+#n=8)/);
  assert.equal((await fetch(url)).status, 200);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [130, null]);
});

test("unfinished bodies have a budget together, which small requests do not need", async (t) => {
  const own = await startServer();
  t.after(() => own.stop());
  const head = "Host: localhost\r\nContent-Type: application/json\r\nContent-Length: 16000000";
  const sockets = [1, 2, 3].map(() => connect(own.port, "127.0.0.1"));
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  for (const socket of sockets)
    socket.on("error", () => {}).write(`POST /api/v1/complete HTTP/1.1\r\n${head}\r\n\r\n`);
  const [reply] = await Promise.race(sockets.map((socket) => once(socket, "data")));
  assert.match(reply.toString(), /^HTTP\/1.1 503/);
  assert.equal((await own.post("complete", { n: 8 })).status, 200);
});
