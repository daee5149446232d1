// What surrounds the views: the first screen, the size, the tabs, and a server that goes away.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, PHONE, serverTest, startServer, viewer } from "./harness.js";

const rig = viewer();

test("the first screen asks for a size, explains a bad one, and starts on a good one", async (t) => {
  const page = await rig.open(t, "");
  await page.getByRole("img", { name: "Eight queens" }).waitFor();
  await assertAccessible(page);
  const field = page.getByLabel("Board size");
  for (const [typed, message] of [
    ["", "Enter a board size"],
    ["-1", "cannot be negative"],
    ["4.5", "whole number"],
    ["abc", "whole number"],
    ["1,000,001", "largest board"],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    await page.getByText(message).waitFor();
    assert.equal(new URL(page.url()).hash, "");
  }
  await field.fill(" 6 ");
  await field.press("Enter");
  await page.getByRole("heading", { name: /Solution 1\b/ }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "How many queens?" }).waitFor();
});

test("a bad size or view in the address is explained, as text", async (t) => {
  const page = await rig.open(t, "view=constructor&n=<img src=x>", PHONE);
  await page.getByText("must be a whole number").waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await assertAccessible(page);
});

test("the tabs keep the size, and a view says when it is too large", async (t) => {
  const page = await rig.open(t, "n=5000");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("heading", { name: "too large" }).waitFor();
  await assertAccessible(page);
  await page.getByRole("link", { name: "Try 8" }).click();
  await page.getByRole("application").waitFor();
  assert.equal(await page.title(), "Play 8 · Queens");
});

serverTest("the page says when the server has gone, and carries on when it is back", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const page = await rig.open(t, "n=8", { server, expected: /ERR_CONNECTION|ERR_EMPTY_RESPONSE/ });
  await page.getByRole("heading", { name: "Solution 1 of 92" }).waitFor();
  await server.stop();
  await page.getByText("The server has gone away").waitFor();
  await assertAccessible(page);
  server = await startServer("--port", new URL(server.url).port);
  await page.getByText("The server has gone away").waitFor({ state: "hidden" });
  await page.getByRole("heading", { name: "Solution 1 of 92" }).waitFor();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("heading", { name: "Solution 2 of 92" }).waitFor();
});
