// Starts the real server and a real browser. QUEENS and CHROMIUM name other executables than the usual ones.
// With QUEENS_TRANSPORT=site, the viewer's tests get the static site.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve as absolute } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const queens = absolute(
  process.env.QUEENS ?? fileURLToPath(new URL("../../target/debug/queens", import.meta.url)),
);

export const isSite = process.env.QUEENS_TRANSPORT === "site";

/** For a test that watches the viewer's server, or stands in for it. */
export const serverTest = isSite ? test.skip : test;

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

/** The viewer. */
export const startServer = (...args) => serve(["view", "--no-open"], args);

/** The server for the volunteers of the campaign in `folder`. */
export const startCampaignServer = (folder, ...args) => serve(["campaign", "serve", folder], args);

/** What `queens campaign ...args --json` prints. */
export function campaign(...args) {
  return JSON.parse(execFileSync(queens, ["campaign", ...args.map(String), "--json", "--quiet"]).toString());
}

const folders = [];
process.once("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** It lasts until the tests end. */
export function newFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "queens-")));
  return folders.at(-1);
}

/** A new export of the static site, on its host. */
export function startSite(headers) {
  const folder = newFolder();
  execFileSync(queens, ["view", "--export", folder, "--quiet"]);
  return hostSite(folder, headers);
}

/**
 * A static site, under a prefix, on a host that knows only the commonest media types. After `fail(how)`, that
 * function answers every request.
 */
export async function hostSite(folder, headers = {}) {
  const prefix = "/~teacher/class 7/";
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  let failure;
  const host = createServer(async ({ url }, response) => {
    if (failure) return failure(response);
    const path = decodeURI(url.split("?")[0]).replace(/\/$/, "/index.html");
    const bytes = await readFile(join(folder, path.slice(prefix.length))).catch(() => {});
    if (!bytes || !path.startsWith(prefix)) return response.writeHead(404).end();
    response
      .writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream", ...headers })
      .end(bytes);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const stop = () => (host.close(), host.closeAllConnections());
  const fail = (how) => (failure = how);
  return { url: encodeURI(`http://127.0.0.1:${host.address().port}${prefix}`), folder, stop, fail };
}

export function planCampaign(n, ...args) {
  const folder = newFolder();
  campaign("plan", folder, n, ...args);
  return folder;
}

async function serve(command, args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(queens, [...command, "--quiet", ...port, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const failed = exited.then(([status]) =>
    Promise.reject(new Error(`the server ended with status ${status}`)),
  );
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return {
    url,
    port: new URL(url).port,
    pid: child.pid,
    post: (route, body, options) =>
      fetch(new URL(`api/v1/${route}`, url), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        ...options,
      }),
    isStopped: () => child.killed,
    stop: (signal) => (child.kill(signal), exited),
  };
}

export function startBrowser(...flags) {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"]).toString().trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ["--disable-quic", ...flags],
  });
}

/** A browser for the tests of one file. */
export function browserRig(...flags) {
  const rig = {
    /**
     * A new page at `#hash`, in a context of its own. The test fails if it logs an error that `expected` does
     * not match. `prepare` gets the page before it loads.
     */
    async open(t, hash, { expected, prepare, server = rig.server, ...options } = {}) {
      const usual = { viewport: { width: 1280, height: 800 }, serviceWorkers: "block" };
      const context = await rig.browser.newContext({ ...usual, ...options });
      context.setDefaultTimeout(60_000);
      const page = await context.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => {
        // A test's own server stops before its pages close.
        if (server.isStopped?.() && /net::ERR_|status of 503/.test(message.text())) return;
        if (message.type() === "error" && !expected?.test(message.text())) errors.push(message.text());
      });
      t.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      await prepare?.(page);
      await page.goto(hash ? `${server.url}#${hash}` : server.url);
      return page;
    },
  };
  before(async () => (rig.browser = await startBrowser(...flags)));
  after(() => rig.browser?.close());
  return rig;
}

/** The viewer and a browser for the tests of one file. `post` always asks the server, so the two can be compared. */
export function viewer({ asSite = isSite } = {}) {
  const rig = browserRig();
  let server, site;
  before(async () => {
    [server, site] = await Promise.all([startServer(), asSite ? startSite() : undefined]);
    rig.server = { ...server, ...site };
  });
  after(() => (site?.stop(), server?.stop()));
  return rig;
}

/** Checks the page as it is now, in light and in dark, and that it needs no sideways scrolling. */
export async function assertAccessible(page) {
  // It is the same page on either transport, and this is slow.
  if (isSite) return;
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
  }
  assert.ok(await fitsSideways(page));
}

export const fitsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth);
