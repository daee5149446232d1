import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, PHONE, serverTest, viewer } from "./harness.js";

const rig = viewer();

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const half = (page, colour, place) => page.getByRole("button", { name: `${colour} half ${place}:` });
const sum = (page) => page.locator(".split-sum").textContent();

/** The squares of the dark queens and of the light ones, as the board describes them. */
async function halvesOnBoard(page) {
  const label = await page.locator("canvas").getAttribute("aria-label");
  const [, dark, light] = label.match(/Dark queens: (.*)\. Light queens: (.*)\./);
  return { dark: dark.split(", "), light: light.split(", ") };
}

function assertSolution({ dark, light }, n) {
  const squares = [...dark, ...light].map((name) => [n - name.slice(1), name.charCodeAt(0) - 97]);
  for (const line of [([r]) => r, ([, c]) => c, ([r, c]) => r + c, ([r, c]) => r - c]) {
    assert.equal(new Set(squares.map(line)).size, n);
  }
}

/** The rows or columns whose bars are dark, from 0. */
function darkBars(page, lines) {
  return page
    .locator(`.split-${lines} span`)
    .evaluateAll((bars) => bars.flatMap((bar, line) => (bar.matches(".split-dark") ? [line] : [])));
}

test("any dark half goes with any light half, on the same rows and columns", async (t) => {
  const page = await rig.open(t, "view=split&n=8");
  await heading(page, "Term 1 of 68");
  await page.getByRole("link", { name: "size 12" }).click();
  await heading(page, "Term 1 of 10,304");
  await page.getByText("3 × 3 = 9 solutions").waitFor();
  assert.equal(await sum(page), "14,200 = 3×3 + 3×3 + 4×2 + …");
  const [rows, columns] = [await darkBars(page, "rows"), await darkBars(page, "columns")];
  const seen = new Set();
  for (const dark of [2, 3, 1]) {
    const before = await halvesOnBoard(page);
    await half(page, "dark", dark).click();
    const swapped = await halvesOnBoard(page);
    assert.deepEqual(swapped.light, before.light);
    for (const light of [2, 3, 1]) {
      await page.keyboard.press("l");
      assert.equal(await half(page, "light", light).getAttribute("aria-pressed"), "true");
      const halves = await halvesOnBoard(page);
      assert.deepEqual(halves.dark, swapped.dark);
      assertSolution(halves, 12);
      seen.add(JSON.stringify(halves));
    }
    assert.deepEqual(new Set(swapped.dark.map((name) => 12 - name.slice(1))), new Set(rows));
    assert.deepEqual(new Set(swapped.dark.map((name) => name.charCodeAt(0) - 97)), new Set(columns));
  }
  assert.equal(seen.size, 9);
  await assertAccessible(page);
});

test("keys, buttons and the slider move through the terms, and wrap", async (t) => {
  const page = await rig.open(t, "view=split&n=7");
  await heading(page, "Term 1 of 34");
  await half(page, "dark", 2).click();
  await page.keyboard.press("ArrowLeft");
  await heading(page, "Term 34 of 34");
  await page.getByText("Terms 1 to 34 add up to all 40.").waitFor();
  assert.equal(await sum(page), "40 = … + 1×1 + 1×1 + 1×1");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^dark half 1/);
  await page.getByRole("button", { name: "Next" }).click();
  await page.keyboard.press("ArrowRight");
  await heading(page, "Term 2 of 34");
  await page.getByText("Terms 1 to 2 add up to 8 of 40.").waitFor();
  await page.getByRole("slider", { name: "Term" }).fill("4");
  await page.keyboard.press("ArrowRight");
  await heading(page, "Term 5 of 34");
  await page.getByRole("button", { name: "Previous" }).click();
  await heading(page, "Term 4 of 34");
  assert.match(await page.locator("#announcer").textContent(), /^Term 4 of 34.*1 × 1 = 1 solution\./);
  assertSolution(await halvesOnBoard(page), 7);
});

test("reload and back keep the term and its halves", async (t) => {
  const page = await rig.open(t, "view=split&n=7&light=2");
  await heading(page, "Term 1 of 34");
  const first = await halvesOnBoard(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("d");
  const second = await halvesOnBoard(page);
  await page.waitForURL(/#view=split&n=7&term=2&dark=2$/);
  await page.reload();
  await heading(page, "Term 2 of 34");
  assert.deepEqual(await halvesOnBoard(page), second);
  await page.goBack();
  await heading(page, "Term 1 of 34");
  assert.deepEqual(await halvesOnBoard(page), first);
});

test("a large size gets a small board, on a phone", async (t) => {
  const page = await rig.open(t, "view=split&n=1000000&term=99999&dark=-1&light=x", PHONE);
  await heading(page, "Term 1 of 10,304");
  await page.getByText("Size 1,000,000 has too many terms to list, so this is size 12.").waitFor();
  await half(page, "light", 3).tap();
  await page.waitForURL(/#view=split&n=1000000&light=3$/);
  assertSolution(await halvesOnBoard(page), 12);
  await assertAccessible(page);
});

serverTest("tiny boards make sense, and a failure is shown", async (t) => {
  const page = await rig.open(t, "", { expected: /503/ });
  for (const [n, words] of [
    [0, "1 = 1×1"],
    [2, "So size 2 has no solution."],
    [1, "1 = 1×1"],
    [3, "So size 3 has no solution."],
  ]) {
    await page.goto(`${rig.server.url}#view=split&n=${n}`);
    await page.getByText(words).waitFor();
  }
  const error = { kind: "busy", message: "the server is busy" };
  await page.route("**/split", (route) => route.fulfill({ status: 503, json: { error } }));
  await page.goto(`${rig.server.url}#view=split&n=5`);
  await page.getByText("The server is busy.").waitFor();
});
